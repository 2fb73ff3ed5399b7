#include "pipeline/explain.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "support/programs.h"
#include "trace/view/inlining.h"

namespace flambdascope {
namespace {

using Sort = Cost::Sort;
using testing::HasSubstr;

class Explained {
 public:
  explicit Explained(const std::string& source, Level level = Level::o3, const Tracing& tracing = {})
      : compilation(
            shared_compiler().compile(read_program(source), {.level = level, .trace = true}, tracing)),
        costs(explain(compilation, {.level = level})) {}

  // Each reason of a sort on a line, after the rule of its step.
  auto on(uint32_t line, Sort sort) const -> std::string {
    std::string text;
    for (const Cost& cost : costs) {
      if (cost.extent.line != line || cost.sort != sort) continue;
      text += text.empty() ? "" : "\n";
      text += cost.step ? info_of(compilation.trace.steps[cost.step.index].rule).name : "no step";
      text += ": " + cost.reason;
    }
    return text;
  }

  Compilation compilation;
  std::vector<Cost> costs;
};

TEST(Explain, AFloatFoldedByTheLibraryIsBoxedByItsLoop) {
  const Explained program(*read_test_program_file("list_closure.ml"));
  EXPECT_EQ(
      program.on(8, Sort::box),
      "enter_loop: A float is boxed because it is carried round the loop of `List.fold_left` as `accu`, "
      "which was not unboxed: only its declared type is known there, and that is polymorphic or abstract.");
  EXPECT_TRUE(std::ranges::none_of(program.costs, [](const Cost& cost) { return cost.extent.line < 8; }));
}

TEST(Explain, AResultLeadsToTheCallThatWasKept) {
  const std::string source =
      "let rec horner x = function [] -> 0.0 | c :: r ->\n"
      "  c +. x *. horner x r\n"
      "let y = horner 2.0 (Sys.opaque_identity [1.0])\n";
  const std::string reason =
      ": A float is boxed because it is returned from `horner`, which was not inlined on line 3: ";
  EXPECT_EQ(Explained(source).on(2, Sort::box), "keep_call" + reason + "it is recursive.");
  EXPECT_THAT(Explained(source, Level::classic).on(2, Sort::box), HasSubstr("classic_keep_call" + reason));
}

TEST(Explain, FollowsAValueToWhereItEscapes) {
  const Explained program(
      "exception E of int\n"
      "let[@inline never] keep x = ignore (Sys.opaque_identity x)\n"
      "let a x = keep (Some (x +. 1.0))\n"
      "let b x = raise (E x)\n"
      "let c r x = r := [x]\n"
      "let d x = let total = ref x in\n"
      "  keep (fun () -> incr total)\n"
      "let e x = (x, x)\n");
  EXPECT_EQ(
      program.on(3, Sort::box),
      "keep_call: A float is boxed because it is stored in a block, which is passed to `keep`, which was "
      "not inlined: it is marked [@inline never].");
  EXPECT_THAT(program.on(4, Sort::allocation), HasSubstr("because it is raised."));
  EXPECT_THAT(program.on(5, Sort::allocation), HasSubstr("because it is written into a mutable field."));
  EXPECT_THAT(program.on(6, Sort::allocation),
              HasSubstr("The mutable block `total` is allocated because it is captured by the closure of the "
                        "`fun` on line 7, which is passed to `keep` on line 7"));
  EXPECT_THAT(program.on(7, Sort::allocation), HasSubstr("to hold `total`"));
  EXPECT_THAT(program.on(8, Sort::allocation), HasSubstr("returned from `e`, which is exported"));
}

TEST(Explain, AParameterThatWasUnboxedIsNotSaidToHaveStayedBoxed) {
  const std::string reasons = Explained(*read_test_program_file("tail_state.ml")).on(8, Sort::box);
  EXPECT_THAT(
      reasons,
      HasSubstr(
          "`speed` is boxed because it is carried round the loop of `simulate` whole as "
          "well as unboxed, and then is passed to the function that `Printf.printf` returns on line 18"));
  EXPECT_THAT(reasons, testing::Not(HasSubstr("exported")));
}

TEST(Explain, ClassicModeKeepsJoinsAndMutableBlocks) {
  const Explained program(
      "let f c x = truncate (if c then x +. 1.0 else x)\n"
      "type t = { mutable a : int; b : int }\n"
      "let g x = let r = { a = x; b = x } in r.a <- 1; r.a\n",
      Level::classic);
  EXPECT_THAT(program.on(1, Sort::box),
              HasSubstr("goes through a join, and classic mode unboxes no parameters"));
  EXPECT_THAT(program.on(3, Sort::allocation), HasSubstr("`r` is allocated because it is mutable"));
}

TEST(Explain, TellsCallsComparisonsAndChecksApart) {
  const Explained program(
      "let apply f x = f x\n"
      "let same a b = a = b\n"
      "let same_int (a : int) b = a = b\n"
      "let get (a : int array) i = a.(i)\n"
      "let range = function 3 -> 10 | 4 -> 7 | 5 -> 90 | 6 -> 1 | _ -> 0\n"
      "let twice l = List.rev_append l l\n"
      "let first (s : string) = s.[0]\n");
  EXPECT_THAT(program.on(1, Sort::indirect_call),
              HasSubstr("keep_indirect_call: `f` is called indirectly because it is a parameter of `apply`"));
  EXPECT_THAT(program.on(2, Sort::poly_compare), HasSubstr("`a` and `b` are compared by the polymorphic"));
  EXPECT_EQ(program.on(3, Sort::poly_compare), "");
  EXPECT_THAT(program.on(4, Sort::bounds_check),
              HasSubstr("The index `i` is checked against the length of `a`"));
  EXPECT_EQ(program.on(5, Sort::bounds_check), "");
  EXPECT_THAT(program.on(6, Sort::allocation), HasSubstr("In `List.rev_append`, inlined here, a block"));
  EXPECT_THAT(program.on(7, Sort::bounds_check), HasSubstr("length of `s`"));
}

TEST(Explain, ALibraryClosureIsChargedToTheLineThatMadeIt) {
  const Explained program("let x = 1\nlet characters s = String.to_seq s\n");
  EXPECT_THAT(program.on(2, Sort::allocation),
              HasSubstr("`String.to_seq`, made here, can allocate when called"));
  for (const Cost& cost : program.costs) EXPECT_EQ(cost.file, "m.ml") << cost.reason;
}

TEST(Explain, AFunctorsFunctionsAreChargedOnlyWhereTheyAreCalled) {
  const Explained program(
      "module M = Map.Make (Int)\n"
      "let add k m = M.add k k m\n"
      "let has k m = M.mem k m\n"
      "let all ms = Sys.opaque_identity List.fold_left (M.union (fun _ a _ -> Some a)) M.empty ms\n");
  for (const Cost& cost : program.costs) EXPECT_GT(cost.extent.line, 1) << cost.reason;
  EXPECT_THAT(program.on(2, Sort::allocation), HasSubstr("`Map.add` can allocate, in library code."));
  EXPECT_EQ(program.on(3, Sort::allocation), "");
}

TEST(Explain, ASpecialisedLibraryFunctionKeepsItsNameAndItsCosts) {
  const Explained program(
      "let words s = String.split_on_char ' ' s |> List.filter (fun w -> w <> \"\")\n"
      "let some = words \"a b\"\n",
      Level::max);
  EXPECT_THAT(program.on(1, Sort::allocation), HasSubstr("`List.find_all` can allocate"));
  EXPECT_THAT(program.on(1, Sort::call), HasSubstr("`List.find_all` is called"));
}

TEST(Explain, AStackAllocationIsNoCost) {
  const Program program =
      shared_compiler().read(std::vector<SourceFile>{{"a.fl", R"(let code f (x) env -> k * h =
      let r = %my_region () in let a = %block.[0].local[r] (x) in let u = %opaque (a) in
      let b = %block.[0] (x) in cont k (b)
    in let $f = closure f in let $m = Block 0 ($f) in cont done ($m))"}});
  const auto costs = explain(shared_compiler().compile(program, {.trace = true}), {});
  ASSERT_EQ(costs.size(), 1);
  EXPECT_EQ(costs[0].extent.line, 3);
}

TEST(Explain, ANarrowedTraceGivesTheStepsOfItsFunction) {
  std::string source =
      "let pair x = (x, x)\n"
      "let sum f l = List.fold_left (fun a x -> a +. f x) 0. l, Sys.opaque_identity f 1\n"
      "let total l = List.fold_left ( + ) 0 l\n";
  for (int i = 0; i < 100; ++i) source += "let f" + std::to_string(i) + " l = total l + total l + total l\n";
  const Explained whole(source);
  const Explained narrowed(source, Level::o3, {.limit_bytes = 1U << 20U, .function = "sum"});
  ASSERT_TRUE(narrowed.compilation.narrowing);
  EXPECT_THAT(narrowed.on(1, Sort::allocation), HasSubstr("no step: A block of 2 fields"));
  EXPECT_EQ(narrowed.costs.front().function, "pair");
  for (const Sort sort : {Sort::allocation, Sort::box, Sort::indirect_call}) {
    EXPECT_NE(whole.on(2, sort), "");
    EXPECT_EQ(narrowed.on(2, sort), whole.on(2, sort));
  }
}

// The evaluator is the independent witness.
TEST(Explain, MarksEveryLineThatARunCharges) {
  for (const std::string name : {"list_closure", "tail_state", "seq_pipe", "array_closure", "rec_hof"}) {
    for (const Level level : {Level::classic, Level::o1, Level::o3, Level::max}) {
      const Explained program(*read_test_program_file(name + ".ml"), level);
      const auto trials = trace::trial_nests(program.compilation.trace);
      for (const Cost& cost : program.costs) {
        const trace::NestId nest = program.compilation.trace.steps.at(cost.step.index).nest;
        EXPECT_FALSE(nest && trials[nest.index]) << cost.reason;
      }
      for (const auto& [file, line, counts] :
           run_capturing(program.compilation, RunStage::simplified).result.lines) {
        if (file != "m.ml") continue;
        SCOPED_TRACE(name + ":" + std::to_string(line) + " at " + std::string(level_name(level)));
        const std::string calls = program.on(line, Sort::call);
        const std::string indirect = program.on(line, Sort::indirect_call);
        const std::string heap = program.on(line, Sort::allocation) + program.on(line, Sort::box);
        EXPECT_TRUE(counts.calls == 0 || !(calls + indirect).empty());
        // What a library function does is counted on the line that calls it.
        if (counts.calls > 0 && (!indirect.empty() || calls.contains("is called and not inlined"))) continue;
        EXPECT_TRUE(counts.words == 0 || !heap.empty() || calls.contains("may allocate"));
        EXPECT_EQ(counts.indirect_calls, 0);
        EXPECT_TRUE(counts.c_calls == 0 || calls.contains("he C function"));
        EXPECT_TRUE(counts.poly_compares == 0 || !program.on(line, Sort::poly_compare).empty());
        EXPECT_TRUE(counts.bounds_checks == 0 || !program.on(line, Sort::bounds_check).empty());
      }
    }
  }
}

}  // namespace
}  // namespace flambdascope
