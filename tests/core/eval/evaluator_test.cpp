#include <gmock/gmock.h>

#include "support/programs.h"
#include "support/term_sketch.h"

namespace flambdascope {
namespace {

using eval::Ending;
using eval::mebibyte;
using testing::HasSubstr;

auto run(const std::string& source, const eval::RunOptions& options = {}, Width width = Width::bits64)
    -> Outcome {
  return run_capturing(shared_compiler().compile(read_program(source), {.width = width}), RunStage::raw,
                       options);
}

auto counts_on_line(const eval::RunResult& result, uint32_t line) -> eval::Counts {
  for (const eval::LineCounts& entry : result.lines) {
    if (entry.file == "m.ml" && entry.line == line) return entry.counts;
  }
  return {};
}

TEST(Evaluator, AnUncaughtExceptionIsReportedAsOCamlDoes) {
  const Outcome outcome = run(R"(exception E of int * string * float
    let () = print_string "before"; raise (E (3, "s", 1.)))");
  EXPECT_EQ(outcome.out, "before");
  EXPECT_EQ(outcome.err, "Fatal error: exception M.E(3, \"s\", _)\n");
  EXPECT_EQ(outcome.result.status, 2);
  EXPECT_EQ(run(R"(let () = Printexc.register_printer (fun _ -> Some "mine"); raise Exit)").err,
            "Fatal error: exception mine\n");
}

TEST(Evaluator, ExitRunsAtExitAndGivesItsStatus) {
  const Outcome outcome =
      run(R"(let () = at_exit (fun () -> prerr_string "bye"); ignore (exit 7); print_int 1)");
  EXPECT_EQ(outcome.result.ending, Ending::exited);
  EXPECT_EQ(outcome.result.status, 7);
  EXPECT_EQ(outcome.out + outcome.err, "bye");
}

TEST(Evaluator, AValueThatOnlyEarlierStatementsReadIsDeadDuringACall) {
  EXPECT_EQ(run(R"(let f () =
      let r = Sys.opaque_identity (ref 0) in
      Gc.finalise (fun _ -> print_string "dead ") r;
      Gc.full_major ();
      print_string "alive ";
      ignore (Sys.opaque_identity r);
      Gc.full_major ();
      print_string "end"
    let () = f ())")
                .out,
            "alive dead end");
}

TEST(Evaluator, ReadsItsInputInPieces) {
  size_t taken = 0;
  const eval::RunOptions options{
      .input = [&] { return std::array{"1", "2\nrest", ""}[std::min<size_t>(taken++, 2)]; }};
  EXPECT_EQ(
      run("let () = print_int (read_int () + 1); print_string (In_channel.input_all stdin)", options).out,
      "13rest");
}

TEST(Evaluator, TailCallsAndGarbageTakeNoRoom) {
  const Outcome outcome = run(R"(
    type _ Effect.t += Tick : unit Effect.t
    let rec ping (n, _) = if n = 0 then () else Sys.opaque_identity (pong [ n; n; n ]) (n - 1)
    and pong garbage n = Effect.perform Tick; ping (n, garbage)
    let () = try ping (300_000, []) with effect Tick, k -> Effect.Deep.continue k ())",
                              {.limits = {.heap_bytes = mebibyte, .stack_bytes = 16384}});
  EXPECT_EQ(outcome.result.problem.message, "");
  EXPECT_GT(outcome.result.counts.words * 8, 20 * mebibyte);
}

TEST(Evaluator, AVariableKeepsNothingAliveAfterItsLastUse) {
  const Outcome outcome = run(R"(
    let () =
      let weak = Weak.create 2 and early = ref 1 and looped = ref 2 in
      Weak.set weak 0 (Some early);
      Weak.set weak 1 (Some looped);
      for _ = 1 to 2 do print_int !looped; print_char ' '; Gc.full_major () done;
      print_string (string_of_bool (Weak.check weak 0)))");
  EXPECT_EQ(outcome.out, "2 2 false");
}

TEST(Evaluator, AbandonedContinuationsAreCollected) {
  const Outcome outcome = run(R"(
    type _ Effect.t += Drop : unit Effect.t
    let () = for _ = 1 to 200_000 do try Effect.perform Drop with effect Drop, _ -> () done)",
                              {.limits = {.stack_bytes = 48 * mebibyte}});
  EXPECT_EQ(outcome.result.problem.message, "");
}

