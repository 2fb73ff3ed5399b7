#include "eval/runtime/registry.h"

// `Gc`, `Weak` and `Ephemeron`. Each request for a collection is a whole one.
namespace flambdascope::eval {
namespace {

constexpr Int minor_heap_words = Int{256} * 1024;

// Finalisers run only here, so that where the program is interrupted never depends on optimisation.
void collect(Machine& machine, Value /*unit*/) {
  machine.collect();
  if (machine.is_finalising) return;
  while (!machine.due_finalisers.empty()) {
    const Finaliser finaliser = machine.due_finalisers.front();
    machine.due_finalisers.pop_front();
    machine.is_finalising = true;
    try {
      machine.call(finaliser.function, {finaliser.value});
    } catch (const Raised&) {
      machine.is_finalising = false;
      throw;
    }
    machine.is_finalising = false;
  }
}

template <bool takes_value>
void finalise(Machine& machine, Value function, Value value) {
  if (value.is_int() || value.tag() == tags::lazy || value.tag() == tags::forcing ||
      value.tag() == tags::forward || value.tag() == tags::boxed_float) {
    invalid_argument(machine, "Gc.finalise");
  }
  machine.observed_costs = true;
  machine.finalisers.push_back({function, value, takes_value});
  machine.heap.require_room(machine.finalisers.size() * 3);
}

auto allocated_words(Machine& machine, Value /*unit*/) -> double {
  machine.observed_costs = true;
  machine.spend(machine.image.sites.size() / 16);
  return static_cast<double>(machine.image.total_counts().words);
}

// There is one generation, and every word counts as a minor one.
auto statistics(Machine& machine, Value /*unit*/) -> Value {
  enum Field : uint8_t {
    minor_words,
    promoted_words,
    major_words,
    minor_collections,
    major_collections,
    heap_words,
    live_words = 7,
    count = 17
  };
  const double words = allocated_words(machine, unit);
  const Value record = make_filled(machine, 0, count, unit);
  record[minor_words] = make_float(machine, words);
  record[promoted_words] = make_float(machine, 0);
  record[major_words] = make_float(machine, 0);
  record[minor_collections] = record[major_collections] =
      box(machine, Kind::value, static_cast<Int>(machine.heap.collections()));
  record[heap_words] = record[live_words] =
      box(machine, Kind::value, static_cast<Int>(machine.heap.live_words()));
  return record;
}

// OCaml's defaults. Setting them changes nothing.
auto parameters(Machine& machine, Value /*unit*/) -> Value {
  const auto defaults =
      std::to_array<Int>({minor_heap_words, 0, 120, 0, 0, Int{128} * 1024 * 1024, 0, 0, 44, 100, 70000});
  const Value record = allocate(machine, 0, defaults.size());
  std::ranges::transform(defaults, record.fields(), Value::of_int);
  return record;
}

auto create_ephemeron(Machine& machine, Int keys) -> Value {
  if (keys < 0 || keys > most_block_words(machine.width) - ephemeron_first_key)
    invalid_argument(machine, "Weak.create");
  return make_filled(machine, ephemeron_form, static_cast<uint64_t>(keys) + ephemeron_first_key, no_value);
}

auto data_of(Machine& machine, Value ephemeron) -> Value& {
  return payload_of(machine, ephemeron, ephemeron_form, "an ephemeron")[ephemeron_data];
}
auto keys_of(Machine& machine, Value ephemeron, Int first, Int count) -> std::span<Value> {
  const auto fields = payload_of(machine, ephemeron, ephemeron_form, "an ephemeron");
  return stretch(machine, fields.subspan(ephemeron_first_key), first, count);
}
auto key_of(Machine& machine, Value ephemeron, Int index) -> Value& {
  return keys_of(machine, ephemeron, index, 1)[0];
}

// Whether a weak pointer is still full depends on what optimisation keeps alive, and when the heap fills.
auto is_full(Machine& machine, Value content) -> bool {
  machine.observed_costs = machine.observed_costs || machine.heap.collections() > 0;
  return content != no_value;
}
auto as_option(Machine& machine, Value content) -> Value {
  return is_full(machine, content) ? make_block(machine, 0, {content}) : unit;
}
auto as_copy(Machine& machine, Value content) -> Value {
  const bool is_copied = content != no_value && content.is_block() && content.tag() != tags::custom &&
                         !tags::is_function(content.tag());
  return as_option(machine, is_copied ? make_copy(machine, content.form(), content.all_fields()) : content);
}

void blit_keys(Machine& machine, Value from, Int from_start, Value to, Int to_start, Int count) {
  const auto source = keys_of(machine, from, from_start, count);
  std::ranges::copy(std::vector(source.begin(), source.end()), keys_of(machine, to, to_start, count).begin());
}

void define_ephemerons(Registry& registry) {
  registry.add({"caml_ephe_create", "caml_weak_create"}, create_ephemeron);
  registry.add("caml_ephe_set_key", +[](Machine& m, Value e, Int i, Value key) { key_of(m, e, i) = key; });
  registry.add("caml_ephe_unset_key", +[](Machine& m, Value e, Int i) { key_of(m, e, i) = no_value; });
  registry.add(
      {"caml_ephe_get_key", "caml_weak_get"},
      +[](Machine& m, Value e, Int i) { return as_option(m, key_of(m, e, i)); });
  registry.add(
      {"caml_ephe_get_key_copy", "caml_weak_get_copy"},
      +[](Machine& m, Value e, Int i) { return as_copy(m, key_of(m, e, i)); });
  registry.add(
      {"caml_ephe_check_key", "caml_weak_check"},
      +[](Machine& m, Value e, Int i) { return is_full(m, key_of(m, e, i)); });
  registry.add({"caml_ephe_blit_key", "caml_weak_blit"}, blit_keys);
  registry.add("caml_ephe_set_data", +[](Machine& m, Value e, Value data) { data_of(m, e) = data; });
  registry.add("caml_ephe_unset_data", +[](Machine& m, Value e) { data_of(m, e) = no_value; });
  registry.add("caml_ephe_get_data", +[](Machine& m, Value e) { return as_option(m, data_of(m, e)); });
  registry.add("caml_ephe_get_data_copy", +[](Machine& m, Value e) { return as_copy(m, data_of(m, e)); });
  registry.add("caml_ephe_check_data", +[](Machine& m, Value e) { return is_full(m, data_of(m, e)); });
  registry.add(
      "caml_ephe_blit_data", +[](Machine& m, Value from, Value to) { data_of(m, to) = data_of(m, from); });
}

}  // namespace

void define_gc(Registry& registry) {
  registry.add(
      {"caml_gc_minor", "caml_gc_major", "caml_gc_full_major", "caml_gc_compaction", "caml_gc_major_slice"},
      collect);
  registry.add("caml_final_register", finalise<true>);
  registry.add("caml_final_register_called_without_value", finalise<false>);
  registry.add({"caml_final_release", "caml_gc_set"}, +[](Value) {});
  registry.add("caml_gc_get", parameters);
  registry.add("caml_gc_minor_words", allocated_words);
  registry.add("caml_gc_quick_stat", statistics);
  registry.add(
      "caml_gc_stat", +[](Machine& m, Value) {
        m.collect();
        return statistics(m, unit);
      });
  registry.add(
      "caml_gc_counters", +[](Machine& m, Value) {
        const double words = allocated_words(m, unit);
        return make_block(m, 0, {make_float(m, words), make_float(m, 0), make_float(m, 0)});
      });
  registry.add(
      "caml_get_minor_free", +[](Machine& m, Value) {
        return minor_heap_words - static_cast<Int>(allocated_words(m, unit)) % minor_heap_words;
      });
  define_ephemerons(registry);
}

}  // namespace flambdascope::eval
