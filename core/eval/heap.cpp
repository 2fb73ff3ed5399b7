#include "eval/heap.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace flambdascope::eval {
namespace {

constexpr size_t chunk_words = 1U << 15U;
// Chunks up to this size are used again, since fresh memory costs a page fault for each page.
constexpr size_t largest_spare = 1U << 18U;
constexpr uint64_t least_interval = 1U << 19U;  // Words allocated between collections.

[[noreturn]] void exceed(uint64_t limit_words) {
  throw Stop{Ending::limit, fmt::format("The program's heap outgrew the limit of {} MiB.",
                                        limit_words * sizeof(Value) / mebibyte)};
}

}  // namespace

Heap::Heap(uint64_t limit_bytes) : limit_(limit_bytes / sizeof(Value)), threshold_(least_interval) {}

auto Heap::allocate_static(uint32_t form, uint32_t size) -> Value {
  const auto words = static_words_[static_words_.allocate(size + 1)];
  std::ranges::fill(words, unit);
  words.front().bits = Header::of(form, size) | Header::static_flag;
  const Value block = Value::of_address(words.data() + 1);
  if (size > 0 && tags::holds_values(block.tag())) static_blocks_.push_back(block);
  return block;
}

void Heap::require_room(uint64_t fields) const {
  if (fields > limit_ || fields >= SIZE_MAX / sizeof(Value) || fields >= UINT32_MAX) exceed(limit_);
}

void Heap::grow(uint64_t words) {
  // Garbage counts here too, and a chunk may be half empty, so this bound is looser than the limit.
  if (held_ + words > 4 * (limit_ + least_interval)) exceed(limit_);
  if (!chunks_.empty()) chunks_.back().used_end = next_;
  const auto fits = std::find_if(spare_.rbegin(), spare_.rend(),
                                 [&](const Chunk& chunk) { return chunk.capacity >= words; });
  if (fits != spare_.rend()) {
    std::swap(*fits, spare_.back());
    chunks_.push_back(std::move(spare_.back()));
    spare_.pop_back();
  } else {
    const size_t capacity = words > largest_spare
                                ? static_cast<size_t>(words)
                                : std::max(chunk_words, std::bit_ceil(static_cast<size_t>(words)));
    chunks_.push_back({std::make_unique_for_overwrite<Value[]>(capacity), capacity});
  }
  next_ = chunks_.back().words.get();
  end_ = next_ + chunks_.back().capacity;
  held_ += chunks_.back().capacity;
}

Collection::Collection(Heap& heap) : heap_(heap), old_chunks_(std::exchange(heap.chunks_, {})) {
  heap.held_ = 0;
  heap.grow(1);
  scan_ = heap.next_;
  for (const Value block : heap.static_blocks_) scan(block);
}

void Collection::move(Value& value) {
  const Value block = value.enclosing();
  if ((block.header() & Header::moved_flag) == 0) {
    const Value copy = heap_.allocate(block.header());
    for (uint32_t i = 0, size = block.size(); i < size; ++i) copy[i] = block[i];
    block.header() |= Header::moved_flag;
    block[0] = copy;
  }
  value.bits = block[0].bits + (value.bits - block.bits);
}

void Collection::scan(Value block) {
  if (tags::holds_values(block.tag())) {
    for (Value& field : block.all_fields()) keep(field);
    if (block.tag() == tags::continuation) continuations_.push_back(block);
  } else if (block.form() == Header::form(tags::custom, Payload::bigarray)) {
    keep(block[0]);
  } else if (block.form() == ephemeron_form) {
    ephemerons_.push_back(block);
    undecided_.push_back(block);
  }
}

void Collection::scan_copies() {
  while (true) {
    const bool is_last = scan_chunk_ + 1 == heap_.chunks_.size();
    if (scan_ != (is_last ? heap_.next_ : heap_.chunks_[scan_chunk_].used_end)) {
      const Value block = Value::of_address(scan_ + 1);
      scan_ += block.size() + 1;
      live_ += block.size() + 1;
      scan(block);
    } else if (is_last) {
      return;
    } else {
      scan_ = heap_.chunks_[++scan_chunk_].words.get();
    }
  }
}

auto Collection::is_kept(Value value) const -> bool {
  return value.is_int() || (value.enclosing().header() & (Header::static_flag | Header::moved_flag)) != 0;
}

auto Collection::has_live_keys(Value ephemeron) const -> bool {
  return std::ranges::all_of(ephemeron.all_fields().subspan(ephemeron_first_key),
                             [this](Value key) { return key == no_value || is_kept(key); });
}

auto Collection::trace() -> std::vector<Value> {
  size_t decided = 0;
  do {
    scan_copies();
    decided = std::erase_if(undecided_, [this](Value ephemeron) {
      if (ephemeron[ephemeron_data] == no_value) return true;
      if (!has_live_keys(ephemeron)) return false;
      keep(ephemeron[ephemeron_data]);
      return true;
    });
  } while (decided > 0);
  return std::exchange(continuations_, {});
}

void Collection::finish(uint64_t stack_words) {
  for (const Value ephemeron : undecided_) ephemeron[ephemeron_data] = no_value;
  for (const Value ephemeron : ephemerons_) {
    for (Value& key : ephemeron.all_fields().subspan(ephemeron_first_key)) {
      if (key != no_value && !is_kept(key)) key = no_value;
      if (key != no_value) keep(key);
    }
  }

  const uint64_t work = live_ + stack_words + heap_.static_words_.size();
  const uint64_t interval = std::max(least_interval, std::min(2 * work, heap_.limit_));
  std::ranges::move(heap_.spare_, std::back_inserter(old_chunks_));
  uint64_t kept = 0;
  std::erase_if(old_chunks_, [&](const Heap::Chunk& chunk) {
    return chunk.capacity > largest_spare || (kept += chunk.capacity) > 2 * interval;
  });
  heap_.spare_ = std::move(old_chunks_);
  heap_.live_ = live_;
  heap_.threshold_ = heap_.held_ + interval;
  ++heap_.collections_;
  if (live_ > heap_.limit_) exceed(heap_.limit_);
}

}  // namespace flambdascope::eval
