#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <vector>

#include "support/id.h"

namespace flambdascope {

// Append-only storage for runs of elements. Elements never move, so a pass may keep a span into a pool
// while it adds to that pool.
template <class T>
class Pool {
 public:
  Pool() = default;
  Pool(const Pool& other) : blocks_(other.blocks_), size_(other.size_) {
    for (auto& block : blocks_) add_pages(block);
  }
  Pool(Pool&&) noexcept = default;
  auto operator=(const Pool& other) -> Pool& {
    *this = Pool(other);
    return *this;
  }
  auto operator=(Pool&&) noexcept -> Pool& = default;
  ~Pool() = default;

  // A run of `count` default elements.
  auto allocate(uint32_t count) -> Range<T> {
    if (count == 0) return {};
    if (size_ + count > size_of(pages_) * page_size) grow(count);
    size_ += count;
    return {size_ - count, count};
  }
  auto add(std::span<const T> elements) -> Range<T> {
    const auto range = allocate(size_of(elements));
    std::ranges::copy(elements, (*this)[range].begin());
    return range;
  }
  auto add(std::initializer_list<T> elements) -> Range<T> { return add(std::span<const T>(elements)); }

  auto operator[](Range<T> range) -> std::span<T> {
    return {range.empty() ? nullptr : &at(range.first), range.size};
  }
  auto operator[](Range<T> range) const -> std::span<const T> {
    return {range.empty() ? nullptr : &at(range.first), range.size};
  }
  auto at(uint32_t index) -> T& { return pages_[index / page_size][index % page_size]; }
  auto at(uint32_t index) const -> const T& { return pages_[index / page_size][index % page_size]; }
  auto size() const -> uint32_t { return size_; }

 private:
  static constexpr uint32_t page_size = 1024;

  // A run is contiguous, so one that does not fit starts a new block of as many pages as it needs.
  void grow(uint32_t count) {
    size_ = size_of(pages_) * page_size;
    add_pages(blocks_.emplace_back((count + page_size - 1) / page_size * page_size));
  }
  void add_pages(std::vector<T>& block) {
    for (size_t start = 0; start < block.size(); start += page_size) pages_.push_back(&block[start]);
  }

  std::vector<std::vector<T>> blocks_;
  std::vector<T*> pages_;
  uint32_t size_ = 0;
};

// Append-only storage indexed by consecutive typed ids. Elements never move.
template <class T, class IdType = Id<T>>
class Store {
 public:
  auto add(const T& element) -> IdType {
    const uint32_t index = pool_.allocate(1).first;
    pool_.at(index) = element;
    return {index};
  }
  auto operator[](IdType id) -> T& { return pool_.at(id.index); }
  auto operator[](IdType id) const -> const T& { return pool_.at(id.index); }
  auto size() const -> uint32_t { return pool_.size(); }
  auto next_id() const -> IdType { return {size()}; }

 private:
  Pool<T> pool_;
};

// Data that one pass attaches to the ids from `first` on. It grows on demand, and elements never move.
template <class IdType, class T>
class SideTable {
 public:
  SideTable() = default;
  explicit SideTable(IdType first) : first_(first.index) {}

  auto operator[](IdType id) -> T& {
    const uint32_t index = id.index - first_;
    while (index >= pool_.size()) pool_.allocate(64);
    return pool_.at(index);
  }
  // The default for an id that was never written.
  auto get(IdType id) const -> T {
    const uint32_t index = id.index - first_;
    return index < pool_.size() ? pool_.at(index) : T{};
  }

 private:
  Pool<T> pool_;
  uint32_t first_ = 0;
};

}  // namespace flambdascope
