#include "eval/machine.h"

#include <fmt/format.h>

#include "eval/runtime/values.h"
#include "eval/translate.h"

namespace flambdascope::eval {
namespace {

// A partial application is a closure of these fields. Its header's detail is the arity that a call of unknown
// arity sees, which native code keeps only up to a point.
enum PartialField : uint8_t {
  partial_function,
  partial_remaining,
  partial_argument,
  partial_closure,
  partial_size
};
constexpr int32_t most_arguments_at_once = 15;

// Each of these calls takes room on the host's stack.
constexpr size_t call_depth_limit = 128;
constexpr uint64_t steps_per_clock_reading = 1U << 16U;

auto is_partial(Value closure) -> bool {
  return closure.tag() == tags::closure &&
         closure[partial_function] == Value::of_int(Image::function_of(Builtin::partial_application));
}

auto describe(Value value) -> std::string {
  if (value.is_int()) return fmt::format("the integer {}", value.untagged());
  if (tags::is_function(value.tag())) return "a function";
  if (value.tag() == tags::string) return fmt::format("a string of length {}", value.bytes().size());
  if (value.tag() == tags::boxed_float) return "a float";
  if (value.tag() == tags::float_array) return fmt::format("a float array of length {}", value.size());
  if (!tags::holds_values(value.tag())) return "a custom or abstract block";
  return fmt::format("a block of tag {} and size {}", value.tag(), value.size());
}

}  // namespace

Machine::Machine(const Terms& terms, const LinkedProgram& program, const RunOptions& options)
    : heap(options.limits.heap_bytes),
      image(terms, program, heap),
      width(terms.width()),
      fibers(options.limits.stack_bytes),
      channels(options),
      options_(options) {
  translate_builtins(image);
}

// Running

void Machine::run_unit(size_t position) { run(image.function_of_unit(position), std::array{unit}); }

auto Machine::call(Value closure, std::initializer_list<Value> args) -> Value {
  std::vector registers{closure};
  registers.insert(registers.end(), args);
  return run(Image::function_of(Builtin::apply_1) + static_cast<int32_t>(args.size()) - 1, registers);
}

auto Machine::run(int32_t function, std::span<const Value> registers) -> Value {
  if (calling_fibers.size() > call_depth_limit)
    throw Stop{Ending::limit, "Domains and finalisers nest too deeply."};
  Fiber* const caller = fiber;
  const Position callers_position = position;
  if (caller != nullptr) caller->top = position.frame;
  calling_fibers.push_back(caller);
  Fiber& root = fibers.make(Fiber::State::root);
  switch_to(root);
  std::ranges::copy(registers, root.top);

  for (Position next = enter(root.top, image.functions[function]); next.pc != nullptr;) {
    try {
      interpret(*this, std::exchange(next, {}));
    } catch (const Raised& raised) {
      next = unwind(position.frame, raised.exception);
    }
  }

  const Value outcome = root.base()[0];
  const bool has_raised = root.outcome == Fiber::on_raise;
  fibers.release(root);
  calling_fibers.pop_back();
  fiber = nullptr;
  if (caller != nullptr) switch_to(*caller);
  position = callers_position;
  if (has_raised) throw Raised{outcome};
  return outcome;
}

void Machine::switch_to(Fiber& next) {
  fiber = &next;
  stack_end = next.end();
  position = {nullptr, next.top};
}

auto Machine::with_room(Value* frame, size_t words) -> Value* {
  if (static_cast<size_t>(stack_end - frame) >= words) return frame;
  position.frame = frame;
  position.frame = fibers.grow(*fiber, frame, words);
  stack_end = fiber->end();
  return position.frame;
}

auto Machine::enter(Value* frame, Function& function) -> Position {
  position = {function.entry, frame};
  if (function.entry == nullptr) {
    if (function.body == nullptr)
      throw Stop{Ending::missing, "The program calls code that no linked unit defines."};
    translate_body(image, function);
  }
  const Position entry{function.entry, with_room(frame, function.frame_size)};
  if (--fuel < 0) poll(entry, function.entry_site);
  return entry;
}

auto Machine::unwind(Value* frame, Value exception) const -> Position {
  while (true) {
    const auto* call = frame[-1].address<const int32_t>();
    if (call[record::handler] != 0) {
      frame[-1] = exception;
      return {call + record::handler + call[record::handler], frame - call[record::frame]};
    }
    frame -= call[record::frame];
  }
}

// Closures

auto Machine::function_in(Value closure) -> Function& {
  if (closure.is_int() || !tags::is_function(closure.tag()) || closure[0].is_block() ||
      closure[0].bits / 2 >= image.functions.size()) {
    misuse(closure, "a function");
  }
  return image.functions[static_cast<size_t>(closure[0].untagged())];
}

auto Machine::arity_of(Value closure) -> int32_t {
  const Function& function = function_in(closure);
  return is_partial(closure) ? static_cast<int32_t>(closure.detail()) : function.arity;
}

// The frame holds a closure and `count` arguments, which its code does not take as they are.
auto Machine::apply(Position call, int32_t count) -> Position {
  position = call;
  Value* frame = call.frame;
  Value closure = frame[0];
  Function& function = function_in(closure);
  if (function.tupled && count == 1) {
    const uint32_t size = function.body->params.size;
    const Value tuple = frame[1];
    if (!tuple.has_tag(0) || tuple.size() < size)
      misuse(tuple, fmt::format("a tuple of {} components", size));
    frame = with_room(frame, size + 1);
    std::copy_n(tuple.fields(), size, frame + 1);
    return enter(frame, function);
  }

  const bool partial = is_partial(closure);
  const int64_t remaining = partial ? closure[partial_remaining].untagged() : function.arity;
  if (remaining > count && count == 1) {
    const bool at_once = partial ? closure.detail() > 1 : remaining <= most_arguments_at_once;
    const auto arity = static_cast<uint32_t>(at_once ? remaining - 1 : 1);
    const Value result = heap.allocate(Header::of(Header::form(tags::closure, arity), partial_size));
    result[partial_function] = Value::of_int(Image::function_of(Builtin::partial_application));
    result[partial_remaining] = Value::of_int(remaining - 1);
    result[partial_argument] = frame[1];
    result[partial_closure] = closure;
    image.sites[charged_site].paid.words += arity > 1 ? 6 : 5;
    const auto* back = frame[-1].address<const int32_t>();
    frame -= back[record::frame];
    frame[back[record::result]] = result;
    return {back + record::size, frame};
  }
  if (remaining != count) misuse(closure, fmt::format("a function of {} arguments", count));

  // The last arguments have come: put the earlier ones before them.
  Value original = closure;
  while (is_partial(original)) original = original[partial_closure];
  Function& target = function_in(original);
  frame = with_room(frame, target.arity + 1);
  Value* earlier = std::copy_backward(frame + 1, frame + 1 + count, frame + 1 + target.arity);
  for (; closure != original; closure = closure[partial_closure]) *--earlier = closure[partial_argument];
  frame[0] = original;
  return enter(frame, target);
}

// Effects

auto Machine::start(Value* frame, Value closure, std::initializer_list<Value> args) -> Position {
  frame = with_room(frame, args.size() + 1);
  frame[0] = closure;
  std::ranges::copy(args, frame + 1);
  return enter(frame, image.functions[Image::function_of(Builtin::apply_1) + args.size() - 1]);
}

auto Machine::named_exception(std::string_view name) -> Value {
  const auto found = named_values.find(name);
  if (found != named_values.end()) return found->second;
  throw Stop{Ending::missing,
             fmt::format("The program needs the exception {}, whose unit is not linked.", name)};
}

auto Machine::unhandled(Value effect) -> Value {
  return make_block(*this, 0, {named_exception("Effect.Unhandled"), effect});
}

// Suspends the running fiber as the last of `continuation`, and calls its effect handler in its parent.
auto Machine::hand_to_parent(Value* frame, Value effect, Value continuation) -> Position {
  Fiber& suspended = *fiber;
  suspended.top = frame;
  continuation[1] = suspended.id;
  switch_to(*std::exchange(suspended.parent, nullptr));
  return start(fiber->top, suspended.handlers[Fiber::on_effect], {effect, continuation, suspended.id});
}

auto Machine::perform(Value* frame) -> Position {
  if (fiber->parent == nullptr) return unwind(frame, unhandled(frame[1]));
  fiber->state = Fiber::State::captured;
  return hand_to_parent(frame, frame[1], make_block(*this, tags::continuation, {fiber->id, unit}));
}

auto Machine::reperform(Value* frame) -> Position {
  const Value effect = frame[1];
  const Value continuation = frame[2];
  Fiber* first = continuation.has_tag(tags::continuation) && continuation.size() == 2
                     ? fibers.find(continuation[0])
                     : nullptr;
  if (first == nullptr || first->state != Fiber::State::captured)
    misuse(continuation, "a suspended continuation");
  outermost(*first).parent = fiber;
  if (fiber->parent != nullptr) return hand_to_parent(frame, effect, continuation);

  // No handler is left, so the computation goes on, with an exception at its `perform`.
  continuation[0] = unit;
  fiber->top = frame;
  first->state = Fiber::State::linked;
  switch_to(*first);
  return unwind(first->top, unhandled(effect));
}

auto Machine::resume(Value* frame) -> Position {
  if (frame[1] == unit) return unwind(frame, named_exception("Effect.Continuation_already_resumed"));
  Fiber* first = fibers.find(frame[1]);
  if (first == nullptr || first->state != Fiber::State::loose) misuse(frame[1], "a suspended stack");
  fiber->top = frame;
  outermost(*first).parent = fiber;
  first->state = Fiber::State::linked;
  switch_to(*first);
  return start(first->top, frame[2], {frame[3]});
}

auto Machine::leave_fiber(Fiber::Handler how) -> Position {
  Fiber& done = *fiber;
  const Value outcome = done.base()[0];
  if (done.state == Fiber::State::root) {
    done.outcome = how;
    return {};
  }
  const Value handler = done.handlers[how];
  switch_to(*done.parent);
  fibers.release(done);
  return start(fiber->top, handler, {outcome});
}

// Limits and faults

void Machine::check_limits() {
  steps_ = steps();
  fuel = fuel_per_poll;
  if (options_.cancelled != nullptr && options_.cancelled->load(std::memory_order_relaxed)) {
    throw Stop{Ending::cancelled, "The run was cancelled."};
  }
  if (steps_ - steps_at_last_clock_ < steps_per_clock_reading) return;
  steps_at_last_clock_ = steps_;
  if (std::chrono::duration<double>(std::chrono::steady_clock::now() - started_ - channels.waited).count() >
      options_.limits.seconds) {
    throw Stop{Ending::limit,
               fmt::format("The program ran for longer than the limit of {} s.", options_.limits.seconds)};
  }
}

void Machine::poll(Position at, int32_t site) {
  position = at;
  if (fuel < 0) check_limits();
  if (heap.wants_collection()) collect(at.frame, image.sites[site].scope);
}

void Machine::misuse(Value value, std::string_view expected) {
  if (value.has_form(Header::form(tags::abstract, Payload::missing))) {
    const Symbol& symbol = image.terms[SymbolId{static_cast<uint32_t>(value[0].bits)}];
    throw Stop{Ending::missing,
               fmt::format("The program needs the unit {}, which is not linked.", image.terms[symbol.unit])};
  }
  if (value.has_form(freed_form))
    throw Stop{Ending::fault, "The program used a value from the stack after the end of its region."};
  throw Stop{Ending::fault, fmt::format("The program used {} where it needs {}.", describe(value), expected)};
}

auto Machine::current_span() const -> SpanId {
  const SpanId innermost = image.span_at(position.pc);
  if (image.is_users(innermost)) return innermost;
  for (const Fiber* owner = fiber; owner != nullptr; owner = owner->parent) {
    for (const Value* frame = owner == fiber ? position.frame : owner->top; frame > owner->base();) {
      const auto* call = frame[-1].address<const int32_t>();
      if (const SpanId span = image.sites[call[record::site]].span; image.is_users(span)) return span;
      frame -= call[record::frame];
    }
  }
  return innermost;
}

}  // namespace flambdascope::eval
