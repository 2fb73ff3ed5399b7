// A function that calls one of its arguments, and passes it on unchanged, gets a copy that knows which
// function that is.
//
//   call map (f, l)    becomes    call map_for_f (f, l)    where the code of f is inlined
#include <fmt/format.h>

#include "simplify/specialise/call_group.h"
#include "simplify/specialise/pattern.h"

namespace flambdascope {
namespace {

using namespace specialise;
using trace::Phrasebook;

constexpr int64_t largest_unasked_copy = 600;
constexpr uint32_t most_parameters = 64;
constexpr uint32_t deepest_search = 4;

constexpr auto bit(size_t position) -> uint64_t {
  return position < most_parameters ? uint64_t{1} << position : 0;
}

// Those that are called, or hold what is, here or in a callee.
auto called_parameters(Simplifier& s, CodeId id, uint32_t depth = 0) -> uint64_t {
  auto& uses = s.specialisations->parameter_uses;
  if (const auto known = uses.find(id); known != uses.end()) return known->second.called;
  const Terms& terms = s.terms;
  const Body& body = terms[id].body;
  if (depth == deepest_search || terms[id].verdict == InliningVerdict::undecided || s.open_code.contains(id))
    return 0;

  uses[id] = {};
  std::vector<uint64_t> owners(body.variables.size);
  const auto owner_of = [&](Simple simple) {
    return simple.is_var() ? owners[terms[simple.var()].local] : 0;
  };
  for (uint32_t i = 0; i < body.params.size; ++i) owners[terms[terms[body.params][i]].local] = bit(i);
  uint64_t called = 0;
  for_each_expr(terms, body.expr, [&](const Expr& expr) {
    for (const Statement& statement : terms[expr.statements]) {
      const auto* let = std::get_if<LetPrimitive>(&statement.form);
      if (let != nullptr && is_projection(let->primitive))
        owners[terms[let->var].local] = owner_of(terms[let->args][0]);
    }
    const auto* apply = std::get_if<Apply>(&expr.terminator);
    if (apply == nullptr) return;
    if (apply->kind == CallKind::known_arity || apply->kind == CallKind::unknown_arity)
      called |= owner_of(apply->callee);
    if (!apply->code || terms[apply->code].body.size > largest_unasked_copy) return;
    for (uint32_t i = 0; i < apply->args.size; ++i) {
      const uint64_t owner = owner_of(terms[apply->args][i]);
      if ((owner & ~called) != 0 && (called_parameters(s, apply->code, depth + 1) & bit(i)) != 0)
        called |= owner;
    }
  });
  return uses[id].called = called;
}

auto recursive_group(Simplifier& s, CodeId root) -> CallGroup {
  return {s, root, "_specialised",
          [](CallGroup::Member&, const Node& call) { return call.ending.call.is_recursive; }};
}

// For each parameter of each member, the root's parameter that it always equals, as a bit.
auto trace_parameters(CallGroup& group) -> tsl::robin_map<VarId, uint64_t> {
  constexpr uint64_t varies = UINT64_MAX;
  tsl::robin_map<VarId, uint64_t> sources;
  for (CallGroup::Member& member : group.members) {
    for (size_t i = 0; const VarId param : member.graph.entry().params)
      sources[param] = &member.graph != &group.root() ? 0 : i < most_parameters ? bit(i++) : varies;
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    group.for_each_call([&](CallGroup::Member&, const Node& call, CallGroup::Member& callee) {
      for (size_t i = 0; const Simple arg : call.ending.args) {
        const uint64_t passed = arg.is_var() && sources.contains(arg.var()) ? sources[arg.var()] : varies;
        uint64_t& source = sources[callee.graph.entry().params[i++]];
        has_changed |= std::exchange(source, source | passed) != (source | passed);
      }
    });
  }
  return sources;
}

auto invariant_parameters(Simplifier& s, CodeId code) -> uint64_t {
  if (const auto known = s.specialisations->parameter_uses[code].invariant) return *known;
  CallGroup group = recursive_group(s, code);
  const auto sources = trace_parameters(group);
  uint64_t invariant = 0;
  for (size_t i = 0; i < group.root().entry().params.size(); ++i)
    invariant |= sources.at(group.root().entry().params[i]) == bit(i) ? bit(i) : 0;
  s.specialisations->parameter_uses[code].invariant = invariant;
  return invariant;
}

auto holds_function(const Pattern& pattern) -> bool {
  return pattern.constructor.is_closure() || std::ranges::any_of(pattern.parts, holds_function);
}

// What a call knows of the arguments that are worth a copy.
struct Knowns {
  uint64_t positions = 0;
  std::vector<Type> types;
  std::string key;
};

auto knowns_of(Simplifier& s, const Apply& apply, uint64_t positions, bool is_asked_for) -> Knowns {
  Knowns knowns{.types = std::vector<Type>(apply.args.size),
                .key = fmt::format("known {}", apply.code.index)};
  for (uint32_t i = 0; i < apply.args.size; ++i) {
    const Simple arg = s.terms[apply.args][i];
    if ((positions & bit(i)) == 0) continue;
    const Pattern pattern = pattern_of(s.typing(), arg);
    const bool is_constant = arg.is_const() || pattern.symbol;
    if (!holds_function(pattern) && !(is_asked_for && is_constant)) continue;
    knowns.positions |= bit(i);
    knowns.types[i] = arg.is_const() ? Type(arg) : type_of(s.terms, s.types, pattern);
    knowns.key += fmt::format(" {}={}", i, arg.is_const() ? arg.bits() : 0);
    add_to_key(knowns.key, s.terms, pattern, Keyed::with_symbols);
  }
  return knowns;
}

auto indirect_calls_in(const Terms& terms, const CallGroup& group, bool of_copies) -> int64_t {
  int64_t count = 0;
  for (const CallGroup::Member& member : group.members) {
    for_each_expr(terms, terms[of_copies ? member.graph.code : member.original].body.expr,
                  [&](const Expr& expr) {
                    const auto* apply = std::get_if<Apply>(&expr.terminator);
                    count += apply != nullptr &&
                             (apply->kind == CallKind::known_arity || apply->kind == CallKind::unknown_arity);
                  });
  }
  return count;
}

void derive(Simplifier& s, CallGroup& group, const Knowns& knowns) {
  const auto sources = trace_parameters(group);
  for (CallGroup::Member& member : group.members) {
    std::vector<Type> types;
    for (const VarId param : member.graph.entry().params) {
      const uint64_t source = sources.at(param);
      types.push_back(
          std::has_single_bit(source) ? knowns.types[static_cast<size_t>(std::countr_zero(source))] : Type{});
    }
    s.specialisations->derived[member.graph.code].parameter_types = std::move(types);
  }
  s.specialisations->by_call[knowns.key] = group.root().code;
  group.redirect_all();
  group.simplify();
}

auto arguments_at(const Terms& terms, const Apply& apply, uint64_t positions) -> std::vector<Simple> {
  std::vector<Simple> args;
  for (uint32_t i = 0; i < apply.args.size; ++i) {
    if ((positions & bit(i)) != 0) args.push_back(terms[apply.args][i]);
  }
  return args;
}

template <class Sentence>
auto refuse(Simplifier& s, Sentence sentence) -> bool {
  s.step(Rule::keep_general, s.block->row, s.block->origin, sentence);
  return false;
}

}  // namespace

auto specialise_function(Simplifier& s, Apply& apply) -> bool {
  const Specialisations& state = *s.specialisations;
  const CodeId original = apply.code;
  const Code& code = s.terms[original];
  if (!state.is_on || !s.gate.enables(Rule::specialise_function) || state.open_functors > 0 ||
      s.context().inlining != Context::Inlining::allowed || s.open_code.contains(original) || code.stub) {
    return false;
  }
  const Request request = apply.specialised != Request::by_default ? apply.specialised : code.specialise;
  // A copy inherits the attribute, but has had all that it asks for.
  const bool is_asked_for = request == Request::always && !is_derived(code);
  const uint64_t called = called_parameters(s, original);
  const uint64_t known = knowns_of(s, apply, is_asked_for ? UINT64_MAX : called, is_asked_for).positions;
  if (known == 0) return false;
  if (request == Request::never) {
    return refuse(s, [&](Phrasebook& words) {
      return words.say("{0} is not specialised: an attribute says never.", original);
    });
  }
  if (!can_derive_from(s, original)) {
    return refuse(s, [&](Phrasebook& words) {
      return words.say("{0} is not specialised: at size {1}, a copy is past the limits on derived code.",
                       original, code.body.size);
    });
  }
  const Knowns knowns = knowns_of(s, apply, known & invariant_parameters(s, original), is_asked_for);
  if (knowns.positions == 0) {
    return refuse(s, [&](Phrasebook& words) {
      return words.say("{0} is not specialised: its recursive calls pass something else in place of {1}.",
                       original, arguments_at(s.terms, apply, known));
    });
  }

  std::optional<CallGroup> group;
  if (!state.by_call.contains(knowns.key)) group.emplace(recursive_group(s, original));
  if (group && !is_asked_for && group->size() > largest_unasked_copy) {
    return refuse(s, [&](Phrasebook& words) {
      return words.say("{0} is not specialised: the copy would have size {1}, and the limit is {2}.",
                       original, group->size(), largest_unasked_copy);
    });
  }
  if (!s.gate.allow(Rule::specialise_function)) return false;
  if (group) derive(s, *group, knowns);

  apply.code = state.by_call.at(knowns.key);
  apply.specialised = Request::by_default;
  s.redraw_terminator(*s.block, apply);
  s.step(Rule::specialise_function, s.block->row, s.block->origin, [&](Phrasebook& words) {
    const auto args = arguments_at(s.terms, apply, knowns.positions);
    if (!group)
      return words.say("{0} has been specialised to {1} before, as {2}.", original, args, apply.code);
    return words.say(
        "{0} never changes {1}, so the call goes to {2}, a copy that knows it. For a size of {3}, that "
        "leaves "
        "{4} of its {5}.",
        original, args, apply.code, group->size(), indirect_calls_in(s.terms, *group, true),
        words.count(indirect_calls_in(s.terms, *group, false), "indirect call"));
  });
  return true;
}

}  // namespace flambdascope
