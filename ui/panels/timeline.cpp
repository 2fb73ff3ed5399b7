#include "ui/panels/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/nesting.h"
#include "ui/panels/presenter.h"
#include "ui/panels/step_card.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr size_t most_nest_lanes = 8;

using Band = Timeline::Band;
using Move = Navigator::Move;

void draw_buttons(Context& ui, ImRect& bar, Stepper& stepper) {
  const bool can_go_back = stepper.step() > stepper.stops().front();
  const bool can_go_on = stepper.step() < stepper.stops().back();
  const auto pressed = [&](float width, Button button, bool is_enabled) {
    button.is_enabled = is_enabled;
    return draw_button(ui, inset(cut_left(bar, ui.px(width)), ui.px(2, 12)), button);
  };
  using Look = Button::Look;
  if (pressed(32, {.name = "first", .icon = icon::first, .help = "First step (Home)"}, can_go_back))
    stepper.seek(stepper.stops().front());
  if (pressed(44, {.name = "previous", .icon = icon::left, .help = "Previous step (←)", .look = Look::framed},
              can_go_back))
    ui.session.advance(-1);
  // In a lesson, the button that stands out is the one that turns the page.
  const bool leads = ui.session.guide.page() == nullptr;
  if (pressed(leads ? 60 : 44,
              {.name = "next",
               .icon = icon::right,
               .help = "Next step (→)",
               .look = leads ? Look::primary : Look::framed},
              can_go_on))
    ui.session.advance(1);
  if (pressed(32, {.name = "last", .icon = icon::last, .help = "Last step (End)"}, can_go_on))
    stepper.seek(stepper.stops().back());
  const bool is_playing = ui.preferences.is_playing;
  if (pressed(
          32,
          {.name = "play",
           .icon = is_playing ? icon::pause : icon::play,
           .help = is_playing ? "Pause (Space)" : "Play the steps (Space). The View menu sets the speed."},
          true))
    toggle_playing(ui);
}

// Two rows, at the right of the bar. With Shift, the moves go backwards.
void draw_tools(Context& ui, ImRect& bar, const Stepper& stepper) {
  Navigator& navigator = ui.navigator;
  ImRect lower = cut_right(bar, ui.px(146));
  bar.Max.x -= ui.px(8);
  ImRect upper = cut_top(lower, std::round(lower.GetHeight() / 2));
  const auto pressed = [&](ImRect& row, float width, const Button& button) {
    return draw_button(ui, inset(cut_left(row, ui.px(width)), ui.px(1, 1)), button);
  };
  const bool forwards = !ImGui::GetIO().KeyShift;
  const auto word = [&](const char* name, std::string_view label, std::string_view help, Move move) {
    if (pressed(upper, 48, {.name = name, .help = help, .look = Button::Look::framed}))
      navigator.move(move, forwards);
    draw_centred({upper.Min - ui.px(48, 0), {upper.Min.x, upper.Max.y}}, ui.sans(15), ui.colours.text, label);
  };
  word("into", "Into", "Into the next inlined body or trial (I). With Shift, backwards.", Move::into);
  word("over", "Over", "Over an inlined body, trial or function (O). With Shift, backwards.", Move::over);
  word("out", "Out", "Out of this inlined body, trial or function (U). With Shift, backwards.", Move::out);
  if (pressed(lower, 36,
              {.name = "back",
               .icon = icon::back,
               .help = "Back, to before a jump ([)",
               .is_enabled = stepper.can_retrace(false)}))
    navigator.move(Move::trail, false);
  if (pressed(lower, 36,
              {.name = "forward",
               .icon = icon::forward,
               .help = "Forward again (])",
               .is_enabled = stepper.can_retrace(true)}))
    navigator.move(Move::trail, true);
  if (pressed(lower, 36, {.name = "search", .icon = icon::search, .help = "Find or filter steps (/)"}))
    navigator.open_search("");
  if (pressed(lower, 36, {.name = "keys", .icon = icon::keyboard, .help = "All the keys (?)"}))
    navigator.mode = Navigator::Mode::help;
}

