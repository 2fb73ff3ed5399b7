#include "ui/panels/run_panel.h"

#include <algorithm>

#include "ui/model/cost_lines.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

void draw_counts(Context& ui, ImRect& area, const RunPair& runs) {
  const float column = std::min(ui.px(110), area.GetWidth() / 3.2F);
  const auto row = [&](Font font, std::string_view title, std::string_view raw, std::string_view simplified,
                       ImU32 colour) {
    ImRect line = inset(cut_top(area, ui.px(20)), ui.px(11, 0));
    ImRect after = cut_right(line, column);
    ImRect before = cut_right(line, column);
    put_right(after, font, colour, simplified);
    put_right(before, font, ui.colours.muted, raw);
    draw_text(line, ui.sans(15), ui.colours.muted, title);
  };
  const auto count = [&](std::string_view title, eval::Counter field) {
    row(ui.mono(16), title, with_commas(runs.raw.*field), with_commas(runs.simplified.*field),
        runs.simplified.*field < runs.raw.*field ? ui.colours.added : ui.colours.text);
  };
  row(ui.bold(14), "", "Before", "After", ui.colours.text);
  count("Words allocated", &RunSummary::words);
  count("Calls", &RunSummary::calls);
  count("Indirect calls", &RunSummary::indirect_calls);
  // The output keeps its room, unless the panel is enlarged.
  const auto more = [&](std::string_view title, eval::Counter field) {
    if (runs.raw.*field > 0 && area.GetHeight() > ui.px(100)) count(title, field);
  };
  more("Bounds checks", &RunSummary::bounds_checks);
  more("Polymorphic compares", &RunSummary::poly_compares);
  more("C calls", &RunSummary::c_calls);
  area.Min.y += ui.px(5);
}

void add_lines(std::vector<std::string>& lines, std::string_view text) {
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

auto transcript_of(const RunPair& runs) -> std::vector<std::string> {
  std::vector<std::string> lines;
  const auto add = [&](const RunSummary& run) {
    add_lines(lines, run.output);
    add_lines(lines, run.ending);
  };
  if (!runs.agree()) {
    lines.emplace_back("Before simplification:");
    add(runs.raw);
    lines.insert(lines.end(), {"", "After simplification:"});
  }
  add(runs.simplified);
  return lines;
}

auto verdict(const Session& session) -> std::string_view {
  const auto& runs = session.runs();
  if (session.is_running()) return "Running…";
  if (!runs) return "Count allocations before and after";
  if (runs->raw.is_cut_short || runs->simplified.is_cut_short)
    return "Stopped at a limit: the counts are partial";
  return runs->agree() ? "The same output before and after" : "The two runs differ";
}

}  // namespace

void RunPanel::draw_button(Context& ui, ImRect& header) {
  Session& session = ui.session;
  if (session.is_running()) {
    if (button_left(ui, header,
                    {.name = "stop", .icon = icon::stop, .label = "Stop", .look = Button::Look::framed}))
      session.cancel_run();
  } else if (button_left(ui, header,
                         {.name = "run",
                          .icon = icon::play,
                          .label = "Run",
                          .help = "Run the program, and count allocations before and after (Ctrl+Enter)",
                          .look = Button::Look::framed})) {
    session.start_run();
  }
  if (!session.runs()) lines_.reset();
}

void RunPanel::draw(Context& ui, ImRect area) {
  const Session& session = ui.session;
  const auto& runs = session.runs();
  if (session.run_failure().empty()) {
    draw_text(inset(cut_top(area, ui.px(22)), ui.px(11, 0)), ui.sans(14),
              runs && !runs->agree() ? ui.colours.removed : ui.colours.faint, verdict(session));
  }
  if (!runs) {
    if (!has_contents(session)) return;
    const ImRect inside = inset(area, ui.px(11, 6));
    draw_runs(ui, {{session.run_failure()}}, inside.Min, inside.GetWidth(),
              {.code = ui.sans(),
               .line_height = ui.row_height(),
               .max_lines = static_cast<int>(inside.GetHeight() / ui.row_height()),
               .colour = ui.colours.removed});
    return;
  }
  if (!lines_) {
    lines_ = transcript_of(*runs);
    longest_line_ = 0;
    for (const std::string& line : *lines_) longest_line_ = std::max(longest_line_, line.size());
  }
  draw_counts(ui, area, *runs);
  if (area.GetHeight() < ui.px(12)) return;
  fill(area, ui.colours.sunken);
  const ImVec2 cell(text_width(ui.mono(16), "0"), ui.px(20));
  const ImVec2 contents =
      ImVec2(static_cast<float>(longest_line_), static_cast<float>(lines_->size())) * cell + ui.px(22, 8);
  const ScrollArea scrolling("output", area, contents, {-1, -1}, ImGuiWindowFlags_HorizontalScrollbar);
  if (lines_->empty()) draw_placeholder(ui, area, "It printed nothing.");
  for (auto index = static_cast<size_t>(scrolling.scroll.y / cell.y); index < lines_->size(); ++index) {
    const ImVec2 corner = scrolling.origin + ui.px(11, 4) + ImVec2(0, cell.y * static_cast<float>(index));
    if (corner.y > area.Max.y) break;
    draw_text({corner, {area.Max.x + ui.px(40), corner.y + cell.y}}, ui.mono(16), ui.colours.text,
              (*lines_)[index]);
  }
}

}  // namespace flambdascope::ui