TEST(Evaluator, EachLimitEndsTheRunWithItsName) {
  const auto expect_limit = [](const std::string& source, const eval::Limits& limits, const char* message) {
    const Outcome outcome = run("let () = print_string \"so far\"\n" + source, {.limits = limits});
    EXPECT_EQ(outcome.result.ending, Ending::limit) << source;
    EXPECT_THAT(outcome.result.problem.message, HasSubstr(message));
    EXPECT_EQ(outcome.result.problem.extent.line, 2) << source;
    EXPECT_THAT(outcome.out, testing::StartsWith("so far"));
  };
  expect_limit("let () = while Sys.opaque_identity true do () done", {.seconds = 0},
               "longer than the limit of 0 s");
  expect_limit("let rec f (a, b) = Sys.opaque_identity f (b, a) let _ = f (1, 2)", {.seconds = 0}, "longer");
  expect_limit("let rec l = 1 :: l let _ = l = List.tl l", {.seconds = 0}, "longer");
  expect_limit("let rec f l = f (1 :: l) let _ = f []", {.heap_bytes = mebibyte},
               "heap outgrew the limit of 1 MiB");
  expect_limit("let _ = Array.make (1 lsl 40) 0", {}, "heap outgrew");
  expect_limit("let rec f n = 1 + f n let _ = f 0", {.stack_bytes = mebibyte},
               "stack outgrew the limit of 1 MiB");
  expect_limit("let () = while true do print_char 'x' done", {.output_bytes = 100}, "limit of 100 bytes");
}

TEST(Evaluator, CanBeCancelled) {
  const std::atomic<bool> cancelled = true;
  EXPECT_EQ(run("let () = while true do () done", {.cancelled = &cancelled}).result.ending,
            Ending::cancelled);
}

TEST(Evaluator, AMissingExternalStopsTheRunWithItsName) {
  const Outcome outcome = run("let () = print_int 1\nlet _ = open_in \"file\"");
  EXPECT_EQ(outcome.result.ending, Ending::missing);
  EXPECT_THAT(outcome.result.problem.message, HasSubstr("caml_sys_open"));
  EXPECT_EQ(outcome.result.problem.extent.line, 2);
  EXPECT_EQ(outcome.out, "1");
}

