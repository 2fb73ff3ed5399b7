#pragma once

#include <optional>

#include "trace/view/graph.h"
#include "trace/view/phrase.h"
#include "ui/layout/graph_layout.h"
#include "ui/model/recording.h"

namespace flambdascope::ui {

// The continuation graph of a step's function, worded and laid out.
struct Diagram {
  // Nearly every call may raise out of its function, so those edges are left out, and their blocks flagged.
  trace::Graph graph{};
  std::vector<bool> may_raise{};
  GraphLayout layout{};
  std::optional<uint32_t> focus{};
};

// Sizes come from counting characters, so the app and the command line lay a picture out alike.
inline constexpr float character_width = 8;
auto code_width(std::string_view text) -> float;

auto diagram_at(const Recording& recording, trace::StepId step, trace::Detail detail) -> Diagram;

auto has_body(const trace::Graph::Block& block) -> bool;
auto is_exceptional(const trace::Graph::Edge& edge) -> bool;
auto edge_label(const Recording& recording, const trace::Graph::Edge& edge, const Route& route,
                trace::Detail detail) -> std::string;
auto block_title(const Recording& recording, const trace::Graph::Block& block, trace::Detail detail)
    -> trace::Runs;
// Such as "3 lets, switch".
auto block_summary(const Recording& recording, const trace::Graph::Block& block) -> std::string;

}  // namespace flambdascope::ui
