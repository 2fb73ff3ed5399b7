#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <string_view>

#include "support/store.h"

namespace flambdascope {

using StringId = Id<struct StringTag>;

// Gives equal strings one id. Views of its strings stay valid for as long as it lives.
class Interner {
 public:
  auto intern(std::string_view text) -> StringId;
  auto operator[](StringId id) const -> std::string_view {
    const auto characters = characters_[ranges_[id]];
    return {characters.data(), characters.size()};
  }
  auto size() const -> uint32_t { return ranges_.size(); }

 private:
  Pool<char> characters_;
  Store<Range<char>, StringId> ranges_;
  // Keyed by hash and not by view, so that a copy of the interner holds no pointer into the original.
  tsl::robin_map<uint64_t, StringId, MixedHash> by_hash_;
};

}  // namespace flambdascope
