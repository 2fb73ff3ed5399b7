#pragma once

#include <optional>
#include <vector>

#include "convert/approximation.h"
#include "terms/shared_constants.h"
#include "terms/slot_offsets.h"
#include "trace/recorder.h"

namespace flambdascope {

// A function whose body is being converted.
struct ClosureInfo {
  CodeId code{};
  bool is_purely_tailrec = false;
  int32_t outer_size = 0;
};

// The accumulator: what closure conversion gathers as it goes, as opposed to what is in scope.
class Acc {
 public:
  Acc(Terms& terms, StringId unit, trace::Recorder* recorder, Types* other_units);
  Acc(const Acc&) = delete;
  auto operator=(const Acc&) -> Acc& = delete;
  ~Acc();

  // Declared symbols and code, which are bound around the unit at the end.
  auto new_symbol(std::string_view name) -> SymbolId;
  auto new_short_symbol() -> SymbolId;
  auto declare(const Statement& definition) -> trace::NodeId;
  auto definitions() const -> const std::vector<Statement>& { return definitions_; }
  auto find_shareable(const StaticData& data) const -> SymbolId { return shareable_.find(data); }

  // Free names, counted by occurrence.
  void mention(Simple operand);
  void forget_mention(Simple operand);
  void mention(ContId cont);
  auto occurrences(VarId var) const -> uint32_t { return variable_uses_.get(var); }
  auto occurrences(ContId cont) const -> uint32_t { return continuations_.get(cont).uses; }
  void unbind(VarId var);
  void unbind(ContId cont);

  // Continuation applications. Only a continuation with one plain jump has known arguments.
  void note_jump(ContId cont, Range<Simple> args);
  void note_untrackable(ContId cont);
  auto continuation_known_arguments(ContId cont) const -> std::optional<Range<Simple>>;

  // Cost metrics: the size of the innermost open function so far.
  void add_size(int32_t size);
  auto size() const -> int32_t { return size_; }

  // Slot offsets. Only classic mode assigns them here, since the simplifier makes sets of its own.
  // An inlined body is written out statement by statement, which brings its constraints with it.
  void add_slot_constraints(const Statement& statement);
  // Gives the layouts, if they are traced.
  auto assign_slot_offsets() -> const std::vector<trace::Fact>&;

  void push_closure_info(CodeId code, bool is_lone_recursive);
  auto pop_closure_info() -> ClosureInfo;
  // Whether the body that is being converted has defined a function.
  auto seen_a_function() const -> bool { return seen_a_function_; }
  // A mention of `my_closure` that leaves the function purely tail-recursive.
  void mention_harmlessly(VarId my_closure) { count_use(my_closure, 1); }

  Approximations approximations;
  auto approximation_of(Simple simple) -> ApproximationId;
  void set_approximation(Simple name, ApproximationId approximation);
  void export_approximations(Types& types);

 private:
  struct ContinuationUses {
    uint32_t uses = 0;
    enum class Application : uint8_t { none, trackable, untrackable } application = Application::none;
    Range<Simple> args{};
  };

  void count_use(VarId var, int32_t change);
  void set_seen_a_function(bool seen);

  // Each part as a fact, for the history and for the observer alike.
  auto definition_fact(const Statement& definition) const -> trace::Fact;
  auto shareable_fact(const Statement& definition) const -> trace::Fact;
  auto uses_fact(trace::Atom name, uint32_t uses) const -> trace::Fact;
  auto application_fact(ContId cont) const -> trace::Fact;
  auto closure_fact(const ClosureInfo& info) const -> trace::Fact;
  auto slots_fact(SetId set) const -> trace::Fact;
  auto approximation_fact(Simple name) const -> trace::Fact;
  auto state_facts() const -> std::array<trace::Fact, 4>;
  void record(const trace::Fact& fact);
  void list_facts(std::vector<trace::Fact>& facts) const;

  Terms& terms_;
  StringId unit_;
  trace::Recorder* recorder_;
  const Types* other_units_;
  trace::VersionId version_{};
  VarId first_var_;
  ContId first_cont_;

  std::vector<Statement> definitions_;
  SharedConstants shareable_;
  uint32_t short_names_ = 0;
  SideTable<VarId, uint32_t> variable_uses_;
  SideTable<ContId, ContinuationUses> continuations_;
  int32_t size_ = 0;
  std::vector<ClosureInfo> closure_infos_;
  bool seen_a_function_ = false;
  SlotConstraints slot_constraints_;
  std::vector<trace::Fact> layouts_;
  SideTable<VarId, ApproximationId> variable_approximations_;
  // Has the foreign symbols too, once the loader has been asked for them.
  tsl::robin_map<SymbolId, ApproximationId> symbol_approximations_;
};

}  // namespace flambdascope
