#include <fmt/format.h>

#include <cstring>
#include <ranges>
#include <utility>

#include "eval/machine.h"
#include "eval/runtime/values.h"
#include "target/floating.h"

namespace flambdascope::eval {
namespace {

// Faults. They take the position by value, so that the interpreter's state never leaves its registers.

[[noreturn, gnu::cold, gnu::noinline]] void misuse(Machine& machine, Position at, Value value,
                                                   const char* expected) {
  machine.position = at;
  machine.misuse(value, expected);
}

[[noreturn, gnu::cold, gnu::noinline]] void out_of_bounds(Machine& machine, Position at, Value value,
                                                          const char* container, int64_t index) {
  machine.position = at;
  machine.misuse(value, fmt::format("{} that has index {}", container, index));
}

[[noreturn, gnu::cold, gnu::noinline]] void fault(Machine& machine, Position at, const char* message) {
  machine.position = at;
  throw Stop{Ending::fault, message};
}

[[gnu::noinline]] void refuse_freed(Machine& machine, const ExternalCall& external) {
  for (size_t i = 0; i < external.params.size(); ++i) {
    const Value arg = machine.position.frame[i];
    if (external.params[i] == Kind::value && arg.has_form(freed_form)) machine.misuse(arg, "an argument");
  }
}

constexpr const char* no_arm = "A switch has no arm for its value.";

constexpr auto land(int64_t a, int64_t b, int /*bits*/) -> int64_t { return a & b; }
constexpr auto lor(int64_t a, int64_t b, int /*bits*/) -> int64_t { return a | b; }
constexpr auto lxor(int64_t a, int64_t b, int /*bits*/) -> int64_t { return a ^ b; }
constexpr auto mod(int64_t a, int64_t b, int /*bits*/) -> int64_t { return integer::mod(a, b); }

constexpr auto order_of(double a, double b) -> int32_t {
  if (a < b) return orders::less;
  if (a > b) return orders::greater;
  return a == b ? orders::equal : orders::unordered;
}

// One member function per opcode, with its words laid out as bytecode.h says. They are all inlined into
// `run`.
class Interpreter {
 public:
  Interpreter(Machine& machine, Position start)
      : machine_(machine),
        constants_(machine.image.constants.data() + machine.image.constants.size()),
        pc_(start.pc),
        frame_(start.frame) {}

  void run() {
    while (true) {
      switch (static_cast<Opcode>(*pc_)) {
#define FLAMBDASCOPE_CASE(name)                                           \
  case Opcode::name:                                                      \
    name();                                                               \
    if (Opcode::name >= Opcode::fiber_returned && pc_ == nullptr) return; \
    continue;
        FLAMBDASCOPE_OPCODES(FLAMBDASCOPE_CASE)
#undef FLAMBDASCOPE_CASE
      }
      std::unreachable();
    }
  }

 private:
  // Operands

  auto here() const -> Position { return {pc_, frame_}; }
  void go_on_at(Position next) {
    pc_ = next.pc;
    frame_ = next.frame;
  }
  auto read(int32_t operand) const -> Value { return (operand < 0 ? constants_ : frame_)[operand]; }
  auto value(int word) const -> Value { return read(pc_[word]); }
  auto naked(int word) const -> int64_t { return value(word).naked(); }
  auto real(int word) const -> double { return floating::from_bits(naked(word)); }
  auto untagged(int word) const -> int64_t {
    if (value(word).is_block()) misuse(machine_, here(), value(word), "an integer");
    return value(word).untagged();
  }
  auto block(int word) const -> Value {
    if (value(word).is_int() || value(word).form() == freed_form)
      misuse(machine_, here(), value(word), "a block");
    return value(word);
  }
  auto string(int word) const -> std::span<char> {
    if (!value(word).has_tag(tags::string)) misuse(machine_, here(), value(word), "a string");
    return value(word).bytes();
  }
  // Writes the result, and steps over an instruction of this many words.
  void give(Value result, int words) {
    frame_[pc_[1]] = result;
    pc_ += words;
  }
  void give(int64_t result, int words) { give(Value::of_naked(result), words); }
  void give_real(double result, int words) { give(floating::to_bits(result), words); }

