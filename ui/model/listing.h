#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/messages.h"
#include "trace/view/phrase.h"

namespace flambdascope::ui {

// A program's text in coloured pieces, each of which may come from a place in the source.
struct Listing {
  struct Piece {
    std::string text{};
    trace::Ink ink = trace::Ink::punctuation;
    Extent extent{};  // A variable's is that of its binding.
    uint32_t file = 0;
  };
  struct Line {
    std::vector<Piece> pieces{};
  };

  // The first line of those with the smallest place around this one.
  auto line_at(std::string_view file, const Extent& extent) const -> std::optional<size_t>;
  // The last line that defines code of this name.
  auto line_of_code(std::string_view name) const -> std::optional<size_t>;

  std::vector<Line> lines{};
  std::vector<std::string> files{};
  size_t columns = 0;
};

// The places that the text spells out are taken from it, and given to the pieces.
auto lambda_listing(std::span<const SourceFile> units) -> Listing;
auto fexpr_listing(std::span<const PrintedUnit> units) -> Listing;

}  // namespace flambdascope::ui
