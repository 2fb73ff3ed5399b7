#include "ui/layout/graph_layout.h"

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <utility>

#include "ui/layout/layers.h"

// Boxes are placed layer by layer, each under the port that leads to it where there is room. Links that pass
// a layer on the way to one target share a trunk: a straight line, whose column is kept free of boxes.
// Between two layers, each target has a horizontal track that gathers its links.
namespace flambdascope::ui {
namespace {

constexpr float box_gap = 18;
constexpr float trunk_gap = 12;
constexpr float track_gap = 8;
constexpr float room_under_box = 22;  // For the labels of ports.
constexpr float room_over_box = 14;   // For arrowheads.
constexpr float header_port_drop = 13;

// The columns that trunks hold at the current layer.
class Columns {
 public:
  // The leftmost place at or after `x` where something of this width fits.
  auto fit(float x, float width) const -> float {
    for (auto held = held_.upper_bound(x - trunk_gap); held != held_.end() && *held < x + width + trunk_gap;
         ++held) {
      x = *held + trunk_gap;
    }
    return x;
  }
  auto rightmost() const -> float { return held_.empty() ? 0 : *held_.rbegin(); }
  void hold(float x, uint32_t last_layer) {
    held_.insert(x);
    endings_.emplace(last_layer, x);
  }
  void release_before(uint32_t layer) {
    for (; !endings_.empty() && endings_.top().first < layer; endings_.pop())
      held_.erase(endings_.top().second);
  }

 private:
  std::set<float> held_;
  std::priority_queue<std::pair<uint32_t, float>, std::vector<std::pair<uint32_t, float>>, std::greater<>>
      endings_;
};

class Placer {
 public:
  Placer(std::span<const Point> sizes, std::span<const Link> links)
      : links_(links),
        layers_(assign_layers(static_cast<uint32_t>(sizes.size()), links)),
        places_(sizes.size()),
        ports_(links.size()),
        tracks_(links.size()) {
    rows_.resize(std::ranges::max(layers_.layer) + 1);
    for (const uint32_t box : layers_.preorder) rows_[layers_.layer[box]].boxes.push_back(box);
    for (uint32_t box = 0; box < sizes.size(); ++box) {
      float port = port_inset;
      for (const uint32_t link : layers_.outgoing[box])
        ports_[link] = std::exchange(port, port + port_spacing);
      layout_.boxes.push_back({.size = {std::max(sizes[box].x, port - port_inset), sizes[box].y}});
    }
  }

  auto place() && -> GraphLayout {
    for (uint32_t layer = 0; layer < rows_.size(); ++layer) place_row(layer);
    place_back_trunks();
    float y = 0;
    for (uint32_t layer = 0; layer < rows_.size(); ++layer) y = stack_row(layer, y);
    for (uint32_t link = 0; link < links_.size(); ++link) layout_.routes.push_back(route(link));
    layout_.size.y = y - room_over_box;
    for (const Row& row : rows_) layout_.size.x = std::max(layout_.size.x, row.right);
    return std::move(layout_);
  }

 private:
  struct Place {
    float wanted = -1;  // For its top port: under the first link to it, or under its trunk.
    float trunk = -1;
    float back_trunk = -1;
    float landing = 0;  // The height of the track by which its trunk reaches it.
  };
  struct Row {
    std::vector<uint32_t> boxes{};
    std::vector<uint32_t> new_trunks{};  // The boxes whose trunks start by passing this layer.
    float right = 0;
  };
  // A horizontal stretch that the links to one target share, under one layer.
  struct Track {
    float left = 0;
    float right = 0;
    bool heads_right = false;
    std::vector<float*> heights{};
  };

  auto layer_of(uint32_t box) const -> uint32_t { return layers_.layer[box]; }
  auto port_x(uint32_t link) const -> float {
    return layout_.boxes[links_[link].from].corner.x + ports_[link];
  }
  auto top_x(uint32_t box) const -> float { return layout_.boxes[box].corner.x + port_inset; }
  auto is_long(uint32_t link) const -> bool {
    return layer_of(links_[link].to) > layer_of(links_[link].from) + 1;
  }
  // Where a link heads along its track.
  auto goal_x(uint32_t link) const -> float {
    const uint32_t target = links_[link].to;
    if (layers_.loops_back[link]) return places_[target].back_trunk;
    return is_long(link) ? places_[target].trunk : top_x(target);
  }

  void place_row(uint32_t layer) {
    Row& row = rows_[layer];
    columns_.release_before(layer);
    auto items = row.boxes;
    items.insert(items.end(), row.new_trunks.begin(), row.new_trunks.end());
    // A box that nothing leads to goes last.
    std::ranges::stable_sort(
        items, {}, [&](uint32_t box) { return std::pair(places_[box].wanted < 0, places_[box].wanted); });
    float free = 0;
    for (const uint32_t item : items) {
      Place& place = places_[item];
      if (layer_of(item) == layer) {
        Box& box = layout_.boxes[item];
        box.corner.x = columns_.fit(std::max(free, place.wanted - port_inset), box.size.x);
        free = box.right() + box_gap;
      } else {
        place.wanted = place.trunk = columns_.fit(std::max(free, place.wanted), 0);
        columns_.hold(place.trunk, layer_of(item) - 1);
        free = place.trunk + trunk_gap;
      }
    }
    row.right = std::max(free - trunk_gap, columns_.rightmost());
    for (const uint32_t item : items) {
      if (layer_of(item) == layer) pass_on(item);
    }
  }