  // Numbers

  void move() { give(value(2), 3); }
  void tag() { give(Value::of_int(naked(2)), 3); }
  void untag() { give(untagged(2), 3); }
  void boolean_not() { give(Value::of_int(untagged(2) ^ 1), 3); }

  template <auto operation>
  void on_tagged() {
    give(Value::of_int(operation(untagged(2), untagged(3), pc_[4])), 5);
  }
  template <auto operation>
  void shift_tagged() {
    give(Value::of_int(operation(untagged(2), naked(3), pc_[4])), 5);
  }
  template <auto operation>
  void on_naked() {
    give(operation(naked(2), naked(3), pc_[4]), 5);
  }
  void check_divisor(Value zero) const {
    if (value(3) == zero) fault(machine_, here(), "The program divided by zero, with no check before.");
  }

  // clang-format off
  void add()  { on_tagged<integer::add>(); }
  void sub()  { on_tagged<integer::sub>(); }
  void mul()  { on_tagged<integer::mul>(); }
  void div()  { check_divisor(unit); on_tagged<integer::div>(); }
  void mod()  { check_divisor(unit); on_tagged<eval::mod>(); }
  void land() { on_tagged<eval::land>(); }
  void lor()  { on_tagged<eval::lor>(); }
  void lxor() { on_tagged<eval::lxor>(); }
  void lsl()  { shift_tagged<integer::lsl>(); }
  void lsr()  { shift_tagged<integer::lsr>(); }
  void asr()  { shift_tagged<integer::asr>(); }
  void naked_add()  { on_naked<integer::add>(); }
  void naked_sub()  { on_naked<integer::sub>(); }
  void naked_mul()  { on_naked<integer::mul>(); }
  void naked_div()  { check_divisor({0}); on_naked<integer::div>(); }
  void naked_mod()  { check_divisor({0}); on_naked<eval::mod>(); }
  void naked_land() { on_naked<eval::land>(); }
  void naked_lor()  { on_naked<eval::lor>(); }
  void naked_lxor() { on_naked<eval::lxor>(); }
  void naked_lsl()  { on_naked<integer::lsl>(); }
  void naked_lsr()  { on_naked<integer::lsr>(); }
  void naked_asr()  { on_naked<integer::asr>(); }
  // clang-format on

  void float_add() { give_real(floating::add(real(2), real(3)), 4); }
  void float_sub() { give_real(floating::sub(real(2), real(3)), 4); }
  void float_mul() { give_real(floating::mul(real(2), real(3)), 4); }
  void float_div() { give_real(floating::div(real(2), real(3)), 4); }
  void float_abs() { give_real(floating::abs(real(2)), 3); }
  void float_neg() { give_real(floating::neg(real(2)), 3); }
  void float_compare() { give(floating::compare(real(2), real(3)), 4); }
  auto floats_pass() const -> bool { return (order_of(real(2), real(3)) & pc_[4]) != 0; }
  void float_test() { give(floats_pass(), 5); }

  // Tagging keeps both the signed and the unsigned order.
  auto integer_order(bool is_unsigned) const -> int {
    if ((~(naked(2) & naked(3)) & pc_[4]) != 0)
      misuse(machine_, here(), value(value(2).is_int() ? 3 : 2), "an integer");
    return integer::compare(naked(2), naked(3), is_unsigned);
  }
  void int_compare() { give(integer_order(pc_[5] != 0), 6); }
  void int_test() { give((pc_[6] >> (integer_order(pc_[5] != 0) + 1)) & 1, 7); }

  auto kind(int word) const -> Kind { return static_cast<Kind>(pc_[word]); }
  void byte_swap() { give(integer::byte_swap(naked(2), kind(3), machine_.width), 4); }
  void convert() { give(floating::convert(naked(2), kind(3), kind(4), machine_.width), 5); }

  // Memory

