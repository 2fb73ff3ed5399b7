#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trace/trace.h"
#include "trace/view/phrase.h"

// Reads the working tree as it stands after a step.
namespace flambdascope::trace {

constexpr auto is_alive(const Node& node, StepId step) -> bool {
  return node.born <= step && step < node.died;
}

// The nodes of a list, in order, with each group replaced by what it holds.
auto statements_at(const Trace& trace, ListId list, StepId step) -> std::vector<NodeId>;

// A row holds the rows that follow it at a greater depth.
struct Row {
  NodeId node{};
  uint32_t depth = 0;
};

struct RowOptions {
  bool with_removed = false;  // Also the rows that this very step removed, without their contents.
  std::function<bool(const Node&)> opens{};  // Whether a function row shows its body. By default it does.
  size_t limit = SIZE_MAX;
};

// A list reads as in Fexpr: its lets and terminator, then its handlers, innermost first. A handler that
// carries on from the one that holds it is set level with that one, so a long program does not march to the
// right.
auto rows_at(const Trace& trace, ListId list, StepId step, const RowOptions& options = {})
    -> std::vector<Row>;

// A function's header and every row under it, a line each.
auto tree_text(const Trace& trace, FunctionId function, StepId step, Detail detail) -> std::string;
auto rows_text(const Trace& trace, const std::vector<Row>& rows, Detail detail) -> std::string;

// What a step took out of the tree, and what it put in.
struct Fragments {
  std::vector<Row> before{};
  std::vector<Row> after{};
};
auto fragments_of(const Trace& trace, StepId step, size_t limit = SIZE_MAX) -> Fragments;

}  // namespace flambdascope::trace
