#pragma once

#include <deque>
#include <vector>

#include "convert/acc.h"
#include "convert/body_builder.h"
#include "convert/builder.h"
#include "support/recursion.h"
#include "trace/gate.h"

namespace flambdascope {

// What is to become of an expression's value.
struct Destination {
  ContId cont{};            // It is passed here if this is given, and otherwise handed back.
  lambda::IdentId ident{};  // What the source calls it.
  SubkindId subkind{};
};

// How many places may jump to a continuation. With only one, mutable variables need not be passed to it.
enum class Entries : uint8_t { one, many };

// A set of closures whose functions are being converted.
struct OpenSet {
  bool is_recursive = false;
  std::vector<ClosureFunction> functions{};
  std::vector<Simple> names{};  // Of the functions, outside the set.
  tsl::robin_map<VarId, FunctionSlotId> slots_of_names{};
  std::vector<std::pair<ValueSlotId, VarId>> captures{};  // In order of first use.
  tsl::robin_map<VarId, ValueSlotId> slots{};
};

// A region and its ghost.
struct OpenRegion {
  Simple region{};
  Simple ghost{};
  bool is_try = false;
};

// A function, or the toplevel, whose body is being converted.
struct OpenBody {
  BodyBuilder builder;
  ContId exn_cont{};
  VarId first_var{};  // Earlier variables belong to enclosing functions.
  CodeId code{};
  OpenSet* set = nullptr;
  FunctionSlotId slot{};
  tsl::robin_map<VarId, Simple> projections{};  // What outer variables are called in here.
  std::vector<lambda::IdentId> mutables{};      // Those in scope, outermost first.
  std::vector<ContId> traps{};                  // The handlers of the enclosing `try`s.
  std::vector<OpenRegion> regions{};            // Those begun in this body, outermost first.
  OpenRegion callers_region{};                  // Bound when it is first needed.
  uint32_t loop_depth = 0;
};

// The state of one unit's conversion, and the moves that every construct makes. The constructs themselves
// are free functions, in a file for each family.
class Converter final : public Builder {
 public:
  Converter(Terms& terms, const lambda::Unit& source, Gate& gate, trace::Recorder* recorder,
            Types* other_units);

  auto terms() -> Terms& override { return terms_; }
  auto source() const -> const lambda::Unit& override { return source_; }
  using Builder::emit;
  auto emit(const Primitive& primitive, std::span<const Simple> args) -> Simple override;
  auto call(Apply apply) -> Simple override { return call(apply, call_destination); }
  void check(const Arm& condition, Simple exception) override;
  auto choose(Simple condition, Kind kind, const Arm& if_one, const Arm& if_zero) -> Simple override;
  auto declare(const StaticData& data) -> Simple override;
  [[noreturn]] void refuse(std::string message) override;

  // Names.
  auto new_variable(std::string_view name, Kind kind = Kind::value, SubkindId subkind = {}) -> VarId;
  auto new_variable(lambda::IdentId ident) -> VarId;
  auto new_variable(const Destination& destination, Kind kind = Kind::value) -> VarId;
  auto new_continuation(std::string_view name) -> ContId;
  auto name_of(lambda::IdentId ident) -> StringId {
    return terms_.intern(source_.strings[source_.idents[ident].name]);
  }
  auto span_of(lambda::PlaceId place) const -> SpanId;
  auto subkind_of(lambda::ShapeId shape) const -> SubkindId;

  // Continuations. Each takes the mutable variables in scope after its own parameters.
  auto bind(std::string_view name, Entries entries, std::span<const VarId> params = {}) -> ContId;
  auto bind_loop(std::span<const VarId> params) -> ContId;
  auto bind_exception_handler(VarId exception) -> ContId;
  auto enter(ContId cont) -> bool;
  // The jump to a continuation at the same depth of `try`s, or pushing or popping one.
  auto jump_to(ContId cont, std::span<const Simple> args = {}, Trap trap = {}) -> Jump;
  auto is_at_same_depth(ContId cont) -> bool {
    return labels_[cont].trap_depth == body().traps.size() &&
           labels_[cont].region_depth == body().regions.size();
  }
  auto lies_outside_region(ContId cont) -> bool { return labels_[cont].region_depth < body().regions.size(); }
  // Leaves any `try`s and regions on the way.
  void jump(ContId cont, std::span<const Simple> args = {});
  void raise(Simple exception, RaiseKind kind);
  void branch(Simple condition, const Jump& if_one, const Jump& if_zero);
  void terminate(const Terminator& terminator) { body().builder.terminate(terminator, origin); }
  // Fills in the call's continuations, and has `write` close the point with it.
  auto call(Apply apply, const Destination& destination, const std::function<void(const Apply&)>& write = {})
      -> Simple;
  // Sends a value on, if it has somewhere to go.
  auto deliver(Simple value, const Destination& destination) -> Simple;

  // These refuse a unit that grows past a limit in a way that its text does not show.
  void count_inlined_statements(uint32_t count);
  void count_default_arms(uint32_t count);

