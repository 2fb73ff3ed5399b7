#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <string>

#include "eval/fibers.h"
#include "eval/image.h"
#include "eval/runtime/channels.h"

namespace flambdascope::eval {

struct Finaliser {
  Value function;
  Value value;
  bool takes_value;  // Otherwise it takes `unit`, and the value dies first.
};

// Everything about one run.
class Machine {
 public:
  Machine(const Terms& terms, const LinkedProgram& program, const RunOptions& options);

  // These run OCaml code on a fiber of its own, and throw `Raised` if it raises. They may collect.
  void run_unit(size_t position);
  auto call(Value closure, std::initializer_list<Value> args) -> Value;

  // Collects from within an external, which must hold no value afterwards.
  void collect();
  // Accounts for work that calls nothing, so that limits and cancellation still apply. It never collects.
  void spend(uint64_t work) {
    fuel -= static_cast<int64_t>(work);
    if (fuel < -fuel_per_poll) check_limits();
  }
  // A measure of time that is the same on every host: calls, turns of loops and bulk work.
  auto steps() const -> uint64_t { return steps_ + static_cast<uint64_t>(fuel_per_poll - fuel); }

  // Stops the run because `value` is not what `expected` says, as in "a block".
  [[noreturn]] void misuse(Value value, std::string_view expected);
  // Where the run is: in the user's files if any running function is.
  auto current_span() const -> SpanId;

  // The interpreter's slow paths. Each gives where to go on.
  auto enter(Value* frame, Function& function) -> Position;
  auto apply(Position call, int32_t count) -> Position;
  void poll(Position at, int32_t site);
  auto unwind(Value* frame, Value exception) const -> Position;
  auto perform(Value* frame) -> Position;
  auto reperform(Value* frame) -> Position;
  auto resume(Value* frame) -> Position;
  // Gives no position when a root fiber ends.
  auto leave_fiber(Fiber::Handler how) -> Position;
  auto function_in(Value closure) -> Function&;
  auto arity_of(Value closure) -> int32_t;

  static constexpr int64_t fuel_per_poll = 1024;

  // What the interpreter reads at every call.
  int64_t fuel = fuel_per_poll;
  Value* stack_end = nullptr;
  Heap heap;
  Image image;

  Position position;         // As of the last slow path. In an external, `frame` holds its arguments.
  int32_t charged_site = 0;  // It pays for the last call: for what the runtime or the library then does.
  const Width width;
  Fibers fibers;
  Fiber* fiber = nullptr;
  std::vector<Fiber*> calling_fibers;  // Those that wait in an external for `call` to return.

  // The state of OCaml's runtime.
  Channels channels;
  std::map<std::string, Value, std::less<>> named_values;
  std::vector<Finaliser> finalisers;
  std::deque<Finaliser> due_finalisers;
  Value domain_state = unit;
  std::vector<Value> held;  // What externals keep across a `call`.
  int64_t domain = 0;
  int64_t domain_count = 1;
  int64_t next_object_id = 0;
  int64_t next_synchroniser_id = 0;
  int64_t next_seed = 0;
  bool shows_warnings = false;
  bool is_finalising = false;
  bool records_backtraces = false;
  bool observed_costs = false;

 private:
  auto run(int32_t function, std::span<const Value> registers) -> Value;
  void switch_to(Fiber& next);
  auto start(Value* frame, Value closure, std::initializer_list<Value> args) -> Position;
  auto with_room(Value* frame, size_t words) -> Value*;
  auto named_exception(std::string_view name) -> Value;
  auto unhandled(Value effect) -> Value;
  auto hand_to_parent(Value* frame, Value effect, Value continuation) -> Position;
  void check_limits();
  void collect(Value* frame, Scope scope);

  const RunOptions& options_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  uint64_t steps_ = 0;
  uint64_t steps_at_last_clock_ = 0;
};

// Runs bytecode until the root fiber ends.
void interpret(Machine& machine, Position start);

}  // namespace flambdascope::eval
