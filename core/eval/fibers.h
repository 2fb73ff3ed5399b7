#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "eval/bytecode.h"
#include "eval/local_stack.h"

namespace flambdascope::eval {

// A stack of frames. An effect handler runs its computation on a fiber of its own.
struct Fiber {
  enum class State : uint8_t {
    free,
    loose,     // Made, or taken out of its continuation, and about to be resumed.
    captured,  // The innermost fiber of a continuation.
    linked,    // Running, or waiting for a child.
    root,      // Likewise, but the host started it, so it has no handlers.
  };
  enum Handler : uint8_t { on_return, on_raise, on_effect };

  auto base() const -> Value* { return stack.get(); }
  auto end() const -> Value* { return stack.get() + capacity; }

  std::unique_ptr<Value[]> stack;
  size_t capacity = 0;
  // While it does not run: an empty frame, above the return record at which it will go on.
  Value* top = nullptr;
  Fiber* parent = nullptr;
  LocalStack locals;
  std::array<Value, 3> handlers{unit, unit, unit};
  Value id = unit;  // How a program names it: a positive integer.
  State state = State::free;
  Handler outcome = on_return;  // Of a root that has ended.
  bool is_marked = false;
};

class Fibers {
 public:
  explicit Fibers(uint64_t limit_bytes) : limit_(limit_bytes / sizeof(Value)) {}

  // A fiber whose only return record leads to `fiber_returned` and `fiber_raised`.
  auto make(Fiber::State state) -> Fiber&;
  void release(Fiber& fiber);
  // Nothing unless the value names a fiber that is in use.
  auto find(Value id) -> Fiber*;
  // Makes room for `words` from `frame` on, and gives where that frame now is.
  auto grow(Fiber& fiber, Value* frame, size_t words) -> Value*;

  auto all() -> std::deque<Fiber>& { return fibers_; }

 private:
  void resize(Fiber& fiber, uint64_t capacity, size_t used);

  std::deque<Fiber> fibers_;
  std::vector<Fiber*> free_;
  uint64_t limit_;  // In words, over all fibers.
  uint64_t held_ = 0;
};

// The last of a continuation's fibers, whose handlers caught the effect.
auto outermost(Fiber& fiber) -> Fiber&;

}  // namespace flambdascope::eval
