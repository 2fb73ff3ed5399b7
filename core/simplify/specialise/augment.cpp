#include "simplify/specialise/augment.h"

#include <fmt/format.h>

#include "simplify/lifting/reachability.h"

namespace flambdascope {
namespace specialise {
namespace {

using trace::Phrasebook;

constexpr uint32_t most_attempts = 8;

auto key_of(const Terms& terms, const CallPattern& call, Keyed keyed, std::string_view tag) -> std::string {
  std::string key = fmt::format("{} {} {} ", call.code.index, tag, call.inspects_result);
  if (call.closure) add_to_key(key, terms, *call.closure, keyed);
  key += ':';
  for (const Pattern& arg : call.args) add_to_key(key, terms, arg, keyed);
  return key;
}

auto group_for(Simplifier& s, const CallPattern& call) -> CallGroup {
  // The parameters that stand for what the caller allocates. A callee that is given one may be all that
  // looks into it.
  tsl::robin_map<CodeId, std::vector<bool>> is_fresh;
  for (const Pattern& arg : call.args) is_fresh[call.code].push_back(arg.is_fresh && arg.is_constructed());
  return {s, call.code, "_worker", [&](CallGroup::Member& caller, const Node& node) {
            const std::vector<VarId>& params = caller.graph.entry().params;
            std::vector<bool> passed;
            for (const Simple arg : node.ending.args) {
              const auto position =
                  static_cast<size_t>(std::ranges::find(params, arg.var()) - params.begin());
              passed.push_back(position < params.size() && is_fresh.at(caller.original)[position]);
            }
            is_fresh.try_emplace(node.ending.call.code, passed);
            return node.ending.call.is_recursive || std::ranges::count(passed, true) > 0 ||
                   (call.inspects_result && caller.graph.is_tail_call(node));
          }};
}

auto wrapper_body(Terms& terms, const Code& original) -> Body {
  Body body{.params = terms.list(terms[original.body.params]),
            .my_closure = terms.add(terms[original.body.my_closure]),
            .return_cont = terms.add(terms[original.body.return_cont]),
            .exn_cont = terms.add(terms[original.body.exn_cont])};
  body.returns = original.body.returns;
  std::vector<Simple> args;
  for (VarId& param : terms.edit(body.params)) args.emplace_back(param = terms.add(terms[param]));
  const Apply call{.kind = CallKind::direct,
                   .callee = original.reads_closure ? Simple(body.my_closure) : Simple{},
                   .args = terms.list(args),
                   .return_cont = body.return_cont,
                   .exn_cont = body.exn_cont};
  body.expr = terms.add(Expr{{}, call, {.span = original.span}});
  return body;
}

// A copy is needed only if it has changed, or calls one that has.
void keep_changed_members(CallGroup& group, const std::vector<std::vector<VarId>>& params) {
  for (size_t i = 0; CallGroup::Member & member : group.members)
    member.is_kept = member.graph.entry().params != params[i++] || member.graph.has_new_results;
  group.members.front().is_kept = true;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    group.for_each_call([&](CallGroup::Member& caller, Node&, const CallGroup::Member& callee) {
      has_changed |= callee.is_kept && !std::exchange(caller.is_kept, true);
    });
  }
}

// Whether every call of the original passes what the worker was made for.
auto holds_for_any_call(const Pattern& pattern) -> bool {
  return !pattern.is_relied_on || pattern.sort == Pattern::Sort::unknown ||
         (pattern.is_declared && std::ranges::all_of(pattern.parts, holds_for_any_call));
}

auto is_allowed(Gate& gate, const Augmentation& made) -> bool {
  return made.worker && (made.captures.empty() || gate.allow(Rule::unbox_closure)) &&
         (made.arguments.empty() || gate.allow(Rule::unbox_argument)) &&
         (!made.unboxes_result || gate.allow(Rule::unbox_result));
}

auto signature_of(Phrasebook& words, const Terms& terms, CodeId id) -> trace::Atom {
  const Code& code = terms[id];
  return words.say("{0} ({1}){2}, giving {3}", id, code.body.params,
                   code.reads_closure ? " with its closure" : "",
                   words.count(std::max(code.body.returns.size, 1U), "result"));
}

void define_wrapper(Simplifier& s, CodeId original, FlowGraph& graph, Augmentation& made) {
  made.wrapper = declare_derived(s, original, "_wrapper");
  Code& wrapper = s.terms[made.wrapper];
  wrapper.body = graph.finish();
  wrapper.stub = true;
  wrapper.recursive = false;
  wrapper.inline_attribute = {};
  wrapper.verdict = InliningVerdict::stub;
  const Statement definition{LetCode{made.wrapper}, {.span = wrapper.span}};
  s.definitions.adopt(definition);
  if (s.recorder != nullptr) s.recorder->show_function(made.wrapper);
  const trace::Note note{
      .focus = s.recorder != nullptr ? s.recorder->tree.row_binding(definition) : trace::NodeId{},
      .origin = definition.origin,
      .code = made.wrapper};
  s.record(Rule::make_wrapper, note, [&](Phrasebook& words) {
    const size_t saved =
        made.arguments.size() + (made.captures.empty() ? 0 : 1) + (made.unboxes_result ? 1 : 0);
    return words.say("Before: {0}. After: {1}, behind the stub {2}. That can save {3} a call, for {4}.",
                     signature_of(words, s.terms, original), signature_of(words, s.terms, made.worker),
                     made.wrapper, words.count(static_cast<int64_t>(saved), "allocation"),
                     words.count(made.projections, "load"));
  });
}

class Augmenter {
 public:
  Augmenter(Simplifier& s, CallPattern& call)
      : s_(s),
        call_(call),
        group_(group_for(s, call)),
        wrapper_(s.terms, wrapper_body(s.terms, s.terms[call.code]), FlowGraph::Names::same),
        knowledge_(TypingEnv(s.store.typing)) {}