  void pass_on(uint32_t box) {
    for (const uint32_t link : layers_.outgoing[box]) {
      const uint32_t target = links_[link].to;
      if (layers_.loops_back[link] || places_[target].wanted >= 0) continue;
      places_[target].wanted = port_x(link);
      if (is_long(link)) rows_[layer_of(box) + 1].new_trunks.push_back(target);
    }
  }

  // Links back to a header climb to the right of everything that they pass, inner loops first.
  void place_back_trunks() {
    std::map<uint32_t, uint32_t> last_layers;
    for (uint32_t link = 0; link < links_.size(); ++link) {
      if (!layers_.loops_back[link]) continue;
      uint32_t& last = last_layers[links_[link].to];
      last = std::max(last, layer_of(links_[link].from));
    }
    std::vector<std::pair<uint32_t, uint32_t>> loops(last_layers.begin(), last_layers.end());
    std::ranges::stable_sort(loops, {}, [&](auto loop) { return loop.second - layer_of(loop.first); });
    for (const auto& [header, last] : loops) {
      const auto passed = std::span(rows_).subspan(layer_of(header), last - layer_of(header) + 1);
      const float x = std::ranges::max_element(passed, {}, &Row::right)->right + box_gap;
      for (Row& row : passed) row.right = x;
      places_[header].back_trunk = x;
    }
  }

  // Gives the top of the next layer.
  auto stack_row(uint32_t layer, float top) -> float {
    std::map<uint32_t, Track> by_target;
    const auto join = [&](uint32_t target, float from, float to, float* height) {
      if (from == to) return;
      Track& track = by_target.try_emplace(target, Track{from, from, to > from}).first->second;
      track.left = std::min({track.left, from, to});
      track.right = std::max({track.right, from, to});
      track.heights.push_back(height);
    };
    float bottom = top;
    for (const uint32_t box : rows_[layer].boxes) {
      layout_.boxes[box].corner.y = top;
      bottom = std::max(bottom, layout_.boxes[box].bottom());
      for (const uint32_t link : layers_.outgoing[box])
        join(links_[link].to, port_x(link), goal_x(link), &tracks_[link]);
    }
    if (layer + 1 < rows_.size()) {
      for (const uint32_t box : rows_[layer + 1].boxes) {
        if (places_[box].trunk >= 0) join(box, places_[box].trunk, top_x(box), &places_[box].landing);
      }
    }
    std::vector<Track> tracks;
    for (auto& [target, track] : by_target) tracks.push_back(std::move(track));
    return stack_tracks(tracks, bottom + room_under_box) + room_over_box;
  }

  // Of tracks that fan out to the right, the one that goes furthest is highest, so that they do not cross.
  static auto stack_tracks(std::vector<Track>& tracks, float top) -> float {
    std::ranges::stable_sort(tracks, {}, [](const Track& track) {
      return std::pair(!track.heads_right, track.heads_right ? -track.right : track.left);
    });
    float y = top;
    float left = 0;  // What the tracks at this height span.
    float right = -trunk_gap;
    for (const Track& track : tracks) {
      if (track.left < right + track_gap && track.right > left - track_gap) {
        y += track_gap;
        right = -trunk_gap;
      }
      left = right < 0 ? track.left : std::min(left, track.left);
      right = std::max(right, track.right);
      for (float* height : track.heights) *height = y;
    }
    return y;
  }

  auto route(uint32_t link) const -> Route {
    const uint32_t target = links_[link].to;
    const Box& to = layout_.boxes[target];
    Route route{{{port_x(link), layout_.boxes[links_[link].from].bottom()}}, layers_.loops_back[link]};
    const auto cross = [&](float height, float x) {
      const float from = route.points.back().x;
      if (from != x) route.points.insert(route.points.end(), {{from, height}, {x, height}});
    };
    cross(tracks_[link], goal_x(link));
    if (route.loops_back) {
      // Round the top of any boxes that stand to the header's right.
      if (!is_rightmost(target)) cross(to.corner.y - track_gap, to.right() + trunk_gap - 2);
      cross(to.corner.y + header_port_drop, to.right());
      return route;
    }
    cross(places_[target].landing, top_x(target));
    route.points.push_back({top_x(target), to.corner.y});
    return route;
  }

  auto is_rightmost(uint32_t box) const -> bool {
    return std::ranges::none_of(rows_[layer_of(box)].boxes,
                                [&](uint32_t other) { return top_x(other) > top_x(box); });
  }

  std::span<const Link> links_;
  Layers layers_;
  std::vector<Place> places_;
  std::vector<float> ports_;   // For each link, from its source's left.
  std::vector<float> tracks_;  // For each link, the height at which it first turns.
  std::vector<Row> rows_;
  Columns columns_;
  GraphLayout layout_;
};

}  // namespace

auto lay_out_graph(std::span<const Point> sizes, std::span<const Link> links) -> GraphLayout {
  return sizes.empty() ? GraphLayout{} : Placer(sizes, links).place();
}

}  // namespace flambdascope::ui
