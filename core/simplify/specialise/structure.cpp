// A recursive function that is given a structure just built can be inlined all the way down it, and then the
// structure is not needed.
//
//   call eval (Add (Int a, Int b))    becomes    a + b
#include "simplify/inlining/inlining.h"
#include "simplify/specialise/specialise.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

constexpr int32_t most_unrolled_calls = 64;

// The argument that the code starts by matching on.
auto matched_argument(const Terms& terms, const Apply& apply) -> Simple {
  const Body& body = terms[apply.code].body;
  const Expr& entry = terms[body.expr];
  const auto* term = std::get_if<Switch>(&entry.terminator);
  for (const Statement& statement : terms[entry.statements]) {
    const auto* let = std::get_if<LetPrimitive>(&statement.form);
    if (term == nullptr || let == nullptr || let->var != term->scrutinee ||
        (let->primitive.op != Op::is_int && let->primitive.op != Op::get_tag)) {
      continue;
    }
    // A body's variables are numbered from its parameters on.
    const Simple subject = terms[let->args][0];
    if (subject.is_var() && terms[subject.var()].local < body.params.size)
      return terms[apply.args][terms[subject.var()].local];
  }
  return {};
}

auto is_new_block(Simplifier& s, Simple arg) -> bool {
  return arg.is_var() && s.variables.get(arg.var()).is_new_block;
}

auto unroll(Simplifier& s, const Apply& apply, const Context& context, const char* sentence, int32_t size)
    -> std::optional<Cursor> {
  if (!s.gate.allow(Rule::unroll_on_structure)) return std::nullopt;
  const trace::Atom why =
      s.recorder != nullptr ? s.recorder->words.say(sentence, apply.code, size) : trace::Atom{};
  return inline_call(s, apply, context, Rule::unroll_on_structure, why);
}

}  // namespace

auto unroll_on_structure(Simplifier& s, const Apply& apply) -> std::optional<Cursor> {
  Specialisations& state = *s.specialisations;
  const Code& code = s.terms[apply.code];
  if (!state.is_on || !s.gate.enables(Rule::unroll_on_structure) ||
      code.verdict != InliningVerdict::recursive || s.open_code.contains(apply.code) ||
      apply.inlined != InlineAttribute{}) {
    return std::nullopt;
  }
  const Simple matched = matched_argument(s.terms, apply);
  if (s.context().unrolls_structure) {
    if (!apply.is_recursive) return std::nullopt;
    const bool is_known = matched && (!matched.is_var() || is_new_block(s, matched));
    state.unrolls_left = is_known ? state.unrolls_left - 1 : -1;
    if (state.unrolls_left < 0) return std::nullopt;
    return unroll(s, apply, context_inside(s, apply, 0), "{0} is given a known part of the structure.", 0);
  }
  if (!is_new_block(s, matched) || s.context().inlining != Context::Inlining::allowed ||
      state.open_functors > 0 || code.body.size > s.options.inlining.large_function_size ||
      !s.gate.allow(Rule::try_inlining)) {
    return std::nullopt;
  }

  Context context = context_inside(s, apply, InliningParameters::depth_per_inlining);
  context.unrolls_structure = true;
  state.unrolls_left = most_unrolled_calls;
  const int32_t size = measure_inlining(s, apply, context).size;
  if (state.unrolls_left < 0 || size > s.options.inlining.large_function_size) {
    s.step(Rule::keep_general, s.block->row, s.block->origin, [&](trace::Phrasebook& words) {
      return words.say(state.unrolls_left < 0 ? "{0} is not unrolled: in the trial a recursive call was left."
                                              : "{0} is not unrolled: in the trial it came to size {1}.",
                       apply.code, size);
    });
    return std::nullopt;
  }
  state.unrolls_left = most_unrolled_calls;
  return unroll(
      s, apply, context,
      "In the trial no recursive call of {0} was left, at a size of {1}, so it is unrolled and needs no "
      "structure.",
      size);
}

}  // namespace flambdascope
