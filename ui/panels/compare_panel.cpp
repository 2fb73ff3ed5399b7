#include "ui/panels/compare_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "fexpr/tokens.h"
#include "ui/model/configuration.h"
#include "ui/panels/keys.h"
#include "ui/panels/navigation_keys.h"
#include "ui/panels/option_controls.h"

namespace flambdascope::ui {
namespace {

using Task = ServiceRequest::Task;

constexpr size_t context_rows = 3;

auto halves(const Context& ui, ImRect area) -> std::array<ImRect, 2> {
  const ImRect left = cut_left(area, std::floor(area.GetWidth() / 2));
  return {inset(left, ui.px(12, 0)), inset(area, ui.px(12, 0))};
}

// Scrolls over rows of one height, and draws those that are in view.
template <class Draw>
void draw_rows(const Context& ui, const char* name, const ImRect& area, size_t count, float height,
               Draw draw) {
  const ScrollArea scrolling(name, area, {0, height * static_cast<float>(count)});
  scroll_by_command_keys(ui);
  for (auto index = static_cast<size_t>(scrolling.scroll.y / height); index < count; ++index) {
    const float top = scrolling.origin.y + height * static_cast<float>(index);
    if (top > area.Max.y) break;
    draw(index, ImRect(area.Min.x, top, area.Max.x, top + height));
  }
}

void draw_code(Context& ui, ImRect area, uint32_t number, std::string_view text, ImU32 tint) {
  if (number == 0) return;
  if (tint != 0) fill(inset(area, ui.px(-8, 0)), faded(tint, 0.12F));
  ImRect margin = cut_left(area, ui.px(40));
  margin.Max.x -= ui.px(10);
  put_right(margin, ui.mono(14), ui.colours.faint, std::to_string(number));
  draw_runs(ui, fexpr::runs_of(text), area.Min, area.GetWidth(),
            {.code = ui.mono(16), .line_height = area.GetHeight()});
}

// The two sides' bits are set to the right, so that like places stand alike in each half.
void draw_bits(Context& ui, ImRect area, const Bits& bits) {
  const float cell = std::min(ui.px(11), area.GetWidth() / 68);
  for (size_t place = 0; place < bits.digits.size(); ++place) {
    if (place > 0 && place % 8 == 0) area.Max.x -= cell / 2;
    const ImRect box = cut_right(area, cell);
    const char digit = bits.digits[bits.digits.size() - 1 - place];
    const bool is_tag = bits.has_tag && place == 0;
    fill(box, is_tag ? ui.colours.accent : faded(ui.colours.accent, digit == '1' ? 0.22F : 0.06F));
    draw_centred(inset(box, {-2, 0}), ui.mono(15), is_tag ? ui.colours.on_accent : ui.colours.text,
                 {&digit, 1});
  }
}

auto bytes_in(const std::vector<LayoutPair::Cell>& cells) -> uint32_t {
  uint32_t bytes = 0;
  for (const auto& cell : cells) bytes += cell.bytes;
  return bytes;
}

// To scale, each cell over its offset from the first field.
void draw_cells(Context& ui, ImRect area, const std::vector<LayoutPair::Cell>& cells) {
  int offset = -static_cast<int>(cells.front().bytes);
  for (const auto& cell : cells) {
    const float width = ui.px(12) * static_cast<float>(cell.bytes);
    if (width + ui.px(16) > area.GetWidth()) {
      draw_text(cut_top(area, ui.px(24)), ui.sans(), ui.colours.muted, " …");
      return;
    }
    ImRect column = cut_left(area, width);
    const ImRect box = cut_top(column, ui.px(24));
    fill(box, offset < 0 ? ui.colours.sunken : faded(ui.colours.accent, 0.1F));
    outline({box.Min, box.Max + ImVec2(1, 0)}, ui.colours.faint);
    draw_centred(box, ui.sans(14), ui.colours.text, cell.label);
    draw_text(cut_top(column, ui.px(17)), ui.mono(13), ui.colours.muted, std::to_string(offset));
    offset += static_cast<int>(cell.bytes);
  }
}

auto counts_of(const Comparison::Side& side, const ServiceResponse* runs, bool is_left) -> std::string {
  const std::string size = fmt::format("Size {}  ·  ", side.size);
  if (runs == nullptr) return size + "running…";
  if (runs->both_runs.empty()) return size + "the run failed";
  const RunSummary& run = runs->both_runs[is_left ? 0 : 1];
  return size + fmt::format("{} allocated  ·  {}, {} indirect{}", plural(run.words, "word"),
                            plural(run.calls, "call"), run.indirect_calls,
                            run.is_cut_short ? "  ·  stopped at a limit" : "");
}

auto verdict_on(const ServiceResponse* runs) -> std::string_view {
  if (runs == nullptr || runs->both_runs.empty()) return "";
  const RunPair pair{runs->both_runs[0], runs->both_runs[1]};
  if (pair.raw.is_cut_short || pair.simplified.is_cut_short) return "";
  return pair.agree() ? "Both runs give the same output" : "The two runs give different output";
}

// The first .fl file, if there is also a program for it to be the result of.
auto given_result(Workspace& workspace) -> std::string {
  std::string name;
  bool has_program = false;
  for (const Document& document : workspace.documents()) {
    const bool is_fexpr = extension_of(document.name) == ".fl";
    if (is_fexpr && name.empty()) name = document.name;
    has_program = has_program || (!is_fexpr && !workspace.is_read_only(document));
  }
  return has_program ? name : "";
}

template <class Values>
auto one_after(const Values& values, typename Values::value_type value) {
  const auto position = static_cast<size_t>(std::ranges::find(values, value) - values.begin());
  return values[(position + 1) % values.size()];
}

auto no_parting(Session& session, const Comparison& comparison) -> std::string {
  if (!comparison.is_narrowed) return "The terms are alike at every step.";
  const trace::FunctionId family =
      session.stepper() != nullptr ? session.stepper()->filter().family : trace::FunctionId{};
  if (!family) return "The trace is too large to search whole. Choose a function.";
  return fmt::format("The terms are alike at every step of {}.", session.recording()->name_of(family));
}

}  // namespace

void ComparePanel::take_keys(Context& ui) {
  const bool is_shifted = ImGui::GetIO().KeyShift;
  if (is_shortcut(ui, ImGuiKey_Escape)) ui.preferences.enlarged = Pane::none;
  if (is_shortcut(ui, ImGuiKey_T))
    tab_ = one_after(std::array{Tab::results, Tab::constants, Tab::layouts}, tab_);
  if (is_shortcut(ui, ImGuiKey_Y) && !is_shifted) other_->width = one_after(all_widths, other_->width);
  if (!is_shortcut(ui, ImGuiKey_Q)) return;
  if (!is_shifted) {
    other_->level = one_after(offered_levels, other_->level);
  } else if (const Stepper* stepper = ui.session.stepper()) {
    const Rule rule = (*ui.session.recording())[stepper->step()].rule;
    other_ = ui.session.options();
    if (info_of(rule).optional) other_->disabled.set(std::to_underlying(rule));
  }
}

void ComparePanel::draw_header(Context& ui, ImRect& header, const std::string& given) {
  const bool is_shifted = ImGui::GetIO().KeyShift;
  const std::string label = prefers_given_ ? "Against a configuration" : "Against " + given;
  if (!given.empty() &&
      (button_right(ui, header,
                    {.name = "compare.given", .label = label, .help = "What the right side is (Shift+Y)"}) ||
       (is_shifted && is_shortcut(ui, ImGuiKey_Y))))
    prefers_given_ = !prefers_given_;
  shows_given_ = prefers_given_ && !given.empty();
  if (shows_given_) return;
  if (button_right(ui, header,
                   {.name = "compare.copy",
                    .label = "Copy left to right",
                    .help = "Then change one thing, to see what it does (Shift+K)"}) ||
      (is_shifted && is_shortcut(ui, ImGuiKey_K)))
    other_ = ui.session.options();
}

void ComparePanel::draw(Context& ui, ImRect area) {
  ImRect header = panel_header(ui, area, Pane::compare, "Compare");
  if (!other_) {
    other_ = ui.session.options();
    other_->width = other_->width == Width::bits64 ? Width::bits32 : Width::bits64;
  }
  take_keys(ui);
  const std::string given = given_result(ui.session.workspace);
  draw_header(ui, header, given);
  const auto answer =
      shows_given_ ? ui.session.ask(Task::compare_given) : ui.session.ask(Task::compare, *other_);
  const Comparison* comparison = answer && answer->comparison ? &*answer->comparison : nullptr;
  const auto runs =
      comparison != nullptr && !shows_given_ ? ui.session.ask(Task::run_both, *other_) : nullptr;
  if (std::exchange(answer_, answer) != answer && comparison != nullptr) fold(*comparison);
  draw_text(header, ui.sans(), ui.colours.muted, shown.emplace_back(verdict_on(runs.get())));

  const ImRect top = cut_top(area, ui.px(shows_given_ ? 70 : 140));
  fill({top.GetCenter().x, top.Min.y + ui.px(8), top.GetCenter().x + 1, top.Max.y}, ui.colours.border);
  draw_side(ui, halves(ui, top)[0], true, comparison, runs.get());
  if (shows_given_) draw_given(ui, halves(ui, top)[1], given, comparison);
  if (!shows_given_) draw_side(ui, halves(ui, top)[1], false, comparison, runs.get());
  if (comparison == nullptr) {
    const bool has_failed = answer && !answer->diagnostics.empty();
    draw_placeholder(
        ui, area,
        shown.emplace_back(has_failed ? "Nothing to compare. " + answer->diagnostics.back().message
                                      : "Comparing…"));
    return;
  }
  draw_tabs(ui, inset(cut_top(area, ui.px(42)), ui.px(12, 6)), *comparison);
  fill(cut_top(area, 1), ui.colours.border);
  if (tab_ == Tab::results) draw_results(ui, area, *comparison);
  if (tab_ == Tab::constants) draw_constants(ui, area, *comparison);
  if (tab_ == Tab::layouts) draw_layouts(ui, area, *comparison);
}

void ComparePanel::draw_side(Context& ui, ImRect area, bool is_left, const Comparison* comparison,
                             const ServiceResponse* runs) {
  const Options options = is_left ? ui.session.options() : *other_;
  area.Min.y += ui.px(8);
  ImRect bar = cut_top(area, ui.px(30));
  const auto chosen = choose_options(ui, bar, is_left ? "left." : "right.", options, false);
  if (chosen && is_left) ui.session.set_options(*chosen);
  if (chosen && !is_left) other_ = chosen;
  ImRect line = cut_top(area, ui.px(32));
  const std::string label = describe(options);
  if (is_hovered(line)) ui.explain(label);
  shown.push_back(label);
  if (comparison != nullptr) {
    const Comparison::Side& side = is_left ? comparison->left : comparison->right;
    put_right(
        line, ui.sans(15), ui.colours.muted,
        shown.emplace_back(shows_given_ ? fmt::format("Size {}", side.size) : counts_of(side, runs, is_left)),
        ui.px(12));
    if (!shows_given_) draw_parting(ui, area, is_left, side);
  }
  draw_text(line, ui.bold(), ui.colours.text, label);
}

void ComparePanel::draw_given(Context& ui, ImRect area, const std::string& file,
                              const Comparison* comparison) {
  area.Min.y += ui.px(8);
  draw_text(cut_top(area, ui.px(30)), ui.sans(15), ui.colours.muted,
            "Read and printed again in our layout, and not simplified");
  if (comparison != nullptr)
    put_right(area, ui.sans(15), ui.colours.muted, fmt::format("Size {}", comparison->right.size), ui.px(12));
  draw_text(area, ui.bold(), ui.colours.text, shown.emplace_back(file));
}

void ComparePanel::go_to_parting(Context& ui, bool is_left, const Comparison::Step& step) {
  if (!is_left) ui.session.set_options(std::exchange(*other_, ui.session.options()));
  if (!is_left) ui.session.restart({step.index});
  if (is_left && ui.session.stepper() != nullptr) ui.session.stepper()->seek({step.index});
  ui.preferences.enlarged = Pane::none;
}

void ComparePanel::draw_parting(Context& ui, ImRect area, bool is_left, const Comparison::Side& side) {
  fill(area, side.parting ? faded(ui.colours.focus, 0.14F) : ui.colours.sunken, ui.px(6));
  area = inset(area, ui.px(10, 3));
  if (!side.parting) {
    draw_text(area, ui.sans(), ui.colours.muted,
              shown.emplace_back(no_parting(ui.session, *answer_->comparison)));
    return;
  }
  const Comparison::Step& step = *side.parting;
  ImRect line = cut_top(area, ui.px(26));
  const std::string label = fmt::format("Go to step {}", step.index);
  if (button_right(ui, line,
                   {.name = is_left ? "left.parting" : "right.parting",
                    .label = label,
                    .help = is_left ? "Show this step in the panels (W)"
                                    : "Swap the two sides, and show this step in the panels (Shift+W)",
                    .look = Button::Look::primary}) ||
      (is_shortcut(ui, ImGuiKey_W) && ImGui::GetIO().KeyShift != is_left))
    go_to_parting(ui, is_left, step);
  const std::string where = step.line == 0 ? "" : fmt::format(", line {}", step.line);
  draw_text(line, ui.bold(15), ui.colours.text,
            shown.emplace_back(fmt::format("They part in {}{}: {}", step.function, where, step.title)));
  draw_runs(ui, {{shown.emplace_back(step.sentence)}}, area.Min, area.GetWidth(),
            {.code = ui.sans(15), .line_height = ui.px(18), .max_lines = 2});
}

void ComparePanel::draw_tabs(Context& ui, ImRect bar, const Comparison& comparison) {
  const bool has_widths = !shows_given_ && ui.session.options().width != other_->width;
  if (!has_widths) tab_ = Tab::results;
  const std::string constants = fmt::format("Constants ({})", comparison.constants.size());
  const std::array<Button, 3> tabs{{
      {.name = "compare.results", .label = "Results", .help = "The two results as Fexpr"},
      {.name = "compare.constants",
       .label = constants,
       .help = "The bits of each integer that differs between two widths",
       .is_enabled = has_widths},
      {.name = "compare.layouts",
       .label = "Layouts",
       .help = "Blocks and closures in bytes, at two widths",
       .is_enabled = has_widths},
  }};
  if (const auto chosen = segments(ui, bar, tabs, std::to_underlying(tab_))) tab_ = static_cast<Tab>(*chosen);
  bar.Min.x += ui.px(12);
  if (tab_ != Tab::results) return;
  if (button_right(ui, bar,
                   {.name = "compare.all",
                    .icon = shows_all_ ? icon::fold : icon::unfold,
                    .label = shows_all_ ? "Fold like lines" : "Show every line"}) ||
      is_shortcut(ui, ImGuiKey_E)) {
    shows_all_ = !shows_all_;
    fold(comparison);
  }
  draw_text(bar, ui.sans(), ui.colours.muted,
            shown.emplace_back(difference_count_ == 0 ? "The results are the same, up to renaming"
                                                      : fmt::format("They differ in {}, up to renaming",
                                                                    plural(difference_count_, "line"))));
}

void ComparePanel::fold(const Comparison& comparison) {
  const auto& rows = comparison.rows;
  difference_count_ = static_cast<size_t>(std::ranges::count(rows, true, &DiffRow::differs));
  lines_.clear();
  for (size_t row = 0; row < rows.size(); ++row) {
    const size_t first = row - std::min(row, context_rows);
    const auto near = std::span(rows).subspan(first, std::min(row + context_rows + 1, rows.size()) - first);
    if (shows_all_ || std::ranges::any_of(near, &DiffRow::differs)) {
      lines_.push_back({row});
    } else if (lines_.empty() || lines_.back().hidden == 0) {
      lines_.push_back({row, 1});
    } else {
      ++lines_.back().hidden;
    }
  }
}

void ComparePanel::draw_results(Context& ui, const ImRect& area, const Comparison& comparison) {
  draw_rows(
      ui, "compare.results", area, lines_.size(), ui.row_height(), [&](size_t index, const ImRect& place) {
        const Line& line = lines_[index];
        if (line.hidden > 1) {
          fill(place, ui.colours.sunken);
          draw_centred(place, ui.sans(14), ui.colours.faint, plural(line.hidden, "like line"));
          return;
        }
        const DiffRow& row = comparison.rows[line.row];
        draw_code(ui, halves(ui, place)[0], row.left_line, row.left, row.differs ? ui.colours.removed : 0);
        draw_code(ui, halves(ui, place)[1], row.right_line, row.right, row.differs ? ui.colours.added : 0);
        if (row.differs) shown.insert(shown.end(), {"- " + row.left, "+ " + row.right});
      });
}

void ComparePanel::draw_constants(Context& ui, const ImRect& area, const Comparison& comparison) {
  if (comparison.constants.empty())
    draw_placeholder(ui, area, "No line of the results differs by an integer.");
  draw_rows(ui, "compare.constants", area, comparison.constants.size(), ui.px(56),
            [&](size_t index, const ImRect& place) {
              const ConstantPair& pair = comparison.constants[index];
              for (const bool is_left : {true, false}) {
                ImRect half = inset(halves(ui, place)[is_left ? 0 : 1], ui.px(2, 6));
                const int64_t value = is_left ? pair.left : pair.right;
                const Bits bits =
                    bits_of(value, pair.kind, is_left ? ui.session.options().width : other_->width);
                ImRect line = cut_top(half, ui.px(23));
                put_left(line, ui.mono(), ui.colours.constant, std::to_string(value), ui.px(10));
                put_right(line, ui.sans(14), ui.colours.muted,
                          bits.has_tag ? fmt::format("{} bits, then the tag bit", bits.digits.size() - 1)
                                       : fmt::format("{} bits, no tag bit", bits.digits.size()));
                if (is_left)
                  draw_text(line, ui.sans(14), ui.colours.faint,
                            fmt::format("line {} of the result", pair.left_line));
                draw_bits(ui, half, bits);
                shown.push_back(fmt::format("{} = {}", value, bits.digits));
              }
            });
}

void ComparePanel::draw_layouts(Context& ui, const ImRect& area, const Comparison& comparison) {
  draw_rows(ui, "compare.layouts", area, comparison.layouts.size(), ui.px(72),
            [&](size_t index, const ImRect& place) {
              const LayoutPair& pair = comparison.layouts[index];
              for (const bool is_left : {true, false}) {
                ImRect half = inset(halves(ui, place)[is_left ? 0 : 1], ui.px(2, 3));
                const auto& cells = is_left ? pair.left : pair.right;
                draw_text(
                    cut_top(half, ui.px(25)), ui.sans(15), cells.empty() ? ui.colours.faint : ui.colours.text,
                    shown.emplace_back(fmt::format(
                        "{}: {}", pair.what, cells.empty() ? "not built" : plural(bytes_in(cells), "byte"))));
                if (!cells.empty()) draw_cells(ui, half, cells);
              }
            });
}

}  // namespace flambdascope::ui
