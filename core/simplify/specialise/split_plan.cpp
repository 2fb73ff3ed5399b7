// Every value with a shape starts out split. Those that cannot be, or would gain nothing, are given up, and
// that is repeated until the plan holds.
#include <tsl/robin_set.h>

#include "simplify/specialise/split.h"

namespace flambdascope::specialise {
namespace {

using Sort = Value::Sort;

constexpr size_t most_parts = 16;
constexpr size_t most_results = 8;
constexpr size_t most_sites = 3;
// These two keep the analysis linear.
constexpr size_t longest_life = 400;
constexpr uint32_t most_rounds = 24;

// Where one value is rebuilt, and what becomes of it on the other paths.
class Life {
 public:
  Life(const Webs& webs, Value& value) : webs_(webs), value_(value) {
    value.sites.clear();
    std::vector<Node*> needs = value.escapes;
    for (const Flow& flow : value.flows) {
      if (!flow.to->is_split) needs.push_back(flow.node);
      if (flow.to->is_split && flow.to->is_rebuilt) handovers_.push_back(flow);
    }
    std::ranges::sort(needs, {}, &Node::order);
    for (Node* node : needs) {
      if (value.sites.empty() || !value.sites.back()->holds(*node)) value.sites.push_back(node);
    }
    if (value.sites.size() <= site_limit() && is_rebuilt_once()) return;
    for (const Flow& flow : handovers_) needs.push_back(flow.node);
    value.sites = {common_place(needs)};
    if (!is_rebuilt_once()) value.sites = {value.home};
  }

  // Says whether some path never needs it, and lists the values that the others hand it on to.
  auto follow(std::vector<const Value*>& heirs) const -> bool {
    tsl::robin_set<const Node*> seen;
    for (std::vector<const Node*> pending{value_.home}; !pending.empty();) {
      const Node& node = *pending.back();
      pending.pop_back();
      if (node.is_doomed || value_.site_around(&node) != nullptr) continue;
      const auto is_here = [&](const Flow& flow) { return flow.node == &node && !flow.is_on_raise; };
      if (const auto handover = std::ranges::find_if(handovers_, is_here); handover != handovers_.end()) {
        heirs.push_back(handover->to);
        continue;
      }
      for (uint32_t exit = 0; exit < size_of(node.ending.exits); ++exit) {
        const ContId cont = node.ending.exits[exit].target;
        const Node* target = value_.graph->find(cont);
        if (node.ending.is_raise(exit) || cont == value_.graph->exn_cont) continue;
        if (target == nullptr || (!target->is_doomed && !live_.contains(target))) return true;
        if (seen.insert(target).second) pending.push_back(target);
      }
    }
    return false;
  }

 private:
  // Each place that makes a closure gets its own version of the code.
  auto site_limit() const -> size_t {
    const auto is_closure = [&](uint32_t at) { return webs_.constructors[at].is_closure(); };
    return std::ranges::any_of(value_.shape.constructors, is_closure) ? 1 : most_sites;
  }

  // The innermost node around all of these that runs at most once for each value.
  auto common_place(std::span<Node* const> nodes) const -> Node* {
    const auto [first, last] = std::ranges::minmax(nodes, {}, &Node::order);
    Node* place = nullptr;
    size_t steps = 0;
    for (Node* node = first; node != value_.home; node = node->parent) {
      if (++steps > longest_life) return value_.home;
      if (place == nullptr && node->holds(*last)) place = node;
      if (node->is_loop) place = nullptr;
    }
    return place != nullptr ? place : value_.home;
  }

  auto leads_on(const Node& node, uint32_t exit) const -> bool {
    return live_.contains(value_.graph->find(node.ending.exits[exit].target));
  }

  auto is_rebuilt_once() -> bool {
    std::erase_if(handovers_, [&](const Flow& flow) { return value_.site_around(flow.node) != nullptr; });
    std::vector<Node*> ends = value_.sites;
    for (const Flow& flow : handovers_) ends.push_back(flow.node);
    live_.clear();
    for (std::vector<Node*> pending = ends; !pending.empty();) {
      const Node* node = pending.back();
      pending.pop_back();
      if (node == value_.home || !live_.insert(node).second) continue;
      if (live_.size() > longest_life) return false;
      for (const Edge& edge : node->incoming) pending.push_back(edge.from);
    }
    for (size_t i = 0; i < ends.size(); ++i) {
      const bool is_on_raise = i >= value_.sites.size() && handovers_[i - value_.sites.size()].is_on_raise;
      for (uint32_t exit = is_on_raise ? 1 : 0; exit < size_of(ends[i]->ending.exits); ++exit) {
        if (leads_on(*ends[i], exit)) return false;
      }
    }
    std::ranges::sort(ends);
    return std::ranges::adjacent_find(ends) == ends.end();
  }

