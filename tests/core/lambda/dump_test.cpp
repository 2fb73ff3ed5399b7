#include "lambda/dump/dump.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "lambda/excerpt.h"
#include "pipeline/check.h"
#include "support/programs.h"

namespace flambdascope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

auto read(std::string_view text) -> std::vector<lambda::DumpedUnit> {
  return lambda::read_dump({text, "m.lambda", "M"});
}

auto error_in(std::string_view text) -> Diagnostic {
  try {
    read(text);
  } catch (const InputError& error) {
    return error.diagnostic();
  }
  return {};
}

auto names_in(const Program& program) -> std::vector<std::string> {
  std::vector<std::string> names;
  for (const Program::Unit& unit : program.units) names.push_back(unit.lambda.name);
  return names;
}

// The status that the program exits with, which must be the same raw and at every level.
auto status_of(const Program& program) -> int {
  std::optional<int> status;
  for (const Level level : {Level::classic, Level::o1, Level::o2, Level::o3, Level::max}) {
    const Compilation compilation = shared_compiler().compile(program, {.level = level, .trace = true});
    for (const RunStage stage : {RunStage::raw, RunStage::simplified}) {
      const eval::RunResult result = run_capturing(compilation, stage).result;
      EXPECT_EQ(result.ending, eval::Ending::exited) << result.problem.message;
      EXPECT_EQ(result.status, status.value_or(result.status));
      status = result.status;
    }
  }
  return status.value();
}

auto value_of(std::string_view expression) -> int {
  SCOPED_TRACE(expression);
  return status_of(
      read_program(fmt::format("(seq (caml_sys_exit {}) (makeblock 0))", expression), "m.lambda"));
}

TEST(Dump, GivesEachSpellingOfAPrimitiveItsMeaning) {
  for (const auto& [expression, value] : std::initializer_list<std::pair<std::string_view, int>>{
           {"(~ (- 2 (* 3 (/u 9 (mod_unsafe 7 4)))))", 7},
           {"(%int_neg (%int_sub 2 (%int_mul 3 (%int_unsafe_div 9 (%int_mod 7 4)))))", 7},
           {"(-3+ (2+ 'a'))", 96},
           {"(%int_succ (%int_of_int64 (%int64_pred (%int64_lsl 3L 2))))", 12},
           {"(Int32.to_int (int32_of_int64 (Int64.xor (Int64.of_int 12) 5L)))", 9},
           {"(compare_bints nativeint 5n -5n)", 1},
           {"(int_of_float (*. (abs. (~. 1_0.5)) 0x1p1))", 21},
           {"(!<. (/. 0. 0.) 1.)", 1},
           {"(>=. (/. 0. 0.) 1.)", 0},
           {"(%float_unordered_or_greaterequal (%float_div 0. 0.) 1.)", 1},
           {"(%float_unordered_or_greaterthan 1. 1.)", 0},
           {"(%float_ordered_and_lessequal 1. 1.)", 1},
           {R"((string.get #"a\'\\" 1))", '\''},
           {R"((+ '\'' (+ '\010' ')')))", '\'' + 10 + ')'},
           {R"((string.unsafe_get16[indexed by int] "\007\000" 0))", 7},
           {"(field 1 (makeblock 0 (int,*) (* 2 3) (int_of_float 4.)))", 4},
           {"(field_int 0 (makeblock 0 (* 2 3)))", 6},
           {"(field_imm 0 (field_mut 1 [0: 1 [2: 5 [0]]]))", 5},
           {"(%int_of_float (floatfield 1 (makefloatblock Mutable 1. 8.)))", 8},
           {"(int_of_float (floatfield 1 (duprecord float 2 [|b1. 3.|])))", 3},
           {"(array.length[float] (duparray[float] [|1. 2. 3.|]))", 3},
           {"(array.get[gen(local) indexed by int] (makearray_any[gen] 2 9) 1)", 9},
           {"(let (r/1 = (makemutable 0 (int) 1)) (seq (+:=4 r/1) (field 0 r/1)))", 5},
           {"(let (r/1 = (makemutable 0 0)) (seq (setfield_ptr(heap-init)_computed r/1 0 6) (field 0 r/1)))",
            6},
           {"(let (r/1 = (makemutable 0 0 6)) (seq (atomic_lor_field r/1 1 9) (atomic_load r/1 1)))", 15},
           {"(try (/ 1 0) with e/1 (== e/1 (global Division_by_zero/6!)))", 1},
           {"(try (/ 1 0) with e/1 (%eq e/1 (getpredef Division_by_zero/6!!)))", 1},
       }) {
    EXPECT_EQ(value_of(expression), value) << expression;
  }
}

