#pragma once

#include "ui/model/recording.h"
#include "ui/model/source_map.h"

namespace flambdascope::ui {

// Tells how well the places of one recording match a place of another, allowing for the edit between them.
class PlaceMatcher {
 public:
  PlaceMatcher(const Recording& from, trace::PlaceId place, const Recording& to);

  // How many ends are the same. Two unknown places count as one.
  auto likeness(trace::PlaceId place) const -> int;

 private:
  const Recording& to_;
  bool is_unknown_;
  std::string_view file_;
  SourceMap map_;
  std::optional<ByteRange> wanted_;
};

}  // namespace flambdascope::ui