void draw_filter(Context& ui, ImRect& bar) {
  if (ui.navigator.filter_text().empty()) return;
  const std::string label = ui.navigator.filter_text();
  const std::string help = fmt::format("Stopping only at {}. Click, or press X, to stop at every step.",
                                       plural(ui.session.stepper()->stops().size(), "step"));
  const Button button{
      .name = "filter", .icon = icon::cross, .label = label, .help = help, .look = Button::Look::primary};
  const ImRect area = cut_left(bar, std::min(button_width(ui, button), ui.px(190)));
  if (draw_button(ui, inset(area, ui.px(0, 15)), button)) ui.navigator.clear_filter();
  bar.Min.x += ui.px(8);
}

// Where stops are on screen.
struct Ruler {
  ImRect track;
  Navigator::Window window;
  uint32_t count;

  auto x_of(double position) const -> float {
    const double share = std::clamp((position / count - window.first) / window.size, -1.0, 2.0);
    return std::round(track.Min.x + track.GetWidth() * static_cast<float>(share));
  }
  auto share_at(float x) const -> double {
    return window.first + window.size * double{(x - track.Min.x) / track.GetWidth()};
  }
  auto position_at(float x) const -> uint32_t {
    return static_cast<uint32_t>(std::clamp(share_at(x) * count, 0.0, count - 1.0));
  }
  auto box_of(const Band& band, const ImRect& lane) const -> ImRect {
    const float left = std::max(x_of(band.first), track.Min.x);
    return {left, lane.Min.y, std::max(std::min(x_of(band.end), track.Max.x) - 1, left + 1), lane.Max.y};
  }
};

void label(const Context& ui, const ImRect& box, Font font, ImU32 colour,
           std::initializer_list<std::string_view> wordings) {
  if (box.GetWidth() < ui.px(8)) return;
  const auto* fitting = std::ranges::find_if(
      wordings, [&](auto text) { return text_width(font, text) + ui.px(4) < box.GetWidth(); });
  if (fitting != wordings.end()) draw_centred(box, font, colour, *fitting);
}

void draw_nest(Context& ui, const ImRect& box, const trace::Nest& nest) {
  const ImU32 colour = nest.sort == trace::Nest::Sort::inlined_body  ? ui.colours.down
                       : nest.sort == trace::Nest::Sort::speculation ? ui.colours.flow
                                                                     : ui.colours.convert;
  const bool has_room = box.GetHeight() >= ui.px(11);
  // A trial, which is thrown away, is hollow, and a second pass is underlined.
  if (nest.sort == trace::Nest::Sort::speculation) {
    outline(box, colour);
  } else {
    fill(box, faded(colour, has_room ? 0.3F : 0.6F), has_room ? ui.px(2) : 0);
  }
  if (nest.sort == trace::Nest::Sort::second_pass)
    fill({{box.Min.x, box.Max.y - ui.px(2)}, box.Max}, ui.colours.text);
  if (has_room && box.GetWidth() > ui.px(20))
    label(ui, box, ui.sans(12), ui.colours.text, {trace::text_of(ui.runs(nest.label))});
}

