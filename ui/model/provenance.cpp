#include "ui/model/provenance.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <array>
#include <utility>

#include "trace/phrases.h"
#include "trace/view/phrase.h"

namespace flambdascope::ui {
namespace {

using trace::Atom;
using trace::ListId;
using trace::NodeId;
using trace::StepId;
using NodeSort = trace::Node::Sort;

// A name and its copies.
class Family {
 public:
  // A copy is younger than what it renames.
  Family(const trace::Trace& trace, trace::NameId original) : trace_(trace), members_(trace.names.size()) {
    for (uint32_t index = original.index; index < trace.names.size(); ++index) {
      const auto parent = trace.names[index].copy_of;
      members_[index] = index == original.index || (parent && members_[parent.index]);
    }
  }

  auto has(Atom atom) const -> bool { return atom.form() == Atom::Form::name && members_[atom.index()]; }

  auto is_bound_by(const trace::Node& node) const -> bool {
    if (node.sort > NodeSort::handler) return false;
    return has(node.subject) || (node.sort != NodeSort::let && is_in(node.label, 0));
  }

 private:
  // The row of a handler or function mentions only what it binds.
  auto is_in(Atom atom, int depth) const -> bool {  // NOLINT(misc-no-recursion): to a fixed depth.
    constexpr int deepest_parameter = 4;
    if (atom.form() != Atom::Form::phrase || depth == deepest_parameter) return has(atom);
    for (const uint32_t bits : trace::phrase_at(trace_, atom).atoms) {
      if (is_in(Atom::from_bits(bits), depth + 1)) return true;
    }
    return false;
  }

