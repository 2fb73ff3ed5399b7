#pragma once

#include <tsl/robin_map.h>

#include <string_view>
#include <vector>

namespace flambdascope::fexpr {

// Names that may shadow one another. Their texts must outlive it.
template <class Meaning>
class Scope {
 public:
  void bind(std::string_view name, Meaning meaning) {
    meanings_[name].push_back(meaning);
    bound_.push_back(name);
  }
  // Null if it is not bound.
  auto find(std::string_view name) const -> const Meaning* {
    const auto found = meanings_.find(name);
    return found == meanings_.end() || found->second.empty() ? nullptr : &found->second.back();
  }

  auto mark() const -> size_t { return bound_.size(); }
  void leave(size_t mark) {
    for (; bound_.size() > mark; bound_.pop_back()) meanings_[bound_.back()].pop_back();
  }

 private:
  tsl::robin_map<std::string_view, std::vector<Meaning>> meanings_;
  std::vector<std::string_view> bound_;
};

}  // namespace flambdascope::fexpr