  const Webs& webs_;
  Value& value_;
  std::vector<Flow> handovers_;       // To values that may be rebuilt.
  tsl::robin_set<const Node*> live_;  // From the start of these, a site or a handover can be reached.
};

class Planner {
 public:
  Planner(Webs& webs, const SplitOptions& options) : webs_(webs), options_(options) {}

  auto run() -> bool {
    for (Value& value : webs_.values) value.is_split = is_candidate(value);
    for (uint32_t round = 0; round < most_rounds; ++round) {
      give_up_unsupplied();
      split_.clear();
      for (Value& value : webs_.values) {
        if (value.is_split) split_.push_back(&value);
      }
      find_needs();
      find_lives();
      find_arrivals();
      if (!give_up_useless() && !give_up_too_wide()) return std::ranges::any_of(split_, gains);
    }
    return false;
  }

 private:
  static auto gains(const Value* value) -> bool { return value->is_fresh && value->can_vanish; }

  auto is_candidate(const Value& value) const -> bool {
    if (value.sort == Sort::allocation) return true;
    if (value.shape.is_unknown || value.shape.constructors.empty()) return false;
    if (value.sort != Sort::parameter) return options_.results;
    return value.is_function_parameter() ? options_.arguments : options_.parameters;
  }

  void give_up_unsupplied() {
    settle(webs_.values, [&](Value& value) {
      const auto supplies = [&](const Source& source) {
        if (source.value != nullptr && source.value->is_split && !source.value->shape.is_unknown) return true;
        return value.sort != Sort::call_result && !webs_.shape_of_whole(source, value).is_unknown;
      };
      return value.is_split && !std::ranges::all_of(value.sources, supplies) &&
             std::exchange(value.is_split, false);
    });
  }

  void find_needs() {
    for (Value* value : split_) {
      value->is_rebuilt = !value->escapes.empty();
      value->wanted = value->inspected;
    }
    settle(split_ | std::views::reverse, [&](Value* value) {
      const bool was_rebuilt = value->is_rebuilt;
      bool wants_more = false;
      for (const Flow& flow : value->flows) {
        value->is_rebuilt |= !flow.to->is_split || flow.to->is_rebuilt;
        if (flow.to->is_split) wants_more |= include(value->wanted, flow.to->wanted);
      }
      if (value->is_rebuilt) wants_more |= include(value->wanted, webs_.all_parts(*value));
      return wants_more || was_rebuilt != value->is_rebuilt;
    });
  }

  void find_lives() {
    std::vector<std::pair<Value*, std::vector<const Value*>>> undecided;
    for (Value* value : split_) {
      std::vector<const Value*> heirs;
      value->sites.clear();
      if (value->sort == Sort::result) {
        for (const Flow& flow : value->flows) heirs.push_back(flow.to);
        value->can_vanish = false;
      } else {
        value->can_vanish = !value->is_rebuilt || Life(webs_, *value).follow(heirs);
      }
      if (value->graph == options_.wrapper)
        value->can_vanish = value->sort != Sort::allocation && options_.caller_inspects_result;
      if (!value->can_vanish && !heirs.empty()) undecided.emplace_back(value, std::move(heirs));
    }
    settle(undecided | std::views::reverse, [](auto& entry) {
      return std::ranges::any_of(entry.second, &Value::can_vanish) &&
             !std::exchange(entry.first->can_vanish, true);
    });
  }

  auto receive(Value& value, const Source& source) -> bool {
    const Value* from = source.value;
    if (from != nullptr && from->is_split && from->site_around(source.node) == nullptr) {
      value.is_fresh |= from->is_fresh;
      value.may_exist |= from->may_exist;
      return include(value.unbuilt, from->unbuilt);
    }
    if (from != nullptr && from->is_split) {
      value.may_exist = true;
      return false;
    }
    const Shape shape = webs_.shape_of_whole(source, value);
    const Pattern* known = from == nullptr ? &webs_.knowledge.of(source.simple) : nullptr;
    const bool is_fresh = known != nullptr && known->is_fresh && !shape.has_integers;
    // Nothing can tell a copy of a number from the original.
    const bool is_copied = is_fresh && known->constructor.is_box();
    value.is_fresh |= is_copied || (is_fresh && !value.is_rebuilt);
    value.may_exist |= !is_copied && !shape.constructors.empty();
    return is_copied && include(value.unbuilt, shape.constructors);
  }

