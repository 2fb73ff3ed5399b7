#include "eval/machine.h"

// What the collector starts from: the stacks of the fibers that can still run, and the runtime's own values.
namespace flambdascope::eval {
namespace {

class Roots {
 public:
  explicit Roots(Machine& machine) : machine_(machine), collection_(machine.heap) {}

  void collect(Value* frame, Scope scope) {
    keep_frame(frame, scope);
    machine_.fiber->top = frame;
    keep_chain(machine_.fiber);
    for (Fiber& fiber : machine_.fibers.all()) {
      if (fiber.state == Fiber::State::loose) keep_chain(&fiber);
    }
    for (Fiber* caller : machine_.calling_fibers) keep_chain(caller);
    for (auto& named : machine_.named_values) collection_.keep(named.second);
    collection_.keep(machine_.domain_state);
    for (Value& value : machine_.held) collection_.keep(value);
    for (Finaliser& finaliser : machine_.finalisers) collection_.keep(finaliser.function);
    for (Finaliser& finaliser : machine_.due_finalisers) {
      collection_.keep(finaliser.function);
      collection_.keep(finaliser.value);
    }
    trace();
    settle_finalisers();

    for (Fiber& fiber : machine_.fibers.all()) {
      fiber.locals.sweep(collection_);
      if (!std::exchange(fiber.is_marked, false) && fiber.state != Fiber::State::free)
        machine_.fibers.release(fiber);
    }
    collection_.finish(stack_words_);
  }

 private:
  void keep_frame(Value* frame, Scope scope) {
    for (uint32_t index = scope.size; index-- > 0;) {
      const Register& held = machine_.image.registers[scope.top];
      if (held.holds_value && held.last_use >= scope.expression) collection_.keep(frame[index]);
      scope.top = held.below;
    }
  }

  void keep_chain(Fiber* fiber) {
    for (; fiber != nullptr && !std::exchange(fiber->is_marked, true); fiber = fiber->parent) {
      for (Value& handler : fiber->handlers) collection_.keep(handler);
      stack_words_ += static_cast<uint64_t>(fiber->top - fiber->base());
      for (Value* frame = fiber->top; frame > fiber->base();) {
        const auto* call = frame[-1].address<const int32_t>();
        frame -= call[record::frame];
        keep_frame(frame, machine_.image.sites[call[record::site]].scope);
      }
    }
  }

  void trace() {
    for (auto met = collection_.trace(); !met.empty(); met = collection_.trace()) {
      for (const Value continuation : met) keep_chain(machine_.fibers.find(continuation[0]));
    }
  }

  // A finaliser that takes its value brings it back to life, and that may delay the others.
  void settle_finalisers() {
    auto& due = machine_.due_finalisers;
    for (const bool takes_value : {true, false}) {
      const size_t first_new = due.size();
      std::erase_if(machine_.finalisers, [&](const Finaliser& finaliser) {
        if (finaliser.takes_value != takes_value || collection_.is_kept(finaliser.value)) return false;
        due.push_back({finaliser.function, takes_value ? finaliser.value : unit, takes_value});
        return true;
      });
      std::reverse(due.begin() + static_cast<ptrdiff_t>(first_new), due.end());
      for (size_t i = first_new; i < due.size(); ++i) collection_.keep(due[i].value);
      trace();
    }
    for (Finaliser& finaliser : machine_.finalisers) collection_.keep(finaliser.value);
  }

  Machine& machine_;
  Collection collection_;
  uint64_t stack_words_ = 0;
};

}  // namespace

void Machine::collect(Value* frame, Scope scope) {
  Roots(*this).collect(frame, scope);
  spend(heap.live_words() / 4);
}

void Machine::collect() { collect(position.frame, {}); }

}  // namespace flambdascope::eval
