#pragma once

#include <coroutine>
#include <exception>
#include <utility>
#include <vector>

namespace flambdascope {

// A recursive function whose frames live on the heap. Programs nest as deep as they are long and the wasm
// call stack is small, so a traversal returns `Recursion<T>` and writes `co_await f(child)` for a call.
//
//   auto depth(Node n) -> Recursion<int> { co_return n.leaf() ? 0 : 1 + co_await depth(n.child()); }
//   depth(root).run();
template <class T>
class [[nodiscard]] Recursion {
  using Frames = std::vector<std::coroutine_handle<>>;

 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language fixes the name.
    T result{};
    Frames* frames = nullptr;

    auto get_return_object() -> Recursion { return Recursion(Handle::from_promise(*this)); }
    auto initial_suspend() noexcept -> std::suspend_always { return {}; }
    auto final_suspend() noexcept -> std::suspend_always { return {}; }
    void return_value(T value) { result = std::move(value); }
    void unhandled_exception() { throw; }
  };

  // A call that needs no frame, because its result is at hand.
  static auto ready(T result) -> Recursion {
    Recursion call(nullptr);
    call.ready_ = std::move(result);
    return call;
  }

  // Runs the outermost call. If a frame throws, the frames are destroyed from the innermost outwards.
  auto run() -> T {
    if (!handle_) return await_resume();
    Frames frames;
    push_onto(frames);
    try {
      while (true) {
        frames.back().resume();
        if (frames.size() == 1 && frames.back().done()) return await_resume();
        if (frames.back().done()) frames.pop_back();
      }
    } catch (...) {
      for (; !frames.empty(); frames.pop_back()) frames.back().destroy();
      throw;
    }
  }

  auto await_ready() const noexcept -> bool { return !handle_; }
  template <class Caller>
  void await_suspend(std::coroutine_handle<Caller> caller) {
    push_onto(*caller.promise().frames);
  }
  auto await_resume() -> T {
    if (!handle_) return std::move(ready_);
    T result = std::move(handle_.promise().result);
    handle_.destroy();
    return result;
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Recursion(Handle handle) : handle_(handle) {}
  void push_onto(Frames& frames) {
    handle_.promise().frames = &frames;
    frames.push_back(handle_);
  }

  // Owned by the stack of frames: every call is awaited or run, which `nodiscard` sees to.
  Handle handle_;
  T ready_{};
};

}  // namespace flambdascope
