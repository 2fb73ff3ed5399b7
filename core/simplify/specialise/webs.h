#pragma once

#include "simplify/specialise/flow_graph.h"
#include "simplify/specialise/pattern.h"

// Where allocated values go: through the parameters of joins and loops, and in new code through the
// parameters and results of functions. Each is a `Value`, and those that flow into each other form a web.
namespace flambdascope::specialise {

// All that a value can be. It starts as nothing, so a loop is typed by what really goes round it.
struct Shape {
  std::vector<uint32_t> constructors{};  // Positions in `Webs::constructors`.
  bool has_integers = false;
  Simple only_integer{};
  bool is_unknown = false;

  // Its parts can be loaded without a test.
  auto is_certain() const -> bool { return !is_unknown && constructors.size() + (has_integers ? 1 : 0) == 1; }
  auto operator==(const Shape&) const -> bool = default;
};

// Besides what primitives take out of it, a value may need to be passed with these.
inline constexpr Primitive exists_part{.op = Op::opaque, .kind = Kind::immediate};  // It has been allocated,
inline constexpr Primitive whole_part{.op = Op::opaque};                            // and this is it.
inline constexpr Primitive is_int_part{.op = Op::is_int};
inline constexpr Primitive integer_part{.op = Op::untag_imm};
inline constexpr Primitive constructor_part{.op = Op::get_tag};

// A value that is an operand of this must be an integer.
inline auto takes_integers(const Primitive& primitive) -> bool { return primitive.op <= Op::int_compare; }

struct Value;

struct Source {
  Simple simple{};
  Value* value = nullptr;  // If it is one.
  Node* node = nullptr;    // Where it is passed.
};

struct Flow {
  Node* node = nullptr;
  Value* to = nullptr;
  bool is_on_raise = false;
};

struct Value {
  enum class Sort : uint8_t { allocation, parameter, result, call_result };
  Sort sort = Sort::parameter;
  VarId var{};  // A result has none.
  FlowGraph* graph = nullptr;
  Node* home = nullptr;
  Statement allocation{};
  SubkindId subkind{};

  Shape shape{};
  Shape declared{};  // By its subkind.
  std::vector<Source> sources{};
  std::vector<Flow> flows{};
  std::vector<Node*> escapes{};  // Where it is needed whole.
  std::vector<Primitive> inspected{};

  // The plan.
  bool is_split = false;
  bool is_rebuilt = false;  // Here or further on.
  bool can_vanish = false;  // On some path it is never needed whole.
  bool is_fresh = false;
  bool may_exist = false;
  std::vector<uint32_t> unbuilt{};  // The constructors that can arrive without having been allocated.
  std::vector<Node*> sites{};       // It is rebuilt at the start of each of these.
  std::vector<Primitive> wanted{};

  auto site_around(const Node* node) const -> Node*;
  auto is_function_parameter() const -> bool { return sort == Sort::parameter && !home->cont; }
};

// What is known about the variables that are not values of a web.
class Knowledge {
 public:
  explicit Knowledge(const TypingEnv& env) : env_(env) {}

  auto of(Simple simple) -> Pattern&;
  auto of_subkind(SubkindId subkind) -> Pattern&;
  void set(VarId var, Pattern& pattern) { patterns_[Simple(var).bits()] = &pattern; }

 private:
  TypingEnv env_;
  std::deque<Pattern> store_;
  tsl::robin_map<uint32_t, Pattern*, MixedHash> patterns_;
  tsl::robin_map<SubkindId, Pattern*> subkinds_;
};

class Webs {
 public:
  // Gives each arm and call that passes a value a node of its own.
  Webs(std::span<FlowGraph* const> graphs, Knowledge& knowledge);

  Terms& terms;
  std::span<FlowGraph* const> graphs;
  Knowledge& knowledge;
  std::deque<Value> values;
  std::vector<Constructor> constructors;

  // One for each operand. It is nothing where the operand goes out of sight.
  using Receivers = std::vector<Value*>;
  auto receivers_of(const FlowGraph& graph, const Exit& exit) const -> Receivers;
  auto receivers_of(const Node& node) const -> Receivers;
  auto results_of(const FlowGraph& graph) const -> Receivers;
  auto callee_of(const Node& node) const -> FlowGraph*;
  auto find(Simple simple) const -> Value*;

  // The shape of what arrives whole from a source. It is certain, or worth a test where it enters a loop, or
  // else unknown.
  auto shape_of_whole(const Source& source, const Value& receiver) -> Shape;
  // The parts that answer a primitive on a value, unless it needs the value itself.
  auto parts_answering(const LetPrimitive& let, const Value& value) const
      -> std::optional<std::vector<Primitive>>;
  // The parts that it takes to pass a value of this shape and rebuild it.
  auto all_parts(const Value& value) const -> std::vector<Primitive>;
  auto discriminant_of(uint32_t constructor) const -> int64_t;

 private:
  void isolate_edges(FlowGraph& graph) const;
  void add_results();
  void add_values(FlowGraph& graph);
  auto add(const Value& value) -> Value&;
  void connect(FlowGraph& graph, Node& node);
  void pass(Node& node, std::span<const Simple> args, const Receivers& receivers, bool is_on_raise);
  auto intern(const Constructor& constructor) -> uint32_t;
  auto shape_of(const Pattern& pattern) -> Shape;
  auto shape_of(SubkindId subkind) -> Shape;
  void widen(Shape& shape, const Shape& more) const;
  void infer_shapes();
  void find_inspections(Node& node);

  tsl::robin_map<VarId, Value*> by_name_;
  tsl::robin_map<CodeId, Receivers> results_;
};

// Repeats `step` over the values until it says of none that it changed.
template <class Values, class Step>
void settle(Values&& values, Step step) {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (auto& value : values) has_changed |= step(value);
  }
}

// Adds those that are not there yet, and says whether there were any.
template <class T>
auto include(std::vector<T>& all, const std::vector<T>& more) -> bool {
  const size_t before = all.size();
  for (size_t i = 0; i < more.size(); ++i) {
    if (std::ranges::find(all, more[i]) == all.end()) all.push_back(more[i]);
  }
  return all.size() != before;
}

}  // namespace flambdascope::specialise
