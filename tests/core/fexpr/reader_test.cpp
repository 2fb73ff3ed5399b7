#include "fexpr/reader.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "fexpr/printer.h"
#include "pipeline/compare/diff.h"
#include "pipeline/comparison.h"
#include "support/programs.h"
#include "support/term_sketch.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

auto compile_files(const std::vector<SourceFile>& files, const Options& options = {}) -> Compilation {
  const Program program = shared_compiler().read(files);
  if (program.has_errors()) throw InputError(program.diagnostics.back());
  return shared_compiler().compile(program, options);
}

auto compile_fexpr(const std::string& text, const Options& options = {}) -> Compilation {
  return compile_files({{"a.fl", text}}, options);
}

auto text_of(const Compilation& compilation, RunStage stage) -> std::string {
  const CompiledUnit& unit = compilation.units.back();
  return print_unit(compilation.terms, stage == RunStage::raw ? unit.raw : unit.simplified);
}

// As `LINE:COLUMN-COLUMN message`.
auto error_in(const std::string& text) -> std::string {
  try {
    compile_fexpr(text);
    return "no error";
  } catch (const InputError& error) {
    const Extent& at = error.diagnostic().extent;
    EXPECT_EQ(error.diagnostic().file, "a.fl");
    return std::to_string(at.line) + ":" + std::to_string(at.column) + "-" + std::to_string(at.end_column) +
           " " + error.what();
  }
}

// What the term exits with, given the continuation `k` that takes an integer. It must be so at each level.
auto status_of(const std::string& term) -> int {
  const std::string text = "(" + term + R"() where k (status) =
      apply ccall ($`*extern*`.caml_sys_exit : val -> val) (status) -> never * error)";
  const int status = run_capturing(compile_fexpr(text), RunStage::raw).result.status;
  for (const Level level : {Level::classic, Level::o1, Level::o3, Level::max}) {
    const eval::RunResult result =
        run_capturing(compile_fexpr(text, {.level = level}), RunStage::simplified).result;
    EXPECT_EQ(result.ending, eval::Ending::exited) << result.problem.message;
    EXPECT_EQ(result.status, status) << level_name(level);
  }
  return status;
}

class RoundTrip : public testing::TestWithParam<std::string> {
 protected:
  const Program program = read_program(*read_test_program_file(GetParam() + ".ml"));
};

TEST_P(RoundTrip, WhatIsPrintedReadsBackAsItWas) {
  for (const Options& options : {Options{}, Options{.level = Level::classic}, Options{.level = Level::max},
                                 Options{.width = Width::js, .level = Level::o1, .phantom_lets = true}}) {
    SCOPED_TRACE(level_name(options.level));
    const Compilation original = shared_compiler().compile(program, options);
    for (const RunStage stage : {RunStage::raw, RunStage::simplified}) {
      const std::string text = text_of(original, stage);
      EXPECT_EQ(text_of(compile_fexpr(text, options), RunStage::raw), text);
    }
  }
}

TEST_P(RoundTrip, TheRawTermSimplifiesToTheSameResult) {
  const Compilation original = shared_compiler().compile(program, {});
  const Compilation again = compile_fexpr(text_of(original, RunStage::raw));
  for (const DiffRow& row : diff_up_to_renaming(text_of(original, RunStage::simplified),
                                                text_of(again, RunStage::simplified), Authors::two))
    ASSERT_FALSE(row.differs) << row.left << "\n" << row.right;
}

TEST_P(RoundTrip, TheResultCanBeSimplifiedAgainAndRun) {
  const Compilation again =
      compile_fexpr(text_of(shared_compiler().compile(program, {}), RunStage::simplified));
  EXPECT_EQ(run_capturing(again, RunStage::simplified).out, read_test_program_file(GetParam() + ".expected"));
}

INSTANTIATE_TEST_SUITE_P(Fexpr, RoundTrip, testing::ValuesIn(test_program_names()),
                         [](const auto& test) { return test.param; });

