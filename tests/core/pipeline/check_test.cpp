#include "pipeline/check.h"

#include <gmock/gmock.h>

#include "support/programs.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;
using Verdict = CheckResult::Verdict;
using Fault = std::function<void(Compilation&)>;

auto check(
    const std::string& source, const Fault& fault = [](Compilation&) {}, const Options& options = {},
    const eval::Limits& limits = {}) -> CheckResult {
  const Program program = read_program(source);
  const auto compile = [&](const Options& chosen) {
    Compilation compilation = shared_compiler().compile(program, chosen);
    fault(compilation);
    return compilation;
  };
  return check_program(compile, options, limits);
}

// The source never spells 123456, so only the rewrite that folds `+` can bring it into the terms.
constexpr int64_t folded = 123456;
constexpr const char* adds = R"(let twice x = 2 * x
let small = twice 4
let sum = 123000 + 456
let () = print_int (twice small); print_newline ()
)";
void fold_one_too_high(Compilation& compilation) {
  ++compilation.terms[compilation.terms.tagged(folded).constant()].bits;
}

TEST(Check, PassesASoundCompiler) {
  const CheckResult result = check(std::string(adds) + "let () = print_int sum; exit 3");
  EXPECT_EQ(result.verdict, Verdict::same) << result.finding.message;
  EXPECT_EQ(result.after.status, 3);
}

TEST(Check, NamesTheRewriteThatFoldsWrongly) {
  const std::string source = std::string(adds) + "let () = print_int sum";
  const CheckResult result = check(source, fold_one_too_high);
  EXPECT_EQ(result.verdict, Verdict::miscompiled);
  EXPECT_EQ(result.finding.message,
            R"(Line 2 of the standard output is "123456" before optimisation and "123457" after.)");
  ASSERT_TRUE(result.bad_rewrite && result.bad_rewrite->rule);
  EXPECT_THAT(info_of(*result.bad_rewrite->rule).name, HasSubstr("fold"));
  EXPECT_EQ(result.bad_rewrite->step.extent.line, 3);
  EXPECT_THAT(result.bad_rewrite->step.message, HasSubstr("123000 + 456"));

  const uint64_t number = result.bad_rewrite->number;
  EXPECT_EQ(check(source, fold_one_too_high, {.rewrite_limit = number - 1}).verdict, Verdict::same);
  EXPECT_EQ(check(source, fold_one_too_high, {.rewrite_limit = number}).verdict, Verdict::miscompiled);
}

TEST(Check, SeesADifferentStatusOrEnding) {
  const auto finding = [](const char* use) {
    return check(std::string(adds) + use, fold_one_too_high).finding.message;
  };
  EXPECT_THAT(finding("let () = exit (Sys.opaque_identity sum land 1)"),
              HasSubstr("status is 0 before optimisation and 1 after"));
  EXPECT_THAT(finding("let () = if Sys.opaque_identity sum land 1 = 1 then ignore (Sys.getcwd ())"),
              HasSubstr("stops here only after optimisation"));
}

TEST(Check, BisectsToIllFormedTermsAndToBrokenInvariants) {
  const CheckResult ill_formed = check(adds, [](Compilation& compilation) {
    if (compilation.rewrites >= 3) compilation.units.back().simplified.body.continuations.size = 0;
  });
  EXPECT_THAT(ill_formed.finding.message, HasSubstr("Ill-formed"));
  EXPECT_EQ(ill_formed.bad_rewrite.value().number, 3);

  const CheckResult broken =
      check(adds, [](Compilation& compilation) { ensure(compilation.rewrites < 5, "injected"); });
  EXPECT_THAT(broken.finding.message, HasSubstr("injected"));
  EXPECT_EQ(broken.bad_rewrite.value().number, 5);
}

TEST(Check, ComparesUpToAMissingExternalOrALimit) {
  const CheckResult missing = check("let () = print_int 1; ignore (Sys.getcwd ())");
  EXPECT_EQ(missing.verdict, Verdict::same_so_far);
  EXPECT_THAT(missing.finding.message, HasSubstr("caml_sys_getcwd"));
  const auto no_fault = [](Compilation&) {};
  EXPECT_EQ(check("let () = while true do print_int 1 done", no_fault, {}, {.output_bytes = 1000}).verdict,
            Verdict::same_so_far);
  EXPECT_EQ(
      check(std::string(adds) + "let () = print_int sum; ignore (Sys.getcwd ())", fold_one_too_high).verdict,
      Verdict::miscompiled);
}

TEST(Check, DoesNotBlameTheOptimiserForTheProgram) {
  const auto no_fault = [](Compilation&) {};
  EXPECT_EQ(check("let () = print_int (fst (Obj.magic (Sys.opaque_identity 1)))").verdict,
            Verdict::wrong_program);
  EXPECT_EQ(check("let big = 0x7fff_ffff_ffff", no_fault, {.width = Width::bits32}).verdict,
            Verdict::left_out);
  EXPECT_EQ(check("let () = let x = Sys.opaque_identity 1 in ignore (x, x); print_float (Gc.minor_words ())")
                .verdict,
            Verdict::undecided);
}

}  // namespace
}  // namespace flambdascope
