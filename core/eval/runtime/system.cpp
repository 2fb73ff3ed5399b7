#include "eval/runtime/registry.h"

// The world that a program sees: no arguments, no environment, one core, no signals and no backtraces.
namespace flambdascope::eval {
namespace {

constexpr Text program_name = "program";
constexpr double steps_per_second = 1e8;
constexpr uint32_t mutex_form = Header::form(tags::custom, Payload::mutex);
constexpr uint32_t condition_form = Header::form(tags::custom, Payload::condition);

// `Sys.argv` is the same array each time.
auto arguments(Machine& machine, Value /*unit*/) -> Value {
  const auto [entry, is_new] = machine.named_values.try_emplace("Sys.argv", unit);
  if (is_new) entry->second = make_block(machine, 0, {make_string(machine, program_name)});
  return entry->second;
}

// A mutex or a condition: an identity, and whether it is locked. Native code holds one pointer.
template <uint32_t form>
auto make_synchroniser(Machine& machine, Value /*unit*/) -> Value {
  return make_filled(machine, form, 1, Value::of_naked(2 * machine.next_synchroniser_id++));
}

auto try_lock(Machine& machine, Value mutex) -> bool {
  uint64_t& state = payload_of(machine, mutex, mutex_form, "a mutex")[0].bits;
  return (std::exchange(state, state | 1U) & 1U) == 0;
}

void unlock(Machine& machine, Value mutex) {
  const bool was_free = try_lock(machine, mutex);
  --mutex[0].bits;
  if (was_free) raise_with(machine, "Sys_error", "Mutex.unlock: Operation not permitted");
}

void lock(Machine& machine, Value mutex) {
  if (try_lock(machine, mutex)) return;
  if (machine.domain == 0) raise_with(machine, "Sys_error", "Mutex.lock: Resource deadlock avoided");
  throw Stop{Ending::missing, "The evaluator does not let one domain wait for another."};
}

// A domain runs to its end as soon as it is spawned, which is one of the schedules that OCaml allows.
auto spawn(Machine& machine, Value body, Value termination) -> Int {
  const Int id = machine.domain_count++;
  const Int parent = std::exchange(machine.domain, id);
  const int32_t site = machine.charged_site;
  machine.held.insert(machine.held.end(), {termination, machine.domain_state});
  Value outcome = unit;
  uint32_t tag = 0;  // `Ok`
  try {
    outcome = machine.call(body, {unit});
  } catch (const Raised& raised) {
    outcome = raised.exception;
    tag = 1;
  }
  machine.domain = parent;
  machine.charged_site = site;
  machine.domain_state = machine.held.back();
  fields_of(machine, machine.held.end()[-2], 1)[0] =
      make_block(machine, 0, {make_block(machine, tag, {outcome})});
  machine.held.resize(machine.held.size() - 2);
  return id;
}

auto no_backtrace(Machine& machine, Value /*ignored*/) -> Value { return machine.image.atom(); }

void define_process(Registry& registry) {
  registry.add(
      "caml_sys_exit",
      +[](Int status) { throw Stop{.ending = Ending::exited, .status = static_cast<int>(status & 0xff)}; });
  registry.add("caml_sys_argv", arguments);
  registry.add("caml_sys_executable_name", +[](Value) { return std::string(program_name); });
  registry.add(
      "caml_sys_get_config", +[](Machine& m, Value) {
        return make_block(m, 0, {make_string(m, "Unix"), Value::of_int(word_bits(m.width)), unit});
      });
  registry.add("caml_sys_const_int_size", +[](Machine& m, Value) { return int_bits(m.width); });
  registry.add("caml_sys_const_word_size", +[](Machine& m, Value) { return word_bits(m.width); });
  registry.add("caml_sys_const_max_wosize", +[](Machine& m, Value) { return most_block_words(m.width); });
  registry.add(
      {"caml_sys_getenv", "caml_sys_unsafe_getenv"},
      +[](Machine& m, Value) { raise_constant(m, "Not_found"); });
  registry.add(
      "caml_sys_time", +[](Machine& m, Value) {
        m.observed_costs = true;
        return static_cast<double>(m.steps()) / steps_per_second;
      });
  // Every run draws the same seeds, in turn.
  registry.add(
      "caml_sys_random_seed",
      +[](Machine& m, Value) { return make_block(m, 0, {Value::of_int(m.next_seed++)}); });
  registry.add("caml_install_signal_handler", +[](Value, Value) { return unit; });
  registry.add({"caml_runtime_variant", "caml_runtime_parameters"}, +[](Value) { return std::string(); });
  registry.add("caml_ml_enable_runtime_warnings", +[](Machine& m, Int on) { m.shows_warnings = on != 0; });
  registry.add("caml_ml_runtime_warnings_enabled", +[](Machine& m, Value) { return m.shows_warnings; });
  registry.add(
      "caml_register_named_value", +[](Machine& m, Text name, Value value) {
        m.named_values.insert_or_assign(std::string(name), value);
        m.heap.require_room(m.named_values.size() * (name.size() + 16));
      });
}

void define_backtraces(Registry& registry) {
  registry.add("caml_record_backtrace", +[](Machine& m, Int on) { m.records_backtraces = on != 0; });
  registry.add("caml_backtrace_status", +[](Machine& m, Value) { return m.records_backtraces; });
  registry.add(
      {"caml_get_exception_raw_backtrace", "caml_get_current_callstack", "caml_convert_raw_backtrace"},
      no_backtrace);
  registry.add(
      "caml_get_continuation_callstack",
      +[](Machine& m, Value, Value depth) { return no_backtrace(m, depth); });
  registry.add("caml_restore_raw_backtrace", +[](Value, Value) {});
  registry.add(
      "caml_raw_backtrace_slot", +[](Machine& m, Value, Value) {
        invalid_argument(m, "Printexc.get_raw_backtrace_slot: index out of bounds");
      });
  // This is the status of debugging information that is there, so `Printexc` adds no warning.
  registry.add("caml_ml_debug_info_status", +[](Value) { return 1; });
}

void define_domain(Registry& registry) {
  registry.add("caml_domain_spawn", spawn);
  registry.add("caml_ml_domain_id", +[](Machine& m, Value) { return m.domain; });
  registry.add("caml_ml_domain_index", +[](Machine& m, Value) { return m.held.size() / 2; });
  registry.add("caml_ml_domain_cpu_relax", +[](Value) {});
  registry.add("caml_recommended_domain_count", +[](Value) { return 1; });
  registry.add("caml_ml_mutex_new", make_synchroniser<mutex_form>);
  registry.add("caml_ml_mutex_try_lock", try_lock);
  registry.add("caml_ml_mutex_lock", lock);
  registry.add("caml_ml_mutex_unlock", unlock);
  registry.add("caml_ml_condition_new", make_synchroniser<condition_form>);
  registry.add({"caml_ml_condition_signal", "caml_ml_condition_broadcast"}, +[](Value) {});
}

}  // namespace

void define_system(Registry& registry) {
  define_process(registry);
  define_backtraces(registry);
  define_domain(registry);
}

}  // namespace flambdascope::eval