  void is_int() { give(value(2).is_int(), 3); }
  void get_tag() { give(block(2).tag(), 3); }
  void is_float() { give(value(2).has_tag(tags::boxed_float), 3); }
  void is_float_array() { give(block(2).tag() == tags::float_array, 3); }
  void string_length() { give(static_cast<int64_t>(string(2).size()), 3); }
  // This is also `Obj.size`.
  void array_length() {
    const Value array = block(2);
    const bool is_array = tags::holds_values(array.tag()) || array.tag() == tags::float_array;
    const uint64_t size = is_array ? array.size() : native_fields(array.form(), array.size(), machine_.width);
    give(Value::of_int(static_cast<int64_t>(size)), 3);
  }
  void unbox() {
    const Value box = value(2);
    if (!box.has_form(pc_[3]))
      misuse(machine_, here(), box, pc_[3] == tags::boxed_float ? "a float" : "a boxed integer");
    give(box[0], 4);
  }

  static constexpr auto is_flat(uint32_t tag) -> bool { return tag == tags::float_array; }
  template <auto is_suitable>
  auto slot(Value container, int64_t index, const char* description) const -> Value& {
    if (container.is_int() || !is_suitable(container.tag()) ||
        static_cast<uint64_t>(index) >= container.size()) {
      out_of_bounds(machine_, here(), container, description, index);
    }
    return container[static_cast<size_t>(index)];
  }
  auto readable(Value container, int64_t index) const -> Value {
    return slot<tags::holds_values>(container, index, "a block");
  }
  auto writable(int word, int64_t index) const -> Value& {
    return slot<tags::is_structured>(value(word), index, "a block");
  }
  auto flat(int word, int64_t index) const -> Value& {
    return slot<is_flat>(value(word), index, "a float array");
  }
  void store(Value& field) {
    field = value(3);
    pc_ += 4;
  }

  void load_field() { give(readable(value(2), pc_[3]), 4); }
  void load_float_field() { give(flat(2, pc_[3]), 4); }
  void load_element() { give(readable(value(2), untagged(3)), 4); }
  void load_float_element() { give(flat(2, untagged(3)), 4); }
  void store_field() { store(writable(1, pc_[2])); }
  void store_float_field() { store(flat(1, pc_[2])); }
  void store_element() { store(writable(1, untagged(2))); }
  void store_float_element() { store(flat(1, untagged(2))); }
  void fill_static() { store(value(1)[pc_[2]]); }

  auto bytes_at(int word) const -> char* {
    const std::span<char> bytes = string(word);
    const auto offset = static_cast<uint64_t>(naked(word + 1));
    const auto length = static_cast<uint64_t>(pc_[4] / 8);
    if (offset >= bytes.size() || length > bytes.size() - offset) {
      out_of_bounds(machine_, here(), value(word), "a string", static_cast<int64_t>(offset + length - 1));
    }
    return &bytes[static_cast<size_t>(offset)];
  }
  void load_bytes() {
    const char* bytes = bytes_at(2);
    uint64_t number = static_cast<unsigned char>(*bytes);
    if (pc_[4] > 8) std::memcpy(&number, bytes, pc_[4] / 8);
    give(wrap(number, std::max(pc_[4], 32)), 5);
  }
  void store_bytes() {
    char* bytes = bytes_at(1);
    const int64_t number = naked(3);
    *bytes = static_cast<char>(number);
    if (pc_[4] > 8) std::memcpy(bytes, &number, pc_[4] / 8);
    pc_ += 5;
  }

  // Gives the site that paid.
  auto visit(int32_t index) -> int32_t {
    auto& sites = machine_.image.sites;
    const Site& site = sites[index];
    if (site.payer_register != 0) index = static_cast<int32_t>(frame_[site.payer_register].naked());
    sites[index].paid.*site.counter += site.amount;
    return index;
  }
  void count() {
    visit(pc_[1]);
    pc_ += 2;
  }
  void keep_payer() { give(int64_t{machine_.charged_site}, 2); }

  void make_block() {
    visit(pc_[2]);
    const int32_t size = pc_[4];
    const Value result = machine_.heap.allocate(Header::of(pc_[3], size));
    for (int32_t i = 0; i < size; ++i) result[i] = value(5 + i);
    give(result, 5 + size);
  }

