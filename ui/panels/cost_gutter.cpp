#include "ui/panels/cost_gutter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ui/model/source_map.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

constexpr size_t icon_slots = 3;
constexpr float icon_width = 13;
constexpr float count_width = 35;
constexpr size_t most_reasons_in_tooltip = 3;

auto tooltip_of(const Session& session, const CostLine& line) -> trace::Runs {
  std::string text;
  if (const eval::Counts* tally = tally_of(session, line)) text = "In the run: " + describe(*tally) + ".\n";
  const size_t end = std::min(line.end, line.first + most_reasons_in_tooltip);
  for (size_t index = line.first; index < end; ++index)
    text += session.recording()->costs[index].reason + "\n";
  text += end < line.end ? "Click for " + std::to_string(line.end - end) + " more, and the deciding steps."
                         : "Click for the deciding step.";
  return runs_of_reason(text);
}

}  // namespace

auto cost_title(Cost::Sort sort) -> std::string_view {
  return std::array{"Allocation", "Box", "Indirect call", "Call", "Polymorphic comparison", "Bounds check"}
      [std::to_underlying(sort)];
}

auto cost_colour(const Context& ui, Cost::Sort sort) -> ImU32 {
  const Palette& colours = ui.colours;
  return std::array{colours.removed, colours.removed, colours.refined,
                    colours.faint,   colours.refined, colours.accent}[std::to_underlying(sort)];
}

void draw_cost_icon(const Context& ui, const ImRect& area, Cost::Sort sort) {
  // A cube, a box, crossing arrows, one arrow, scales and a shield.
  constexpr std::array icons = {"\uf1b2", "\uf187", "\uf074", "\uf064", "\uf24e", "\uf132"};
  const ImRect roomy = inset(area, ui.px(-4, 0));
  draw_centred(roomy, ui.icons(11), cost_colour(ui, sort), icons[std::to_underlying(sort)]);
}

auto cost_icons_width(const Context& ui) -> float { return ui.px(icon_width) * icon_slots; }

void draw_cost_icons(const Context& ui, ImRect area, const CostLine& line) {
  const size_t shown = line.sorts.size() > icon_slots ? icon_slots - 1 : line.sorts.size();
  for (size_t index = 0; index < shown; ++index)
    draw_cost_icon(ui, cut_left(area, ui.px(icon_width)), line.sorts[index]);
  if (shown < line.sorts.size())
    draw_centred(cut_left(area, ui.px(icon_width)), ui.icons(9), ui.colours.faint, icon::plus);
}

auto tally_of(const Session& session, const CostLine& line) -> const eval::Counts* {
  const auto& runs = session.runs();
  return runs ? tally_of(runs->simplified.lines, session.recording()->costs[line.first]) : nullptr;
}

auto CostGutter::width(const Context& ui) -> float {
  Workspace& workspace = ui.session.workspace;
  if (workspace.is_read_only(workspace.active())) return 0;
  return cost_icons_width(ui) + (ui.session.runs() ? ui.px(count_width) : 0);
}

void CostGutter::update(const Session& session, const Document& document) {
  const std::tuple key{session.generation(), document.id, document.buffer.revision()};
  if (std::exchange(key_, key) == key) return;
  lines_.clear();
  const Recording* recording = session.recording();
  const SourceFile* file = recording != nullptr ? find_file(recording->files, document.name) : nullptr;
  if (file == nullptr) return;
  const SourceMap map(file->text, document.buffer.text());
  for (const CostLine& line : cost_lines(recording->costs)) {
    const Cost& cost = recording->costs[line.first];
    if (cost.file != document.name) continue;
    const Extent start{cost.extent.line, cost.extent.column, cost.extent.line, cost.extent.column};
    if (const auto range = map.find(start)) lines_[document.buffer.line_of(range->begin)] = line;
  }
}

void CostGutter::draw(Context& ui, size_t line, ImRect area) const {
  const auto found = lines_.find(line);
  if (found == lines_.end()) return;
  const CostLine& costs = found->second;
  const std::string name = "mark." + std::to_string(line + 1);
  if (claim(ui, name, area)) {
    ui.preferences.report = Report::explain;
    ui.preferences.cost_to_show = costs.first;
    ui.preferences.enlarged = Pane::none;
    ui.session.keys = Keys::steps;
  }
  if (ImGui::IsItemHovered()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    fill(inset(area, ui.px(-2, 0)), faded(ui.colours.text, 0.08F), ui.px(4));
    ui.tooltip = tooltip_of(ui.session, costs);
  }
  for (const Cost::Sort sort : costs.sorts)
    ui.widgets.emplace_back(name + "." + std::string(cost_name(sort)), area);
  draw_cost_icons(ui, cut_left(area, cost_icons_width(ui)), costs);
  if (const eval::Counts* tally = tally_of(ui.session, costs)) {
    const bool allocates = tally->words > 0;
    const std::string count = short_count(headline_of(*tally));
    ui.widgets.emplace_back(name + "." + count, area);
    area.Max.x -= ui.px(4);
    put_right(area, allocates ? ui.bold(13) : ui.sans(13), allocates ? ui.colours.removed : ui.colours.muted,
              count);
  }
}

}  // namespace flambdascope::ui
