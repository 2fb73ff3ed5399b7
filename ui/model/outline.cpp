#include "ui/model/outline.h"

#include <algorithm>
#include <map>

#include "trace/view/tree.h"

namespace flambdascope::ui {
namespace {

using NodeSort = trace::Node::Sort;

// Sorted. A row can also be born or die with no edit, when another that reads the same takes its place.
auto edited_rows(const Recording& recording, trace::StepId step) -> std::vector<trace::NodeId> {
  const auto fragments = trace::fragments_of(recording.trace, step);
  std::vector<trace::NodeId> nodes;
  for (const trace::Row& row : fragments.before) nodes.push_back(row.node);
  for (const trace::Row& row : fragments.after) nodes.push_back(row.node);
  std::ranges::sort(nodes);
  return nodes;
}

// A handler's old version is listed after the body that it shares with the new one. It reads better above.
void put_old_versions_first(const Recording& recording, std::vector<Outline::Line>& lines) {
  std::map<trace::NodeId, size_t> added;
  for (size_t index = 0; index < lines.size(); ++index) {
    const auto identity = recording[lines[index].node].identity;
    if (lines[index].mark == Outline::Mark::added) added[identity] = index;
    const auto newer = added.find(identity);
    if (lines[index].mark != Outline::Mark::removed || newer == added.end()) continue;
    const auto old = lines.begin() + static_cast<ptrdiff_t>(index);
    const auto is_newer = [&](const Outline::Line& line) {
      return recording[line.node].identity == identity;
    };
    std::rotate(std::find_if(lines.begin() + static_cast<ptrdiff_t>(newer->second), old, is_newer), old,
                old + 1);
  }
}

// Those of a switch that the step removed, unless a new version of it has them still.
auto lost_arms(const Recording& recording, const trace::Node& node, trace::StepId step,
               std::span<const trace::NodeId> edited) -> std::vector<trace::Row> {
  const auto keeps_them = [&](trace::NodeId other) {
    return recording[other].children == node.children && trace::is_alive(recording[other], step);
  };
  if (node.sort != NodeSort::branch || !node.children || std::ranges::any_of(edited, keeps_them)) return {};
  return trace::rows_at(recording.trace, node.children, trace::step_before(step), {});
}

}  // namespace

auto focused_row(const Recording& recording, trace::StepId step) -> trace::NodeId {
  const auto focus = recording[step].focus;
  if (!focus || recording[focus].sort != NodeSort::group) return focus;
  const auto rows = trace::rows_at(recording.trace, recording[focus].children, step, {.limit = 1});
  return rows.empty() ? trace::NodeId{} : rows.front().node;
}

auto Outline::is_open(const trace::Node& node) const -> bool {
  return (node.sort != NodeSort::function || opens_functions_) != toggled_.contains(node.identity);
}

void Outline::show(const Recording& recording, trace::StepId step, trace::FunctionId function) {
  lines_.clear();
  if (!function) function = recording[step].function;
  if (!function) return;
  const auto focus = focused_row(recording, step);
  const trace::RowOptions options{.with_removed = true,
                                  .opens = [&](const trace::Node& node) { return is_open(node); }};
  const auto edited = edited_rows(recording, step);
  for (const auto [id, depth] : trace::rows_at(recording.trace, recording[function].body, step, options)) {
    const trace::Node& node = recording[id];
    const bool is_alive = trace::is_alive(node, step);
    const bool is_edited = std::ranges::binary_search(edited, id);
    if (!is_alive && !is_edited) continue;
    const bool is_focus = focus && (is_alive || is_edited) && node.identity == recording[focus].identity;

    if (!lines_.empty() && lines_.back().fold == Fold::closed && depth > lines_.back().depth) {
      lines_.back().is_focus = lines_.back().is_focus || is_focus;
      continue;
    }
    const Mark mark = !is_alive ? Mark::removed : is_edited && node.born == step ? Mark::added : Mark::none;
    const Fold fold = !node.children || !is_alive ? Fold::leaf : is_open(node) ? Fold::open : Fold::closed;
    lines_.push_back({id, depth, mark, fold, is_focus});
    if (is_alive) continue;
    for (const trace::Row& arm : lost_arms(recording, node, step, edited))
      lines_.push_back({arm.node, depth + 1, Mark::removed});
  }
  put_old_versions_first(recording, lines_);
}

void Outline::point_ahead(const Recording& recording, trace::StepId next) {
  std::erase_if(lines_, [](const Line& line) { return line.mark == Mark::removed; });
  std::set<trace::NodeId> subjects;
  const auto fragments = trace::fragments_of(recording.trace, next);
  for (const trace::Row& row : fragments.before) {
    if (row.depth == 0) subjects.insert(recording[row.node].identity);
  }
  if (const auto focus = focused_row(recording, next)) subjects.insert(recording[focus].identity);
  for (Line& line : lines_) {
    line.mark = Mark::none;
    line.is_focus = subjects.contains(recording[line.node].identity);
  }
}

auto Outline::line_of_interest() const -> std::optional<size_t> {
  auto found = std::ranges::find_if(lines_, &Line::is_focus);
  if (found == lines_.end())
    found = std::ranges::find_if(lines_, [](const Line& line) { return line.mark != Mark::none; });
  return found == lines_.end() ? std::nullopt : std::optional(static_cast<size_t>(found - lines_.begin()));
}

void Outline::toggle(const Recording& recording, trace::NodeId node) {
  const auto [at, is_new] = toggled_.insert(recording[node].identity);
  if (!is_new) toggled_.erase(at);
}

void Outline::open_functions(bool open) {
  opens_functions_ = open;
  toggled_.clear();
}

}  // namespace flambdascope::ui