  void make_closures() {
    visit(pc_[2]);
    const std::vector<Value>& layout = machine_.image.layouts[pc_[3]];
    const Value result = machine_.heap.allocate(layout[0].bits);
    std::copy(layout.begin() + 1, layout.end(), result.fields());
    const int end = 5 + 2 * pc_[4];
    for (int word = 5; word < end; word += 2) result[pc_[word]] = value(word + 1);
    give(result, end);
  }

  void begin_region() { give(machine_.fiber->locals.mark(), 2); }
  void end_region() {
    machine_.fiber->locals.free_from(naked(1));
    pc_ += 2;
  }
  void put_on_stack() {
    machine_.fiber->locals.push(value(1));
    pc_ += 2;
  }

  void sibling() {
    const Value closure = value(2);
    if (closure.is_int() || !tags::is_function(closure.tag()))
      misuse(machine_, here(), closure, "a function");
    const Value set = closure.enclosing();
    const auto offset = static_cast<uint32_t>(closure.fields() - set.fields() + pc_[3]);
    const uint64_t header = Header::of(Header::form(tags::infix, offset), set.size() - offset);
    if (offset >= std::min(set.size(), Header::detail_limit) ||
        (offset > 0 && set[offset - 1].bits != (header | (set.header() & Header::static_flag)))) {
      misuse(machine_, here(), closure, "a function of another set of closures");
    }
    give(Value::of_address(&set[offset]), 4);
  }

  void self_method() { give(readable(readable(value(2), 0), untagged(3)), 4); }
  void public_method() {
    const Value table = readable(value(2), 0);
    readable(table, 0);
    const Value method = find_public_method(table.all_fields(), value(3));
    if (method == no_value) misuse(machine_, here(), value(2), "an object that has this method");
    give(method, 4);
  }

  // Jumps

  void go_to(int word) { pc_ += word + pc_[word]; }
  void branch(bool is_taken, int words) {
    if (is_taken) return go_to(1);
    pc_ += words;
  }

  void jump() { go_to(1); }
  void loop() {
    if (--machine_.fuel < 0) machine_.poll(here(), pc_[2]);
    go_to(1);
  }
  void if_int() { branch(value(2).is_int(), 3); }
  void if_block() { branch(value(2).is_block(), 3); }
  void if_eq() { branch(value(2) == value(3), 4); }
  void if_ne() { branch(value(2) != value(3), 4); }
  void if_lt() { branch(integer_order(false) < 0, 5); }
  void if_le() { branch(integer_order(false) <= 0, 5); }
  void if_below() { branch(integer_order(true) < 0, 5); }
  void if_not_above() { branch(integer_order(true) <= 0, 5); }
  void if_float() { branch(floats_pass(), 5); }

  void dispatch(int64_t scrutinee) {
    const uint64_t arm = integer::as_unsigned(scrutinee) - integer::as_unsigned(pc_[2]);
    if (arm >= static_cast<uint64_t>(pc_[3]) || pc_[4 + arm] == 0) fault(machine_, here(), no_arm);
    go_to(4 + static_cast<int>(arm));
  }
  void table() { dispatch(naked(1)); }
  void table_of_int() { dispatch(untagged(1)); }
  void table_of_tag() { dispatch(block(1).tag()); }
  void search() {
    const auto key = [pc = pc_](int arm) {
      return static_cast<int64_t>(pair_key(pc[3 + 3 * arm], pc[4 + 3 * arm]));
    };
    const auto arms = std::views::iota(0, pc_[2]);
    const auto found = std::ranges::lower_bound(arms, naked(1), {}, key);
    if (found == arms.end() || key(*found) != naked(1)) fault(machine_, here(), no_arm);
    go_to(5 + 3 * *found);
  }

  // Calls

