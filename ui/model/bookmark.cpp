#include "ui/model/bookmark.h"

#include <algorithm>

#include "trace/view/phrase.h"

namespace flambdascope::ui {
namespace {

using trace::NameId;
using trace::NodeId;
using trace::PlaceId;
using trace::StepId;

auto landmark_at(const Recording& recording, PlaceId place, std::string_view what = {}) -> Landmark {
  if (!place) return {std::string(what)};
  return {std::string(what), std::string(recording.file_of(place)), recording[place].extent};
}

auto is_at(const Recording& recording, PlaceId place, const Landmark& landmark) -> bool {
  if (!place) return landmark.file.empty();
  return recording[place].extent == landmark.extent && recording.file_of(place) == landmark.file;
}

template <class Id, class Items, class Test>
auto ids_where(const Items& items, Test holds) -> std::vector<Id> {
  std::vector<Id> ids;
  for (Id id{0}; id.index < items.size(); ++id.index) {
    if (holds(items[id.index], id)) ids.push_back(id);
  }
  return ids;
}

auto steps_like(const Recording& recording, const Landmark& landmark) -> std::vector<StepId> {
  const auto rule = find_rule(landmark.what);
  return ids_where<StepId>(recording.trace.steps, [&](const trace::Step& step, StepId) {
    return step.rule == rule && is_at(recording, step.place, landmark);
  });
}

auto names_like(const Recording& recording, const Landmark& landmark) -> std::vector<NameId> {
  return ids_where<NameId>(recording.trace.names, [&](const trace::Name& name, NameId) {
    return !name.copy_of && is_at(recording, name.place, landmark) &&
           trace::text_of(recording.trace, name.text) == landmark.what;
  });
}

auto rows_like(const Recording& recording, const Landmark& landmark) -> std::vector<NodeId> {
  return ids_where<NodeId>(recording.trace.nodes, [&](const trace::Node& node, NodeId id) {
    return node.identity == id && is_at(recording, node.place, landmark);
  });
}

template <class Id>
auto rank_of(Id id, const std::vector<Id>& peers) -> uint32_t {
  return static_cast<uint32_t>(std::ranges::lower_bound(peers, id) - peers.begin());
}

template <class Id>
auto nearest(uint32_t rank, const std::vector<Id>& peers) -> Id {
  return peers.empty() ? Id{} : peers[std::min<size_t>(rank, peers.size() - 1)];
}

void mark_selection(Bookmark& bookmark, const Recording& recording, const Selection& selection) {
  Landmark& mark = bookmark.selection;
  mark = landmark_at(recording, selection.place());
  if (selection.name()) {
    bookmark.picked = Bookmark::Picked::name;
    mark.what = trace::text_of(recording.trace, recording.trace.names[selection.name().index].text);
    mark.rank = rank_of(selection.name(), names_like(recording, mark));
  } else if (selection.node()) {
    bookmark.picked = Bookmark::Picked::row;
    mark = landmark_at(recording, recording[selection.node()].place);
    mark.rank = rank_of(selection.node(), rows_like(recording, mark));
  } else if (selection.place()) {
    bookmark.picked = Bookmark::Picked::source;
  }
}

auto selection_of(const Bookmark& bookmark, const Recording& recording) -> Selection {
  const Landmark& mark = bookmark.selection;
  if (bookmark.picked == Bookmark::Picked::name) {
    if (const NameId name = nearest(mark.rank, names_like(recording, mark)))
      return Selection::of_name(recording, name);
  } else if (bookmark.picked == Bookmark::Picked::row) {
    if (const NodeId node = nearest(mark.rank, rows_like(recording, mark)))
      return Selection::of_node(recording, node);
  }
  return mark.file.empty() ? Selection{} : Selection::of_extent(recording, mark.file, mark.extent);
}

}  // namespace

auto bookmark_of(const Recording& recording, const Stepper& stepper, const Selection& selection) -> Bookmark {
  const trace::Step& step = recording[stepper.step()];
  Bookmark bookmark{.step = stepper.step().index,
                    .at = landmark_at(recording, step.place, info_of(step.rule).name),
                    .shows_minor = stepper.filter().shows_minor,
                    .follows_one_function = static_cast<bool>(stepper.filter().family)};
  bookmark.at.rank = rank_of(stepper.step(), steps_like(recording, bookmark.at));
  mark_selection(bookmark, recording, selection);
  return bookmark;
}

auto go_to_bookmark(const Bookmark& bookmark, const Recording& recording, Stepper& stepper) -> Selection {
  const StepId found = nearest(bookmark.at.rank, steps_like(recording, bookmark.at));
  stepper.slide(found ? found : StepId{bookmark.step});
  const auto family =
      bookmark.follows_one_function ? recording.family_of(stepper.step()) : trace::FunctionId{};
  stepper.set_filter({bookmark.shows_minor, family});
  return selection_of(bookmark, recording);
}

}  // namespace flambdascope::ui
