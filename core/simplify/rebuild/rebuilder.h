#pragma once

#include "simplify/simplifier.h"
#include "simplify/upwards_env.h"

// The upward pass builds each block from its terminator back to its first statement, counting the occurrences
// of names as it goes. So when it comes to a binder it knows whether anything that it kept needs it.
namespace flambdascope {

// A use as the rebuilt handler wants it.
struct RewrittenJump {
  std::vector<Statement> lets{};  // Needed before it, last first.
  Jump jump{};
  bool took_shortcut = false;
  bool lost_trap = false;
};

class Rebuilder {
 public:
  explicit Rebuilder(Simplifier& simplifier) : s(simplifier), env(*s.draft, s.recorder) {}

  Simplifier& s;
  UpwardsEnv env;

  void count(const Statement& statement, int32_t change);
  void count(const Terminator& terminator, int32_t change);
  // Takes back the occurrences in a handler that turned out to be unused.
  void discard(const Label& label);

  // Ends the block. Its row is redrawn if `has_changed`.
  void terminate(Block& block, const Terminator& terminator, bool has_changed);
  // Puts a statement in front of what the block has so far. A new one gets a row before `next_row`, and gives
  // it.
  void prepend(Block& block, const Item& item);
  auto prepend_new(Block& block, const Statement& statement, trace::NodeId next_row) -> trace::NodeId;

  auto rewrite(const Use& use, Trap trap) -> RewrittenJump;
  // A call or an arm cannot compute arguments, so it goes to a new handler that does. Bind it after
  // terminating.
  auto make_wrapper(const Block& user, Range<VarId> params, const RewrittenJump& rewritten) -> Label&;
  void bind_wrappers(Block& block, std::span<Label* const> wrappers);

  auto is_same(Range<Simple> first, Range<Simple> second) const -> bool {
    return std::ranges::equal(s.terms[first], s.terms[second]);
  }
  auto is_same(const Jump& first, const Jump& second) const -> bool {
    return first.target == second.target && first.trap.handler == second.trap.handler &&
           is_same(first.args, second.args);
  }

 private:
  std::vector<Simple> scratch_args_;
};

void rebuild_jump(Rebuilder& up, Block& block, const Jump& jump);      // terminators.cpp
void rebuild_apply(Rebuilder& up, Block& block, Apply apply);          // terminators.cpp
void rebuild_switch(Rebuilder& up, Block& block, const Switch& term);  // switches.cpp

// handlers.cpp
void prepare_loop(Rebuilder& up, Label& label);
void finish_handler(Rebuilder& up, Label& label);
void rebuild_let_cont(Rebuilder& up, Block& block, const Item& item);

// Visits a rebuilt block and the handlers within it, each after its binder.
template <class Visit>
void for_each_rebuilt(Simplifier& s, Block& root, Visit visit) {
  for (std::vector<Block*> pending{&root}; !pending.empty();) {
    Block& block = *pending.back();
    pending.pop_back();
    visit(block);
    for (const Item& item : block.rebuilt.reversed) {
      const auto* let = std::get_if<LetCont>(&item.statement.form);
      if (let == nullptr) continue;
      for (const Handler& handler : s.terms[let->handlers]) pending.push_back(s.labels[handler.cont]->block);
    }
  }
}

}  // namespace flambdascope