// One program holds them all, and its input chooses.
TEST(Evaluator, WrongProgramsAreReported) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"fst (magic 1)", "the integer 1 where it needs a block"},
      {"snd (magic (ref 1))", "size 1 where it needs a block that has index 1"},
      {"fst (magic \"12345678\")", "a string of length 8"},
      {"magic (ref 1) + 1", "needs an integer"},
      {"magic (ref 1) < 1", "needs an integer"},
      {"magic (ref 1) +. 1.", "needs a float"},
      {"Int64.succ (magic 1l)", "needs a boxed integer"},
      {"(magic (1, 2)) 3 4", "needs a function"},
      {"(magic (fun (a, b) -> a + b)) 3", "a tuple of 2"},
      {"(magic succ := 1)", "a function where it needs a block"},
      {"Array.unsafe_get (magic [| 1 |] : int array) (-1)", "index -1"},
      {"Array.unsafe_set (magic [| 1. |] : string array) 0 \"\"", "a float array"},
      {"String.unsafe_get (magic \"abc\") 3", "a string that has index 3"},
      {"Bytes.unsafe_blit (magic \"abc\") 0 (Bytes.create 9) 0 9", "9 elements from index 0"},
      {"Array.blit (magic [| 1. |]) 0 [| \"\" |] 0 1", "the same kind"},
      {"(match magic 7 with `A -> 1 | `B -> 2) + (magic 1)#m", "needs a block"},
      {"(match (magic 7 : fpclass) with FP_normal -> succ | FP_subnormal -> pred | FP_zero -> abs | "
       "FP_infinite -> (~-) | FP_nan -> lnot) 1",
       "no arm"},
      {"Obj.new_block Obj.closure_tag 4", "makes a closure"},
      {"Obj.with_tag Obj.string_tag (Obj.repr (1, 2))", "a tag that it cannot have"},
      {"Obj.set_raw_field (Obj.repr (ref 1)) 0 8n", "plain bytes"},
      {"output_char (magic 1L) 'x'", "a channel"},
      {"Effect.Deep.continue (magic (1, 1)) ()", "a continuation"},
      {"format_int \"%n\" 1", "no such format"},
      {"sine_of_int 1", "declared with a type that it does not have"},
  };
  std::string source = R"(external format_int : string -> int -> string = "caml_format_int"
    external sine_of_int : (int [@untagged]) -> float = "caml_sin_float" "sin"
    let magic x = Obj.magic (Sys.opaque_identity x) let () = match read_int () with)";
  for (size_t i = 0; i < cases.size(); ++i)
    source += "\n| " + std::to_string(i) + " -> ignore (" + cases[i].first + ")";
  const Compilation compilation = shared_compiler().compile(read_program(source + "| _ -> ()"), {});
  for (size_t i = 0; i < cases.size(); ++i) {
    const eval::RunOptions options{.input = [i] { return std::to_string(i) + "\n"; }};
    const eval::RunResult result = run_capturing(compilation, RunStage::raw, options).result;
    EXPECT_EQ(result.ending, Ending::fault) << cases[i].first;
    EXPECT_THAT(result.problem.message, HasSubstr(cases[i].second));
    EXPECT_EQ(result.problem.extent.line, i + 4) << cases[i].first;
  }
}

TEST(Evaluator, ReportsInvalidAndIllFormedTerms) {
  TermSketch sketch;
  const auto problem = [&](const Terminator& terminator) {
    const eval::RunResult result =
        eval::evaluate(sketch.terms, {{sketch.unit(sketch.expr({}, terminator))}}, {});
    EXPECT_EQ(result.ending, Ending::fault);
    return result.problem.message;
  };
  EXPECT_THAT(problem(Invalid{sketch.terms.intern("why")}), HasSubstr("unreachable: why"));
  EXPECT_THAT(problem(sketch.jump(sketch.done, {sketch.terms.naked(8)})), HasSubstr("needs kind val"));
}

TEST(Evaluator, AnUnknownUnitStopsTheRunWithItsName) {
  TermSketch sketch;
  const Apply call = sketch.call(sketch.symbol("f", "Other"), {sketch.zero}, sketch.done, sketch.error);
  const eval::RunResult result = eval::evaluate(sketch.terms, {{sketch.unit(sketch.expr({}, call))}}, {});
  EXPECT_EQ(result.ending, Ending::missing);
  EXPECT_THAT(result.problem.message, HasSubstr("the unit Other"));
}

TEST(Evaluator, CountsWordsAsNativeCodeLaysThemOut) {
  const Program program = read_program(R"(external create : int -> bytes = "caml_create_bytes"
    let test n x f =
      let a = (n, n, n) in
      let b = x +. 1. in
      let c = Int64.of_int n in
      let d = Int32.of_int n in
      let e = create 8 in
      let g = Array.make 3 x in
      let h = fun y -> y + n in
      let rec i y = j y n and j y z = i (y + z) in
      let k = f 1 in
      let l = k 2 in
      let m = (1, "static") in
      ignore (Sys.opaque_identity (a, b, c, d, e, g, h, i, l, m))
    let () = test 1 2. (fun a b c -> a + b + c))");
  const auto words = [&](Width width) {
    const auto result =
        run_capturing(shared_compiler().compile(program, {.width = width}), RunStage::raw).result;
    std::vector<uint64_t> by_line;
    for (uint32_t line = 3; line <= 13; ++line) by_line.push_back(counts_on_line(result, line).words);
    return by_line;
  };
  EXPECT_THAT(words(Width::bits64), testing::ElementsAre(4, 2, 3, 3, 3, 4, 4, 8, 6, 5, 0));
  EXPECT_THAT(words(Width::bits32), testing::ElementsAre(4, 3, 4, 3, 4, 7, 4, 8, 6, 5, 0));
}

