#include "ui/model/selection.h"

#include <algorithm>

#include "trace/view/phrase.h"
#include "ui/model/place_matcher.h"

namespace flambdascope::ui {

using trace::NameId;
using trace::NodeId;
using trace::PlaceId;

namespace {

// Of things that are alike, the third in the old recording is the third in the new.
template <class Id, class Alike>
auto counterpart(Id id, const Recording& from, const Recording& to, Alike alike_in) -> Id {
  const std::vector<Id> peers = alike_in(from);
  const std::vector<Id> matches = alike_in(to);
  const auto rank = static_cast<size_t>(std::ranges::lower_bound(peers, id) - peers.begin());
  return rank < matches.size() ? matches[rank] : Id{};
}

}  // namespace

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

auto Selection::carried(const Recording& from, const Recording& to) const -> Selection {
  if (name_) {
    const trace::Name& model = from.trace.names[name_.index];
    const NameId name = counterpart(name_, from, to, [&](const Recording& in) {
      const PlaceMatcher matcher(from, place_, in);
      std::vector<NameId> alike;
      for (NameId id{0}; id.index < in.trace.names.size(); ++id.index) {
        const trace::Name& other = in.trace.names[id.index];
        if (!other.copy_of && other.sort == model.sort &&
            trace::text_of(in.trace, other.text) == trace::text_of(from.trace, model.text) &&
            matcher.likeness(other.place) > 0)
          alike.push_back(id);
      }
      return alike;
    });
    return name ? of_name(to, name) : Selection{};
  }
  if (!place_) return {};

  // A row's copies differ with the options, so the rows from its place stand in for it.
  const PlaceMatcher matcher(from, place_, to);
  Selection selection;
  for (PlaceId place{0}; place.index < to.trace.places.size() && !selection.place_; ++place.index) {
    if (matcher.likeness(place) == 2) selection.place_ = place;
  }
  return selection;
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
