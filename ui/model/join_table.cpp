#include "ui/model/join_table.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "trace/phrases.h"
#include "trace/view/graph.h"
#include "trace/view/phrase.h"

namespace flambdascope::ui {
namespace {

using trace::Atom;
using trace::VersionId;
using Fate = JoinTable::Fate;

auto atoms_of(const trace::Trace& trace, Atom atom) -> std::span<const uint32_t> {
  if (!atom || atom.form() != Atom::Form::phrase) return {};
  return trace::phrase_at(trace, atom).atoms;
}

auto is_about_values(Section section) -> bool {
  return section == Section::types || section == Section::cse || section == Section::comparison_results ||
         section == Section::symbol_projections;
}

class Tabulator {
 public:
  Tabulator(const Recording& recording, trace::StepId step, std::span<const trace::JoinEdge> edges)
      : recording_(recording), step_(step), table_{edges} {}

  auto tabulate() && -> JoinTable {
    const Facts after = learnt_by(recording_[step_].main_env);
    add_parameters(after);
    add_facts(after);
    find_origins();
    std::ranges::stable_sort(table_.rows, {}, &JoinTable::Row::fate);
    return std::move(table_);
  }

 private:
  using Key = std::pair<Section, uint32_t>;
  using Facts = std::map<Key, trace::FactChange>;

  auto text(Atom atom) const -> std::string {
    return trace::text_of(recording_.trace, atom, trace::Detail::plain);
  }
  auto value_of(VersionId fact) const -> Atom { return fact ? recording_[fact].value : Atom{}; }
  auto find(const Facts& facts, Key key) const -> Atom {
    const auto found = facts.find(key);
    return found == facts.end() ? Atom{} : value_of(found->second.after);
  }

  auto learnt_by(VersionId version) const -> Facts {
    Facts facts;
    for (const trace::FactChange& change : recording_.history.diff(table_.edges[0].fork, version)) {
      const trace::Change& fact = recording_[change.latest()];
      if (change.after && is_about_values(fact.section)) facts[{fact.section, fact.key.bits()}] = change;
    }
    return facts;
  }

  void find_origins() {
    std::map<trace::NodeId, trace::NameId> holders;
    for (const auto& block : trace::graph_at(recording_.trace, recording_[step_].function, step_).blocks) {
      for (const trace::NodeId node : block.statements) holders[recording_[node].identity] = block.name;
    }
    for (const trace::JoinEdge& edge : table_.edges)
      table_.origins.push_back(edge.row ? holders[recording_[edge.row].identity] : trace::NameId{});
  }

  // A variable that is passed reads "x : its type".
  auto type_passed(Atom argument) const -> std::string {
    const auto parts = atoms_of(recording_.trace, argument);
    const std::string whole = text(argument);
    const bool is_named = parts.size() == 2 && whole.starts_with(text(Atom::from_bits(parts[0])) + " : ");
    return is_named ? text(Atom::from_bits(parts[1])) : whole;
  }

  void add_parameters(const Facts& after) {
    const auto parameters = atoms_of(recording_.trace, table_.edges[0].parameters);
    for (size_t index = 0; index < parameters.size(); ++index) {
      JoinTable::Row row{.key = Atom::from_bits(parameters[index]),
                         .is_parameter = true,
                         .result = find(after, {Section::types, parameters[index]})};
      for (uint32_t edge = 0; edge < table_.edges.size(); ++edge) {
        row.cells.push_back(
            {edge, Atom::from_bits(atoms_of(recording_.trace, table_.edges[edge].arguments)[index])});
      }
      judge_parameter(row);
      table_.rows.push_back(std::move(row));
    }
  }