TEST(Dump, ReadsNamesThatAreOperators) {
  EXPECT_EQ(
      value_of("(let (*/1 = 2 **/2 =mut 3 //3 =a[int] 4 .%()<-/4 =o 5 *dummy method*/5 = 6 -/6 = 7)"
               " (seq (assign **/2 (+ ***/2 */1)) (+ ***/2 (+ //3 (+ .%()<-/4 (+ *dummy method*/5 -/6))))))"),
      27);
}

TEST(Dump, AStampMayHaveSeveralBinders) {
  EXPECT_EQ(value_of("(let (x/1 = 1) (+ (let (x/1 = 20) x/1) (catch (exit 1 x/1) with (1 x/1[int]) x/1)))"),
            21);
}

TEST(Dump, ABareTestAsksWhetherAValueIsZero) {
  for (const auto& [subject, value] : {std::pair{"0", 2}, {"5", 1}, {"[0: 1 0]", 1}})
    EXPECT_EQ(value_of(fmt::format("(let (l/1 = (opaque {})) (if l/1 1 2))", subject)), value);
  EXPECT_EQ(value_of("(let (l/1 = (opaque 5)) (if l/1 1 0))"), 1);
}

TEST(Dump, ADefaultTakesConstructorsBeyondThoseListed) {
  for (const auto& [subject, value] :
       {std::pair{"0", 1}, {"1", 9}, {"2", 2}, {"3", 9}, {"[0: 1]", 3}, {"[7: 1]", 9}}) {
    EXPECT_EQ(value_of(fmt::format(
                  "(switch (opaque {}) case int 0: 1 case int 2: 2 case tag 0: 3 case tag 1: 4 default: 9)",
                  subject)),
              value);
  }
}

TEST(Dump, ALoadOfUnknownMutabilityIsRepeated) {
  for (const auto* const load : {"field", "field_int"}) {
    EXPECT_EQ(value_of(fmt::format("(let (r/1 = (opaque (makemutable 0 1)) a/2 = ({0} 0 r/1))"
                                   " (seq (setfield_imm 0 r/1 5) (+ a/2 ({0} 0 r/1))))",
                                   load)),
              6);
  }
}

TEST(Dump, ALazyValuesTagIsReadAfresh) {
  constexpr auto state = "(switch l/1 case tag 246: 1 case tag 250: 10 default: 0)";
  EXPECT_EQ(value_of(fmt::format("(let (l/1 = (opaque (makemutable 246 0)) a/2 = {0})"
                                 " (seq (caml_obj_make_forward l/1 0) (+ a/2 {0})))",
                                 state)),
            11);
}

TEST(Dump, ALetrecBindsFunctionsAndValues) {
  EXPECT_EQ(value_of("(letrec (even/1 (function n/3 (if n/3 (apply odd/2 (- n/3 1)) 1))"
                     " odd/2 (function n/4 (if n/4 (apply even/1 (- n/4 1)) 0))) (apply odd/2 7))"),
            1);
  EXPECT_EQ(value_of("(letrec (l/1 (makeblock 0 f/2 l/1) k/3 (+ 1 2)"
                     " f/2 (let (a/4 = 10) (function x/5 y/6 (+ a/4 (+ k/3 (apply g/7 (* x/5 y/6))))))"
                     " g/7 (function z/8 (+ z/8 (== l/1 (field 1 l/1)))))"
                     " (apply (field 0 (field 1 l/1)) 2 3))"),
            20);
}

TEST(Dump, ARecursiveConstantMayMentionItself) {
  EXPECT_EQ(value_of("(letrec (a/1 (seq a/1 (makearray[int])) n/2 (seq (opaque n/2) 7)) (+ n/2 "
                     "(array.length[int] a/1)))"),
            7);
}

