// The two users of splitting: a body's own joins and loops, and the arguments and results of workers. Each
// round takes values apart one level further.
#include "simplify/specialise/augment.h"
#include "simplify/specialise/rewriter.h"
#include "simplify/specialise/split.h"

namespace flambdascope::specialise {
namespace {

using trace::Phrasebook;
using Sort = Value::Sort;

constexpr uint32_t deepest_split = 4;

auto split_values(const Webs& webs, Sort sort) -> std::vector<const Value*> {
  std::vector<const Value*> values;
  for (const Value& value : webs.values) {
    if (value.is_split && value.sort == sort) values.push_back(&value);
  }
  return values;
}

void note_parameter(Rewriter& body, const Value& value) {
  body.note(Rule::split_parameter, *value.home, value.home->origin, [&](Phrasebook& words) {
    std::vector<trace::Atom> sites;
    for (const Node* site : value.sites) sites.push_back(words.atom(site->cont));
    const trace::Atom fate = sites.empty() ? words.say("so it is never allocated here")
                                           : words.say("and it is allocated only on the way through {0}",
                                                       words.join("{0* or }", sites));
    return words.say(
        "Whatever reaches {0} as {1} is built in a known way, so its parts are passed instead, {2}.",
        value.home->cont, value.var, fate);
  });
}

void note_delay(Rewriter& body, const Value& value) {
  body.note(Rule::delay_allocation, *value.sites[0], value.allocation.origin, [&](Phrasebook& words) {
    return words.say(
        "{0} is not needed on every path, so it is allocated only in {1}.", value.var,
        words.each("{0* or }", value.sites, [&](const Node* site) { return words.atom(site->cont); }));
  });
}

auto is_only_delayed(const Value* value) -> bool {
  return std::ranges::none_of(value->flows, [](const Flow& flow) { return flow.to->is_split; });
}

}  // namespace

void split_parameters(Rewriter& body) {
  Gate& gate = body.s.gate;
  const SplitOptions options{.parameters = gate.enables(Rule::split_parameter),
                             .allocations = gate.enables(Rule::delay_allocation)};
  const auto allocates = [&](const Node* node) {
    return std::ranges::any_of(node->statements, [&](const Statement& let) {
      return static_cast<bool>(allocated_by(body.terms, let));
    });
  };
  const std::array graphs{&body.graph};
  if ((!options.parameters && !options.allocations) || std::ranges::none_of(body.graph.nodes(), allocates))
    return;
  Knowledge knowledge(body.first_types());
  for (uint32_t depth = 0; depth < deepest_split; ++depth) {
    Webs webs(graphs, knowledge);
    if (!plan_splits(webs, options)) break;
    const auto parameters = split_values(webs, Sort::parameter);
    auto delayed = split_values(webs, Sort::allocation);
    std::erase_if(delayed, std::not_fn(is_only_delayed));
    if ((!parameters.empty() && !gate.allow(Rule::split_parameter)) ||
        (!delayed.empty() && !gate.allow(Rule::delay_allocation))) {
      break;
    }
    apply_splits(webs);
    for (const Value* value : parameters) note_parameter(body, *value);
    for (const Value* value : delayed) note_delay(body, *value);
    body.record_notes();
  }
  body.graph.survey();
}

void unbox_arguments_and_result(Workers& workers, bool arguments, bool result) {
  if (!arguments && !result) return;
  std::vector<FlowGraph*> graphs{&workers.wrapper};
  for (CallGroup::Member& member : workers.group.members) graphs.push_back(&member.graph);
  const SplitOptions options{.parameters = true,
                             .arguments = arguments,
                             .results = result,
                             .wrapper = &workers.wrapper,
                             .caller_inspects_result = workers.call.inspects_result};
  const Terms& terms = workers.wrapper.terms;
  const std::vector<VarId> params = workers.group.root().entry().params;
  const auto originals = terms[terms[workers.call.code].body.params];
  for (uint32_t depth = 0; depth < deepest_split; ++depth) {
    Webs webs(graphs, workers.knowledge);
    if (!plan_splits(webs, options)) break;
    for (size_t i = 0; i < params.size(); ++i) {
      const Value* value = webs.find(params[i]);
      if (value != nullptr && value->is_split && value->is_fresh)
        workers.result.arguments.push_back(i < originals.size() ? originals[i] : params[i]);
    }
    apply_splits(webs);
  }
  workers.result.unboxes_result = workers.group.root().has_new_results;
  for (FlowGraph* graph : graphs) graph->survey();
}

}  // namespace flambdascope::specialise