  // Moves to a new frame that holds the operands.
  void push_frame() {
    machine_.charged_site = visit(pc_[2]);
    Value* callee = frame_ + pc_[3];
    const int32_t count = pc_[4];
    for (int32_t i = 0; i < count; ++i) callee[i] = value(5 + i);
    callee[-1] = Value::of_address(pc_ + 5 + count);
    frame_ = callee;
  }
  void replace_frame() {
    machine_.charged_site = visit(pc_[2]);
    const int32_t above = pc_[3];
    const int32_t count = pc_[4];
    for (int32_t i = 0; i < count; ++i) frame_[above + i] = value(5 + i);
    for (int32_t i = 0; i < count; ++i) frame_[i] = read(above + i);
  }

  void enter(Function& function) {
    if (--machine_.fuel < 0 || machine_.stack_end - frame_ < function.frame_size) [[unlikely]] {
      return go_on_at(machine_.enter(frame_, function));
    }
    pc_ = function.entry;
  }
  // Nothing unless the value is a closure whose code takes exactly this many arguments.
  auto function_taking(Value closure, int32_t count) const -> Function* {
    auto& functions = machine_.image.functions;
    if (closure.is_int() || !tags::is_function(closure.tag())) return nullptr;
    const uint64_t index = std::rotr(closure[0].bits - 1, 1);  // A pointer gives one that is far too large.
    if (index >= functions.size() || functions[static_cast<size_t>(index)].arity != count) return nullptr;
    return &functions[static_cast<size_t>(index)];
  }
  void enter_closure() {
    if (Function* function = function_taking(frame_[0], pc_[4] - 1)) return enter(*function);
    go_on_at(machine_.apply(here(), pc_[4] - 1));
  }
  void if_arity() {
    if (function_taking(value(2), pc_[3]) != nullptr) return go_to(1);
    machine_.position = here();
    branch(machine_.arity_of(value(2)) == pc_[3], 4);
  }

  // clang-format off
  void call()              { push_frame();    enter(machine_.image.functions[pc_[1]]); }
  void tail_call()         { replace_frame(); enter(machine_.image.functions[pc_[1]]); }
  void call_closure()      { push_frame();    enter_closure(); }
  void tail_call_closure() { replace_frame(); enter_closure(); }
  // clang-format on

  void call_external() {
    if (machine_.heap.wants_collection()) machine_.poll(here(), pc_[2]);
    push_frame();
    machine_.position = here();
    const ExternalCall& external = machine_.image.external_calls[pc_[1]];
    if (machine_.image.terms.has_stack_values) refuse_freed(machine_, external);
    const Implementation& implementation = *external.implementation;
    leave(implementation.adapter({machine_, frame_, external.params.data(), external.result},
                                 implementation.function));
  }

  void leave(Value result) {
    const auto* call = frame_[-1].address<const int32_t>();
    frame_ -= call[record::frame];
    frame_[call[record::result]] = result;
    pc_ = call + record::size;
  }
  void return_() { leave(value(1)); }
  // The results' registers in the caller may overlap this frame, so they go by way of spare ones above it.
  void return_many() {
    Value* results = frame_ + pc_[1];
    const int32_t count = pc_[2];
    for (int32_t i = 0; i < count; ++i) results[i] = value(3 + i);
    const auto* call = frame_[-1].address<const int32_t>();
    frame_ -= call[record::frame];
    std::copy_n(results, count, frame_ + call[record::result]);
    pc_ = call + record::size;
  }
  void raise() { go_on_at(machine_.unwind(frame_, value(1))); }
  void stop() {
    machine_.position = here();
    throw Stop(machine_.image.stops[pc_[1]]);
  }

  // Effects

  auto noted_frame() -> Value* {
    machine_.position = here();
    return frame_;
  }
  void perform() { go_on_at(machine_.perform(noted_frame())); }
  void reperform() { go_on_at(machine_.reperform(noted_frame())); }
  void resume() { go_on_at(machine_.resume(noted_frame())); }
  void fiber_returned() { go_on_at(machine_.leave_fiber(Fiber::on_return)); }
  void fiber_raised() { go_on_at(machine_.leave_fiber(Fiber::on_raise)); }

  Machine& machine_;
  const Value* constants_;
  const int32_t* pc_;
  Value* frame_;
};

}  // namespace

[[gnu::flatten]] void interpret(Machine& machine, Position start) { Interpreter(machine, start).run(); }

}  // namespace flambdascope::eval