TEST(Dump, ARecursiveModuleIsReadAgainOnceItIsTied) {
  const Program program = read_program(R"((setglobal CamlinternalMod!
  (makeblock 0 (function x/1 never_inline (makemutable 0 x/1))))
(let (M/1 = (apply (field_imm 0 (global CamlinternalMod!)) 1) stub/2 = (field_imm 0 M/1))
  (seq (setfield_ptr 0 M/1 20) (caml_sys_exit (+ stub/2 (field_imm 0 M/1))) (makeblock 0))))",
                                       "m.lambda");
  EXPECT_EQ(status_of(program), 21);
}

TEST(Dump, KeepsAttributesAndKinds) {
  const auto units = read(
      "(let (f/1 = (function {nlocal = 1} p/2[L][value<(consts (0)) (non_consts ([1: ?] [0: value<float>, "
      "*]))>]\n"
      "  q/3? is_a_functor never_inline assert_zero_alloc always_loop : localfloat\n"
      "  (apply[yielding] p/2 q/3 tailcall never_inline(2) always_specialise))) (makeblock 0 f/1))");
  const lambda::Unit& unit = units.at(0).unit;
  const auto& let = std::get<lambda::Let>(unit.nodes[unit.body].form);
  const auto& function = std::get<lambda::Function>(unit.nodes[let.value].form);
  EXPECT_TRUE(function.is_functor);
  EXPECT_EQ(function.inline_attribute.mode, InlineAttribute::Mode::never);
  EXPECT_EQ(function.loop, Request::always);
  EXPECT_EQ(unit.shapes[function.result].number, Kind::float64);
  const lambda::Ident& first = unit.idents[unit.ident_lists[function.params][0]];
  EXPECT_FALSE(first.on_heap);
  EXPECT_TRUE(unit.idents[unit.ident_lists[function.params][1]].on_heap);
  EXPECT_EQ(unit.shapes[first.shape].count, 1);
  EXPECT_EQ(unit.block_shapes[unit.shapes[first.shape].blocks][0].fields.size, 2);
  const auto& call = std::get<lambda::Apply>(unit.nodes[function.body].form);
  EXPECT_EQ(call.inlined, (InlineAttribute{InlineAttribute::Mode::unroll, 2}));
  EXPECT_EQ(call.specialised, Request::always);
  EXPECT_THAT(function_text(unit, units[0].text, "f"), testing::EndsWith("always_specialise))\n"));
}

constexpr std::string_view stores = R"((seq
  (let (base/1 = 40) (setfield_ptr(root-init) 1 (global Lib!) base/1))
  (let (*match*/2 = (opaque [0: 2]))
    (if *match*/2 (setfield_ptr(root-init) 2 (global Lib!) (field 0 *match*/2)) (raise (global Not_found/7!))))
  (let (add/3 = (function x/4[int] (+ (field 1 (global Lib!)) (* x/4 (field 2 (global Lib!))))))
    (setfield_ptr(root-init) 0 (global Lib!) add/3))
  0)
)";
constexpr std::string_view user = "(seq (caml_sys_exit (apply (field 0 (global Lib!)) 3)) (makeblock 0))\n";

TEST(Dump, FindsUnitsAmongChatterAndPutsThemInLinkOrder) {
  const Program program = read_program(fmt::format(R"(Entering directory '/a'
File "main.ml", line 3, characters 2-9:
3 |   (let x = "(" in
Warning 8 [partial-match]: this pattern-matching is not exhaustive.
Here is an example of a case that is not matched:
(Some _|None)
0
    ocamlopt bin/.main.eobjs/native/dune__exe__Main.{{cmx,o}}
{}(setglobal Lib! (makeblock 0))
{}Done: 100%)",
                                                   user, stores),
                                       "build.lambda");
  EXPECT_THAT(names_in(program), ElementsAre("Lib", "Dune__exe__Main"));
  EXPECT_EQ(status_of(program), 46);
}