TEST(Evaluator, TheStdlibsStartAndExitCountNothing) {
  EXPECT_EQ(run("let () = print_string \"static\"").result.counts.words, 0);
}

TEST(Evaluator, CountsCallsAndChargesInlinedLibraryCodeToItsCall) {
  const Compilation compilation = shared_compiler().compile(read_program(R"(let[@inline never] id x = x
    let () = for i = 1 to 10 do
      ignore (Sys.opaque_identity id i);
      ignore (Sys.opaque_identity (id i));
      ignore (Sys.opaque_identity (Option.some i))
    done)"),
                                                            {});
  const eval::RunResult result = run_capturing(compilation, RunStage::simplified).result;
  EXPECT_EQ(counts_on_line(result, 3), (eval::Counts{.calls = 10, .indirect_calls = 10}));
  EXPECT_EQ(counts_on_line(result, 4), (eval::Counts{.calls = 10}));
  EXPECT_EQ(counts_on_line(result, 5), (eval::Counts{.words = 20}));
  eval::Counts sum;
  for (const eval::LineCounts& line : result.lines) sum += line.counts;
  EXPECT_EQ(sum, result.counts);
}

auto counted(const std::string& source) -> eval::RunResult {
  return run_capturing(shared_compiler().compile(read_program(source), {}), RunStage::simplified).result;
}

TEST(Evaluator, CountsChecksComparisonsAndCCalls) {
  const eval::RunResult result = counted(R"(let hide = Sys.opaque_identity
    let () = for i = 0 to 9 do
      ignore (hide (hide [| 1; 2 |] : int array).(i land 1), hide (hide "ab").[1]);
      ignore (hide (hide [1] = hide [2]));
      ignore (hide (String.equal (hide "a") (hide "b")));
      ignore (hide (match i with 3 -> 10 | 4 -> 7 | 5 -> 90 | 6 -> 1 | _ -> 0))
    done)");
  EXPECT_EQ(counts_on_line(result, 3).bounds_checks, 20);
  EXPECT_EQ(counts_on_line(result, 4), (eval::Counts{.poly_compares = 10}));
  EXPECT_EQ(counts_on_line(result, 5), (eval::Counts{.c_calls = 10}));
  EXPECT_EQ(counts_on_line(result, 6), eval::Counts{});
}

TEST(Evaluator, LibraryWorkIsChargedToItsCallerAcrossCallbacks) {
  const eval::RunResult result = counted(R"(let hide = Sys.opaque_identity
    let twice l = (hide List.rev_append) l l
    let failing l = try (hide List.iter) (fun _ -> raise Exit) l; l with Exit -> l
    let lists = hide [[1; 2]; [3; 4]; [5; 6]]
    let a = (hide List.rev_map) twice lists
    let b = (hide List.rev_map) failing lists)");
  EXPECT_EQ(counts_on_line(result, 2).words, 3 * 2 * 3);
  EXPECT_EQ(counts_on_line(result, 3).words, 0);
  EXPECT_EQ(counts_on_line(result, 5).words, 3 * 3);
  EXPECT_EQ(counts_on_line(result, 6).words, 3 * 3);
  for (const eval::LineCounts& line : result.lines) EXPECT_EQ(line.file, "m.ml");
}

}  // namespace
}  // namespace flambdascope
