#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace flambdascope::ui {

// A file that the build put into the program. Its bytes live as long as the program.
struct Resource {
  std::string_view name;
  std::string_view bytes;
};

// "fonts/regular", "fonts/semibold", "fonts/mono" and "fonts/icons", then every file under assets/, named by
// its path from there and sorted by name.
auto resources() -> std::span<const Resource>;

inline auto resource(std::string_view name) -> std::string_view {
  const auto all = resources();
  const auto found = std::ranges::find(all, name, &Resource::name);
  if (found == all.end()) throw std::out_of_range("no resource is named " + std::string(name));
  return found->bytes;
}

}  // namespace flambdascope::ui