TEST(FexprReader, LinksWithTheStdlibThatItWasPrintedAgainst) {
  const Program program = read_program("let () = Printf.printf \"%d\" (List.length (List.init 3 succ))");
  std::string text = text_of(shared_compiler().compile(program, {.level = Level::max}), RunStage::simplified);
  ASSERT_THAT(text, StartsWith("stdlib \""));
  EXPECT_EQ(run_capturing(compile_fexpr(text), RunStage::simplified).out, "3");
  EXPECT_THAT(error_in(text.insert(8, "0")), StartsWith("1:7-18 This unit names the insides"));
}

TEST(FexprReader, KnowsNoOtherUnitWithoutTheHeader) {
  const std::string text =
      "let f = %block_load.[0] ($Stdlib.camlStdlib) in let $m = Block 0 (f) in cont done ($m)";
  EXPECT_EQ(run_capturing(compile_fexpr("stdlib " + text), RunStage::simplified).result.ending,
            eval::Ending::exited);
  EXPECT_EQ(run_capturing(compile_fexpr(text), RunStage::simplified).result.ending, eval::Ending::missing);
}

TEST(FexprReader, TakesSeveralUnitsInAFile) {
  const Compilation both =
      compile_files({{"a.ml", "let x = Sys.opaque_identity 41"}, {"b.ml", "let () = print_int (A.x + 1)"}});
  const std::string text =
      print_unit(both.terms, both.units[0].raw) + print_unit(both.terms, both.units[1].raw);
  EXPECT_EQ(run_capturing(compile_fexpr(text), RunStage::simplified).out, "42");
}

TEST(FexprReader, TakesWhatIsShortToWriteByHand) {
  EXPECT_EQ(status_of(R"((* a (* nested *) comment *)
    let code double (size) env -> ret * fail = let y = %int_barith.mul (size, 0b10) in cont ret (y) in
    let f = closure double in
    cont loop (0x3, 1, 0)
    where rec (step) loop (n, i) =
      let c = %int_comp.lt (i, step) in
      switch c
      | 1 -> (apply f (n) -> next * error
              where next (n) = let i = %int_barith.add (i, 1) in cont loop (step, n, i))
      | 0 -> k (n))"),
            8);
}

TEST(FexprReader, TakesOxCamlsForms) {
  EXPECT_EQ(status_of(R"(
After simplify:
    let code pair_0 deleted in
    let $camlA__pair_1 = closure pair_0_1 @pair &toplevel.alloc_region
    and code rec inline(never) loopify(never) size(9) newer_version_of(pair_0)
        pair_0_1 (n/1 : imm tagged) my_closure/2 &my_alloc_region/3 &my_region/4 &my_ghost_region/5 my_depth/6
        -> k/7 * k/8 : [ 0 |0 of imm tagged * val ] stack =
      let next_depth/9 = rec_info (succ my_depth/6) in
      let `*p*/10` = %block.[`0`].my_alloc_region/3.local[my_region/4] (n/1, poison.val.unused) in
      cont k/7 (`*p*/10`)
    in
    let region/11 = %begin_region () in
    let ghost/12 = %begin_ghost_region () in
    apply direct(pair_0_1 &toplevel.alloc_region &region/11 &ghost/12) inlining_state(depth(10))
      ($camlA__pair_1 ~ depth 0 -> succ 0 : _ -> val) (7) -> k/13 * error
    where k/13 (p/14) =
      let n/15 = %block_load.`imm`.tag[`0`].`size`[`2`].[`0`] (p/14) in
      let unit/16 = %end_region (region/11) in
      let x/17 = %num_conv.[tagged_imm].[`float`] (n/15) in
      (apply ccall noalloc ($`*extern*`.pow : float * float -> float) (x/17, 0x1p+1) -> k/18 * error
       where k/18 (y/19 : float) = let z/20 = %num_conv.[`float`].[tagged_imm] (y/19) in cont k (z/20)))"),
            49);
}