  void judge_parameter(JoinTable::Row& row) const {
    const std::string result = text(row.result);
    if (result.starts_with("= ")) return;  // Every edge passes that very value.
    const auto differs = [&](const JoinTable::Cell& cell) {
      const std::string type = type_passed(cell.value);
      return type != result && type != "unknown";
    };
    if (std::ranges::none_of(row.cells, differs)) return;
    // If one edge knows no more than the result does, the others have added nothing to it.
    const bool is_widened = recording_[step_].rule == Rule::join_uses && result != "unknown" &&
                            std::ranges::all_of(row.cells, differs);
    row.fate = is_widened ? Fate::widened : Fate::lost;
    for (JoinTable::Cell& cell : row.cells) cell.is_lost = !is_widened && differs(cell);
  }

  void add_facts(const Facts& after) {
    std::map<Key, JoinTable::Row> rows;
    for (uint32_t edge = 0; edge < table_.edges.size(); ++edge) {
      for (const auto& [key, change] : learnt_by(table_.edges[edge].version)) {
        const trace::Change& fact = recording_[change.after];
        if (key.first == Section::types && !change.before) {
          // A symbol is listed when it is first used, and what it holds is known everywhere.
          const auto name = trace::name_in(fact.key);
          if (!name || recording_.trace.names[name.index].sort != trace::Name::Sort::variable) continue;
          locals_.insert(name);
        }
        JoinTable::Row& row = rows[key];
        row.key = fact.key;
        row.otherwise = value_of(change.before);
        row.cells.push_back({edge, fact.value, fact.step});
      }
    }
    const Facts shared = learnt_by(version_with_shared_operations());
    for (auto& [key, row] : rows) {
      const bool is_shared = key.first == Section::cse && row.cells.size() == table_.edges.size();
      judge_fact(row, find(is_shared ? shared : after, key), is_shared);
      table_.rows.push_back(std::move(row));
    }
  }

  // Operations that every edge has worked out are brought in after the step itself.
  auto version_with_shared_operations() const -> VersionId {
    if (recording_[step_].rule != Rule::join_uses) return recording_[step_].main_env;
    trace::StepId step = step_;
    while (step.index + 1 < recording_.trace.steps.size()) {
      ++step.index;
      if (recording_[step].rule != Rule::join_expressions) break;
    }
    // The next step may be in another handler, or in the upward pass.
    const bool is_down = recording_.phase_of(step) == Phase::down;
    return recording_[is_down ? step : trace::step_before(step)].main_env;
  }

  void judge_fact(JoinTable::Row& row, Atom learnt, bool is_shared) const {
    const auto is_local = [&](const trace::Run& run) { return locals_.contains(run.name); };
    if (!learnt &&
        std::ranges::any_of(trace::runs_of(recording_.trace, row.key, trace::Detail::plain), is_local)) {
      row.fate = Fate::local;
      return;
    }
    row.result = learnt ? learnt : row.otherwise;
    const std::string result = text(row.result);
    const auto agrees = [&](const JoinTable::Cell& cell) { return text(cell.value) == result; };
    row.fate = std::ranges::all_of(row.cells, agrees) || (learnt && is_shared) ? Fate::kept
               : learnt                                                        ? Fate::widened
                                                                               : Fate::lost;
    for (JoinTable::Cell& cell : row.cells) cell.is_lost = row.fate == Fate::lost && !agrees(cell);
  }

  const Recording& recording_;
  trace::StepId step_;
  JoinTable table_;
  std::set<trace::NameId> locals_;
};

}  // namespace

auto JoinTable::Row::cell(uint32_t edge) const -> const Cell* {
  const auto found = std::ranges::lower_bound(cells, edge, {}, &Cell::edge);
  return found != cells.end() && found->edge == edge ? &*found : nullptr;
}

auto join_table(const Recording& recording, trace::StepId step) -> JoinTable {
  const auto edges = std::ranges::equal_range(recording.trace.join_edges, step, {}, &trace::JoinEdge::step);
  if (edges.empty()) return {};
  return Tabulator(recording, step, {&edges.front(), edges.size()}).tabulate();
}

auto fate_name(Fate fate) -> std::string_view {
  return std::array{"lost", "widened", "kept", "local"}[std::to_underlying(fate)];
}

}  // namespace flambdascope::ui
