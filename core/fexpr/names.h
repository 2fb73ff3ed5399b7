#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <string_view>
#include <vector>

namespace flambdascope::fexpr {

// In backquotes if it is a keyword or not an identifier.
auto identifier(std::string_view name) -> std::string;

// Gives ids distinct names: `x`, `x_1` and so on. A name is free again once its scope is left.
class Namespace {
 public:
  // The id's name, which it gets now if it has none.
  auto name(uint32_t id, std::string_view base) -> std::string;

  auto mark() const -> size_t { return bindings_.size(); }
  // Forgets the names given since the mark.
  void leave(size_t mark);

 private:
  struct Entry {
    bool taken = false;
    uint32_t next_suffix = 0;  // For names based on this one.
  };
  struct Binding {
    uint32_t id;
    std::string name;
    std::string stem;
    uint32_t previous_suffix;
  };

  tsl::robin_map<std::string, Entry> entries_;
  tsl::robin_map<uint32_t, size_t> positions_;  // In `bindings_`, by id.
  std::vector<Binding> bindings_;
};

}  // namespace flambdascope::fexpr
