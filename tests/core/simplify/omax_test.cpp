// What -Omax promises: far fewer words, never more, and the same behaviour.
#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "fexpr/printer.h"
#include "support/programs.h"
#include "terms/cost_metrics.h"
#include "terms/verifier.h"

namespace flambdascope {
namespace {

auto compile(const std::string& source, const Options& options = {.level = Level::max}) -> Compilation {
  Compilation result = shared_compiler().compile(read_program(source), options);
  for (const Diagnostic& problem : verify(result.terms, result.units[0].simplified))
    ADD_FAILURE() << format_diagnostic(problem);
  return result;
}

// Checks that the simplified program prints what the raw one does.
auto run(const std::string& source, const Options& options = {.level = Level::max}) -> Outcome {
  const Compilation compilation = compile(source, options);
  const eval::RunOptions small_stack{.limits = {.stack_bytes = eval::mebibyte}};
  Outcome outcome = run_capturing(compilation, RunStage::simplified, small_stack);
  EXPECT_EQ(outcome.result.problem.message, "") << source;
  EXPECT_EQ(outcome.out, run_capturing(compilation, RunStage::raw, small_stack).out) << source;
  return outcome;
}

auto firings(const Compilation& compilation, Rule rule) -> uint64_t {
  return compilation.firings[static_cast<size_t>(rule)];
}

auto text_of(const std::string& source, Width width = Width::bits64) -> std::string {
  const Compilation result = compile(source, {.width = width, .level = Level::max});
  return print_unit(result.terms, result.units[0].simplified);
}

TEST(Omax, AllocatesAQuarterOfWhatTheBestPeerDoesInLittleMoreCode) {
  std::istringstream table(read_test_program_file("words.tsv").value());
  std::string name;
  std::getline(table, name);
  double log_ratios = 0;
  int programs = 0;
  int much_better = 0;
  int64_t sizes[2] = {};
  for (std::array<double, 8> peers{}; table >> name; ++programs) {
    for (double& words : peers) table >> words;
    const double best = std::ranges::min(std::span(peers).last(4));
    const Program program = read_program(read_test_program_file(name + ".ml").value());
    double words[2] = {};
    for (const int is_max : {0, 1}) {
      const Compilation result =
          shared_compiler().compile(program, {.level = is_max ? Level::max : Level::o3});
      words[is_max] = static_cast<double>(run_capturing(result, RunStage::simplified).result.counts.words);
      sizes[is_max] += size_of_unit(result.terms, result.units[0].simplified);
    }
    EXPECT_LE(words[1], words[0]) << name;
    log_ratios += std::log((words[1] + 100) / (best + 100));
    much_better += words[1] <= 0.75 * best ? 1 : 0;
  }
  EXPECT_EQ(programs, 24);
  EXPECT_LE(std::exp(log_ratios / programs), 0.25);
  EXPECT_GE(much_better, 10);
  EXPECT_LE(sizes[1] * 2, sizes[0] * 3);
}

TEST(Omax, MappingAClosureMakesNoIndirectCallAndNoClosure) {
  const auto counts = run("let[@inline never] shift k l = List.map (fun x -> x + k) l\n"
                          "let l = Sys.opaque_identity [1; 2; 3; 4; 5]\n"
                          "let () = for k = 1 to 100 do ignore (Sys.opaque_identity (shift k l)) done")
                          .result.counts;
  EXPECT_EQ(counts.indirect_calls, 0U);
  EXPECT_EQ(counts.words, 100U * 5 * 3);
}

TEST(Omax, AVariantStateStaysInRegistersEvenIfItsStepIsLarge) {
  const Outcome outcome = run(R"(
    type state = Idle | Run of int * int | Wait of int * float
    let next s e = match s, e with
      | Idle, 0 -> Run (e, 5) | Run (a, 0), _ -> Wait (3, float a) | Run (a, n), 1 -> Run (a / 3 + e, n - 1)
      | Run (a, n), 2 -> Run (a mod 7 + e * n, n - 1) | Wait (0, _), _ -> Idle
      | Wait (n, f), 3 -> Wait (n - 1, f *. 0.5 +. float (n / e)) | Wait (n, f), 4 -> Wait (n, f +. 1.) | _ -> s
    let[@inline never] rec go i s = if i = 0 then s else go (i - 1) (next s (i mod 5))
    let () = print_string (if go 10_000 (Sys.opaque_identity Idle) = Idle then "idle" else "busy"))");
  EXPECT_LT(outcome.result.counts.words, 20U);
}

TEST(Omax, AnExceptionThatIsCaughtInItsOwnFunctionIsNotAllocated) {
  const Outcome outcome = run(R"(
    exception Found of int
    let[@inline never] find p = try for i = 1 to 9 do if p i then raise (Found i) done; 0 with Found k -> k
    let () = for _ = 1 to 1000 do ignore (find (Sys.opaque_identity (fun i -> i = 4))) done)");
  EXPECT_LT(outcome.result.counts.words, 20U);
}

TEST(Omax, EachRuleWorksAloneAtO3) {
  const std::string source =
      "let f a = Array.fold_left ( +. ) 0. a\n"
      "let () = print_float ((f [@inlined never]) (Array.make 1000 1.))";
  const Options alone{.enabled = RuleSet().set(static_cast<size_t>(Rule::split_parameter))};
  EXPECT_GT(run(source, {}).result.counts.words, 3000U);
  EXPECT_LT(run(source, alone).result.counts.words, 1100U);
  EXPECT_EQ(firings(compile(source, alone), Rule::decide_by_range), 0U);
}

TEST(Omax, AValueThatIsPassedOnUnchangedIsStillTheSameValue) {
  const Outcome outcome = run(R"(
    let rec climb n p = if n = 0 then p else climb (n - 1) (if n > 2 then (fst p + 1, snd p) else p)
    let rec twice n p = if n = 0 then (p, p) else let a, b = twice (n - 1) (fst p + 1, snd p) in (b, a)
    let () = for n = 0 to 4 do
      let p = Sys.opaque_identity (n, n) in
      let a, b = twice n p in
      print_string (if climb n p == p then "same " else "new ");
      print_string (if a == b then "one " else "two ")
    done)");
  EXPECT_EQ(outcome.out, "same one same one same one new one new one ");
}

TEST(Omax, TailCallsStayTailCalls) {
  const std::string source = R"(
    let next = ref (fun _ (p : float * float) -> p)
    let rec even n (x, y) = if n = 0 then (y, x) else odd (n - 1) (x +. 1., y)
    and odd n (x, y) = if n mod 1000 = 1 then !next (n - 1) (x, y) else even (n - 1) (x, y +. 1.)
    let rec ping n x = if n = 0 then Some x else pong (n - 1) (x +. 1.)
    and pong n x = if n = 0 then None else ping (n - 1) (x *. 1.)
    let rec curried n = if n > 0 then curried (n - 1) else (print_int n; fun x -> x + n)
    let () =
      next := even;
      for i = 1 to 2 do
        print_float (fst (even 400_000 (0., 0.)));
        (match ping 400_000 0. with Some x -> print_float x | None -> ());
        print_int (curried 400_000 i)
      done)";
  run(source);
  for (const Rule rule : {Rule::add_shortcut, Rule::inline_call, Rule::inline_continuation})
    run(source, {.level = Level::max, .disabled = RuleSet().set(static_cast<size_t>(rule))});
}

TEST(Omax, TheSpecialiseAttributesAreHonoured) {
  const auto copies = [](const std::string& attribute, const std::string& call) {
    return firings(compile("let" + attribute +
                           " rec go f k n = if n = 0 then k else f (go f k (n - 1))\n"
                           "let g h n = " +
                           call),
                   Rule::specialise_function);
  };
  EXPECT_EQ(copies("", "go succ 0 n"), 1U);
  EXPECT_EQ(copies("[@specialise never]", "go succ 0 n"), 0U);
  EXPECT_EQ(copies("", "(go [@specialised never]) succ 0 n"), 0U);
  EXPECT_EQ(copies("", "go h 7 n"), 0U);
  EXPECT_EQ(copies("[@specialise]", "go h 7 n"), 1U);
}

TEST(Omax, OneCopyServesEqualCallsAndCoversMutualRecursion) {
  const std::string source = R"(
    let rec even f n = if n = 0 then 0 else f n + odd f (n - 1)
    and odd f n = if n = 0 then 1 else even f (n - 1) - f n
    let next n = n + 1
    let () = print_int (even next 9); print_int (even next 10))";
  EXPECT_EQ(run(source).result.counts.indirect_calls, 0U);
  const std::string text = text_of(source);
  EXPECT_NE(text.find("odd_specialised"), std::string::npos);
  EXPECT_EQ(text.find("even_specialised_1"), std::string::npos);
}