TEST(Dump, AUnitIsNotNamedByChatterAboutAnother) {
  const auto units = read(
      "ocamlopt .a.objs/native/a.{cmx,o}\nFile \"lib/b.ml\", line 1:\n(makeblock 0)\n"
      "ocamlopt .a.objs/native/a__C.{cmx,o}\nFile \"lib/c.ml\", line 1:\n(makeblock 0)\n"
      "ocamlopt -c d.ml\nocamlopt -o d.exe\n(makeblock 0)\n[0]");
  std::vector<std::string> names;
  for (const auto& dumped : units) names.push_back(dumped.unit.name);
  EXPECT_THAT(names, ElementsAre("B", "A__C", "M", "M_2"));
}

TEST(Dump, NeverTakesAnotherUnitFromTheBundledLibrary) {
  shared_compiler().compile(read_program("let n = List.length [1]"), {});
  const Program program =
      read_program("(makeblock 0 (apply (field_imm 0 (global Stdlib__List!)) 0))", "m.lambda");
  const Compilation compilation = shared_compiler().compile(program, {});
  EXPECT_TRUE(compilation.library.empty());
  const eval::RunResult result = run_capturing(compilation, RunStage::simplified).result;
  EXPECT_EQ(result.ending, eval::Ending::missing);
  EXPECT_THAT(result.problem.message, HasSubstr("Stdlib__List"));
}

TEST(Dump, PlacesAreInTheSourceIfThatIsTheOneItWasMadeFrom) {
  const SourceFile dump{
      "out/d.lambda",
      "(setglobal D!\n (makeblock 0 (after D.(.%()) my src/d (1).ml(2)<ghost>:11-14 (caml_none 0))))"};
  const auto stop = [&](std::vector<SourceFile> files) {
    files.push_back(dump);
    const Program program = shared_compiler().read(files);
    const Diagnostic problem =
        run_capturing(shared_compiler().compile(program, {}), RunStage::raw).result.problem;
    return std::tuple(problem.file, problem.extent, program.diagnostics.size());
  };
  EXPECT_EQ(stop({{"d (1).ml", "let x =\r\n  f 0"}}), std::tuple("d (1).ml", Extent{2, 2, 2, 5}, 0));
  EXPECT_EQ(stop({}), std::tuple("out/d.lambda", Extent{2, 62, 2, 75}, 0));
  EXPECT_EQ(stop({{"d (1).ml", "\nlet x =\n  f 0"}}), std::tuple("out/d.lambda", Extent{2, 62, 2, 75}, 1));
  EXPECT_THAT(lambda::source_paths_in(dump.text), ElementsAre("my src/d (1).ml"));
}

TEST(Dump, NamesTheFaultAndItsPlace) {
  for (const auto& [body, column, message] :
       std::initializer_list<std::tuple<std::string_view, uint32_t, std::string>>{
           {"(let (x = 1) x)", 6, "-dno-unique-ids"},
           {"(function x[int] x)", 10, "-dno-unique-ids"},
           {"x/1", 0, "Unbound variable x/1"},
           {"(letrec (f/1 (function x/2 g/3)) 0)", 27, "Unbound variable g/3"},
           {"(letrec (f/1 (seq g/3 (letrec (g/3 0) 0))) 0)", 18, "Unbound variable g/3"},
           {"(letrec (a/1 (+ b/2 1) b/2 (+ 1 1)) 0)", 1, "before that can be made"},
           {"(catch 0 with (1) (exit 1))", 24, "No catch"},
           {"(catch (function x/1 (exit 1)) with (1) 0)", 27, "same function"},
           {"(catch (exit 1 0) with (1) 0)", 13, "takes 0 argument(s), not 1"},
           {"(%int_add 1)", 1, "takes 2 argument(s), not 1"},
           {"(+++ 1)", 1, "no form or primitive"},
           {"(function x/1 (setfield_ptr(root-init) 0 (global M!) 0))", 15, "only at its toplevel"},
           {"(function {nlocal = 0} v/1[value<vec128>] 0)", 33, "SIMD vectors"},
           {"(bytes.unaligned_get128#[indexed by int] 0 0)", 1, "SIMD vectors"},
           {"(function {nlocal = 0} i/2[value<int>] x/1[float] 0)", 43, "unboxed numbers"},
           {"(%float#_add 0 0)", 1, "unboxed numbers (%float#_add)"},
           {"-#1.0", 0, "unboxed numbers"},
           {"1.5s", 0, "float32"},
           {"(function {nlocal = 0} x/1 (make_unboxed_product #(*, *) 0 0))", 28, "unboxed tuples"},
           {"(array.get[unboxed_int64 indexed by int] 0 0)", 1, "unboxed numbers"},
           {"[0 mixed: (shape float64) 1.]", 3, "mixed blocks"},
           {"<null>", 0, "or_null"},
       }) {
    const Diagnostic error = error_in(fmt::format("(makeblock 0 0\n{})", body));
    EXPECT_THAT(error.message, HasSubstr(message)) << body;
    EXPECT_EQ(std::pair(error.extent.line, error.extent.column), std::pair(2U, column)) << body;
  }
  EXPECT_THAT(error_in("Done: 100%").message, HasSubstr("2> a.lambda"));
  EXPECT_THAT(error_in(std::string_view("(\0l\0e\0t\0", 8)).message, HasSubstr("UTF-16"));
}