// The selection's history, with at most a tick for each pixel, and the pinned step.
void draw_ticks(Context& ui, const Ruler& ruler) {
  const Stepper& stepper = *ui.session.stepper();
  const auto x_of = [&](trace::StepId step) { return ruler.x_of(stepper.position_of(step) + 0.5); };
  const auto& events = ui.navigator.history();
  const auto first_from = [&](float x) {
    return std::ranges::partition_point(events, [&](const Event& event) { return x_of(event.step) < x; });
  };
  const ImRect& track = ruler.track;
  for (auto event = first_from(track.Min.x); event != events.end() && x_of(event->step) <= track.Max.x;
       event = first_from(x_of(event->step) + ui.px(3))) {
    const float x = x_of(event->step);
    fill({x - ui.px(1), track.Min.y - ui.px(5), x + ui.px(1), track.Min.y}, ui.colours.picked);
  }
  const float pin = ui.navigator.pin() ? x_of(ui.navigator.pin()) : -1;
  if (pin < track.Min.x || pin > track.Max.x) return;
  fill({pin - ui.px(1), track.Min.y, pin + ui.px(1), track.Max.y - ui.px(4)}, ui.colours.refined);
  ImGui::GetWindowDrawList()->AddCircleFilled({pin, track.Min.y - ui.px(2)}, ui.px(4), ui.colours.refined);
}

void draw_needle(Context& ui, const Ruler& ruler) {
  const ImRect& track = ruler.track;
  if (ruler.window.size < 1) {
    const auto x_of = [&](double share) {
      return track.Min.x + track.GetWidth() * static_cast<float>(share);
    };
    const float left = x_of(ruler.window.first);
    fill({track.Min.x, track.Max.y - ui.px(3), track.Max.x, track.Max.y}, ui.colours.sunken);
    fill({left, track.Max.y - ui.px(3),
          std::max(x_of(ruler.window.first + ruler.window.size), left + ui.px(4)), track.Max.y},
         ui.colours.faint);
  }
  const float x = ruler.x_of(ui.session.stepper()->position() + 0.5);
  if (x < track.Min.x || x > track.Max.x) return;
  const ImRect needle(x - ui.px(1), track.Min.y - ui.px(2), x + ui.px(1), track.Max.y - ui.px(4));
  fill(inset(needle, {-1, 0}), ui.colours.panel);
  fill(needle, ui.colours.text);
  ImGui::GetWindowDrawList()->AddTriangleFilled({x - ui.px(6), needle.Min.y - ui.px(4)},
                                                {x + ui.px(6), needle.Min.y - ui.px(4)},
                                                {x, needle.Min.y + ui.px(3)}, ui.colours.text);
}

// A drag is one jump.
void follow_pointer(Context& ui, const Ruler& ruler) {
  const Recording& recording = *ui.session.recording();
  Stepper& stepper = *ui.session.stepper();
  const ImGuiIO& io = ImGui::GetIO();
  claim(ui, "timeline", ruler.track);
  if (!ImGui::IsItemActive() && !ImGui::IsItemHovered()) return;
  const trace::StepId step = stepper.stops()[ruler.position_at(io.MousePos.x)];
  if (ImGui::IsItemActivated()) stepper.seek(step);
  if (ImGui::IsItemActive()) stepper.slide(step);
  const float sideways = io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0);
  if (sideways != 0) ui.navigator.pan(-0.1 * double{sideways});
  if (io.MouseWheel != 0 && !io.KeyShift)
    ui.navigator.zoom(std::pow(1.3, double{io.MouseWheel}), ruler.share_at(io.MousePos.x));
  ui.tooltip = ui.runs(recording[step].sentence);
  ui.tooltip.insert(ui.tooltip.begin(),
                    {fmt::format("Step {}: {}, {}\n", step.index, info_of(recording[step].rule).title,
                                 whereabouts(ui, step))});
}

}  // namespace

void Timeline::draw(Context& ui, ImRect area) {
  Stepper* stepper = ui.session.stepper();
  if (stepper == nullptr) return;
  draw_buttons(ui, area, *stepper);
  const std::string last = std::to_string(ui.session.recording()->trace.steps.size() - 1);
  ImRect counter =
      cut_left(area, std::ceil(text_width(ui.bold(), "Step " + std::string(last.size(), '0'))) + ui.px(24));
  counter = inset(counter, ui.px(8, 10));
  draw_text(cut_top(counter, ui.px(20)), ui.bold(), ui.colours.text,
            fmt::format("Step {}", stepper->step().index));
  draw_text(counter, ui.sans(14), ui.colours.faint, "of " + last);
  if (area.GetWidth() > ui.px(280)) draw_tools(ui, area, *stepper);
  draw_filter(ui, area);
  if (area.GetWidth() > ui.px(20)) draw_track(ui, area);
}