  const trace::Trace& trace_;
  std::vector<bool> members_;
};

auto tells_of_value(const trace::Change& change) -> bool {
  return change.section == Section::types || change.section == Section::approximations ||
         change.section == Section::resolver || change.section == Section::code ||
         info_of(change.section).env == Env::up;
}

// A row that binds a name is followed by that name, which its copies share.
auto followed_name(const Recording& recording, const Selection& selection) -> trace::NameId {
  const NodeId node = selection.node();
  if (!node || recording[node].sort > NodeSort::handler) return selection.name();
  return trace::original_of(recording.trace, trace::name_in(recording[node].subject));
}

// Copies of a row that binds nothing share its place and its sort. So do the rows that it is rewritten to.
auto rows_of(const Recording& recording, const Selection& selection) -> std::vector<NodeId> {
  const NodeId picked = selection.node();
  const auto is_wanted = [&](NodeId node) {
    if (!picked) return selection.has(recording, node);
    const trace::Node& row = recording[node];
    const trace::Node& model = recording[picked];
    return row.identity == picked || (row.place && row.place == model.place && row.sort == model.sort &&
                                      (row.sort != NodeSort::arm || row.subject == model.subject));
  };
  std::vector<bool> is_followed(recording.trace.nodes.size());
  std::vector<NodeId> rows;
  for (NodeId node{0}; node.index < recording.trace.nodes.size(); ++node.index) {
    const uint32_t identity = recording[node].identity.index;
    if (!is_followed[identity] && !is_wanted(node)) continue;
    is_followed[identity] = true;
    rows.push_back(node);
  }
  return rows;
}

void add_steps(const Recording& recording, const std::vector<NodeId>& rows, const Family& family,
               std::vector<Event>& events) {
  std::vector<bool> is_followed(recording.trace.nodes.size());
  for (const NodeId row : rows) is_followed[row.index] = true;
  tsl::robin_set<StepId> told;
  for (const Event& event : events) told.insert(event.step);
  for (StepId id{0}; id.index < recording.trace.steps.size(); ++id.index) {
    const trace::Step& step = recording[id];
    const bool is_used = family.has(step.because[0]) || family.has(step.because[1]);
    const bool is_examined = step.focus && !step.is_minor && is_followed[step.focus.index];
    if ((is_used || is_examined) && !told.contains(id))
      events.push_back({id, is_used ? Event::Sort::used : Event::Sort::examined});
  }
}

}  // namespace

auto verb_of(Event::Sort sort) -> std::string_view {
  return std::array{
      "removed", "discarded", "made", "copied", "rewritten", "learnt", "examined", "used"}[std::to_underlying(
      sort)];
}

Provenance::Provenance(const Recording& recording)
    : recording_(recording),
      list_of_(recording.trace.nodes.size()),
      list_ends_(recording.trace.lists.size()) {
  // A list belongs to the last row that was given it.
  std::vector<NodeId> owners(list_ends_.size());
  for (NodeId node{0}; node.index < list_of_.size(); ++node.index) {
    if (const ListId children = recording[node].children) owners[children.index] = node;
  }
  for (ListId list{0}; list.index < owners.size(); ++list.index) {
    for (NodeId node = recording.trace.lists[list.index].first; node; node = recording[node].next)
      list_of_[node.index] = list;
  }

  // Each list is settled after the one that holds its owner.
  std::vector<NodeId> path;
  for (uint32_t start = 0; start < owners.size(); ++start) {
    for (ListId list{start}; list && owners[list.index]; list = list_of_[path.back().index])
      path.push_back(std::exchange(owners[list.index], {}));
    for (; !path.empty(); path.pop_back())
      list_ends_[recording[path.back()].children.index] = end_of(path.back());
  }
}

auto Provenance::end_of(NodeId node) const -> StepId {
  const ListId list = list_of_[node.index];
  return std::min(recording_[node].died, list ? list_ends_[list.index] : StepId{});
}

void Provenance::add_rows(const std::vector<NodeId>& rows, std::vector<Event>& events) const {
  std::vector<NodeId> shown;
  std::ranges::copy_if(rows, std::back_inserter(shown),
                       [&](NodeId node) { return recording_[node].born < end_of(node); });
  std::ranges::stable_sort(shown, {}, [&](NodeId node) { return recording_[node].identity; });
  const auto text = [&](NodeId node) {
    return trace::text_of(recording_.trace, recording_[node].label, trace::Detail::full);
  };
  for (size_t index = 0; index < shown.size(); ++index) {
    const NodeId node = shown[index];
    const trace::Node& row = recording_[node];
    if (index == 0 || recording_[shown[index - 1]].identity != row.identity) {
      // Conversion copies nothing, though it may make several rows from one place.
      const bool is_new = index == 0 || row.born.index == recording_.trace.steps.size() ||
                          recording_.phase_of(row.born) == Phase::convert;
      events.push_back({row.born, is_new ? Event::Sort::made : Event::Sort::copied, node});
    } else if (text(node) != text(shown[index - 1])) {
      events.push_back({row.born, Event::Sort::rewritten, node});
    }
    const bool is_last = index + 1 == shown.size() || recording_[shown[index + 1]].identity != row.identity;
    if (is_last && end_of(node))
      events.push_back(
          {end_of(node), end_of(node) == row.died ? Event::Sort::removed : Event::Sort::discarded, node});
  }
}

auto Provenance::history(const Selection& selection) const -> std::vector<Event> {
  if (selection == Selection{}) return {};
  const auto name = followed_name(recording_, selection);
  const Family family(recording_.trace, name);
  std::vector<NodeId> rows = name ? std::vector<NodeId>{} : rows_of(recording_, selection);
  for (NodeId node{0}; name && node.index < recording_.trace.nodes.size(); ++node.index) {
    if (family.is_bound_by(recording_[node])) rows.push_back(node);
  }
  std::erase_if(rows, [&](NodeId node) { return recording_[node].sort == NodeSort::group; });

  std::vector<Event> events;
  add_rows(rows, events);
  for (trace::VersionId fact{0}; name && fact.index < recording_.trace.changes.size(); ++fact.index) {
    const trace::Change& change = recording_[fact];
    if (family.has(change.key) && change.value && tells_of_value(change))
      events.push_back({change.step, Event::Sort::learnt, {}, fact});
  }
  add_steps(recording_, rows, family, events);
  std::erase_if(events,
                [&](const Event& event) { return event.step.index >= recording_.trace.steps.size(); });
  std::ranges::sort(events);

  // The old term gives way to its copy at one step, and that is no death.
  std::vector<Event> told;
  for (const Event& event : events) {
    const bool is_handed_on = event.sort == Event::Sort::copied && !told.empty() &&
                              told.back().step == event.step && told.back().sort <= Event::Sort::discarded;
    if (is_handed_on) told.pop_back();
    told.push_back(event);
  }
  return told;
}

auto fact_in_scope(const Recording& recording, trace::NameId name, StepId step) -> trace::VersionId {
  for (auto fact = recording[step].main_env; name && fact; fact = recording[fact].parent) {
    const trace::Change& change = recording[fact];
    if (trace::original_of(recording.trace, trace::name_in(change.key)) == name && tells_of_value(change))
      return change.value ? fact : trace::VersionId{};
  }
  return {};
}

}  // namespace flambdascope::ui