  auto body() -> OpenBody& { return bodies.back(); }
  auto reachable() -> bool { return body().builder.reachable(); }
  auto runs_once() -> bool { return bodies.size() == 1 && body().loop_depth == 0; }
  auto unit_value() -> Simple { return terms_.tagged(0); }
  void move_to(const lambda::Node& node) {
    if (node.place) origin.span = span_of(node.place);
  }

  // Records a step about the last row written. `sentence` is given the phrasebook.
  template <class Sentence>
  void step(Rule rule, Sentence sentence, bool is_minor = false) {
    step_at(rule, body().builder.last_row(), sentence, is_minor);
  }
  template <class Sentence>
  void step_at(Rule rule, trace::NodeId focus, Sentence sentence, bool is_minor = false) {
    gate.count_unless_optional(rule);
    if (recorder == nullptr) return;
    recorder->step(
        rule,
        {.focus = focus, .origin = origin, .sentence = sentence(recorder->words), .is_minor = is_minor});
  }

  Gate& gate;
  trace::Recorder* recorder;
  StringId unit_name;
  Acc acc;
  Origin origin{};
  std::deque<OpenBody> bodies;
  SideTable<lambda::IdentId, Simple> values;  // A mutable variable's is its current one.
  SideTable<lambda::ExitId, ContId> exits;
  lambda::NodeId module_block_node{};
  Destination call_destination{};  // For a call that lowering makes; it never has a continuation.
  Simple allocation_region{};      // For what lowering allocates, if that is to be on the stack.

 private:
  struct Label {
    uint32_t mutable_count = 0;
    uint32_t trap_depth = 0;
    uint32_t region_depth = 0;
    Entries entries = Entries::many;
    Range<Simple> mutables_at_entry{};
  };

  auto bind(Handler handler, Entries entries, std::span<const VarId> params, bool recursive) -> ContId;
  auto current_exn_cont() -> ContId { return body().traps.empty() ? body().exn_cont : body().traps.back(); }
  auto with_mutables(ContId cont, std::span<const Simple> args) -> Range<Simple>;

  Terms& terms_;
  const lambda::Unit& source_;
  SpanId first_span_;
  SubkindId first_subkind_;
  SideTable<ContId, Label> labels_;
  uint64_t inlined_statements_ = 0;
  uint64_t default_arms_ = 0;
};

using Conversion = Recursion<Simple>;

// Converts any expression. The result is meaningless if it has a continuation, or if the point is left
// closed.
auto convert(Converter& to, lambda::NodeId node, Destination destination = {}) -> Conversion;
// Converts operands from right to left, as OCaml evaluates them.
auto convert_operands(Converter& to, Range<lambda::NodeId> nodes, std::vector<Simple>& values,
                      SubkindId subkind = {}) -> Conversion;

auto destination_for(const Converter& to, lambda::IdentId ident) -> Destination;

// convert.cpp
auto convert_module_block(Converter& to, const lambda::Node& node) -> Conversion;

// constants.cpp
auto convert_constant(Converter& to, lambda::ConstantId id) -> Conversion;

// primitives.cpp
void approximate_block(Converter& to, Simple block, std::span<const Simple> fields);
auto approximate_field(Converter& to, const Primitive& primitive, std::span<const Simple> args)
    -> ApproximationId;

// functions.cpp
auto look_up(Converter& to, lambda::IdentId ident) -> Simple;
auto convert_function(Converter& to, lambda::NodeId function, lambda::IdentId ident) -> Conversion;
auto convert_recursive_functions(Converter& to, const lambda::LetRec& group) -> Conversion;
void approximate_closure(Converter& to, Simple name, const ClosureFunction& function);
// Allocates the set, or declares it if its names are symbols.
auto bind_closures(Converter& to, const LetClosures& let) -> trace::NodeId;

// calls.cpp
auto convert_call(Converter& to, Apply apply, const Destination& destination) -> Simple;
auto convert_apply(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_send(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;

// branches.cpp. The forms need a destination with a continuation.
auto convert_condition(Converter& to, lambda::NodeId id, ContId if_true, ContId if_false) -> Conversion;
auto convert_if(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_short_circuit(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_switch(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_string_switch(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
// Enters a handler, with a step that says so or says that it is dropped.
auto enter_handler(Converter& to, ContId cont) -> bool;

// regions.cpp. The two forms need a destination with a continuation.
auto current_region(Converter& to) -> OpenRegion;
auto begin_region(Converter& to, bool is_try) -> OpenRegion;
void end_region(Converter& to, const OpenRegion& region);
// Takes the innermost region off the stack for something that runs after its end, and gives it.
auto step_out_of_region(Converter& to, const Destination& destination) -> OpenRegion;
auto convert_region(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_exclave(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
// Has `make_call` make the call, with the regions that its mode asks for.
auto call_in_mode(Converter& to, lambda::CallMode mode, Apply apply, const Destination& destination,
                  const std::function<Simple(const Apply&)>& make_call) -> Simple;

// control.cpp. So do the first two of these.
auto convert_catch(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_try(Converter& to, const lambda::Node& node, Destination destination) -> Conversion;
auto convert_exit(Converter& to, const lambda::Node& node) -> Conversion;
auto convert_while(Converter& to, const lambda::Node& node) -> Conversion;
auto convert_for(Converter& to, const lambda::Node& node) -> Conversion;

}  // namespace flambdascope
