#pragma once

#include <vector>

#include "trace/trace.h"

namespace flambdascope::trace {

// How control passes between the continuations of one function, after one step.
struct Graph {
  struct Block {
    enum class Sort : uint8_t {
      entry,
      handler,
      return_exit,
      exception_exit,
      pending,  // It is jumped to, but its handler is not in the tree yet.
    };
    Sort sort = Sort::entry;
    NameId name{};
    NodeId handler{};
    std::vector<NodeId> statements{};  // Its lets, its terminator and that one's arms.
  };

  struct Edge {
    enum class Sort : uint8_t {
      jump,
      arm,
      call_return,
      raise,
      may_raise,  // From a call, or from the start of a `try` in which nothing raises.
    };
    Sort sort = Sort::jump;
    uint32_t from = 0;
    uint32_t to = 0;
    NodeId node{};  // The terminator or the arm.
  };

  std::vector<Block> blocks{};  // The entry is first.
  std::vector<Edge> edges{};    // A block's edges are in the order of its arms.
};

auto graph_at(const Trace& trace, FunctionId function, StepId step) -> Graph;

}  // namespace flambdascope::trace
