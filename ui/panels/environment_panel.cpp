#include "ui/panels/environment_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/navigator.h"
#include "ui/panels/keys.h"
#include "ui/panels/overlay.h"

namespace flambdascope::ui {
namespace {

// Later changes take one line each, so those that are off screen need no measuring.
constexpr size_t wrapped_changes = 24;
constexpr size_t featured_facts = 4;

auto title_of(Env env) -> std::string_view {
  return std::array{"Accumulator", "Downwards", "Upwards"}[std::to_underlying(env)];
}

auto colour_of(const Palette& colours, Env env) -> ImU32 {
  return std::array{colours.convert, colours.down, colours.up}[std::to_underlying(env)];
}

// A fact's row leads to the step that learnt it, but for the names in it, which are picked.
void link_to_step(Context& ui, const ImRect& row, trace::StepId step, bool is_on_name) {
  const bool is_offered = is_hovered(row) && !is_on_name;
  ImRect rest(row.Min, {row.Max.x, row.Min.y + ui.px(20)});
  put_right(rest, ui.sans(13), is_offered ? ui.colours.accent : ui.colours.faint, std::to_string(step.index));
  if (!is_offered) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ui.tooltip.push_back(
      {fmt::format("{}Learnt at step {}. Click to go there.", ui.tooltip.empty() ? "" : "\n", step.index)});
  if (is_clicked(row)) ui.session.stepper()->seek(step);
}

auto link_width(const Context& ui, trace::StepId step) -> float {
  return text_width(ui.sans(13), std::to_string(step.index)) + ui.px(6);
}

void draw_unchanged(Context& ui, std::span<const trace::VersionId> facts, ImRect& rest, const ImRect& view) {
  const Recording& recording = *ui.session.recording();
  const float height = ui.row_height();
  const ImRect all = cut_top(rest, height * static_cast<float>(facts.size()));
  for (auto index = static_cast<size_t>(std::max(0.0F, view.Min.y - all.Min.y) / height);
       index < facts.size(); ++index) {
    const float top = all.Min.y + height * static_cast<float>(index);
    if (top > view.Max.y) break;
    ImRect row(all.Min.x + ui.px(24), top, all.Max.x - ui.px(8), top + height);
    const trace::StepId learnt = recording[facts[index]].step;
    const auto runs = fact_runs(recording, facts[index], ui.preferences.detail);
    const RunsDrawn drawn = draw_runs(ui, runs, row.Min, row.GetWidth() - link_width(ui, learnt),
                                      {.code = ui.mono(16), .line_height = height});
    link_to_step(ui, row, learnt, drawn.is_on_name);
    ui.widgets.emplace_back("fact." + trace::text_of(ui.runs(recording[facts[index]].key)), row);
    ui.show("facts", trace::text_of(runs));
  }
}

void draw_tools(Context& ui, ImRect bar) {
  Navigator& navigator = ui.navigator;
  const auto toggle = [&](const char* name, std::string_view symbol, std::string_view help, bool is_on) {
    const bool is_pressed = button_right(ui, bar,
                                         {.name = name,
                                          .icon = symbol,
                                          .help = help,
                                          .look = is_on ? Button::Look::primary : Button::Look::flat});
    bar.Max.x -= ui.px(2);
    return is_pressed;
  };
  if (toggle("pin", icon::pin, "Pin this step, to compare any other with it (P)", bool{navigator.pin()}))
    navigator.toggle_pin();
  if (toggle("all_facts", icon::unfold, "Show all the facts (A)", navigator.shows_all_facts))
    navigator.shows_all_facts = !navigator.shows_all_facts;
  if (draw_line_field(ui, "fact_filter", bar, navigator.fact_filter, "Filter (F)",
                      navigator.mode == Navigator::Mode::fact_filter))
    navigator.mode = Navigator::Mode::fact_filter;
}

void draw_legend(Context& ui, ImRect bar) {
  const auto entry = [&](ImU32 colour, std::string_view sign, std::string_view meaning) {
    put_left(bar, ui.mono(16), colour, sign, ui.px(4));
    put_left(bar, ui.sans(14), ui.colours.faint, meaning, ui.px(12));
  };
  entry(ui.colours.added, "+", "added");
  entry(ui.colours.refined, "~", "refined");
  entry(ui.colours.removed, "−", "out of scope");
}

}  // namespace

void EnvironmentPanel::draw(Context& ui, ImRect area) {
  const ImRect header = panel_header(ui, area, Pane::environment, "Environment");
  visible_changes_.clear();
  if (ui.session.recording() == nullptr) return;
  const Navigator& navigator = ui.navigator;
  const bool is_filtering =
      navigator.mode == Navigator::Mode::fact_filter || !navigator.fact_filter.text().empty();
  if (is_filtering || (!ui.is_cramped() && ui.session.guide.page() == nullptr))
    draw_tools(ui, inset(cut_top(area, ui.px(32)), ui.px(6, 3)));
  const bool has_moved = follow(ui);
  if (ui.navigator.pin()) {
    draw_text(header, ui.sans(), ui.colours.refined, fmt::format("since step {}", moment_.previous.index));
  } else if (std::ranges::all_of(sheet_,
                                 [](const FactSection& section) { return section.changed.empty(); }) &&
             filter_.empty()) {
    draw_text(header, ui.sans(), ui.colours.muted, "unchanged");
  }
  if (!ui.is_cramped()) draw_legend(ui, inset(cut_bottom(area, ui.px(22)), ui.px(11, 0)));

  const ScrollArea scrolling("environment", area, {0, height_}, {-1, has_moved ? 0.0F : -1.0F});
  if (sheet_.empty())
    draw_placeholder(ui, area, filter_.empty() ? "Nothing is known yet." : "No fact matches.");
  ImRect rest(scrolling.origin, {scrolling.view.Max.x, FLT_MAX});
  if (ui.navigator.mode == Navigator::Mode::fact_filter) scroll_by_keys(ui.row_height());
  std::optional<Env> env;
  for (const FactSection& section : sheet_) {
    const Env own = info_of(section.section).env;
    if (std::exchange(env, own) != own) {
      ImRect bar = inset(cut_top(rest, ui.px(32)), ui.px(9, 0));
      chip(ui, bar, colour_of(ui.colours, own), title_of(own));
    }
    draw_section(ui, section, rest, scrolling.view);
  }
  height_ = rest.Min.y - scrolling.origin.y;
}

void EnvironmentPanel::feature(std::vector<Section> sections) {
  featured_ = std::move(sections);
  unfolded_.clear();
  moment_ = {};
}

// Gives whether there is something else to show.
auto EnvironmentPanel::follow(const Context& ui) -> bool {
  Moment moment = ui.moment();
  if (ui.navigator.pin()) moment.previous = ui.navigator.pin();
  const std::string& text = ui.navigator.fact_filter.text();
  if (moment == moment_ && text == filter_text_) return false;
  if (moment.generation != moment_.generation || moment.detail != moment_.detail || text != filter_text_)
    filter_ = FactFilter(text, moment.detail);
  moment_ = moment;
  filter_text_ = text;
  sheet_ = fact_sheet(*ui.session.recording(), moment.previous, moment.step);
  filter_.apply(*ui.session.recording(), sheet_);
  std::ranges::stable_sort(sheet_, {}, [&](const FactSection& section) {
    return std::ranges::find(featured_, section.section) - featured_.begin();
  });
  return true;
}

void EnvironmentPanel::draw_section(Context& ui, const FactSection& section, ImRect& rest,
                                    const ImRect& view) {
  const SectionInfo& info = info_of(section.section);
  const bool is_unfolded =
      unfolded_.contains(section.section) != (ui.navigator.shows_all_facts || !filter_.empty());
  const bool is_changed = !section.changed.empty();
  const bool is_featured = std::ranges::count(featured_, section.section) > 0;
  const bool is_quiet = !featured_.empty() && !is_featured && !is_unfolded;
  const size_t facts = is_unfolded   ? section.unchanged.size()
                       : is_featured ? std::min(section.unchanged.size(), featured_facts)
                                     : 0;
  ImRect title = cut_top(rest, ui.px(24));
  if (claim(ui, "section." + std::string(info.name), title) && unfolded_.erase(section.section) == 0)
    unfolded_.insert(section.section);
  if (is_hovered(title)) {
    fill(title, faded(ui.colours.text, 0.04F));
    ui.explain(info.explanation);
  }
  title = inset(title, ui.px(8, 0));
  const ImRect handle = cut_left(title, ui.px(16));
  if (is_quiet) {
    draw_centred(handle, ui.icons(), ui.colours.faint, icon::closed);
    if (is_changed)
      put_right(title, ui.sans(14), ui.colours.faint, plural(section.changed.size(), "change"), ui.px(6));
    draw_text(title, ui.sans(15), ui.colours.muted, info.title);
    return;
  }
  if (!section.unchanged.empty()) {
    draw_centred(handle, ui.icons(), ui.colours.faint, is_unfolded ? icon::open : icon::closed);
    put_right(title, ui.sans(14), ui.colours.faint,
              fmt::format("{}{}", section.unchanged.size(), is_changed ? " unchanged" : ""), ui.px(6));
  }
  draw_text(title, is_changed ? ui.bold(15) : ui.sans(15), is_changed ? ui.colours.text : ui.colours.muted,
            info.title);

  for (size_t index = 0; index < section.changed.size(); ++index) {
    draw_change(ui, section.changed[index], index < wrapped_changes ? 4 : 1, rest, view);
  }
  draw_unchanged(ui, std::span(section.unchanged).first(facts), rest, view);
  if (is_changed || facts > 0) cut_top(rest, ui.px(6));
}

void EnvironmentPanel::draw_change(Context& ui, const trace::FactChange& change, int max_lines, ImRect& rest,
                                   const ImRect& view) {
  const float line = ui.px(20);
  if (max_lines == 1 && (rest.Min.y > view.Max.y || rest.Min.y + line < view.Min.y)) {
    cut_top(rest, line);
    return;
  }
  const Recording& recording = *ui.session.recording();
  const Palette& colours = ui.colours;
  const std::string_view sign = !change.before ? "+" : change.after ? "~" : "−";
  const ImU32 colour = !change.before ? colours.added : change.after ? colours.refined : colours.removed;
  const RunStyle style{.code = ui.mono(16),
                       .line_height = line,
                       .max_lines = change.after ? max_lines : 1,
                       .hanging_indent = ui.px(14),
                       .colour = change.after ? 0 : colours.muted};
  const auto runs = fact_runs(recording, change.latest(), ui.preferences.detail);
  const trace::StepId learnt = recording[change.latest()].step;
  const bool has_link = learnt != moment_.step;
  const float width = rest.GetWidth() - ui.px(32) - (has_link ? link_width(ui, learnt) : 0);
  const float height = measure_runs(runs, width, style).size.y;
  const bool shows_old = change.before && change.after && max_lines > 1;

  ImRect box = cut_top(rest, height + (shows_old ? line : 0));
  if (box.Overlaps(view)) visible_changes_.push_back(std::string(sign) + " " + trace::text_of(runs));
  fill(box, faded(colour, change.after ? 0.11F : 0.06F));
  box = inset(box, ui.px(8, 0));
  ImRect text = cut_top(box, height);
  const ImRect sign_box = cut_left(text, ui.px(16));
  draw_centred({sign_box.Min, {sign_box.Max.x, sign_box.Min.y + line}}, ui.mono(), colour, sign);
  const bool is_on_name = draw_runs(ui, runs, text.Min, width, style).is_on_name;
  if (has_link) link_to_step(ui, text, learnt, is_on_name);
  if (!shows_old) return;
  box.Min.x += ui.px(30);
  put_left(box, ui.sans(14), colours.muted, "was", ui.px(6));
  const trace::Change& old = recording[change.before];
  const RunsDrawn drawn =
      draw_runs(ui, ui.runs(old.value), box.Min, box.GetWidth() - link_width(ui, old.step),
                {.code = ui.mono(16), .line_height = line, .colour = colours.muted});
  link_to_step(ui, box, old.step, drawn.is_on_name);
}

}  // namespace flambdascope::ui
