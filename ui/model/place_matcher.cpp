#include "ui/model/place_matcher.h"

namespace flambdascope::ui {
namespace {

auto source_text(const Recording& recording, std::string_view name) -> std::string_view {
  const SourceFile* file = find_file(recording.files, name);
  if (file == nullptr) file = find_file(recording.library_files, name);
  return file == nullptr ? std::string_view{} : file->text;
}

}  // namespace

PlaceMatcher::PlaceMatcher(const Recording& from, trace::PlaceId place, const Recording& to)
    : to_(to),
      is_unknown_(!place),
      file_(from.file_of(place)),
      map_(source_text(to, file_), source_text(to, file_)) {
  if (place) wanted_ = SourceMap(source_text(from, file_), source_text(to, file_)).find(from[place].extent);
}

auto PlaceMatcher::likeness(trace::PlaceId place) const -> int {
  if (!place) return is_unknown_ ? 1 : 0;
  if (!wanted_ || to_.file_of(place) != file_) return 0;
  const auto range = map_.find(to_[place].extent);
  return range ? int{range->begin == wanted_->begin} + int{range->end == wanted_->end} : 0;
}

}  // namespace flambdascope::ui