  void find_arrivals() {
    for (Value* value : split_) {
      value->is_fresh = value->sort == Sort::allocation;
      value->may_exist = false;
      value->unbuilt = value->is_fresh ? value->shape.constructors : std::vector<uint32_t>{};
    }
    settle(split_, [&](Value* value) {
      const std::pair before{value->is_fresh, value->may_exist};
      bool has_more = false;
      for (const Source& source : value->sources) has_more |= receive(*value, source);
      return has_more || before != std::pair{value->is_fresh, value->may_exist};
    });
  }

  // One that is used once and is immutable is left to `sink_allocations`.
  auto is_worth_delaying(const Value& value) const -> bool {
    const bool sinks_anyway = value.escapes.size() + value.flows.size() == 1 && !value.shape.is_unknown &&
                              std::holds_alternative<LetPrimitive>(value.allocation.form);
    return options_.allocations && !value.sites.empty() && !sinks_anyway;
  }

  auto give_up_useless() -> bool {
    tsl::robin_set<const Value*> useful;
    settle(split_ | std::views::reverse, [&](const Value* value) {
      const bool feeds =
          std::ranges::any_of(value->flows, [&](const Flow& flow) { return useful.contains(flow.to); });
      bool is_useful = gains(value) || (feeds && !value->shape.is_certain());
      if (value->sort == Sort::allocation)
        is_useful = value->can_vanish && (feeds || is_worth_delaying(*value));
      if (value->sort == Sort::call_result) is_useful = is_useful || useful.contains(value->sources[0].value);
      if (value->sort == Sort::result) is_useful = is_useful || (feeds && value->is_fresh);
      // An argument that nothing reads goes along with the others.
      if (value->is_function_parameter()) is_useful = is_useful || value->wanted.empty();
      return is_useful && useful.insert(value).second;
    });
    for (Value* value : split_) {
      const bool is_stranded = value->sort == Sort::call_result && useful.contains(value->sources[0].value);
      value->is_split = useful.contains(value) || is_stranded;
    }
    return !std::ranges::all_of(split_, &Value::is_split);
  }

  // Gives up the widest of them if together they are too many.
  auto narrow(const Webs::Receivers& receivers, size_t most) const -> bool {
    const auto width = [&](const Value* value) {
      return value != nullptr && value->is_split ? parts_passed(webs_, *value).size() : 1;
    };
    size_t total = 0;
    for (const Value* value : receivers) total += width(value);
    if (total <= most) return false;
    Value* widest = std::ranges::max(receivers, {}, width);
    return width(widest) > 1 && std::exchange(widest->is_split, false);
  }

  auto give_up_too_wide() -> bool {
    bool any = false;
    for (Value* value : split_) {
      if (value->sort == Sort::allocation) continue;
      const size_t width = parts_passed(webs_, *value).size();
      if (width > most_parts || (width == 0 && value->sort == Sort::result))
        any |= std::exchange(value->is_split, false);
    }
    for (FlowGraph* graph : webs_.graphs) {
      if (!graph->code) continue;
      any |= narrow(webs_.receivers_of(graph->entry()), most_arguments);
      any |= narrow(webs_.results_of(*graph), most_results);
    }
    return any;
  }

  Webs& webs_;
  const SplitOptions& options_;
  std::vector<Value*> split_;
};

}  // namespace

auto kind_of_part(const Primitive& part) -> Kind {
  return part.op == Op::opaque ? part.kind : result_kind(part);
}

auto constant_part(const Webs& webs, const Value& value, const Primitive& part) -> Simple {
  Terms& terms = webs.terms;
  const Shape& shape = value.shape;
  const Simple nothing = terms.constant(kind_of_part(part), 0);
  if (part.op == Op::opaque) return value.may_exist ? Simple{} : nothing;
  if (part == is_int_part) return shape.has_integers ? Simple{} : nothing;
  if (part == integer_part) {
    if (shape.only_integer) return terms.naked(terms.value_of(shape.only_integer));
    return shape.has_integers ? Simple{} : nothing;
  }
  if (part == constructor_part)
    return shape.constructors.size() == 1 ? terms.naked(webs.discriminant_of(shape.constructors[0]))
                                          : Simple{};
  const auto has_it = [&](uint32_t at) { return webs.constructors[at].find(part).has_value(); };
  return std::ranges::any_of(shape.constructors, has_it) ? Simple{} : nothing;
}

auto parts_passed(const Webs& webs, const Value& value) -> std::vector<Primitive> {
  if (value.sort == Sort::call_result) return parts_passed(webs, *value.sources[0].value);
  std::vector<Primitive> parts = webs.all_parts(value);
  std::erase_if(parts, [&](const Primitive& part) {
    return std::ranges::find(value.wanted, part) == value.wanted.end() || constant_part(webs, value, part);
  });
  return parts;
}

auto plan_splits(Webs& webs, const SplitOptions& options) -> bool { return Planner(webs, options).run(); }

}  // namespace flambdascope::specialise
