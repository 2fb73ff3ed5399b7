#pragma once

#include <tsl/robin_set.h>

#include <array>
#include <memory>
#include <optional>

#include "simplify/draft.h"
#include "simplify/lifting/definitions.h"
#include "simplify/options.h"
#include "trace/gate.h"

namespace flambdascope {

// The names whose facts justify a step.
using Because = std::array<Simple, 2>;

// An expression that is still to be simplified. Without a renaming, its names and lists are fresh already.
struct Cursor {
  ExprId expr{};
  const Renaming* renaming = nullptr;
  uint32_t skip = 0;
};

struct Specialisations;

// The state of one unit's simplification, and the moves that every rule makes. The rules themselves are free
// functions, in a file for each term form.
struct Simplifier {
  Simplifier(Terms& terms, Types& types, StringId unit, Gate& gate, const SimplifyOptions& options,
             trace::Recorder* recorder);
  Simplifier(const Simplifier&) = delete;
  auto operator=(const Simplifier&) -> Simplifier& = delete;
  ~Simplifier();

  Terms& terms;
  Types& types;
  StringId unit;
  Gate& gate;
  SimplifyOptions options;
  trace::Recorder* recorder;
  trace::Recorder* paused_recorder = nullptr;  // While only one function is traced, and this is not it.

  DownwardsStore store;
  DownwardsEnv env;
  Definitions definitions;
  Draft* draft = nullptr;
  Block* block = nullptr;
  // The last block that runs once, which everything visited after it comes after. Nothing during a trial
  // that has none of its own.
  Block* toplevel_block = nullptr;
  uint32_t function_depth = 0;  // How many functions are open.
  uint64_t statements_visited = 0;

  SideTable<VarId, VariableState> variables;
  SideTable<ContId, Label*> labels;
  tsl::robin_set<CodeId> open_code;  // Its set of closures is being simplified.
  std::unique_ptr<Specialisations> specialisations;
  bool repeats_toplevel = false;

  auto typing() -> TypingEnv& { return env.typing; }
  auto generates_phantom_lets() const -> bool {
    return context().wants_phantom_lets && context().rebuilds_terms;
  }
  auto context() const -> const Context& { return env.context(); }

  // Swaps the two recorders.
  void toggle_tracing();

  auto new_variable(std::string_view name, Kind kind, Origin origin) -> VarId;
  auto new_continuation(std::string_view name) -> ContId {
    return terms.add(Continuation{terms.intern(name)});
  }
  // The best simple in scope for an operand.
  auto canonical(Simple operand) -> Simple;

  // What stands for an operand now that flow analysis has replaced some variables.
  auto resolve(Simple operand) -> Simple;
  // Nothing for a constant, a symbol, or a variable from outside a trial.
  auto state_of(Simple operand) -> VariableState* {
    return operand.is_var() && operand.var() >= draft->first_var ? &variables[operand.var()] : nullptr;
  }

  // Adds to the current block a statement that has a row, or one that needs a new row.
  auto append(const Statement& statement, trace::NodeId row) -> Item& {
    return block->items.emplace_back(statement, row);
  }
  auto append_new(Block& to, const Statement& statement) -> Item&;
  // These bring a row up to date.
  void redraw(Item& item);
  void redraw(Label& label, Range<VarId> params);
  void redraw_terminator(Block& of, const Terminator& terminator);

  // Records a step. `sentence` is given the phrasebook, and only called when tracing.
  template <class Sentence>
  void step(Rule rule, trace::NodeId focus, Origin origin, Sentence sentence, Because because = {}) {
    record(rule, {.focus = focus, .origin = origin, .because = because}, sentence);
  }
  template <class Sentence>
  void minor_step(Rule rule, trace::NodeId focus, Origin origin, Sentence sentence) {
    record(rule, {.focus = focus, .origin = origin, .is_minor = true}, sentence);
  }
  template <class Sentence>
  void record(Rule rule, trace::Note note, Sentence sentence) {
    gate.count_unless_optional(rule);
    if (recorder == nullptr) return;
    note.sentence = sentence(recorder->words);
    recorder->step(rule, note);
  }
};

// Makes a draft the current one for as long as it lives, and then puts back the environment as it was.
class DraftScope {
 public:
  // `first_var` is the first that the draft binds.
  DraftScope(Simplifier& simplifier, VarId first_var, ContId return_cont, ContId exn_cont);
  DraftScope(const DraftScope&) = delete;
  auto operator=(const DraftScope&) -> DraftScope& = delete;
  ~DraftScope();

  Draft draft;

 private:
  Simplifier& simplifier_;
  DownwardsEnv outer_env_;
  Draft* outer_draft_;
  Block* outer_block_;
  Block* outer_toplevel_block_;
  MapArena::Mark maps_;
  size_t log_;
  size_t hidden_;
};

// downwards.cpp
// Starts the draft's next block, whose rows are `rows`.
void open_block(Simplifier& s, Label* label, trace::ListId rows);
// Goes down through an expression and every handler that is pending.
void simplify_downwards(Simplifier& s, std::optional<Cursor> cursor);
// Ends the block as unreachable. `row` and the rows after it go.
void make_invalid(Simplifier& s, trace::NodeId row, Origin origin, std::string_view reason);
// Puts fresh terms in place of the current terminator, for the downward pass to go on with.
auto replace_terminator(Simplifier& s, std::span<const Statement> statements, const Terminator& terminator)
    -> Cursor;

// let.cpp. False if the statement cannot be reached.
auto simplify_statement(Simplifier& s, Item item) -> bool;

// let_cont.cpp
void bind_handlers(Simplifier& s, const Statement& statement, const Renaming* renaming);
// Sets up the environment of the next handler of the group, if one is reached and not yet visited.
auto enter_next_handler(Simplifier& s, Range<Handler> handlers) -> std::optional<Cursor>;
auto record_use(Simplifier& s, Use::Sort sort, ContId target, std::span<const Simple> args,
                const DownwardsEnv& env) -> Use&;

// jump.cpp, switch.cpp, apply.cpp. Each is about the current block's terminator.
void simplify_jump(Simplifier& s, const Jump& jump);
void simplify_switch(Simplifier& s, Switch term, Simple written_scrutinee);
auto simplify_apply(Simplifier& s, Apply apply) -> std::optional<Cursor>;

// closures.cpp
void simplify_closures(Simplifier& s, Item item);
// For a set among the definitions of the unit that is being simplified.
void simplify_static_closures(Simplifier& s, const Statement& definition);

// function.cpp. `code` is a new version whose body is still to be made, or derived code with a first draft of
// one.
void simplify_function(Simplifier& s, CodeId code, Type own_closure, std::span<const Simple> set_names);

// flow/analyse.cpp, rebuild/rebuild.cpp, rebuild/emit.cpp
void analyse_flow(Simplifier& s);
void rebuild_upwards(Simplifier& s);
auto emit_terms(Simplifier& s) -> ExprId;
auto size_of_rebuilt(Simplifier& s) -> int32_t;

}  // namespace flambdascope
