#pragma once

#include <span>
#include <vector>

#include "ui/model/recording.h"

namespace flambdascope::ui {

// What each way into a continuation knew, beside what its handler knows.
struct JoinTable {
  // In the order in which rows are listed.
  enum class Fate : uint8_t {
    lost,     // The handler knows nothing of what some edge learnt.
    widened,  // It knows something weaker, which covers every edge.
    kept,
    local,  // It is about a variable of one branch, which is out of scope in the handler.
  };

  struct Cell {
    uint32_t edge = 0;
    trace::Atom value{};
    trace::StepId learnt{};  // Nothing for an argument.
    bool is_lost = false;
  };

  // A parameter, or a fact that some edge has learnt since the continuation was bound.
  struct Row {
    trace::Atom key{};
    bool is_parameter = false;
    std::vector<Cell> cells{};  // In order of edge.
    trace::Atom otherwise{};    // What the edges without a cell know.
    trace::Atom result{};
    Fate fate = Fate::kept;

    auto cell(uint32_t edge) const -> const Cell*;
  };

  std::span<const trace::JoinEdge> edges{};
  std::vector<trace::NameId> origins{};  // The handler that each edge leaves. Nothing for the entry.
  std::vector<Row> rows{};
};

// It has no edges unless the step enters a loop, or a continuation with several uses.
auto join_table(const Recording& recording, trace::StepId step) -> JoinTable;
auto fate_name(JoinTable::Fate fate) -> std::string_view;

}  // namespace flambdascope::ui