TEST(Omax, SpecialisingEndsWhereEachCopyAsksForAnother) {
  EXPECT_EQ(run(R"(
    let rec grow f n = if n = 0 then f 0 else f n + wrap f n
    and wrap f n = List.length (List.map (fun m -> grow (fun x -> f x + m) (m - 1)) [n; n / 2 + 1])
    let () = print_int (grow succ 1))")
                .out,
            "4");
}

TEST(Omax, AUnitThatIsFoundAlwaysToRaiseExportsNothing) {
  const Program program = shared_compiler().read(std::to_array<SourceFile>({
      {"a.ml", "let a = Sys.opaque_identity [|1|] let x = a.(Array.length a) let p = (x, x)"},
      {"b.ml", "let () = print_int (fst A.p)"},
  }));
  const Compilation result = shared_compiler().compile(program, {.level = Level::max});
  EXPECT_EQ(run_capturing(result, RunStage::simplified).result.status, 2);
  EXPECT_NE(print_unit(result.terms, result.units[1].simplified).find("$A.camlA)"), std::string::npos);
}

TEST(Omax, AFunctionsVariablesStayOutOfScopeAfterCodeIsDerivedForIt) {
  const Program program = shared_compiler().read(std::to_array<SourceFile>({
      {"a.ml", "let x = Sys.opaque_identity 5"},
      {"b.ml", R"(
        let[@inline never] show (f : float) = print_int (truncate f)
        let[@inline never] use n = print_int n
        let[@inline] f (a : float array) = for i = 0 to Array.length a - 1 do show a.(i) done; (A.x, 7)
        let () = for _ = 0 to 1 do try use (fst (f [||])) with Exit -> () done
        let () = try use (fst (f (Array.make 4 0.))) with Exit -> ())"},
  }));
  const Compilation result = shared_compiler().compile(program, {.level = Level::max});
  ASSERT_TRUE(verify(result.terms, result.units[1].simplified).empty());
  EXPECT_EQ(run_capturing(result, RunStage::simplified).out, "5500005");
}

