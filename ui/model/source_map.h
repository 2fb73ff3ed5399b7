#pragma once

#include <optional>
#include <string_view>

#include "support/diagnostic.h"
#include "ui/model/text_buffer.h"

namespace flambdascope::ui {

// Finds places in a text that may have been edited since it was compiled.
class SourceMap {
 public:
  SourceMap(std::string_view compiled, std::string_view current);

  // Nothing if the place is unknown, or an edit has taken one of its ends.
  auto find(const Extent& extent) const -> std::optional<ByteRange>;

 private:
  auto shifted(uint32_t line, uint32_t column) const -> std::optional<size_t>;

  std::vector<size_t> line_starts_{0};
  size_t old_size_;
  size_t new_size_;
  size_t same_prefix_ = 0;
  size_t same_suffix_ = 0;
};

}  // namespace flambdascope::ui
