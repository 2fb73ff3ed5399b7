#pragma once

#include <string>

#include "support/diagnostic.h"

namespace flambdascope {

// Where in the source something that was printed comes from.
struct PrintedPlace {
  uint32_t line = 0;   // Of the text, from 0.
  std::string name{};  // A variable, as it is spelt there. Without one, this is about the line's own term.
  std::string file{};
  Extent extent{};
};

}  // namespace flambdascope
