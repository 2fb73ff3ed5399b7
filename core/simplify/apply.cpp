// Calls on the way down. Once the callee's type names its code, the call is made direct at that code's arity,
// and may then become a jump or be inlined.
#include "simplify/externals.h"
#include "simplify/inlining/inlining.h"
#include "simplify/specialise/specialise.h"
#include "terms/partial_application.h"
#include "types/join.h"
#include "types/transfer.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

auto known_code(Simplifier& s, Simple callee) -> CodeId {
  const Head head = callee ? s.typing().head(callee) : Head{};
  const auto* closure = std::get_if<Closure>(&head);
  return closure != nullptr ? s.terms[closure->functions][closure->position].code : CodeId{};
}

auto result_type(Simplifier& s, const Apply& apply) -> Type {
  if (apply.external) return external_result_type(s, apply);
  const auto known = apply.code ? s.types.results.find(apply.code) : s.types.results.end();
  if (known == s.types.results.end() || s.open_code.contains(apply.code)) return {};
  // A body's variables are numbered from its parameters on.
  const auto argument = [&](VarId param) { return s.terms[apply.args][s.terms[param].local]; };
  return TypeTransfer(s.typing(), {.replace = argument, .keeps_exported = false})(known->second);
}

void keep_call(Simplifier& s, Apply apply) {
  apply.inlining_depth = static_cast<uint16_t>(std::min<uint32_t>(depth_of(s, apply), UINT16_MAX));
  s.block->terminator = apply;
  const Type result = result_type(s, apply);
  record_use(s, Use::Sort::call_return, apply.return_cont, {}, s.env).result = result;
  record_use(s, Use::Sort::call_raise, apply.exn_cont, s.terms[apply.exn_args], s.env);
}

auto apply_partially(Simplifier& s, const Apply& apply, CodeId code) -> Cursor {
  const Origin origin = s.block->origin;
  Apply call = apply;
  call.is_recursive = call.is_recursive || s.open_code.contains(code);
  const SetId set = make_partial_application(s.terms, s.unit, call, code, origin);
  const Simple closure = s.new_variable("partial", Kind::value, origin);
  const Statement allocate{LetClosures{set, s.terms.list({closure})}, origin};
  const Cursor cursor =
      replace_terminator(s, {&allocate, 1}, Jump{apply.return_cont, s.terms.list({closure})});
  s.step(Rule::partial_application, s.block->row, origin,
         [&](Phrasebook& words) {
           return words.say(
               "{0} takes {1} and is given {2}, so the call becomes a closure that waits for the rest.", code,
               words.count(s.terms[code].body.params.size, "argument"), apply.args.size);
         },
         {apply.callee});
  return cursor;
}

auto over_apply(Simplifier& s, Apply apply, CodeId code, uint32_t arity) -> Cursor {
  Terms& terms = s.terms;
  const Origin origin = s.block->origin;
  const auto args = terms[apply.args];
  const VarId function = s.new_variable("function", Kind::value, origin);
  const Apply second{.inlining_depth = apply.inlining_depth,
                     .callee = function,
                     .args = terms.list(args.subspan(arity)),
                     .return_cont = apply.return_cont,
                     .exn_cont = apply.exn_cont,
                     .exn_args = terms.list(terms[apply.exn_args]),
                     .region = apply.region,
                     .ghost_region = apply.ghost_region};
  const Handler rest{s.new_continuation("next"), terms.list({function}), terms.add(Expr{{}, second, origin})};
  apply.args = terms.list(args.first(arity));
  apply.return_cont = rest.cont;
  const Statement bind{LetCont{terms.list({rest})}, origin};
  const Cursor cursor = replace_terminator(s, {&bind, 1}, apply);
  s.step(Rule::over_application, s.block->row, origin,
         [&](Phrasebook& words) {
           return words.say(
               "{0} takes {1} and is given {2}, so it is called first and its result is given the rest.",
               code, words.count(arity, "argument"), args.size());
         },
         {apply.callee});
  return cursor;
}

// Tupled code takes the components, so a direct call loads them.
auto call_tupled(Simplifier& s, Apply apply, CodeId code) -> Cursor {
  const Origin origin = s.block->origin;
  const Simple tuple = s.terms[apply.args].front();
  std::vector<Statement> loads;
  std::vector<Simple> components;
  for (uint32_t i = 0; i < s.terms[code].body.params.size; ++i) {
    const VarId component = s.new_variable("component", Kind::value, origin);
    loads.push_back(
        {LetPrimitive{component, {.op = Op::block_load, .index = i}, s.terms.list({tuple})}, origin});
    components.emplace_back(component);
  }
  apply.kind = CallKind::direct;
  apply.code = code;
  apply.args = s.terms.list(components);
  const Cursor cursor = replace_terminator(s, loads, apply);
  s.step(Rule::make_call_direct, s.block->row, origin,
         [&](Phrasebook& words) {
           return words.say(
               "{0} is known to be {1}, whose code takes a tuple's components, so it is called directly with "
               "those.",
               apply.callee, code);
         },
         {apply.callee});
  return cursor;
}

