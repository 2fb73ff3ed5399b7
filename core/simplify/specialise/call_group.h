#pragma once

#include <functional>

#include "simplify/specialise/flow_graph.h"
#include "simplify/specialise/specialise.h"

namespace flambdascope::specialise {

// Whether new code may be derived from this, as far as the code itself and the unit's limits go.
auto can_derive_from(const Simplifier& s, CodeId code) -> bool;
// Derived code is no version of anything, since it serves only some calls.
inline auto is_derived(const Code& code) -> bool {
  return !code.newer_version_of && code.verdict != InliningVerdict::undecided;
}
// A copy of the code's properties, for a body that is still to be made.
auto declare_derived(Simplifier& s, CodeId original, std::string_view suffix) -> CodeId;

// Copies of a function and of those that it calls, which can be changed together since nothing else calls
// them.
class CallGroup {
 public:
  struct Member {
    Member(Terms& terms, CodeId from)
        : original(from), graph(terms, terms[from].body, FlowGraph::Names::fresh) {}
    CodeId original;
    FlowGraph graph;
    bool is_kept = true;
  };
  // Says of a direct call whether its callee belongs.
  using Follows = std::function<bool(Member& caller, const Node& call)>;

  CallGroup(Simplifier& s, CodeId root, std::string_view suffix, const Follows& follows);

  std::deque<Member> members;

  auto root() -> FlowGraph& { return members.front().graph; }
  auto size() const -> int64_t;
  // The member that the node calls, whether the original or the copy.
  auto callee_of(const Node& node) -> Member*;
  static void redirect(Node& call, const Member& callee);
  void redirect_all();

  template <class Visit>
  void for_each_call(Visit visit) {
    for (Member& caller : members) {
      for (Node* node : caller.graph.nodes()) {
        if (Member* callee = callee_of(*node)) visit(caller, *node, *callee);
      }
    }
  }

  // Makes the kept members code of this unit. Calls of the others go back to the originals.
  void simplify();

 private:
  Simplifier& s_;
};

// Simplifies derived code, knowing nothing of the place that asked for it.
void simplify_apart(Simplifier& s, std::span<const CodeId> code);

}  // namespace flambdascope::specialise