  // Has the clients change the copies. Nothing of that is in the unit yet.
  auto plan() -> Augmentation {
    group_.redirect_all();
    std::vector<std::vector<VarId>> params;
    for (CallGroup::Member& member : group_.members) params.push_back(member.graph.entry().params);
    Node& entry = wrapper_.entry();
    entry.ending.call.code = group_.root().code;
    wrapper_.interpose(entry, 0);
    for (size_t i = 0; i < call_.args.size(); ++i) knowledge_.set(entry.params[i], call_.args[i]);

    Augmentation made;
    Workers workers{group_, wrapper_, knowledge_, call_, made};
    if (call_.closure) unbox_closure(workers);
    unbox_arguments_and_result(workers, s_.gate.enables(Rule::unbox_argument),
                               s_.gate.enables(Rule::unbox_result));
    if (made.captures.empty() && made.arguments.empty() && !made.unboxes_result) return {};

    made.worker = group_.root().code;
    made.projections = size_of(entry.statements) - 1;
    keep_changed_members(group_, params);
    if (!made.unboxes_result) {
      // The wrapper's call must be a tail call whichever rules are on.
      const ContId next = std::exchange(entry.ending.exits[0].target, wrapper_.return_cont);
      std::erase_if(entry.statements, [&](const Statement& let) { return bound_by(s_.terms, let) == next; });
    }
    return made;
  }

  void carry_out(Augmentation& made) {
    group_.simplify();
    define_wrapper(s_, call_.code, wrapper_, made);
    const bool is_general = std::ranges::all_of(call_.args, holds_for_any_call) &&
                            (!call_.closure || std::ranges::all_of(call_.closure->parts, holds_for_any_call));
    if (is_general && s_.terms[call_.code].unit == s_.unit)
      s_.specialisations->surrogates.emplace_back(call_.code, made);
  }

 private:
  Simplifier& s_;
  CallPattern& call_;
  CallGroup group_;
  FlowGraph wrapper_;
  Knowledge knowledge_;
};

}  // namespace

auto augment(Simplifier& s, CallPattern call) -> const Augmentation* {
  auto& cache = s.specialisations->augmentations;
  const auto if_allowed = [&](const Augmentation& known) {
    // One with no wrapper is still being made.
    return known.wrapper && is_allowed(s.gate, known) ? &known : nullptr;
  };
  const std::string key = key_of(s.terms, call, Keyed::shapes, "known");
  if (const auto known = cache.find(key); known != cache.end()) return if_allowed(known->second);
  if (!can_derive_from(s, call.code) || ++s.specialisations->attempts[call.code] > most_attempts)
    return nullptr;

  Augmentation& made = cache[key];
  Augmenter augmenter(s, call);
  Augmentation planned = augmenter.plan();
  if (!planned.worker) return nullptr;
  // Calls that differ only in what the worker does not rely on share it.
  const std::string tag =
      fmt::format("{} {} {}", planned.captures.size(), planned.arguments.size(), planned.unboxes_result);
  call.inspects_result = false;
  const auto [shared, is_new] = cache.try_emplace(key_of(s.terms, call, Keyed::what_is_relied_on, tag));
  if (!is_new) return if_allowed(made = shared->second);
  if (!is_allowed(s.gate, planned)) return nullptr;
  augmenter.carry_out(planned);
  return &(made = shared->second = planned);
}

}  // namespace specialise

// Direct calls have gone to a worker. If the original is still needed, it is either kept as it is, which
// spares other calls a hop, or becomes the wrapper, which spares the code.
auto replace_by_wrappers(Simplifier& s, const Reachability& live) -> bool {
  constexpr int32_t size_per_hop = 10;
  bool any = false;
  for (const auto& [id, made] : s.specialisations->surrogates) {
    Code& code = s.terms[id];
    if (code.stub || !live.has(id) || !live.has(made.worker)) continue;
    const Statement definition{LetCode{id}, {.span = code.span}};
    const int32_t size = code.body.size;
    const auto hop = static_cast<int32_t>(1 + made.projections + s.terms[made.worker].body.returns.size);
    const bool replaces = size / size_per_hop + 1 > hop && s.gate.allow(Rule::replace_by_wrapper);
    if (replaces) {
      code.body =
          specialise::FlowGraph(s.terms, s.terms[made.wrapper].body, specialise::FlowGraph::Names::fresh)
              .finish();
      code.stub = true;
      code.recursive = false;
      code.inline_attribute = {};
      code.verdict = InliningVerdict::stub;
      any = true;
      s.definitions.remove_if([&, id = id](const Statement& other) {
        const auto* let = std::get_if<LetCode>(&other.form);
        return let != nullptr && let->code == id;
      });
      s.definitions.adopt(definition);
      if (s.recorder != nullptr) s.recorder->show_function(id);
      s.env.redefine_code(id);
    }
    const trace::Note note{
        .focus = s.recorder != nullptr ? s.recorder->tree.row_binding(definition) : trace::NodeId{},
        .origin = definition.origin,
        .code = id};
    s.record(replaces ? Rule::replace_by_wrapper : Rule::keep_surrogate, note,
             [&, id = id, worker = made.worker](trace::Phrasebook& words) {
               return words.say(
                   replaces ? "{0} is still needed, but not at size {2}: it becomes a stub that calls {1}."
                            : "{0} is kept beside {1} for the calls that are not direct. At size {2}, "
                              "that is cheaper than a stub.",
                   id, worker, size);
             });
  }
  return any;
}

}  // namespace flambdascope
