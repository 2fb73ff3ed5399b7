#include "ui/layout/layers.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace flambdascope::ui {
namespace {

constexpr uint32_t no_loop = UINT32_MAX;

class Layerer {
 public:
  Layerer(uint32_t count, std::span<const Link> links)
      : links_(links),
        count_(count),
        incoming_(count),
        entered_(count),
        left_(count),
        loop_of_(count, no_loop) {
    result_.outgoing.resize(count);
    result_.loops_back.resize(links.size());
    for (uint32_t link = 0; link < links.size(); ++link) {
      result_.outgoing[links[link].from].push_back(link);
      incoming_[links[link].to].push_back(link);
    }
  }

  auto assign() && -> Layers {
    for (uint32_t box = 0; box < count_; ++box) {
      if (box == 0 || incoming_[box].empty()) search(box);
    }
    for (uint32_t box = 0; box < count_; ++box) search(box);
    find_loops();
    rank();
    lower_unreached_boxes();
    return std::move(result_);
  }

 private:
  void search(uint32_t root) {
    std::vector<std::pair<uint32_t, uint32_t>> path;  // A box, and how many of its links are done.
    const auto enter = [&](uint32_t box) {
      if (entered_[box] != 0) return;
      entered_[box] = ++clock_;
      result_.preorder.push_back(box);
      path.emplace_back(box, 0);
    };
    for (enter(root); !path.empty();) {
      auto& [box, done] = path.back();
      if (done == result_.outgoing[box].size()) {
        left_[box] = ++clock_;
        path.pop_back();
        continue;
      }
      const uint32_t link = result_.outgoing[box][done++];
      const uint32_t target = links_[link].to;
      result_.loops_back[link] = entered_[target] != 0 && left_[target] == 0;
      enter(target);
    }
  }

  auto descends_from(uint32_t box, uint32_t ancestor) const -> bool {
    return entered_[ancestor] <= entered_[box] && left_[box] <= left_[ancestor];
  }

  // Innermost first: a loop is what reaches its back edges, and is then folded into its header.
  void find_loops() {
    std::vector<uint32_t> folded(count_);
    std::iota(folded.begin(), folded.end(), 0U);
    const auto outermost = [&](uint32_t box) {
      while (folded[box] != box) box = folded[box] = folded[folded[box]];
      return box;
    };
    for (const uint32_t header : result_.preorder | std::views::reverse) {
      std::vector<uint32_t> pending;
      for (const uint32_t link : incoming_[header]) {
        if (result_.loops_back[link]) pending.push_back(links_[link].from);
      }
      if (!pending.empty()) is_header_[header] = true;
      while (!pending.empty()) {
        const uint32_t box = outermost(pending.back());
        pending.pop_back();
        if (!descends_from(box, header)) {
          has_side_entry_ = true;
          continue;
        }
        if (box == header) continue;
        folded[box] = loop_of_[box] = header;
        for (const uint32_t link : incoming_[box]) pending.push_back(links_[link].from);
      }
    }
    for (const uint32_t box : result_.preorder) {
      depth_[box] = (loop_of_[box] == no_loop ? 0 : depth_[loop_of_[box]]) + (is_header_[box] ? 1 : 0);
    }
  }

  auto innermost_loop(uint32_t box) const -> uint32_t { return is_header_[box] ? box : loop_of_[box]; }

  // The outermost loop that a link leaves.
  auto loop_left_by(Link link) const -> uint32_t {
    const auto depth = [&](uint32_t loop) { return loop == no_loop ? 0 : depth_[loop]; };
    uint32_t left = no_loop;
    for (uint32_t from = innermost_loop(link.from), to = innermost_loop(link.to); from != to;) {
      if (depth(from) >= depth(to)) {
        left = std::exchange(from, loop_of_[from]);
      } else {
        to = loop_of_[to];
      }
    }
    return left;
  }

  // Longest paths. Vertex `count_ + header` is the foot of a loop: below its boxes, and above its exits.
  void rank() {
    std::vector<std::vector<uint32_t>> below(size_t{2} * count_);
    std::vector<uint32_t> waits(below.size());
    const auto order = [&](uint32_t upper, uint32_t lower) {
      below[upper].push_back(lower);
      ++waits[lower];
    };
    for (uint32_t box = 0; box < count_; ++box) {
      if (innermost_loop(box) != no_loop) order(box, count_ + innermost_loop(box));
      if (is_header_[box] && loop_of_[box] != no_loop) order(count_ + box, count_ + loop_of_[box]);
    }
    // A loop with two entries can have an exit that leads back into it, and that cannot be put below it.
    for (uint32_t link = 0; link < links_.size(); ++link) {
      if (result_.loops_back[link]) continue;
      const uint32_t loop = has_side_entry_ ? no_loop : loop_left_by(links_[link]);
      order(loop == no_loop ? links_[link].from : count_ + loop, links_[link].to);
    }

    result_.layer.resize(below.size());
    std::vector<uint32_t> ready;
    for (uint32_t vertex = 0; vertex < below.size(); ++vertex) {
      if (waits[vertex] == 0) ready.push_back(vertex);
    }
    while (!ready.empty()) {
      const uint32_t vertex = ready.back();
      ready.pop_back();
      for (const uint32_t next : below[vertex]) {
        result_.layer[next] = std::max(result_.layer[next], result_.layer[vertex] + (next < count_ ? 1 : 0));
        if (--waits[next] == 0) ready.push_back(next);
      }
    }
    result_.layer.resize(count_);
  }

  // A box that has just lost its last way in should stay where it was, and not leap to the top.
  void lower_unreached_boxes() {
    for (uint32_t box = 1; box < count_; ++box) {
      if (!incoming_[box].empty() || result_.outgoing[box].empty()) continue;
      const auto layer_of_target = [&](uint32_t link) { return result_.layer[links_[link].to]; };
      result_.layer[box] = layer_of_target(std::ranges::min(result_.outgoing[box], {}, layer_of_target)) - 1;
    }
  }

  std::span<const Link> links_;
  uint32_t count_;
  Layers result_;
  std::vector<std::vector<uint32_t>> incoming_;
  std::vector<uint32_t> entered_;  // When the search did, counting from 1.
  std::vector<uint32_t> left_;
  uint32_t clock_ = 0;
  bool has_side_entry_ = false;
  std::vector<uint32_t> loop_of_;  // The header of the innermost loop around a box, other than itself.
  std::vector<bool> is_header_ = std::vector<bool>(count_);
  std::vector<uint32_t> depth_ = std::vector<uint32_t>(count_);
};

}  // namespace

auto assign_layers(uint32_t box_count, std::span<const Link> links) -> Layers {
  return Layerer(box_count, links).assign();
}

}  // namespace flambdascope::ui
