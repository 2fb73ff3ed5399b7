#include "ui/model/source_map.h"

#include <algorithm>

namespace flambdascope::ui {

SourceMap::SourceMap(std::string_view compiled, std::string_view current)
    : old_size_(compiled.size()), new_size_(current.size()) {
  for (size_t at = compiled.find('\n'); at != std::string_view::npos; at = compiled.find('\n', at + 1))
    line_starts_.push_back(at + 1);
  const size_t shorter = std::min(old_size_, new_size_);
  if (compiled == current) same_prefix_ = shorter;  // As at nearly every step, and far quicker to find.
  while (same_prefix_ < shorter && compiled[same_prefix_] == current[same_prefix_]) ++same_prefix_;
  while (same_prefix_ + same_suffix_ < shorter &&
         compiled[old_size_ - 1 - same_suffix_] == current[new_size_ - 1 - same_suffix_]) {
    ++same_suffix_;
  }
}

auto SourceMap::shifted(uint32_t line, uint32_t column) const -> std::optional<size_t> {
  if (line == 0 || line > line_starts_.size()) return std::nullopt;
  const size_t offset = std::min(line_starts_[line - 1] + column, old_size_);
  if (old_size_ - offset <= same_suffix_ && (offset > same_prefix_ || same_suffix_ > 0)) {
    return new_size_ - (old_size_ - offset);
  }
  return offset <= same_prefix_ ? std::optional(offset) : std::nullopt;
}

auto SourceMap::find(const Extent& extent) const -> std::optional<ByteRange> {
  const auto begin = shifted(extent.line, extent.column);
  const auto end = shifted(extent.end_line, extent.end_column);
  if (!begin || !end || *end < *begin) return std::nullopt;
  return ByteRange{*begin, *end};
}

}  // namespace flambdascope::ui
