#include "ui/model/selection.h"

#include "trace/view/phrase.h"

namespace flambdascope::ui {

using trace::NameId;
using trace::NodeId;
using trace::PlaceId;

auto Selection::of_name(const Recording& recording, NameId name) -> Selection {
  Selection selection;
  selection.name_ = trace::original_of(recording.trace, name);
  selection.place_ = recording.trace.names[selection.name_.index].place;
  return selection;
}

auto Selection::of_node(const Recording& recording, NodeId node) -> Selection {
  Selection selection;
  selection.node_ = recording[node].identity;
  selection.place_ = recording[node].place;
  return selection;
}

auto Selection::of_extent(const Recording& recording, std::string_view file, const Extent& extent)
    -> Selection {
  const auto is_there = [&](PlaceId place) {
    return place && recording[place].extent == extent && recording.file_of(place) == file;
  };
  for (NameId name{0}; name.index < recording.trace.names.size(); ++name.index) {
    const trace::Name& entry = recording.trace.names[name.index];
    if (entry.sort == trace::Name::Sort::variable && is_there(entry.place) &&
        recording.trace.names[trace::original_of(recording.trace, name).index].place == entry.place)
      return of_name(recording, name);
  }
  Selection selection;
  for (PlaceId place{0}; !selection.place_ && place.index < recording.trace.places.size(); ++place.index) {
    if (is_there(place)) selection.place_ = place;
  }
  return selection;
}

auto Selection::at_source(const Recording& recording, std::string_view file, const SourceMap& map,
                          size_t offset, std::string_view word) -> Selection {
  Selection best;
  size_t best_size = SIZE_MAX;
  const auto is_better = [&](PlaceId place) {
    if (!place || recording.file_of(place) != file) return false;
    const auto range = map.find(recording[place].extent);
    if (!range || !range->contains(offset) || range->end - range->begin >= best_size) return false;
    best_size = range->end - range->begin;
    return true;
  };
  for (NameId name{0}; name.index < recording.trace.names.size(); ++name.index) {
    const trace::Name& entry = recording.trace.names[name.index];
    if (entry.sort == trace::Name::Sort::variable && trace::text_of(recording.trace, entry.text) == word &&
        is_better(entry.place))
      best = of_name(recording, name);
  }
  for (const trace::Node& node : recording.trace.nodes) {
    if (node.sort == trace::Node::Sort::function || !is_better(node.place)) continue;
    best = {};
    best.place_ = node.place;
  }
  return best;
}

auto Selection::has(const Recording& recording, NameId name) const -> bool {
  return name && name_ && trace::original_of(recording.trace, name) == name_;
}

auto Selection::has(const Recording& recording, NodeId node) const -> bool {
  const trace::Node& row = recording[node];
  if (node_) return row.identity == node_;
  if (name_) return row.sort != trace::Node::Sort::branch && has(recording, trace::name_in(row.subject));
  return place_ && row.place && recording[row.place].extent == recording[place_].extent &&
         recording.file_of(row.place) == recording.file_of(place_);
}

}  // namespace flambdascope::ui
