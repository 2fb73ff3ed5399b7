#include <tsl/robin_set.h>

#include <ranges>

#include "eval/runtime/registry.h"

// `Obj`, and what lazy values, recursive values, objects, atomics and effect handlers are compiled to.
namespace flambdascope::eval {
namespace {

constexpr Int int_tag = 1000;

auto new_block(Machine& machine, Int tag, Int size) -> Value {
  const auto form = static_cast<uint32_t>(tag);
  if (tag < 0 || tag >= tags::custom || size < 0 || size > most_block_words(machine.width) ||
      (form == tags::string && size == 0) || (form == tags::closure && size < 2)) {
    invalid_argument(machine, "Obj.new_block");
  }
  if (tags::is_function(form)) throw Stop{Ending::fault, "The program makes a closure with Obj.new_block."};
  const auto words = static_cast<uint64_t>(size);
  const auto word_bytes = static_cast<uint64_t>(word_bits(machine.width) / 8);
  if (form == tags::string) return make_bytes(machine, words * word_bytes - 1);
  if (tags::holds_values(form)) return make_filled(machine, form, words, unit);
  const bool holds_floats = form != tags::abstract && machine.width == Width::bits32;
  return make_filled(machine, form, holds_floats ? (words + 1) / 2 : words, {0});
}

auto duplicate(Machine& machine, Value value) -> Value {
  // Nothing can change a closure, so it stands for its copy.
  if (value.is_int() || tags::is_function(value.tag())) return value;
  return make_copy(machine, value.form(), value.all_fields());
}

auto with_tag(Machine& machine, Int tag, Value value) -> Value {
  if (value.is_block() && value.tag() == tag) return duplicate(machine, value);
  if (tag < 0 || tag > tags::custom || !tags::is_structured(static_cast<uint32_t>(tag))) {
    throw Stop{Ending::fault, "The program gives a block of values a tag that it cannot have."};
  }
  return make_copy(machine, static_cast<uint32_t>(tag), fields_of(machine, value));
}

// In OCaml 5 this counts static data too.
auto reachable_words(Machine& machine, Value root) -> Int {
  machine.observed_costs = true;
  tsl::robin_set<uint64_t, MixedHash> seen;
  Int words = 0;
  for (std::vector pending{root}; !pending.empty();) {
    const Value value = pending.back();
    pending.pop_back();
    if (value.is_int() || !seen.insert(value.enclosing().bits).second) continue;
    const Value block = value.enclosing();
    machine.spend(1 + block.size());
    if (block.size() > 0)
      words += 1 + static_cast<Int>(native_fields(block.form(), block.size(), machine.width));
    if (tags::holds_values(block.tag())) std::ranges::copy(block.all_fields(), std::back_inserter(pending));
  }
  return words;
}

auto raw_field(Machine& machine, Value block, Int index) -> Value& {
  if (!block.has_tag(tags::string) && !block.has_tag(tags::boxed_float) &&
      !block.has_tag(tags::float_array) && !block.has_form(tags::abstract)) {
    machine.misuse(block, "a block of plain bytes");
  }
  return stretch(machine, block.all_fields(), index, 1)[0];
}

// `let rec` allocates a value before it knows its contents, and later copies them in.
void update_dummy(Machine& machine, Value dummy, Value value) {
  const auto is_plain = [](Value block) {
    return block.is_block() && (tags::is_structured(block.tag()) || block.tag() == tags::float_array);
  };
  if (!is_plain(dummy)) machine.misuse(dummy, "a placeholder");
  if (!is_plain(value) || value.size() != dummy.size() ||
      (value.tag() == tags::float_array) != (dummy.tag() == tags::float_array)) {
    machine.misuse(value, "a block that fits its placeholder");
  }
  if (dummy.size() == 0 || dummy == value) return;
  dummy.set_tag(value.tag());
  std::ranges::copy(value.all_fields(), dummy.fields());
}

auto change_tag(Value value, uint32_t from, uint32_t to) -> bool {
  if (!value.has_tag(from) || value.size() == 0) return false;
  value.set_tag(to);
  return true;
}

auto compare_and_set(Value& cell, Value expected, Value replacement) -> bool {
  if (cell != expected) return false;
  cell = replacement;
  return true;
}

auto cell_of(Machine& machine, Value atomic) -> Value& { return fields_of(machine, atomic, 1)[0]; }

auto atomic_field(Machine& machine, Value block, Int index) -> Value& {
  if (index < 0 || index >= UINT32_MAX) machine.misuse(Value::of_int(index), "the index of a field");
  return fields_of(machine, block, static_cast<uint32_t>(index) + 1)[static_cast<size_t>(index)];
}

template <class Operation>
auto update_field(Machine& machine, Value block, Int index, Int operand) -> Value {
  Value& field = atomic_field(machine, block, index);
  return std::exchange(field, box(machine, Kind::value, Operation{}(int_of(machine, field), operand)));
}

template <class Operation>
void modify_field(Machine& machine, Value block, Int index, Int operand) {
  update_field<Operation>(machine, block, index, operand);
}

// Dumps from OCaml 5.4 and OxCaml have these, which work on any field of a record.
void define_atomic_fields(Registry& registry) {
  registry.add(
      "caml_atomic_load_field", +[](Machine& m, Value block, Int i) { return atomic_field(m, block, i); });
  registry.add(
      "caml_atomic_set_field",
      +[](Machine& m, Value block, Int i, Value value) { atomic_field(m, block, i) = value; });
  registry.add(
      "caml_atomic_exchange_field", +[](Machine& m, Value block, Int i, Value value) {
        return std::exchange(atomic_field(m, block, i), value);
      });
  registry.add(
      "caml_atomic_cas_field", +[](Machine& m, Value block, Int i, Value expected, Value value) {
        return compare_and_set(atomic_field(m, block, i), expected, value);
      });
  registry.add(
      "caml_atomic_compare_exchange_field", +[](Machine& m, Value block, Int i, Value expected, Value value) {
        Value& field = atomic_field(m, block, i);
        return field == expected ? std::exchange(field, value) : field;
      });
  registry.add("caml_atomic_fetch_add_field", update_field<std::plus<>>);
  registry.add("caml_atomic_add_field", modify_field<std::plus<>>);
  registry.add("caml_atomic_sub_field", modify_field<std::minus<>>);
  registry.add("caml_atomic_land_field", modify_field<std::bit_and<>>);
  registry.add("caml_atomic_lor_field", modify_field<std::bit_or<>>);
  registry.add("caml_atomic_lxor_field", modify_field<std::bit_xor<>>);
}

auto public_method(Machine& machine, Value object, Value label) -> Value {
  const Value method = find_public_method(fields_of(machine, fields_of(machine, object, 1)[0], 1), label);
  return method == no_value ? unit : method;
}

// Takes a continuation's stack out of it, or gives `unit` if it has been resumed.
auto take_stack(Machine& machine, Value continuation) -> Value {
  if (!continuation.has_tag(tags::continuation)) machine.misuse(continuation, "a continuation");
  Fiber* fiber = machine.fibers.find(std::exchange(cell_of(machine, continuation), unit));
  if (fiber == nullptr || fiber->state != Fiber::State::captured) return unit;
  fiber->state = Fiber::State::loose;
  return fiber->id;
}

void define_obj(Registry& registry) {
  registry.add("caml_obj_tag", +[](Value value) { return value.is_int() ? int_tag : Int{value.tag()}; });
  registry.add("caml_obj_block", new_block);
  registry.add("caml_obj_dup", duplicate);
  registry.add("caml_obj_with_tag", with_tag);
  registry.add("caml_obj_reachable_words", reachable_words);
  registry.add(
      "caml_obj_raw_field",
      +[](Machine& m, Value block, Int i) { return Nativeint{raw_field(m, block, i).naked()}; });
  registry.add(
      "caml_obj_set_raw_field", +[](Machine& m, Value block, Int i, Nativeint word) {
        raw_field(m, block, i) = Value::of_naked(word.number);
      });

  registry.add("caml_alloc_dummy", +[](Machine& m, Int size) { return new_block(m, 0, size); });
  registry.add(
      "caml_alloc_dummy_float", +[](Machine& m, Int size) {
        return make_filled(m, tags::float_array, static_cast<uint64_t>(size), {0});
      });
  registry.add("caml_update_dummy", update_dummy);

  registry.add(
      "caml_lazy_make_forward",
      +[](Machine& m, Value value) { return make_block(m, tags::forward, {value}); });
  // OCaml 4's way, which its dumps have.
  registry.add(
      "caml_obj_make_forward", +[](Machine& m, Value lazy, Value value) {
        fields_of(m, lazy, 1)[0] = value;
        change_tag(lazy, tags::lazy, tags::forward);
      });
  registry.add(
      "caml_lazy_update_to_forcing",
      +[](Value lazy) { return !change_tag(lazy, tags::lazy, tags::forcing); });
  registry.add("caml_lazy_reset_to_lazy", +[](Value lazy) { change_tag(lazy, tags::forcing, tags::lazy); });
  registry.add(
      "caml_lazy_update_to_forward", +[](Value lazy) { change_tag(lazy, tags::forcing, tags::forward); });

  registry.add("caml_fresh_oo_id", +[](Machine& m, Value) { return m.next_object_id++; });
  registry.add(
      "caml_set_oo_id", +[](Machine& m, Value object) {
        fields_of(m, object, 2)[1] = box(m, Kind::value, m.next_object_id++);
        return object;
      });
  registry.add("caml_get_public_method", public_method);
}

void define_concurrency(Registry& registry) {
  define_atomic_fields(registry);
  registry.add("caml_atomic_load", +[](Machine& m, Value atomic) { return cell_of(m, atomic); });
  registry.add(
      "caml_atomic_exchange",
      +[](Machine& m, Value atomic, Value value) { return std::exchange(cell_of(m, atomic), value); });
  registry.add(
      "caml_atomic_cas", +[](Machine& m, Value atomic, Value expected, Value replacement) {
        return compare_and_set(cell_of(m, atomic), expected, replacement);
      });
  registry.add(
      "caml_atomic_fetch_add", +[](Machine& m, Value atomic, Int increment) {
        return std::exchange(cell_of(m, atomic),
                             box(m, Kind::value, int_of(m, cell_of(m, atomic)) + increment));
      });
  // With its header, it fills a cache line of 64 bytes.
  registry.add(
      "caml_atomic_make_contended", +[](Machine& m, Value value) {
        const Value atomic = new_block(m, 0, 64 * 8 / word_bits(m.width) - 1);
        atomic[0] = value;
        return atomic;
      });

  registry.add("caml_domain_dls_get", +[](Machine& m, Value) { return m.domain_state; });
  registry.add("caml_domain_dls_set", +[](Machine& m, Value state) { m.domain_state = state; });
  registry.add(
      "caml_domain_dls_compare_and_set", +[](Machine& m, Value expected, Value replacement) {
        return compare_and_set(m.domain_state, expected, replacement);
      });

  registry.add(
      "caml_alloc_stack", +[](Machine& m, Value on_return, Value on_raise, Value on_effect) {
        Fiber& fiber = m.fibers.make(Fiber::State::loose);
        fiber.handlers = {on_return, on_raise, on_effect};
        return fiber.id;
      });
  registry.add("caml_continuation_use_noexc", take_stack);
  registry.add(
      "caml_continuation_use_and_update_handler_noexc",
      +[](Machine& m, Value continuation, Value on_return, Value on_raise, Value on_effect) {
        const Value stack = take_stack(m, continuation);
        if (Fiber* fiber = m.fibers.find(stack))
          outermost(*fiber).handlers = {on_return, on_raise, on_effect};
        return stack;
      });
}

}  // namespace

// A class's table holds its number of public methods, a mask, and then each method and its label's hash.
auto find_public_method(std::span<const Value> table, Value label) -> Value {
  const auto count = static_cast<uint64_t>(table[0].untagged());
  if (table[0].is_block() || count >= table.size() / 2) return no_value;
  const auto hash_at = [&](size_t i) { return table[2 * i + 1].naked(); };
  const auto indexes = std::views::iota(uint32_t{1}, static_cast<uint32_t>(count) + 1);
  const auto found = std::ranges::lower_bound(indexes, label.naked(), {}, hash_at);
  return found != indexes.end() && hash_at(*found) == label.naked() ? table[size_t{2} * *found] : no_value;
}

void define_objects(Registry& registry) {
  define_obj(registry);
  define_concurrency(registry);
}

}  // namespace flambdascope::eval
