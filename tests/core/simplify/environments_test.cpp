// Each part of the three environments, from a program on which it matters: the fact that it holds, and what
// that does to the result.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "fexpr/printer.h"
#include "simplify/upwards_env.h"
#include "support/programs.h"
#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

struct Row {
  const char* name;
  const char* source;
  Section section;
  const char* fact;         // The start of "key: value".
  const char* present;      // In the result.
  const char* absent = "";  // From the result.
  Options options{};
};

const Options classic{.level = Level::classic};
const Options max{.level = Level::max};
constexpr const char* match_in_match =
    "let f c x g = match (if c then Some x else None) with Some y -> g y | None -> g 0";

// clang-format off
const auto rows = std::to_array<Row>({
    {"declared_symbols", "let xs = [1; 2]", Section::declared_symbols, "$block: block 0 (2, 0)", "Block 0 (2, 0)"},
    {"shareable_constants", "let a = (1, 2) let b = (1, 2)", Section::shareable_constants, "$block: block 0 (1, 2)", "($camlM__block, $camlM__block)"},
    {"short_names", "let a = (1, 2)", Section::conversion_state, "next short name: 1", "$camlM__s0", "", classic},
    {"free_names", "let f x = (x +. 1.) *. x", Section::free_names, "x: 2 occurrences", "%bfloat_arith.mul", "", classic},
    {"continuation_applications", "let g x = x + 1 let f c e = (if c then raise e else (ignore c; g)) 2",
     Section::continuation_applications, "join: one jump, with ($g)", "%int_barith.add (2, 1)", "apply", classic},
    {"cost_metrics", "let g x = x + 1 let f y = g y", Section::cost_metrics, "size so far: 3", "add (y, 1)", "apply", classic},
    {"slot_constraints", "let add x = Some (fun y -> x + y)", Section::slot_offsets, "fun: 1 function slot and 1 value slot", "with { x = x }", "", classic},
    {"classic_layouts", "let add x = Some (fun y -> x + y)", Section::classic_layouts, "fun: 32 bytes with its header: code of fun at 0, x at 16", "closure", "", classic},
    {"purely_tailrec", "let rec z n = if n = 0 then 0 else z (n - 1)", Section::closure_infos, "z: leaves by return or on_raise; purely tail-recursive", "where rec", "apply"},
    {"not_purely_tailrec", "let rec z n = if n = 0 then 0 else 1 + z (n - 1)", Section::closure_infos, "z: leaves by return or on_raise", "apply direct(z)", "where rec"},
    {"approximations", "let p = (1, 2) let f () = snd p", Section::approximations, "$s0: block (1, 2)", "cont return (2)", "%block_load", classic},
    {"cmx_loader", "let f o = Option.is_some o", Section::cmx_loader, "$Option: block (", "%is_int", "apply", classic},
    {"seen_a_function", "let[@inline] mk x = Some (fun () -> x) let f y = mk y", Section::conversion_state, "seen a function: yes", "apply direct(mk)", "", classic},
    {"conversion_width", "let x = Sys.word_size", Section::conversion_state, "machine width: 32", "Block 0 (32)", "", {.width = Width::bits32}},

    {"types", "let f a = let p = (a, 4) in snd p + 1", Section::types, "p: block 0 (a, 4)", "cont return (5)", "%block"},
    {"array_lengths", "let f () = let a = Array.make 3 0. in a.(2)", Section::types, "a: float array of length 3", "%array_load", "switch"},
    {"cse", "let f a b = (a * b) + (a * b)", Section::cse, "a * b: t", "add (t, t)"},
    {"cse_through_joins", "let f c a = let r = if c then a * a + 1 else a * a - 1 in r + a * a", Section::cse, "a * a: cse", "add (r, cse)"},
    {"comparison_results", "let f (a : int) b = compare a b < 0", Section::comparison_results, "t: compare a b", "%int_comp.lt (a, b)", "qmark"},
    {"symbol_projections", "let t = (read_int (), 0) let f () = Some (fst t)", Section::symbol_projections, "t_1: field 0 $t", "cont return ($camlM__block)"},
    {"at_unit_toplevel", "let n = Sys.opaque_identity 1 let g x = x + n", Section::context, "at unit toplevel: yes", "let $camlM__g = closure g @g with { n = n }"},
    {"not_in_a_loop", "let () = for i = 1 to Sys.opaque_identity 2 do ignore (Sys.opaque_identity (i, i)) done", Section::context, "at unit toplevel: no", "%block."},
    {"scope_levels", "let f c = fst (if c then (1, 2) else (1, 3))", Section::context, "scope level: 2", "cont return (1)", "switch"},
    {"extra_variables", "let f c x = (if c then x +. 1. else x *. 3.) -. 2.", Section::types, "result: boxed float (result_unboxed)", "join (result_unboxed : float)"},
    {"float_constants", "let x = 0.5 *. 8.", Section::context, "float constants: yes", "0x1p+2", "%bfloat_arith"},
    {"no_float_constants", "let x = 0.5 *. 8.", Section::context, "float constants: no", "%bfloat_arith.mul", "", {.disabled = RuleSet().set(static_cast<size_t>(Rule::fold_float))}},
    {"round", "let[@inline] id x = x let rec z n = if n = 0 then 0 else id z (n - 1)", Section::context, "round: 1", "apply direct(z)", "", {.rounds = 2}},
    {"machine_width", "let x = 0x3fffffff + 1", Section::context, "machine width: 32", "Block 0 (-1073741824)", "", {.width = Width::bits32}},
    {"inlining_depth", "let a x = x + 1 let b x = a (a x) let c = b 1", Section::inlining_state, "depth: 10", ", 3)", "apply"},
    {"depth_limit", "let a f = f 1 let b f = a f let c = b (fun x -> x)", Section::inlining_state, "depth: 10", "apply direct(fun) inlining_state(depth(20))", "", {.level = Level::o1}},
    {"inlining_history", "let a f = f 1 let c = a (fun x -> x + 1)", Section::inlining_state, "inlined from: fun ← a", ", 2)"},
    {"stubs", "let add3 a b c = a + b + c let p n = add3 n", Section::inlining_state, "inlining: off in a stub", "stub partial_add3"},
    {"rebuilding_terms", "let big n g = if n then 0 else g 1 + g 2 + g 3 + g 4 + g 5 + g 6 + g 7 + g 8 + g 9 + g 10 + g 11 + g 12 + g 13 let r = big true succ",
     Section::inlining_state, "rebuilding terms: no", "($camlM__big, 0)"},
    {"closure_info", "let rec z n = if n = 0 then 0 else z (n - 1)", Section::context, "in function: z_1", "loopify(done)"},
    {"loopify_state", "let rec z n = if n = 0 then 0 else z (n - 1)", Section::context, "self tail calls jump to: self", "where rec `self`"},
    {"phantom_lets", "let f x = let y = x + 1 in x", Section::context, "phantom lets: yes", "size(1) f (x : imm tagged) my_closure -> return * on_raise : imm tagged =\n  let y = phantom %int_barith.add (x, 1) in", "", {.phantom_lets = true}},
    {"code", "let s x = x + 1 let y = s 2", Section::code, "s_1: size 3, small", "($camlM__s, 3)"},
    {"code_age", "let[@inline] mk n = let g x = x + n in Some g let h = mk 3", Section::code, "g_2: size 3, small, so always inlined; newer version of g_1", "add (x, 3)"},
    {"resolver", "let b = Option.is_some (Some 1)", Section::resolver, "Option.is_some: size", "Block 0 (1)", "apply"},

    {"join_analysis", match_in_match, Section::join_analysis, "*match*_is_int: 1 | 0", "apply g (x)", "_is_int", max},
    {"variables_by_scope", match_in_match, Section::specialisation, "variables in this handler: *match*", "apply g (x)", "_is_int", max},
    {"lifting_cost", match_in_match, Section::specialisation, "lifting cost: 6 of 100", "apply g (x)", "_is_int", max},
    {"replay_history", "let f c g = let n = if c then 1 else 5 in if n * 2 > 3 then g n else g 0", Section::specialisation, "replay history: t", "apply g (5)", "mul", max},
    {"must_inline", "let double x = x * 2 let f c g = let n = if c then 1 else 5 in if double n > 3 then g n else g 0", Section::specialisation, "must inline: double", "apply g (5)", "int_comp", max},
    {"specialisation_veto", "let f c x g = match (if c then Some x else None), g with o, g -> let h () = o in (match o with Some y -> g y h | None -> g 0 h)", Section::specialisation, "specialisation cost: vetoed", "where join", "", max},

    {"upwards_width", "let f b = if b then false else true", Section::continuations, "return: the return continuation", "%boolean_not (b)", "switch"},
    {"non_inlinable", "let f c g = (if c then g 1 else g 2) + 1", Section::continuations, "join: non-inlinable, with 1 parameter", "where join"},
    {"bare_jump", "let f c e = if c then raise e else 1", Section::continuations, "then: non-inlinable, but only a jump to on_raise", "| 1 -> on_raise pop(regular on_raise)"},
    {"cold", "let f a b = a / b", Section::continuations, "fail: non-inlinable, with 0 parameters", "| 0 -> fail"},
    {"invalid", "external lie : int -> int * int = \"%identity\" let f c = if c then 1 else fst (lie 0)", Section::continuations, "else: invalid", "cont return (1)", "switch"},
    {"shortcut", "let[@inline] same x = x let f c g = same (if c then g 1 else g 2)", Section::continuations, "join: shortcut to return", "apply g (2) -> return", "join"},
    {"linearly_used", "let[@inline] s x = x + 1 let f y = s y * 2", Section::continuations, "next: linearly used", "mul (t, 2)", "where"},
    {"function_return", "let f x = (x, x)", Section::continuations, "return: the return continuation", "%block.[`0`] (x, x)"},
    {"apply_cont_rewrite", "let f c a = fst (if c then (a, 1) else (2, a)) + 1", Section::apply_cont_rewrites, "join: drop result; add result_field0", "| 0 -> join (2)", "%block."},
    {"closure_layouts", "let add x = Some (fun y z -> x + y + z)", Section::closure_layouts, "fun: 20 bytes with its header: code of fun at 0, x at 12", "closure", "", {.width = Width::bits32}},
});
// clang-format on

