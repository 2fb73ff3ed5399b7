#pragma once

#include <functional>
#include <vector>

#include "trace/phrasebook.h"
#include "trace/working_tree.h"

namespace flambdascope::trace {

struct Fact {
  Section section{};
  Atom key{};
  Atom value{};
};

// Is given, at each step, what the passes' own data structures then hold. It is how tests check the history.
using Observer = std::function<void(std::span<const Fact>)>;

// An environment that steps are to show.
struct Watch {
  const VersionId* version = nullptr;
  std::function<void(std::vector<Fact>&)> list_facts{};
};

// What a step says, besides its rule.
struct Note {
  NodeId focus{};
  Origin origin{};
  Atom sentence{};
  std::array<Simple, 2> because{};  // The names whose facts justified it.
  bool is_minor = false;
  CodeId code{};  // If it is about finished code, and not the function that is open.
};

// Writes a trace as the passes run. A pass first edits the tree and changes its environment, then records
// the step that says why. Passes hold a pointer to one, which is null when nothing is traced.
class Recorder {
 public:
  Recorder(const Terms& terms, Trace& trace, Observer observer = {});

  Phrasebook words;
  WorkingTree tree;
  Watch main_env;
  Watch upwards_env;

  void step(Rule rule, const Note& note);
  // Moves `version` on by one fact. No value removes the key.
  void change(VersionId& version, Section section, Atom key, Atom value);

  // These belong to the step that is recorded next.
  void add(const Decision& decision) {
    trace_.decisions.emplace_back(decision).step = {size_of(trace_.steps)};
  }
  void add(const JoinEdge& edge) { trace_.join_edges.emplace_back(edge).step = {size_of(trace_.steps)}; }
  void add(const FlowMark& mark) { trace_.flow_marks.emplace_back(mark).step = {size_of(trace_.steps)}; }

  void open_nest(Nest::Sort sort, Atom label);
  void close_nest();

  // Starts the tree of a unit, and gives the list for its body.
  auto start_unit(const Unit& unit) -> ListId;
  // Makes the tree of a finished unit, all at once.
  void show_unit(const Unit& unit);
  // Goes back to a unit that has a tree, and puts the opened copy of its body there.
  auto reopen_unit(const Unit& unit, const Renaming& renaming) -> ListId;

  // Adds code or a constant to the unit's definitions. They stand in the order in which they are finished.
  auto define(const Statement& definition) -> NodeId;
  // Steps are about this code until it is closed. Its parameters must be there; its body is a copy
  // through `renaming` if that is given, and empty otherwise.
  auto open_function(CodeId code, const Renaming* renaming = nullptr) -> ListId;
  void close_function();
  // Adds finished code, all at once.
  void show_function(CodeId code);
  // The row of the function that is open, and the group that is its whole body.
  auto function_row() const -> NodeId { return open_.back().row; }
  auto function_body() const -> NodeId { return tree.first(tree[function_row()].children); }
  // For changing finished code, or with none the toplevel: its rows, and where new names are numbered.
  auto rows_of(CodeId code) const -> ListId { return trace_.functions[function_of(code).index].body; }
  void name_within(CodeId code) { words.name_within(function_of(code)); }

 private:
  struct OpenFunction {
    FunctionId function;
    NodeId row;
  };
  struct UnitTree {
    FunctionId function;
    ListId definitions;
    NodeId body;
  };

  auto function_of(CodeId code) const -> FunctionId { return code ? functions_.at(code) : unit_.function; }
  auto add_definition(const Node& row) -> NodeId;
  void enter(const OpenFunction& function);

  const Terms& terms_;
  Trace& trace_;
  Observer observer_;
  NestId nest_{};
  std::vector<OpenFunction> open_;
  UnitTree unit_{};
  tsl::robin_map<StringId, UnitTree> units_;
  tsl::robin_map<CodeId, FunctionId> families_;
  tsl::robin_map<CodeId, FunctionId> functions_;
};

}  // namespace flambdascope::trace
