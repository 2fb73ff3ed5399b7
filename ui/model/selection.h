#pragma once

#include "ui/model/recording.h"
#include "ui/model/source_map.h"

namespace flambdascope::ui {

// What the user has picked, which every panel lights up. It outlives the renaming of names and the rewriting
// of rows.
class Selection {
 public:
  Selection() = default;
  // A continuation's handler and a variable's binding light up with it.
  static auto of_name(const Recording& recording, trace::NameId name) -> Selection;
  static auto of_node(const Recording& recording, trace::NodeId node) -> Selection;
  // The variable that is bound exactly there, or else the rows that came from there.
  static auto of_extent(const Recording& recording, std::string_view file, const Extent& extent) -> Selection;
  // The variable that `word` binds at this offset of a file, or else the rows that came from around there.
  static auto at_source(const Recording& recording, std::string_view file, const SourceMap& map,
                        size_t offset, std::string_view word) -> Selection;

  // The same thing in a recording of the edited program, or nothing if it has gone.
  auto carried(const Recording& from, const Recording& to) const -> Selection;

  auto has(const Recording& recording, trace::NameId name) const -> bool;
  auto has(const Recording& recording, trace::NodeId node) const -> bool;
  auto name() const -> trace::NameId { return name_; }
  auto node() const -> trace::NodeId { return node_; }
  auto place() const -> trace::PlaceId { return place_; }
  auto operator==(const Selection&) const -> bool = default;

 private:
  trace::NameId name_;
  trace::NodeId node_;
  trace::PlaceId place_;
};

}  // namespace flambdascope::ui
