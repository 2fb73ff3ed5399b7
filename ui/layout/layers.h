#pragma once

#include "ui/layout/graph_layout.h"

namespace flambdascope::ui {

struct Layers {
  std::vector<std::vector<uint32_t>> outgoing{};  // For each box, its links in order.
  std::vector<bool> loops_back{};                 // For each link.
  std::vector<uint32_t> layer{};                  // For each box. Other links lead to a later layer.
  std::vector<uint32_t> preorder{};               // The boxes, depth first.
};

auto assign_layers(uint32_t box_count, std::span<const Link> links) -> Layers;

}  // namespace flambdascope::ui