class EnvironmentRow : public testing::TestWithParam<Row> {};

TEST_P(EnvironmentRow, HoldsItsFactAndShapesTheResult) {
  const Row& row = GetParam();
  Options options = row.options;
  options.trace = true;
  const Compilation result = shared_compiler().compile(read_program(row.source), options);
  std::vector<std::string> facts;
  for (const trace::Change& change : result.trace.changes) {
    if (change.section != row.section || !change.value) continue;
    facts.push_back(fmt::format("{}: {}", text_of(result.trace, change.key, trace::Detail::plain),
                                text_of(result.trace, change.value, trace::Detail::plain)));
  }
  EXPECT_THAT(facts, Contains(testing::StartsWith(row.fact)));

  const std::string printed = print_unit(result.terms, result.units[0].simplified);
  EXPECT_THAT(printed, HasSubstr(row.present));
  if (*row.absent != '\0') {
    EXPECT_THAT(printed, Not(HasSubstr(row.absent)));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, EnvironmentRow, testing::ValuesIn(rows),
                         [](const auto& each) { return each.param.name; });

TEST(Environments, EverySectionHasARow) {
  std::set<Section> covered;
  for (const Row& row : rows) covered.insert(row.section);
  EXPECT_EQ(covered.size(), all_sections().size());
}

TEST(Environments, InlinedCodeKeepsTheChainOfCallsThatBroughtIt) {
  const Compilation result =
      shared_compiler().compile(read_program("let[@inline] d a b = a / b\nlet f x = d 1 x"), {.trace = true});
  const trace::Trace& trace = result.trace;
  const auto step = std::ranges::find_if(
      trace.steps, [](const trace::Step& each) { return static_cast<bool>(each.inlined); });
  ASSERT_NE(step, trace.steps.end());
  const trace::Inlined& call = trace.inlined[step->inlined.index];
  EXPECT_EQ(text_of(trace, call.callee), "d");
  EXPECT_EQ(trace.places[step->place.index].extent.line, 1U);
  EXPECT_EQ(trace.places[call.call.index].extent.line, 2U);
}

TEST(UpwardsEnvironment, ARewriteCanBeReplacedOnlyOnceItIsThere) {
  using Fate = ApplyContRewrite::Fate;
  Draft draft;
  for (uint32_t position = 0; position < 3; ++position) draft.labels.push_back({.position = position});
  const Label& label = draft.labels[2];
  UpwardsEnv env(draft, nullptr);
  EXPECT_THROW(env.replace_apply_cont_rewrite(label, {}), InternalError);
  env.add_apply_cont_rewrite(label, {{Fate::kept}});
  env.add_continuation(label, ContinuationInEnv::non_inlinable);
  env.replace_apply_cont_rewrite(label, {{Fate::dropped}});
  EXPECT_EQ(env.find_apply_cont_rewrite(label).fates, std::vector{Fate::dropped});
}

}  // namespace
}  // namespace flambdascope
