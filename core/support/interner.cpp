#include "support/interner.h"

namespace flambdascope {

auto Interner::intern(std::string_view text) -> StringId {
  // Strings whose hashes collide take the following keys.
  for (uint64_t key = std::hash<std::string_view>{}(text);; ++key) {
    const auto [entry, is_new] = by_hash_.try_emplace(key, ranges_.next_id());
    if (is_new) return ranges_.add(characters_.add(text));
    if ((*this)[entry->second] == text) return entry->second;
  }
}

}  // namespace flambdascope