// Looks at no more than two stops for each pixel, however long the trace is.
void Timeline::survey(const Recording& recording, const Stepper& stepper, Navigator::Window window,
                      float width) {
  phases_.clear();
  functions_.clear();
  nests_.clear();
  const uint32_t count = size_of(stepper.stops());
  const auto begin = static_cast<uint32_t>(window.first * count);
  const uint32_t end =
      std::min(static_cast<uint32_t>(std::ceil((window.first + window.size) * count)), count);
  const uint32_t stride = std::max(1U, (end - begin) / static_cast<uint32_t>(width));
  for (uint32_t first = begin; first < end; first += stride) {
    const auto extend = [&](std::vector<Band>& bands, uint32_t id) {
      if (bands.empty() || bands.back().id != id || bands.back().end != first)
        bands.push_back({first, first, id});
      bands.back().end = std::min(first + stride, end);
    };
    const trace::StepId step = stepper.stops()[first];
    extend(phases_, std::to_underlying(recording.phase_of(step)));
    extend(functions_, recording.family_of(step).index);
    const auto nests = nests_around(recording, step);
    for (size_t depth = 0; depth < std::min(nests.size(), most_nest_lanes); ++depth) {
      if (depth == nests_.size()) nests_.emplace_back();
      extend(nests_[depth], nests[depth].index);
    }
  }
}

void Timeline::draw_track(Context& ui, const ImRect& track) {
  const Recording& recording = *ui.session.recording();
  const Stepper& stepper = *ui.session.stepper();
  const Palette& colours = ui.colours;
  const Ruler ruler{track, ui.navigator.window(), size_of(stepper.stops())};
  const std::tuple key(ui.session.generation(), stepper.revision(), ruler.window, track.GetWidth());
  if (std::exchange(surveyed_, key) != key) survey(recording, stepper, ruler.window, track.GetWidth());

  ImRect lanes(track.Min, track.Max - ui.px(0, 3));
  const ImRect phase_lane = cut_top(lanes, ui.px(16));
  for (const Band& band : phases_) {
    const ImRect box = ruler.box_of(band, phase_lane);
    const auto phase = static_cast<Phase>(band.id);
    fill(box, colours.of(phase), ui.px(3));
    const auto* arrow = std::array{"λ", "↓", "·", "↑"}[band.id];
    label(ui, box, ui.bold(13), colours.on_accent, {phase_title(phase), phase_name(phase), arrow});
  }
  lanes.Min.y += ui.px(1);
  const ImRect function_lane = cut_top(lanes, ui.px(15));
  for (const Band& band : functions_) {
    const ImRect box = ruler.box_of(band, function_lane);
    const trace::FunctionId family{band.id};
    const bool is_toplevel = !family || !recording[family].code;
    fill(box, faded(colours.faint, is_toplevel ? 0.1F : 0.28F), ui.px(3));
    label(ui, box, ui.sans(13), is_toplevel ? colours.muted : colours.text, {recording.name_of(family)});
  }
  const float pitch = std::floor(lanes.GetHeight() / static_cast<float>(std::max<size_t>(nests_.size(), 2)));
  for (const auto& bands : nests_) {
    ImRect lane = cut_top(lanes, pitch);
    lane.Min.y += 1;
    for (const Band& band : bands) draw_nest(ui, ruler.box_of(band, lane), recording.trace.nests[band.id]);
  }
  follow_pointer(ui, ruler);
  draw_ticks(ui, ruler);
  draw_needle(ui, ruler);
}

}  // namespace flambdascope::ui
