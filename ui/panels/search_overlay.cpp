#include "ui/panels/search_overlay.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ui/model/navigator.h"
#include "ui/panels/keys.h"
#include "ui/panels/overlay.h"

namespace flambdascope::ui {
namespace {

constexpr float row_height = 27;
// Scroll positions are floats, so a longer list shows this many rows around the chosen one.
constexpr size_t most_matches_shown = 20000;

auto next_match(const StepSearch& search, trace::StepId step) -> size_t {
  const auto& matches = search.matches();
  const auto found = std::ranges::upper_bound(matches, step);
  return found == matches.end() ? 0 : static_cast<size_t>(found - matches.begin());
}

auto rows_moved() -> int {
  const auto count = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  return count(ImGuiKey_DownArrow) - count(ImGuiKey_UpArrow) +
         10 * (count(ImGuiKey_PageDown) - count(ImGuiKey_PageUp));
}

void draw_match(Context& ui, ImRect row, trace::StepId id) {
  const Recording& recording = *ui.session.recording();
  const trace::Step& step = recording[id];
  const RuleInfo& rule = info_of(step.rule);
  ImRect number = cut_left(row, ui.px(58));
  put_right(number, ui.sans(15), ui.colours.muted, std::to_string(id.index));
  draw_text(inset(cut_left(row, ui.px(190)), ui.px(10, 0)), ui.bold(15), ui.colours.of(rule.phase),
            rule.title);
  draw_text(inset(cut_right(row, ui.px(110)), ui.px(6, 0)), ui.sans(15), ui.colours.faint,
            recording.name_of(step.function));
  draw_runs(ui, ui.runs(step.sentence), row.Min, row.GetWidth(),
            {.code = ui.mono(16), .prose = ui.sans(15), .line_height = row.GetHeight(), .is_live = false});
  ui.show("matches", fmt::format("{} {}", id.index, rule.name));
}

void draw_completion(Context& ui, ImRect row, const Completion& completion) {
  draw_text(cut_left(row, ui.px(280)), ui.mono(16), ui.colours.text, completion.word);
  draw_text(row, ui.sans(15), ui.colours.muted, completion.note);
  ui.show("matches", completion.word);
}

auto tally(const StepSearch& search) -> std::string {
  return plural(search.matches().size(), "step") + (search.is_done() ? "" : " so far…");
}

}  // namespace

void SearchOverlay::draw(Context& ui) {
  Navigator& navigator = ui.navigator;
  if (navigator.mode != Navigator::Mode::search) return listed_.reset();
  const std::pair key(ui.session.generation(), navigator.query.text());
  const bool is_new = std::exchange(listed_, key) != key;
  if (is_new) {
    completions_ = completions(*ui.session.recording(), key.second);
    choice_ = completions_.empty() ? std::nullopt : std::optional<size_t>(0);
  }
  const StepSearch& search = navigator.search();
  const size_t count = completions_.empty() ? search.matches().size() : completions_.size();
  const int moved = count > 0 ? rows_moved() : 0;
  if (moved != 0) {
    const int64_t from = static_cast<uint32_t>(choice_.value_or(next_match(search, ui.moment().step)));
    choice_ = static_cast<size_t>(std::clamp<int64_t>(from + moved, 0, static_cast<int64_t>(count) - 1));
  }

  Overlay overlay(ui, "Find steps", {940, 460});
  if (completions_.empty()) draw_text(overlay.header, ui.sans(15), ui.colours.muted, tally(search));
  draw_line_field(ui, "search.query", cut_top(overlay.body, ui.px(30)), navigator.query,
                  "Words of a step's sentence, or its number", true);
  ImRect footer = cut_bottom(overlay.body, ui.px(28));
  const bool is_filter_pressed = button_right(ui, footer,
                                              {.name = "search.filter",
                                               .icon = icon::filter,
                                               .label = "Stop only at these (Shift+Enter)",
                                               .look = Button::Look::framed,
                                               .is_enabled = !search.matches().empty()});
  draw_text(footer, ui.sans(15), ui.colours.muted, "↑ ↓ choose, Enter goes there, then N finds the next");
  const ImRect list = inset(overlay.body, ui.px(0, 6));
  if (count == 0 && search.is_done())
    draw_placeholder(ui, list, search.complaint().empty() ? "No step matches." : search.complaint());
  draw_list(ui, list, count, is_new || moved != 0 || (!choice_ && !search.is_done()));

  if (is_filter_pressed || (is_enter_pressed() && ImGui::GetIO().KeyShift)) {
    navigator.filter_by_query();
  } else if (choice_ &&
             (is_enter_pressed() || (!completions_.empty() && ImGui::IsKeyPressed(ImGuiKey_Tab)))) {
    choose(ui, *choice_);
  } else if (is_enter_pressed() && (count > 0 || !search.is_done())) {
    navigator.mode = Navigator::Mode::none;
    navigator.move(Navigator::Move::match, true);
  }
}

void SearchOverlay::draw_list(Context& ui, const ImRect& area, size_t count, bool follows_choice) {
  const StepSearch& search = ui.navigator.search();
  const size_t chosen = choice_.value_or(next_match(search, ui.moment().step));
  const size_t base = std::min(chosen - std::min(chosen, most_matches_shown / 2),
                               count - std::min(count, most_matches_shown));
  const size_t listed = std::min(count, most_matches_shown);
  const float height = ui.px(row_height);
  const float centred = height * (static_cast<float>(chosen - base) + 0.5F) - area.GetHeight() / 2;
  const ScrollArea scrolling("matches", area, {0, height * static_cast<float>(listed)},
                             {-1, follows_choice ? std::max(centred, 0.0F) : -1});
  const RowSpan shown = rows_in_view(scrolling.scroll.y, area.GetHeight(), height, listed);
  for (size_t index = shown.first; index < shown.end; ++index) {
    const float top = scrolling.origin.y + height * static_cast<float>(index);
    const ImRect row(area.Min.x, top, scrolling.view.Max.x, top + height);
    const bool is_pressed = claim(ui, fmt::format("match.{}", base + index), row);
    if (base + index == chosen || ImGui::IsItemHovered())
      fill(row, faded(ui.colours.accent, base + index == chosen ? 0.16F : 0.07F), ui.px(5));
    if (completions_.empty()) {
      draw_match(ui, row, search.matches()[base + index]);
    } else {
      draw_completion(ui, inset(row, ui.px(8, 0)), completions_[base + index]);
    }
    if (is_pressed) return choose(ui, base + index);
  }
}

void SearchOverlay::choose(Context& ui, size_t index) {
  if (!completions_.empty()) return ui.navigator.open_search(completions_[index].query);
  ui.session.stepper()->seek(ui.navigator.search().matches()[index]);
  ui.navigator.mode = Navigator::Mode::none;
}

}  // namespace flambdascope::ui
