#include "trace/view/tree.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <span>

#include "trace/view/environment.h"

namespace flambdascope::trace {
namespace {

using Sort = Node::Sort;

// From here on every handler is set level with its owner.
constexpr uint32_t deepest_handler = 12;

auto flatten(const Trace& trace, ListId list, StepId step, bool with_removed) -> std::vector<NodeId> {
  std::vector<NodeId> result;
  if (!list) return result;
  std::vector<NodeId> pending{trace.lists[list.index].first};
  while (!pending.empty()) {
    const NodeId id = pending.back();
    if (!id) {
      pending.pop_back();
      continue;
    }
    const Node& node = trace.nodes[id.index];
    pending.back() = node.next;
    if (node.sort != Sort::group) {
      if (is_alive(node, step) || (with_removed && node.born < step && node.died == step))
        result.push_back(id);
    } else if (node.children && is_alive(node, step)) {
      pending.push_back(trace.lists[node.children.index].first);
    }
  }
  return result;
}

class Outliner {
 public:
  Outliner(const Trace& trace, StepId step, const RowOptions& options)
      : trace_(trace), step_(step), options_(options) {}

  auto outline(std::vector<NodeId> statements) && -> std::vector<Row> {
    schedule(std::move(statements), 0, nullptr);
    while (!pending_.empty() && rows_.size() < options_.limit) {
      const Row row = pending_.back();
      pending_.pop_back();
      rows_.push_back(row);
      const Node& owner = node(row.node);
      if (!owner.children || !is_alive(owner, step_)) continue;
      if (owner.sort == Sort::function && options_.opens && !options_.opens(owner)) continue;
      schedule(flatten(trace_, owner.children, step_, options_.with_removed), row.depth + 1, &owner);
    }
    return std::move(rows_);
  }

 private:
  auto node(NodeId id) const -> const Node& { return trace_.nodes[id.index]; }

  // The stack gives back last what it is given first.
  void schedule(std::vector<NodeId> statements, uint32_t depth, const Node* owner) {
    const auto rest =
        std::ranges::stable_partition(statements, [&](NodeId id) { return node(id).sort == Sort::handler; });
    const std::span<const NodeId> handlers(statements.begin(), rest.begin());
    const bool in_handler = owner != nullptr && owner->sort == Sort::handler;
    bool is_level = in_handler && !owner->is_loop && !handlers.empty() && carries_on(handlers, rest);
    for (const NodeId handler : handlers) {
      const bool is_too_deep = in_handler && depth > deepest_handler;
      pending_.push_back({handler, is_level || is_too_deep ? depth - 1 : depth});
      is_level = is_level && !is_alive(node(handler), step_);
    }
    for (auto at = rest.end(); at != rest.begin();) pending_.push_back({*--at, depth});
  }

  // The outermost handler is what comes next, unless it is one of several arms of a switch.
  auto carries_on(std::span<const NodeId> handlers, std::span<const NodeId> rest) const -> bool {
    const auto alive = [&](NodeId id) { return is_alive(node(id), step_); };
    if (std::ranges::count_if(handlers, alive) < 2) return true;
    const NameId outermost = name_in(node(*std::ranges::find_if(handlers, alive)).subject);
    return std::ranges::none_of(rest, [&](NodeId id) {
      return alive(id) && node(id).sort == Sort::branch &&
             std::ranges::any_of(statements_at(trace_, node(id).children, step_),
                                 [&](NodeId arm) { return node(arm).target == outermost; });
    });
  }

  const Trace& trace_;
  StepId step_;
  const RowOptions& options_;
  std::vector<Row> pending_;
  std::vector<Row> rows_;
};

// One side of a step's edits. A row may be edited twice in a step, or inside another that is, and is listed
// once.
class Fragment {
 public:
  Fragment(const Trace& trace, StepId step, size_t limit) : trace_(trace), step_(step), limit_(limit) {}

  // A row whose contents pass unchanged to its `other` version stands alone.
  void add(NodeId id, NodeId other) {
    if (!id || rows.size() >= limit_ || listed_.contains(id)) return;
    const Node& node = trace_.nodes[id.index];
    if (!is_alive(node, step_)) return;
    const bool is_group = node.sort == Sort::group;
    if (!is_group && other && trace_.nodes[other.index].children == node.children) return list({id, 0});
    auto statements = is_group ? statements_at(trace_, node.children, step_) : std::vector{id};
    const RowOptions options{.opens = [](const Node&) { return false; }, .limit = limit_ - rows.size()};
    for (const Row& row : Outliner(trace_, step_, options).outline(std::move(statements))) list(row);
  }

  std::vector<Row> rows;

 private:
  void list(Row row) {
    if (listed_.insert(row.node).second) rows.push_back(row);
  }

  const Trace& trace_;
  StepId step_;
  size_t limit_;
  tsl::robin_set<NodeId> listed_;
};

}  // namespace

auto statements_at(const Trace& trace, ListId list, StepId step) -> std::vector<NodeId> {
  return flatten(trace, list, step, false);
}

auto rows_at(const Trace& trace, ListId list, StepId step, const RowOptions& options) -> std::vector<Row> {
  return Outliner(trace, step, options).outline(flatten(trace, list, step, options.with_removed));
}

auto rows_text(const Trace& trace, const std::vector<Row>& rows, Detail detail) -> std::string {
  std::string text;
  for (const Row& row : rows) {
    text.append(size_t{2} * row.depth, ' ');
    text += text_of(trace, trace.nodes[row.node.index].label, detail, SIZE_MAX);
    text += '\n';
  }
  return text;
}

auto tree_text(const Trace& trace, FunctionId function, StepId step, Detail detail) -> std::string {
  const Function& entry = trace.functions[function.index];
  auto rows = rows_at(trace, entry.body, step);
  for (Row& row : rows) ++row.depth;
  return text_of(trace, entry.header, detail, SIZE_MAX) + "\n" + rows_text(trace, rows, detail);
}

auto fragments_of(const Trace& trace, StepId step, size_t limit) -> Fragments {
  Fragment before(trace, step_before(step), limit);
  Fragment after(trace, step, limit);
  const uint32_t first = step.index == 0 ? 0 : trace.steps[step.index - 1].edits_end;
  for (const Edit& edit : std::span(trace.edits).subspan(first, trace.steps[step.index].edits_end - first)) {
    before.add(edit.before, edit.after);
    after.add(edit.after, edit.before);
  }
  return {std::move(before.rows), std::move(after.rows)};
}

}  // namespace flambdascope::trace