struct RangeCase {
  const char* body;
  bool keeps_check;
};

TEST(Ranges, ABoundsCheckGoesOnlyIfItCannotFail) {
  for (const auto [body, keeps_check] : std::to_array<RangeCase>({
           {"for i = 0 to Array.length a - 1 do a.(i) <- 0 done", false},
           {"for i = Array.length a - 1 downto 0 do a.(i) <- 0 done", false},
           {"for i = 1 to Array.length a - 2 do a.(i) <- a.(i - 1) + a.(i + 1) done", false},
           {"for i = 0 to Array.length a - 1 do for j = i + 1 to Array.length a - 1 do a.(i) <- a.(j) done "
            "done",
            false},
           {"let i = ref 0 in while !i < Array.length a do a.(!i) <- 0; incr i done", false},
           {"if n >= 0 && n < Array.length a then a.(n) <- 0", false},
           {"if n >= 0 then a.(n mod Array.length a) <- 0", false},
           {"for i = 0 to Array.length a do a.(i) <- 0 done", true},
           {"for i = n to Array.length a - 1 do a.(i) <- 0 done", true},
           {"for i = 0 to Array.length a - 1 do a.(i + 1) <- 0 done", true},
           {"a.(n mod Array.length a) <- 0", true},
           // These sums can wrap round.
           {"if n >= 0 && n + 1 < Array.length a then a.(n + 1) <- 0", true},
           {"let i = ref 0 in while !i < Array.length a do a.(!i) <- 0; i := !i + max_int done", true},
       })) {
    for (const Width width : all_widths) {
      const std::string text = text_of(std::string("let f (a : int array) (n : int) = ") + body, width);
      EXPECT_EQ(text.find("index out of bounds") != std::string::npos, keeps_check)
          << body << " at " << width_name(width);
    }
  }
}

}  // namespace
}  // namespace flambdascope
