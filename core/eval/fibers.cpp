#include "eval/fibers.h"

#include <fmt/format.h>

#include <algorithm>

namespace flambdascope::eval {
namespace {

constexpr size_t first_capacity = 64;

// The result or the exception arrives in the first word of the stack.
constexpr std::array<int32_t, record::size + 2> bottom_record = {
    1, 0, 0, 2, static_cast<int32_t>(Opcode::fiber_returned), static_cast<int32_t>(Opcode::fiber_raised)};

}  // namespace

auto Fibers::make(Fiber::State state) -> Fiber& {
  if (free_.empty()) {
    free_.push_back(&fibers_.emplace_back());
    fibers_.back().id = Value::of_int(size_of(fibers_));
  }
  Fiber& fiber = *free_.back();
  if (fiber.capacity == 0) resize(fiber, first_capacity, 0);
  free_.pop_back();
  fiber.state = state;
  fiber.top = fiber.base() + 1;
  fiber.top[-1] = Value::of_address(bottom_record.data());
  return fiber;
}

void Fibers::release(Fiber& fiber) {
  if (fiber.capacity > first_capacity) {
    held_ -= std::exchange(fiber.capacity, 0);
    fiber.stack.reset();
  }
  fiber.state = Fiber::State::free;
  fiber.parent = nullptr;
  fiber.locals = {};
  fiber.handlers.fill(unit);
  free_.push_back(&fiber);
}

auto Fibers::find(Value id) -> Fiber* {
  if (!id.is_int() || id.untagged() < 1 || id.untagged() > int64_t{size_of(fibers_)}) return nullptr;
  Fiber& fiber = fibers_[static_cast<size_t>(id.untagged() - 1)];
  return fiber.state == Fiber::State::free ? nullptr : &fiber;
}

auto Fibers::grow(Fiber& fiber, Value* frame, size_t words) -> Value* {
  const auto used = static_cast<size_t>(frame - fiber.base());
  const uint64_t available = limit_ - held_ + fiber.capacity;
  resize(fiber, std::max<uint64_t>(uint64_t{used} + words, std::min(2 * uint64_t{fiber.capacity}, available)),
         fiber.capacity);
  return fiber.base() + used;
}

void Fibers::resize(Fiber& fiber, uint64_t capacity, size_t used) {
  if (held_ - fiber.capacity + capacity > limit_ || capacity > SIZE_MAX / sizeof(Value)) {
    throw Stop{Ending::limit, fmt::format("The program's stack outgrew the limit of {} MiB.",
                                          limit_ * sizeof(Value) / mebibyte)};
  }
  auto stack = std::make_unique_for_overwrite<Value[]>(static_cast<size_t>(capacity));
  std::copy_n(fiber.base(), used, stack.get());
  held_ += capacity - fiber.capacity;
  fiber.stack = std::move(stack);
  fiber.capacity = static_cast<size_t>(capacity);
}

auto outermost(Fiber& fiber) -> Fiber& {
  Fiber* last = &fiber;
  while (last->parent != nullptr) last = last->parent;
  return *last;
}

}  // namespace flambdascope::eval
