#pragma once

#include <memory>
#include <vector>

#include "eval/value.h"

namespace flambdascope::eval {

// A copying heap. Allocating never collects: it takes another chunk, and the machine collects at its next
// poll. So the runtime may hold values in C++ variables for as long as it calls no OCaml code.
class Heap {
 public:
  explicit Heap(uint64_t limit_bytes);

  // The caller fills every field.
  auto allocate(uint64_t header) -> Value {
    const uint64_t words = (header >> 32U) + 1;
    if (words > static_cast<uint64_t>(end_ - next_)) [[unlikely]] {
      grow(words);
    }
    next_->bits = header;
    return Value::of_address(std::exchange(next_, next_ + words) + 1);
  }
  // A block that never moves or dies, with every field `unit`.
  auto allocate_static(uint32_t form, uint32_t size) -> Value;

  // Stops the run if a block of this many fields could never fit.
  void require_room(uint64_t fields) const;
  auto wants_collection() const -> bool { return held_ > threshold_; }
  auto live_words() const -> uint64_t { return live_; }
  auto collections() const -> uint64_t { return collections_; }

 private:
  friend class Collection;

  struct Chunk {
    std::unique_ptr<Value[]> words;
    size_t capacity = 0;
    Value* used_end = nullptr;  // Set once the next chunk is opened.
  };

  void grow(uint64_t words);

  Value* next_ = nullptr;
  Value* end_ = nullptr;
  std::vector<Chunk> chunks_;
  std::vector<Chunk> spare_;
  Pool<Value> static_words_;
  std::vector<Value> static_blocks_;
  uint64_t limit_;  // These are in words.
  uint64_t threshold_;
  uint64_t held_ = 0;
  uint64_t live_ = 0;
  uint64_t collections_ = 0;
};

// An ephemeron's fields are a link that we do not use, its data and its keys.
inline constexpr uint32_t ephemeron_form = Header::form(tags::abstract, Payload::ephemeron);
inline constexpr uint32_t ephemeron_data = 1;
inline constexpr uint32_t ephemeron_first_key = 2;
inline constexpr Value no_value{0};

// One collection, by Cheney's algorithm. Static blocks are roots from the start.
class Collection {
 public:
  explicit Collection(Heap& heap);

  // Keeps a value alive, and updates it to where it now lies.
  void keep(Value& value) {
    if (value.is_block() && (value.header() & Header::static_flag) == 0) move(value);
  }
  // Keeps what the kept values reach. It gives the continuations that it met, whose stacks are roots too.
  auto trace() -> std::vector<Value>;
  auto is_kept(Value value) const -> bool;
  // Clears dead keys and frees the rest. The next collection waits in proportion to this one's work.
  void finish(uint64_t stack_words);

 private:
  void move(Value& value);
  void scan(Value block);
  void scan_copies();
  auto has_live_keys(Value ephemeron) const -> bool;

  Heap& heap_;
  std::vector<Heap::Chunk> old_chunks_;
  size_t scan_chunk_ = 0;
  Value* scan_ = nullptr;
  uint64_t live_ = 0;
  std::vector<Value> continuations_;
  std::vector<Value> ephemerons_;
  std::vector<Value> undecided_;  // Ephemerons whose data is not kept so far.
};

}  // namespace flambdascope::eval
