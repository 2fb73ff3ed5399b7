#include "simplify/specialise/call_group.h"

#include <fmt/format.h>

namespace flambdascope::specialise {
namespace {

// Together, these make sure that deriving ends.
constexpr uint32_t most_generations = 5;
constexpr uint32_t deepest_derivation = 6;
constexpr int32_t largest_group = 1200;
constexpr size_t most_members = 10;
// Each derivation takes as much of the call stack as a few nested functions.
constexpr uint32_t deepest_function = 60;

auto generation_of(const Simplifier& s, CodeId code) -> uint32_t {
  const auto found = s.specialisations->derived.find(code);
  return found == s.specialisations->derived.end() ? 0 : found->second.generation;
}

}  // namespace

auto can_derive_from(const Simplifier& s, CodeId id) -> bool {
  const Code& code = s.terms[id];
  const Specialisations& state = *s.specialisations;
  return code.verdict != InliningVerdict::undecided && !s.open_code.contains(id) && !code.stub &&
         !code.is_functor && code.body.size <= std::min<int64_t>(largest_group, state.size_left) &&
         generation_of(s, id) < most_generations && state.depth < deepest_derivation &&
         s.function_depth < deepest_function && FlowGraph::fits(s.terms, code.body);
}

auto declare_derived(Simplifier& s, CodeId original, std::string_view suffix) -> CodeId {
  Code code = s.terms[original];
  const std::string_view name = s.terms[code.name];
  if (!name.ends_with(suffix)) code.name = s.terms.intern(fmt::format("{}{}", name, suffix));
  code.unit = s.unit;
  code.newer_version_of = {};
  code.first_version = s.terms.next_id<Code>();
  code.verdict = InliningVerdict::undecided;
  code.tupled = false;
  code.recursive = true;
  code.loop = Request::never;
  const uint32_t generation = generation_of(s, original) + 1;
  s.specialisations->derived[code.first_version].generation = generation;
  return s.terms.add(code);
}

CallGroup::CallGroup(Simplifier& s, CodeId root, std::string_view suffix, const Follows& follows) : s_(s) {
  const auto add = [&](CodeId original) {
    members.emplace_back(s.terms, original).graph.code = declare_derived(s, original, suffix);
  };
  add(root);
  // NOLINTNEXTLINE(modernize-loop-convert): reading a member adds those that it calls.
  for (size_t next = 0; next < members.size(); ++next) {
    for (const Node* node : members[next].graph.nodes()) {
      if (!node->ending.is_direct_call() || callee_of(*node) != nullptr || members.size() == most_members)
        continue;
      const CodeId callee = node->ending.call.code;
      if (follows(members[next], *node) && size() + s.terms[callee].body.size <= largest_group &&
          can_derive_from(s, callee)) {
        add(callee);
      }
    }
  }
}

auto CallGroup::size() const -> int64_t {
  int64_t size = 0;
  for (const Member& member : members) size += member.is_kept ? s_.terms[member.original].body.size : 0;
  return size;
}

auto CallGroup::callee_of(const Node& node) -> Member* {
  if (!node.ending.is_direct_call()) return nullptr;
  const CodeId code = node.ending.call.code;
  const auto found = std::ranges::find_if(
      members, [&](const Member& member) { return member.original == code || member.graph.code == code; });
  return found == members.end() ? nullptr : &*found;
}

void CallGroup::redirect(Node& call, const Member& callee) { call.ending.call.code = callee.graph.code; }

void CallGroup::redirect_all() {
  for_each_call([](Member&, Node& call, const Member& callee) { redirect(call, callee); });
}

void CallGroup::simplify() {
  for (Member& member : members) member.graph.survey();
  for_each_call([](Member&, Node& call, const Member& callee) {
    if (!callee.is_kept) call.ending.call.code = callee.original;
  });
  s_.specialisations->size_left -= size();
  std::vector<CodeId> kept;
  // Callees mostly come after their callers.
  for (Member& member : members | std::views::reverse) {
    if (!member.is_kept) continue;
    s_.terms[member.graph.code].body = member.graph.finish();
    kept.push_back(member.graph.code);
  }
  simplify_apart(s_, kept);
}

void simplify_apart(Simplifier& s, std::span<const CodeId> code) {
  const Context& context = s.context();
  const DownwardsEnv fresh(s.store, {.round = context.round,
                                     .propagates_float_constants = context.propagates_float_constants,
                                     .wants_phantom_lets = context.wants_phantom_lets});
  const DownwardsEnv outer = std::exchange(s.env, fresh);
  const uint32_t start = outer.typing.now();
  ++s.specialisations->depth;
  s.open_code.insert(code.begin(), code.end());
  for (const CodeId id : code) simplify_function(s, id, {}, {});
  for (const CodeId id : code) s.open_code.erase(id);
  --s.specialisations->depth;
  s.env = outer;
  s.typing().hide_since(s.typing(), start);
}

}  // namespace flambdascope::specialise
