#include "eval/local_stack.h"

namespace flambdascope::eval {

void LocalStack::free_from(int64_t mark) {
  for (; !entries_.empty() && entries_.back().number >= mark; entries_.pop_back()) {
    const Value block = entries_.back().block;
    const uint32_t size = block.size();
    // Each function of a set of closures but the first has a header of its own.
    for (uint32_t offset = 1; block.tag() == tags::closure && offset < size; ++offset) {
      uint64_t& header = block[offset - 1].bits;
      if (header == Header::of(Header::form(tags::infix, offset), size - offset))
        header = Header::of(freed_form, size - offset);
    }
    block.header() = Header::of(freed_form, size);
  }
}

void LocalStack::sweep(Collection& collection) {
  std::erase_if(entries_, [&](const Entry& entry) { return !collection.is_kept(entry.block); });
  for (Entry& entry : entries_) collection.keep(entry.block);
}

}  // namespace flambdascope::eval
