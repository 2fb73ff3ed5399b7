#pragma once

#include <vector>

#include "eval/heap.h"

namespace flambdascope::eval {

// The values that a fiber has allocated in its open regions. They lie in the heap like any other, and ending
// a region overwrites their headers, so that a later use is a fault and never reads another value.
class LocalStack {
 public:
  // What a region is at run time.
  auto mark() const -> int64_t { return allocations_; }
  void push(Value block) { entries_.push_back({allocations_++, block}); }
  void free_from(int64_t mark);
  // Forgets the values that nothing reaches, once the collection has traced all that does.
  void sweep(Collection& collection);

 private:
  struct Entry {
    int64_t number;
    Value block;
  };
  std::vector<Entry> entries_;
  int64_t allocations_ = 0;
};

}  // namespace flambdascope::eval
