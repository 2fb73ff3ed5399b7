#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ui/model/text_buffer.h"

namespace flambdascope::ui {

struct Term {
  std::string_view title;
  std::string_view forms;  // In lower case, between bars. Each is also found with an s after it.
  std::string_view meaning;
};
auto glossary() -> std::span<const Term>;

struct TermUse {
  ByteRange range;
  const Term* term = nullptr;
};
// Whole words only, in any case. Of two that start together, the longer wins.
auto terms_in(std::string_view text) -> std::vector<TermUse>;

}  // namespace flambdascope::ui
