#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "simplify/downwards_env.h"
#include "simplify/unboxing/unboxing.h"
#include "terms/renaming.h"

// What the downward pass leaves for the other two: one function's simplified statements as a graph of blocks,
// with every use of every continuation. Flambda 2 holds the same in the closures that wait to rebuild each
// term.
//
// Blocks stand in the order in which they were visited. A jump goes to a later block unless it closes a loop,
// so the upward pass is a walk from the last block to the first.
namespace flambdascope {

struct Block;
struct Label;

// What flow analysis found about a binding or a parameter.
enum class Liveness : uint8_t {
  live,
  dead,
  pinned,  // It is dead, but the gate kept it.
};

struct Item {
  Statement statement{};
  trace::NodeId row{};
  Liveness liveness = Liveness::live;
};

// One way of reaching a continuation.
struct Use {
  enum class Sort : uint8_t { jump, arm, call_return, call_raise };
  Sort sort = Sort::jump;
  bool is_inlinable = false;  // The handler could stand in its place.
  uint8_t arriving = 0;       // How many of the first parameters a call supplies itself.
  uint32_t arm = 0;           // Its position in its switch.
  Block* block = nullptr;
  Label* target = nullptr;
  // One for each parameter, extra ones included. What a call returns or raises has no simple until one is
  // needed.
  std::vector<Simple> args{};
  std::vector<Statement> lets{};  // That compute extra arguments.
  Type result{};                  // Of what a call returns.
  DownwardsEnv env{};

  auto is_call() const -> bool { return sort >= Sort::call_return; }
};

// A block as the upward pass has it so far, last statement first.
struct Rebuilt {
  std::vector<Item> reversed{};
  Terminator terminator{};
  Origin origin{};
};

struct Block {
  Label* label = nullptr;  // The entry block has none.
  uint32_t position = 0;
  std::vector<Item> items{};
  Terminator terminator{};
  Origin origin{};
  trace::NodeId row{};  // The next row to visit, and in the end the terminator's.
  std::vector<Use*>
      uses{};  // In the terminator's order: a jump's one, a switch's arms, or a return and a raise.
  Simple tagged_scrutinee{};  // If a switch's scrutinee is the untagging of something in scope.
  Rebuilt rebuilt{};
};

struct Label {
  Handler handler{};  // As it was bound. Its body is still to be read through `renaming`.
  const Renaming* renaming = nullptr;
  Origin origin{};
  uint32_t position = 0;
  bool is_exit = false;  // The return or exception continuation of what is being simplified.
  bool recursive = false;
  trace::NodeId row{};

  DownwardsEnv fork{};  // Where it was bound.
  uint32_t fork_time = 0;
  uint32_t outermost_target_before = 0;

  std::vector<Use*> uses{};
  std::vector<VarId> params{};  // The handler's, and then extra ones.
  std::vector<Unboxing> unboxings{};
  Block* block = nullptr;  // Nothing until it is entered, and so for good if nothing reaches it.
  bool has_single_inlinable_use = false;
  bool is_demoted = false;  // It was an exception handler, and no call can raise to it.

  uint32_t entry_time = 0;

  std::vector<Liveness> liveness{};  // Of each parameter.
  uint32_t occurrences = 0;          // In what has been rebuilt.
  uint32_t own_occurrences = 0;      // Those within its own handler.

  auto has_call_use() const -> bool { return std::ranges::any_of(uses, &Use::is_call); }
  auto arriving() const -> size_t {
    const auto call = std::ranges::find_if(uses, &Use::is_call);
    return call != uses.end() ? (*call)->arriving : 0;
  }
};

// What is left to visit when the current block ends.
struct Pending {
  Range<Handler> handlers{};  // None, to mark the end of an inlined body.
};

struct Draft {
  VarId first_var{};  // Earlier variables are outside a trial's body.
  std::deque<Block> blocks{};
  std::deque<Label>
      labels{};  // The return continuation, the exception continuation, then in order of binding.
  std::deque<Use> uses{};
  std::deque<Renaming> renamings{};
  std::vector<Pending> pending{};
  uint32_t outermost_target =
      UINT32_MAX;  // The earliest label used since the innermost pending one was bound.

  CostMetrics removed{};
  bool has_loops = false;
  bool has_mutable_blocks = false;
  bool has_substitutes = false;
  bool wants_second_pass = false;

  auto return_label() -> Label& { return labels[0]; }
  auto exception_label() -> Label& { return labels[1]; }
};

// What flow analysis and the upward pass know about a variable.
struct VariableState {
  // Its binder: a statement, or else a position among a label's parameters.
  const Statement* statement = nullptr;
  Label* label = nullptr;
  uint32_t position = 0;
  uint32_t occurrences = 0;
  Simple root{};        // Of a parameter, what it always equals as far as flow analysis has got.
  Simple substitute{};  // What is to be written in its place.
  bool is_live = false;
  bool is_new_block = false;  // It is an immutable block that this code allocates.
};

}  // namespace flambdascope
