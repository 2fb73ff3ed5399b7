#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/id.h"

namespace flambdascope {

// One version of a map between 32-bit numbers. Copying it copies four bytes, and a change leaves every other
// version as it was. The default is empty.
struct PersistentMap {
  uint32_t root = 0;
};

// Holds the nodes of many persistent maps, as tries that share all but the path to each change. Nothing is
// counted or freed one by one: a pass drops all the versions that it made by going back to a mark.
class MapArena {
 public:
  struct Mark {
    size_t branches = 0;
    size_t leaves = 0;
  };

  auto find(PersistentMap map, uint32_t key) const -> std::optional<uint32_t> {
    uint32_t link = map.root;
    for (uint32_t path = path_of(key); is_branch(link); path <<= digit_bits)
      link = branches_[link][digit(path)];
    if (link == 0 || leaf(link).key != key) return std::nullopt;
    return leaf(link).value;
  }

  void set(PersistentMap& map, uint32_t key, uint32_t value) {
    leaves_.push_back({key, value});
    map.root = insert(map.root, path_of(key), 0, (size_of(leaves_) - 1) | leaf_flag);
  }

  template <class Visit>
  void for_each(PersistentMap map, Visit visit) const {
    if (!is_branch(map.root)) return map.root == 0 ? void() : visit(leaf(map.root).key, leaf(map.root).value);
    for (const uint32_t child : Branch(branches_[map.root])) for_each({child}, visit);
  }

  auto mark() const -> Mark { return {branches_.size(), leaves_.size()}; }
  void release(Mark mark) {
    branches_.resize(mark.branches);
    leaves_.resize(mark.leaves);
  }

 private:
  static constexpr uint32_t digit_bits = 3;
  static constexpr uint32_t leaf_flag = 1U << 31U;
  using Branch = std::array<uint32_t, 1U << digit_bits>;
  struct Leaf {
    uint32_t key = 0;
    uint32_t value = 0;
  };

  // Multiplying by an odd number is one-to-one, so different keys part at some digit.
  static auto path_of(uint32_t key) -> uint32_t { return key * 0x9e3779b1U; }
  static auto digit(uint32_t path) -> uint32_t { return path >> (32 - digit_bits); }
  static auto is_branch(uint32_t link) -> bool { return link != 0 && link < leaf_flag; }
  auto leaf(uint32_t link) const -> Leaf { return leaves_[link & ~leaf_flag]; }

  auto insert(uint32_t link, uint32_t path, uint32_t used_bits, uint32_t new_leaf) -> uint32_t {
    if (link == 0 || (!is_branch(link) && path_of(leaf(link).key) == path)) return new_leaf;
    Branch branch{};
    if (is_branch(link)) {
      branch = branches_[link];
    } else {
      branch[digit(path_of(leaf(link).key) << used_bits)] = link;
    }
    uint32_t& child = branch[digit(path << used_bits)];
    child = insert(child, path, used_bits + digit_bits, new_leaf);
    branches_.push_back(branch);
    return size_of(branches_) - 1;
  }

  std::vector<Branch> branches_{Branch{}};  // Link 0 means nothing, so the first is not used.
  std::vector<Leaf> leaves_;
};

}  // namespace flambdascope