TEST(FexprReader, AdaptsOxCamlsKindsToOurs) {
  EXPECT_EQ(
      status_of(
          R"(let $s = "abc" in let b = %string_load.[8] ($s, 1n) in let n = %tag_imm (b) in cont k (n))"),
      'b');
  EXPECT_EQ(
      status_of("let b = %num_conv.[tagged_imm].[int8] (511) in let n = %num_conv.[int8].[tagged_imm] (b) in "
                "let m = %int_barith.add (n, 10) in cont k (m)"),
      9);
  EXPECT_EQ(status_of("let b = %boolean_not.imm (0s) in let n = %tag_imm (b) in cont k (n)"), 1);
}

TEST(FexprReader, RegionsReadBack) {
  const std::string text = R"(let code size(6) f (x) env -> ret * fail =
  let mine = %my_region () in
  let p = %block.[`0`].local[mine] (x) in
  cont ret (p)
in
let r = %begin_region () in
let ghost = %begin_ghost_region () in
let g = closure f @f &r in
apply &r &ghost g (1) -> k * error
  where k (p) =
    let u = %end_region (r) in
    let $camlA = Block 0 () in
    cont done ($camlA)
)";
  const Compilation compilation = compile_fexpr(text);
  EXPECT_EQ(text_of(compilation, RunStage::raw), text);
  const eval::Counts counts = run_capturing(compilation, RunStage::raw).result.counts;
  EXPECT_EQ(counts.words, 0);
  EXPECT_EQ(counts.stack_words, 5);
}

TEST(FexprReader, TupledCodeCanBeCalledDirectlyThroughAnUnknownClosure) {
  EXPECT_EQ(status_of(R"(
    let code inline(never) tupled minus (a, b) env -> ret * fail = let d = %int_barith.sub (a, b) in cont ret (d) in
    let $f = closure minus in
    let hidden = %opaque ($f) in
    apply direct(minus) hidden (9, 4) -> k * error)"),
            5);
}

TEST(FexprReader, SaysWhereANameIsOutOfScope) {
  EXPECT_EQ(error_in("let x = 1 in\ncont done (y)"), "2:11-12 Unbound variable y");
  EXPECT_EQ(error_in("(let x = 1 in cont k)\nwhere k = cont done (x)"), "2:21-22 Unbound variable x");
  EXPECT_EQ(error_in("cont a where a = cont b\nwhere b = cont a"), "2:15-16 Unbound continuation a");
  EXPECT_EQ(error_in("let x = phantom 1 in let y = phantom x in\ncont done (y)"),
            "2:11-12 y is a phantom, so only another phantom can use it");
  EXPECT_EQ(error_in("cont done ($m)"), "1:11-13 Unbound symbol $m");
  EXPECT_EQ(error_in("let f = closure g in cont done (f)"), "1:16-17 Unbound code g");
  EXPECT_THAT(error_in("let x = 1 in let code f (y) env -> k * h =\ncont k (x) in cont done (0)"),
              StartsWith("2:8-9 Unbound variable x\nHint: Code is closed."));
  EXPECT_EQ(error_in("let $a = \"\" in\nlet $a = 1L in unreachable"), "2:4-6 The symbol $a is defined twice");
}

TEST(FexprReader, SaysWhereATermIsIllFormed) {
  const auto expect = [](const std::string& text, const std::string& place, const std::string& words) {
    EXPECT_THAT(error_in(text), testing::AllOf(StartsWith(place), HasSubstr(words))) << text;
  };
  expect("let x = 1.5 in\nlet y = %int_barith.add (x, 1) in cont done (y)", "2:4-30",
         "needs kind val but has kind float");
  expect("let x = 1 in\nswitch x | 0 -> done (0)", "2:0-", "a switch needs kind imm");
  expect("let x = 1 in\ncont k (x, x)\nwhere k (a) = cont done (a)", "2:0-13",
         "k takes 1 arguments but is given 2");
  expect("cont k push(h)\nwhere k = cont done (0)\nwhere h exn (e) = unreachable", "2:10-",
         "different trap stacks");
  expect("let x = %tag_imm () in unreachable", "1:8-16", "takes 1 operands");
  expect("let x = %box_num (1) in unreachable", "1:8-16", "needs a kind");
  expect("let x = %block_load (1) in unreachable", "1:8-19", "needs an option");
  expect("let x = 4611686018427387904 in unreachable", "1:8-27", "63 bits");
  expect("let code f (x) env -> k * h = cont k (env) in\napply direct(f) (1) -> done * error", "2:0-",
         "reads its closure");
  expect("let code f (x) env -> k * h = let g = closure f in cont k (g) in unreachable", "1:9-10",
         "closure of itself");
}

