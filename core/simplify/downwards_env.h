#pragma once

#include <optional>
#include <span>

#include "types/typing_env.h"

namespace flambdascope {

// A primitive on canonical operands.
using OperationId = Id<struct Operation>;
struct Operation {
  Primitive primitive{};
  Range<Simple> args{};
};

// What all the downwards environments of one unit share.
class DownwardsStore {
 public:
  DownwardsStore(Terms& terms, Types& types, StringId unit, trace::Recorder* recorder)
      : typing(terms, types, unit, recorder) {}

  // Equal operations have one id.
  auto intern(const Primitive& primitive, std::span<const Simple> args) -> OperationId;
  auto operator[](OperationId id) const -> const Operation& { return operations_[id]; }
  auto atom(OperationId id) -> trace::Atom;

  TypingStore typing;
  std::span<const trace::Fact> deciding;  // What a decision about a join is being made from.

 private:
  Store<Operation> operations_;
  tsl::robin_map<uint64_t, OperationId, MixedHash> by_hash_;
  SideTable<OperationId, trace::Atom> atoms_;
};

// Where the code being simplified stands. A handler has the context in which it was bound, wherever its
// facts come from.
struct Context {
  enum class Inlining : uint8_t { allowed, in_stub, speculating };

  CodeId function{};   // Nothing at toplevel.
  ContId self_loop{};  // What the function's tail calls of itself jump to, if it is being made a loop.
  uint32_t loop_depth = 0;
  bool at_unit_toplevel = false;  // The code runs once.
  bool rebuilds_terms = true;
  Inlining inlining = Inlining::allowed;
  uint32_t inlining_depth = 0;
  InliningId inlining_history{};  // The inlined calls that led here, through enclosing functions too.
  CodeId unrolling{};             // The first version of a function that is being unrolled.
  uint32_t unrolls_left = 0;
  bool unrolls_structure = false;  // This is within a recursion that is being inlined all the way down.

  // These hold throughout a round.
  uint32_t round = 0;
  bool propagates_float_constants = true;
  bool wants_phantom_lets = false;

  auto operator==(const Context&) const -> bool = default;
};

// Everything that is known at one point on the way down. A copy is a snapshot.
class DownwardsEnv {
 public:
  DownwardsEnv() = default;
  DownwardsEnv(DownwardsStore& store, const Context& context);

  TypingEnv typing;

  // Common subexpressions.
  void add_cse(OperationId operation, Simple value);
  // A simple in scope that has the operation's value.
  auto find_cse(OperationId operation) const -> Simple;
  auto cse_since(const DownwardsEnv& fork) const -> std::vector<uint32_t>;
  auto cse_count() const -> uint32_t { return store_->typing.log.length(cse_log_); }

  // The variable is the result of this three-way comparison, tagged or not.
  void add_comparison_result(VarId var, OperationId comparison);
  auto find_comparison_result(Simple simple) const -> OperationId { return find(comparisons_, simple); }

  // The variable is loaded from a symbol by this operation, so toplevel code could load it too.
  void add_symbol_projection(VarId var, OperationId projection);
  auto find_symbol_projection(Simple simple) const -> OperationId { return find(projections_, simple); }

  // Code is in the store of terms for good. This has the trace show it, with its place in the age relation.
  void define_code(CodeId code);
  // For finished code that has been given another body.
  void redefine_code(CodeId code);

  auto context() const -> const Context& { return context_; }
  void set_context(const Context& context);
  // A handler's body is one level deeper than its binder.
  void set_level(uint32_t level);
  // Forgets what does not hold inside a function that is defined here.
  void enter_function(const Context& context);

  // Puts all of the context in the trace, which otherwise gets only its changes.
  void show_context();
  void list_facts(std::vector<trace::Fact>& facts) const;

 private:
  auto find(PersistentMap map, Simple simple) const -> OperationId;
  auto recorder() const -> trace::Recorder* { return store_->typing.recorder; }
  auto fact(Section section, uint32_t key, uint32_t value) const -> trace::Fact;
  // Those that differ from `old`, if it is given.
  auto context_facts(const Context* old = nullptr) const -> std::vector<trace::Fact>;
  auto level_fact() const -> trace::Fact;
  void add(PersistentMap& map, Section section, uint32_t key, uint32_t value);
  void clear(PersistentMap& map, Section section);
  void record(const trace::Fact& fact) {
    recorder()->change(typing.version, fact.section, fact.key, fact.value);
  }

  DownwardsStore* store_ = nullptr;
  PersistentMap cse_;
  PersistentMap comparisons_;
  PersistentMap projections_;
  PersistentMap shown_code_;
  ChangeLog::Position cse_log_ = 0;
  Context context_;
};

}  // namespace flambdascope
