#pragma once

#include <functional>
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

// A box's size depends only on its title, so that rewriting its body does not move the picture.
using MeasureBlock = std::function<Point(const trace::Graph::Block&)>;
auto diagram_at(const Recording& recording, trace::StepId step, const MeasureBlock& measure) -> Diagram;

auto block_title(const Recording& recording, const trace::Graph::Block& block, trace::Detail detail)
    -> trace::Runs;
// Such as "3 lets, switch".
auto block_summary(const Recording& recording, const trace::Graph::Block& block) -> std::string;

}  // namespace flambdascope::ui