TEST(FexprReader, NamesWhatItCannotRead) {
  EXPECT_EQ(error_in("let x = 1\ncont done (x)"), "2:0-4 Syntax error: expected `in`, but found `cont`");
  EXPECT_EQ(error_in("cont done (0) (* "), "1:14-16 This comment is not closed");
  EXPECT_EQ(error_in("let x = %int_barith.udiv (1, 2) in unreachable"),
            "1:8-19 Flambdascope does not handle the primitive %int_barith.udiv");
  EXPECT_EQ(error_in("unreachable where k (v : vec128) = unreachable"),
            "1:25-31 Flambdascope does not handle the kind vec128");
  EXPECT_EQ(error_in(std::string("cont\0", 5)), "1:4-5 The character \"\\000\" has no meaning in Fexpr");
  EXPECT_THAT(error_in("width 32 unreachable"), HasSubstr("for width 32, and not 64"));
  std::string kind;
  for (int depth = 0; depth < 1000; ++depth) kind += "[ 0 of ";
  EXPECT_THAT(error_in("unreachable where k (v : " + kind), HasSubstr("nested more than 50 deep"));
}

TEST(FexprReader, TakesAFileAsPeopleSaveIt) {
  const std::string clean = "let $s = \"a\\n\\255\" in\nlet $m = Block 0 ($s) in\ncont done ($m)\n";
  const std::string saved =
      "\xef\xbb\xbflet\t$s = \"a\\n\xff\" in\r\nlet $m = Block 0 ($s) in (* \xe9 *)\r\ncont done ($m)";
  EXPECT_EQ(text_of(compile_files({{"dir/A.FL", saved}}), RunStage::simplified),
            text_of(compile_fexpr(clean), RunStage::simplified));
  EXPECT_EQ(error_in("\xef\xbb\xbflet x = 1 in\r\n\tcont done (y)"), "2:12-13 Unbound variable y");
  EXPECT_THAT(text_of(compile_fexpr(""), RunStage::simplified), HasSubstr("cont done ($camlA)"));
}

TEST(FexprReader, NestsAsDeepAsItIsLong) {
  TermSketch sketch;
  const std::string text = print_unit(sketch.terms, sketch.chain_of_calls(30'000));
  Terms terms(Width::bits64);
  EXPECT_TRUE(print_unit(terms, fexpr::build_unit(terms, fexpr::read_sources(text, "m.fl", "M").at(0))) ==
              text);
}

TEST(FexprReader, AnotherCompilersResultIsComparedUpToNamesAndSizes) {
  const auto differences = [](const std::string& operation) {
    const Program program =
        shared_compiler().read(std::vector<SourceFile>{{"a.ml", "let f x = (x + 1) * x"},
                                                       {"b.fl", R"(let code f_0 deleted in
           let code loopify(never) size(77) newer_version_of(f_0) f_0_1 (x/1 : imm tagged) my_closure/2 &a/3 d/4
             -> k/5 * k/6 : imm tagged =
             let int_add/7 = %int_barith.add (x/1, 1) in let n/8 = %int_barith.)" +
                                                                    operation + R"( (int_add/7, x/1) in
             cont k/5 (n/8)
           in
           let $camlB__f_1 = closure f_0_1 @f &toplevel.alloc_region in
           let $camlB = Block 0 ($camlB__f_1) in cont done ($camlB))"}});
    const Comparison comparison =
        compare_with_given(shared_compiler().compile(program, {}),
                           shared_compiler().compile({.units = program.results}, {.level = Level::classic}));
    return std::ranges::count(comparison.rows, true, &DiffRow::differs);
  };
  EXPECT_EQ(differences("mul"), 0);
  EXPECT_EQ(differences("sub"), 1);
}

}  // namespace
}  // namespace flambdascope
