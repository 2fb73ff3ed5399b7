#include "ui/panels/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ui/panels/step_card.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr uint32_t nest_lanes = 3;

void draw_buttons(Context& ui, ImRect& bar, Stepper& stepper) {
  const bool can_go_back = stepper.step() > stepper.stops().front();
  const bool can_go_on = stepper.step() < stepper.stops().back();
  const auto pressed = [&](float width, Button button, bool is_enabled) {
    button.is_enabled = is_enabled;
    return draw_button(ui, inset(cut_left(bar, ui.px(width)), ui.px(2, 5)), button);
  };
  using Look = Button::Look;
  if (pressed(32, {.name = "first", .icon = icon::first, .help = "First step (Home)"}, can_go_back))
    stepper.seek(stepper.stops().front());
  if (pressed(44, {.name = "previous", .icon = icon::left, .help = "Previous step (←)", .look = Look::framed},
              can_go_back))
    ui.session.advance(-1);
  if (pressed(60, {.name = "next", .icon = icon::right, .help = "Next step (→)", .look = Look::primary},
              can_go_on))
    ui.session.advance(1);
  if (pressed(32, {.name = "last", .icon = icon::last, .help = "Last step (End)"}, can_go_on))
    stepper.seek(stepper.stops().back());
}

// How many inlined bodies, speculations and second passes a step is inside, within its function.
auto nesting_of(const Recording& recording, trace::StepId step) -> uint32_t {
  uint32_t depth = 0;
  for (auto id = recording[step].nest; id && depth < nest_lanes;
       id = recording.trace.nests[id.index].parent, ++depth) {
    const auto sort = recording.trace.nests[id.index].sort;
    if (sort == trace::Nest::Sort::unit || sort == trace::Nest::Sort::function) break;
  }
  return depth;
}

}  // namespace

void Timeline::draw(Context& ui, ImRect area) {
  Stepper* stepper = ui.session.stepper();
  if (stepper == nullptr) return;
  draw_buttons(ui, area, *stepper);
  const std::string last = std::to_string(ui.session.recording()->trace.steps.size() - 1);
  ImRect counter =
      cut_left(area, std::ceil(text_width(ui.bold(), "Step " + std::string(last.size(), '0'))) + ui.px(24));
  counter = inset(counter, ui.px(8, 3));
  draw_text(cut_top(counter, ui.px(20)), ui.bold(), ui.colours.text,
            fmt::format("Step {}", stepper->step().index));
  draw_text(counter, ui.sans(14), ui.colours.faint, "of " + last);
  if (area.GetWidth() > ui.px(20)) draw_track(ui, area);
}

// Looks at no more than a stop for each pixel, however long the trace is.
void Timeline::survey(const Recording& recording, const Stepper& stepper, float width) {
  phases_.clear();
  functions_.clear();
  nests_.clear();
  const uint32_t count = size_of(stepper.stops());
  const uint32_t stride = std::max(1U, count / static_cast<uint32_t>(width));
  const auto extend = [](std::vector<Band>& bands, const Band& band) {
    const bool continues = !bands.empty() && bands.back().lane == band.lane &&
                           bands.back().phase == band.phase && bands.back().family == band.family;
    if (!continues) bands.push_back(band);
    bands.back().end = band.end;
  };
  for (uint32_t first = 0; first < count; first += stride) {
    const trace::StepId step = stepper.stops()[first];
    const uint32_t end = std::min(first + stride, count);
    extend(phases_, {.first = first, .end = end, .phase = recording.phase_of(step)});
    extend(functions_, {.first = first, .end = end, .family = recording.family_of(step)});
    extend(nests_, {.first = first, .end = end, .lane = nesting_of(recording, step)});
  }
}

void Timeline::draw_track(Context& ui, const ImRect& track) {
  const Recording& recording = *ui.session.recording();
  Stepper& stepper = *ui.session.stepper();
  const Palette& colours = ui.colours;
  const std::tuple key(ui.session.generation(), stepper.filter().shows_minor, stepper.filter().family,
                       track.GetWidth());
  if (std::exchange(surveyed_, key) != key) survey(recording, stepper, track.GetWidth());

  const auto count = static_cast<float>(stepper.stops().size());
  const auto x_of = [&](float position) {
    return std::round(track.Min.x + track.GetWidth() * position / count);
  };
  const auto box_of = [&](const Band& band, const ImRect& lane) {
    const float left = x_of(static_cast<float>(band.first));
    return ImRect(left, lane.Min.y, std::max(x_of(static_cast<float>(band.end)) - 1, left + 1), lane.Max.y);
  };
  const auto label = [&](const ImRect& box, Font font, ImU32 colour,
                         std::initializer_list<std::string_view> wordings) {
    const auto* fitting = std::ranges::find_if(
        wordings, [&](auto text) { return text_width(font, text) + ui.px(4) < box.GetWidth(); });
    if (fitting != wordings.end()) draw_centred(box, font, colour, *fitting);
  };

  ImRect lanes = inset(track, ui.px(0, 1));
  const ImRect phase_lane = cut_top(lanes, ui.px(17));
  for (const Band& band : phases_) {
    const ImRect box = box_of(band, phase_lane);
    fill(box, colours.of(band.phase), ui.px(3));
    const auto arrow = band.phase == Phase::down ? "↓" : band.phase == Phase::up ? "↑" : "·";
    label(box, ui.bold(13), colours.on_accent, {phase_title(band.phase), phase_name(band.phase), arrow});
  }
  lanes.Min.y += ui.px(2);
  const ImRect function_lane = cut_top(lanes, ui.px(16));
  for (const Band& band : functions_) {
    const ImRect box = box_of(band, function_lane);
    const bool is_toplevel = !band.family || !recording[band.family].code;
    fill(box, faded(colours.faint, is_toplevel ? 0.1F : 0.28F), ui.px(3));
    label(box, ui.sans(13), is_toplevel ? colours.muted : colours.text, {recording.name_of(band.family)});
  }
  for (const Band& band : nests_) {
    ImRect rest = lanes;
    for (uint32_t lane = 0; lane < band.lane; ++lane) {
      rest.Min.y += ui.px(1);
      fill(box_of(band, cut_top(rest, ui.px(2))), colours.muted);
    }
  }

  claim(ui, "timeline", track);
  const auto pointed = static_cast<size_t>(
      std::clamp((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth() * count, 0.0F, count - 1));
  const trace::StepId step = stepper.stops()[std::min(pointed, stepper.stops().size() - 1)];
  if (ImGui::IsItemActive()) stepper.seek(step);
  if (ImGui::IsItemHovered()) {
    ui.tooltip = ui.runs(recording[step].sentence);
    ui.tooltip.insert(ui.tooltip.begin(),
                      {fmt::format("Step {}: {}\n", step.index, info_of(recording[step].rule).title)});
  }
  const float x = x_of(static_cast<float>(stepper.position()) + 0.5F);
  const ImRect needle(x - ui.px(1), track.Min.y - ui.px(2), x + ui.px(1), track.Max.y - ui.px(4));
  fill(inset(needle, {-1, 0}), colours.panel);
  fill(needle, colours.text);
  ImGui::GetWindowDrawList()->AddTriangleFilled({x - ui.px(6), needle.Min.y - ui.px(4)},
                                                {x + ui.px(6), needle.Min.y - ui.px(4)},
                                                {x, needle.Min.y + ui.px(3)}, colours.text);
}

}  // namespace flambdascope::ui
