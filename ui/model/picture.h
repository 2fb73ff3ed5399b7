#pragma once

#include "ui/model/diagram.h"
#include "ui/model/flow_view.h"

namespace flambdascope::ui {

// Boxes of text and the lines between them, laid out and ready to draw or export.
struct Picture {
  static constexpr float line_height = 19;
  static constexpr Point padding{10, 3};
  static constexpr float icon_width = 14;
  // With the gap after it.
  static auto tag_width(std::string_view text) -> float { return code_width(text) * 0.75F + 9; }

  struct Line {
    trace::Runs runs{};
    trace::NodeId node{};
  };
  struct Shape {
    std::vector<Line> lines{};
    std::string detail{};  // For a tooltip.
    bool is_round = false;
    bool is_dashed = false;
    bool is_loop = false;
    bool may_raise = false;  // Out of its function.
    FlowTags tags{};         // They take the place of the second line.
  };
  struct Connector {
    Link link{};
    std::string label{};
    bool is_exception = false;
  };

  std::string title{};
  bool has_arrows = false;
  std::vector<Shape> shapes{};  // These two are in the order of the layout's boxes and routes.
  std::vector<Connector> connectors{};
  GraphLayout layout{};
};

auto graph_picture(const Recording& recording, trace::StepId step, trace::Detail detail) -> Picture;
// The step's function by scope: a box for its body, and under each box one for each handler or function bound
// there.
auto tree_picture(const Recording& recording, trace::StepId step, trace::Detail detail, bool opens_functions)
    -> Picture;

auto svg_of(const Picture& picture) -> std::string;
// `neato -n2` keeps the boxes and lines where they are; `dot` lays them out anew.
auto dot_of(const Picture& picture) -> std::string;

// Such as "sum-graph-68.svg", in letters that any file system takes.
auto svg_name(const Recording& recording, trace::StepId step, std::string_view sort) -> std::string;

}  // namespace flambdascope::ui