TEST(Dump, TakesTextAsEditorsSaveIt) {
  std::string saved = "\xef\xbb\xbf";
  const std::string clean = std::string(stores).append(user);
  for (const char c : clean) saved += c == '\n' ? "\r\n\t" : std::string(1, c);
  EXPECT_EQ(status_of(read_program(saved, "Lecture 1 (copy).LAMBDA")), 46);
}

TEST(Dump, AStringDoesNotDecideTheDialect) {
  EXPECT_EQ(value_of(R"((let (s/1 = "[value<" x/2 =[float] 2.) (int_of_float x/2)))"), 2);
  EXPECT_EQ(read("\n(makeblock 0 \"a\")").size(), 1);
}

TEST(Dump, AnEmptyFileIsAnEmptyUnit) {
  for (const auto* const text : {"", "\r\n", "0\n"}) EXPECT_EQ(status_of(read_program(text, "m.lambda")), 0);
}

TEST(Dump, RefusesWhatGrowsPastALimit) {
  const auto refusal = [](const std::string& bindings, Level level) -> std::string {
    try {
      shared_compiler().compile(read_program("(let (" + bindings + ") (makeblock 0))", "m.lambda"),
                                {.level = level});
    } catch (const std::exception& error) {
      return error.what();
    }
    return "";
  };
  std::string doubling = "f/0 = (function x/0 always_inline (opaque x/0))";
  std::string sparse;
  std::string nested = "x/0 = ";
  for (int i = 1; i < 300; ++i) {
    doubling +=
        fmt::format(" f/{0} = (function x/0 always_inline (apply f/{1} (apply f/{1} x/0)))", i, i - 1);
    sparse += " x/0 = (switch (opaque 0) case int 0: 0 case int 65536: 1 default: 2)";
    nested += "(letrec (x/0 ";
  }
  EXPECT_THAT(refusal(doubling, Level::classic), HasSubstr("limit of 1000000 statements"));
  EXPECT_THAT(refusal(sparse, Level::o3), HasSubstr("limit of 4000000 cases"));
  EXPECT_THAT(refusal(nested, Level::o3), HasSubstr("more than 250 deep"));
}

TEST(Dump, DamagedTextIsRefusedOrCompilesToSoundTerms) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string text(stores);
    text[random() % text.size()] = text[random() % text.size()];
    const Program program = shared_compiler().read(std::array{SourceFile{"m.lambda", text}});
    if (program.has_errors()) continue;
    ++accepted;
    const auto compile = [&](const Options& options) { return shared_compiler().compile(program, options); };
    EXPECT_NE(check_program(compile, {}, {}).verdict, CheckResult::Verdict::miscompiled) << text;
  }
  EXPECT_GT(accepted, 50);
}

TEST(Dump, NestsWithoutTheCallStack) {
  constexpr size_t depth = 50'000;
  std::string text;
  for (size_t i = 0; i < depth; ++i) text += "(catch ";
  text += "[0]";
  for (size_t i = 0; i < depth; ++i) text += " with (1) 0)";
  EXPECT_EQ(read(text).at(0).unit.exit_count, depth);
}

}  // namespace
}  // namespace flambdascope