auto is_self_tail_call(Simplifier& s, const Apply& apply) -> bool {
  const Context& context = s.context();
  if (!context.self_loop || apply.code != context.function) return false;
  const Body& own = s.terms[context.function].body;
  return apply.return_cont == own.return_cont && apply.exn_cont == own.exn_cont &&
         apply.callee == s.canonical(own.my_closure);
}

void jump_to_self(Simplifier& s, const Apply& apply) {
  const Jump jump{s.context().self_loop, apply.args};
  s.block->terminator = jump;
  s.redraw_terminator(*s.block, jump);
  s.step(Rule::self_tail_call, s.block->row, s.block->origin, [&](Phrasebook& words) {
    return words.say("This is a tail call of {0} by itself, so it becomes a jump back to {1}.", apply.code,
                     jump.target);
  });
  simplify_jump(s, jump);
}

auto simplify_direct_call(Simplifier& s, Apply apply) -> std::optional<Cursor> {
  apply.is_recursive = apply.is_recursive || s.open_code.contains(apply.code);
  if (is_self_tail_call(s, apply) && s.gate.allow(Rule::self_tail_call)) {
    jump_to_self(s, apply);
    return std::nullopt;
  }
  if (const auto body = unroll_on_structure(s, apply)) return body;
  if (const auto body = try_to_inline(s, apply)) return body;
  if (specialise_function(s, apply)) return simplify_direct_call(s, apply);

  const Code& code = s.terms[apply.code];
  // A later round finds the newer version of some code through its closure.
  if (s.options.is_last_round && s.context().inlining != Context::Inlining::in_stub && apply.callee &&
      !code.reads_closure && !s.open_code.contains(apply.code) && s.gate.allow(Rule::drop_callee)) {
    apply.callee = {};
    s.redraw_terminator(*s.block, apply);
    s.minor_step(Rule::drop_callee, s.block->row, s.block->origin, [&](Phrasebook& words) {
      return words.say("{0} never reads its closure, so the call passes none.", apply.code);
    });
  }
  keep_call(s, apply);
  return std::nullopt;
}

// The closure's type may name a newer version of the code than the call does.
void update_direct_call(Simplifier& s, Apply& apply, CodeId from_type) {
  if (from_type && from_type != apply.code && common_ancestor(s.terms, from_type, apply.code) == apply.code) {
    apply.code = from_type;
  } else if (s.terms[apply.code].verdict == InliningVerdict::undecided && !s.open_code.contains(apply.code)) {
    // Only the closure knows which simplified version stands for this raw code.
    apply.kind = CallKind::known_arity;
    apply.code = {};
  } else {
    return;
  }
  s.redraw_terminator(*s.block, apply);
}

}  // namespace

auto simplify_apply(Simplifier& s, Apply apply) -> std::optional<Cursor> {
  if (apply.kind == CallKind::external) {
    if (const auto specialised = specialise_comparison(s, apply)) return specialised;
  }
  const CodeId code = apply.kind <= CallKind::unknown_arity ? known_code(s, apply.callee) : CodeId{};
  if (apply.kind == CallKind::direct) update_direct_call(s, apply, code);
  if (apply.kind == CallKind::direct) return simplify_direct_call(s, apply);

  if (code) {
    const bool is_tupled = s.terms[code].tupled;
    const uint32_t arity = is_tupled ? 1 : s.terms[code].body.params.size;
    if (apply.args.size < arity && s.gate.allow(Rule::partial_application))
      return apply_partially(s, apply, code);
    if (apply.args.size > arity && s.gate.allow(Rule::over_application))
      return over_apply(s, apply, code, arity);
    if (apply.args.size == arity && s.gate.allow(Rule::make_call_direct)) {
      ++s.draft->removed.indirect_calls;
      if (is_tupled) return call_tupled(s, apply, code);
      apply.kind = CallKind::direct;
      apply.code = code;
      s.redraw_terminator(*s.block, apply);
      s.step(Rule::make_call_direct, s.block->row, s.block->origin,
             [&](Phrasebook& words) {
               return words.say(
                   "{0} is known to be a closure of {1}, so the call goes straight to that code.",
                   apply.callee, code);
             },
             {apply.callee});
      return simplify_direct_call(s, apply);
    }
  }

  keep_call(s, apply);
  const bool is_indirect = apply.kind <= CallKind::unknown_arity;
  s.record(is_indirect ? Rule::keep_indirect_call : Rule::note_use,
           {.focus = s.block->row, .origin = s.block->origin, .because = {apply.callee}, .is_minor = true},
           [&](Phrasebook& words) {
             if (!is_indirect)
               return words.say("This call stays, and is noted as a use of {0}.", apply.return_cont);
             return words.say(
                 "The type of {0} does not say which function it is, so the call stays indirect.",
                 apply.callee);
           });
  return std::nullopt;
}

}  // namespace flambdascope
