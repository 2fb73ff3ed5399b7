#include <gmock/gmock.h>

#include "ocaml/process_front_end.h"

namespace flambdascope {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

auto translate(const std::vector<SourceFile>& files) -> FrontEndResult {
  return ProcessFrontEnd(installed_library_folder()).translate(files);
}

auto lambda_of(const std::string& source) -> std::string {
  const FrontEndResult result = translate({{"m.ml", source}});
  return result.units.empty() ? format_diagnostic(result.diagnostics.back()) : result.units[0].text;
}

// Without its places, and on one line.
auto bare_lambda_of(const std::string& source) -> std::string {
  const std::string text = lambda_of(source);
  const auto digit_at = [&](size_t at) { return text[at] >= '0' && text[at] <= '9'; };
  std::string bare;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '@' || (text[at] == '/' && digit_at(at + 1))) {
      while (digit_at(at + 1) || ((text[at + 1] == ':' || text[at + 1] == '-') && digit_at(at + 2))) ++at;
    } else if (text[at] != ' ' && text[at] != '\n') {
      bare += text[at];
    } else if (!bare.ends_with(' ')) {
      bare += ' ';
    }
  }
  return bare;
}

template <class... Parts>
auto has_all(Parts... parts) {
  return AllOf(HasSubstr(parts)...);
}

auto only_error(const std::vector<SourceFile>& files) -> std::string {
  const FrontEndResult result = translate(files);
  EXPECT_TRUE(result.units.empty());
  return result.diagnostics.size() == 1 ? format_diagnostic(result.diagnostics[0]) : "not one diagnostic";
}

TEST(FrontEnd, PlacesBindersLiteralsAndOperations) {
  EXPECT_THAT(lambda_of("let f x =\n  x + 41\nlet p = (1, Some \"a\")"),
              has_all("f/1@1:4-5", "(function@1:6-2:8 (x/2@1:6-7::int)", "(+@2:2-8 x/2 41@2:6-8)",
                      "[0: 1 [0: \"a\"]]@3:8-21"));
}

TEST(FrontEnd, EachTestOfAVariableHasItsOwnPlace) {
  EXPECT_THAT(lambda_of("let f c g =\n  if c then g ();\n  g (); if c then g ()"),
              has_all("(if@2:5-6 ", "(if@3:11-12 "));
}

TEST(FrontEnd, PlacesIgnoreLineDirectives) {
  EXPECT_THAT(lambda_of("# 90 \"lexer.mll\"\nlet x = 1"), HasSubstr("x/1@2:4-5"));
}

TEST(FrontEnd, KeepsPlacesThroughGarbageCollections) {
  std::string source = "let f g =\n";
  for (int line = 0; line < 1500; ++line) source += "g 0;\n";
  const std::string text = lambda_of(source + "g 1");
  EXPECT_THAT(text, AllOf(has_all(" 0@2:2-3)", " 0@1501:2-3)"), Not(HasSubstr(" 0)"))));
}

TEST(FrontEnd, FilesAsEditorsSaveThemGiveTheCleanResult) {
  const std::string clean = lambda_of("let s = \"a\nb\"\nlet f x =\n x + 1\n");
  EXPECT_THAT(clean, HasSubstr("(+@4:1-6"));
  EXPECT_EQ(lambda_of("\xef\xbb\xbflet s = \"a\r\nb\"\r\nlet f x =\r\n\tx + 1"), clean);
  EXPECT_THAT(lambda_of(""), HasSubstr("(makeblock 0)"));
  EXPECT_THAT(lambda_of("(* caf\xe9 *) let s = \"\xe9\""), HasSubstr("\"\\233\"@1:19-22"));
}

TEST(FrontEnd, AnyFileNameGivesAModuleName) {
  EXPECT_EQ(unit_name_of("src/list.ml"), "List");
  EXPECT_EQ(unit_name_of("Lecture 1 (copy).ml"), "Lecture_1_copy");
  EXPECT_EQ(unit_name_of("-x.ml"), "X");
  EXPECT_EQ(unit_name_of("MAIN.ML"), "MAIN");
  EXPECT_EQ(unit_name_of("01.intro.ml"), "Unit_01_intro");
  EXPECT_EQ(unit_name_of("camlinternalOO.ml"), "Unit_CamlinternalOO");
  EXPECT_EQ(unit_name_of(".ml"), "Unit");
  EXPECT_EQ(unit_name_of("élève.ml"), "Élève");
  EXPECT_EQ(unit_name_of("caf\xe9 2.ml"), "Caf_2");
}

TEST(FrontEnd, FilesMayBeNamedLikeTheLibrary) {
  const auto result = translate({{"stdlib.ml", "let a = succ"},
                                 {"list.ml", "let length = List.length"},
                                 {"MAIN.ML", "let n = List.length []"}});
  ASSERT_EQ(result.units.size(), 3);
  EXPECT_EQ(result.units[0].unit, "Unit_Stdlib");
  EXPECT_THAT(result.units[1].text, HasSubstr("(imports Stdlib__List)"));
  EXPECT_THAT(result.units[2].text, HasSubstr("(imports List)"));
}

TEST(FrontEnd, AnInterfaceAppliesWhereverItIsGiven) {
  const SourceFile interface{"a.mli", "val y : int"};
  const SourceFile implementation{"a.ml", "let x = 1 let y = 2"};
  EXPECT_THAT(translate({implementation, interface}).units.at(0).text, HasSubstr("\"a.ml\" 1\n"));
  EXPECT_THAT(only_error({interface, {"a.ml", "let y = ()"}}),
              HasSubstr("does not match the interface a.mli"));
  EXPECT_THAT(only_error({interface, {"b.ml", "let z = A.y"}}), HasSubstr("A has only an interface"));
  EXPECT_THAT(only_error({{"b.ml", "let z = A.y"}, implementation}), HasSubstr("Put a.ml before b.ml"));
  EXPECT_THAT(only_error({implementation, {"old/a.ml", ""}}), HasSubstr("both define the module A"));
}

TEST(FrontEnd, ReportsErrorsAndWarningsAtTheirPlaces) {
  EXPECT_THAT(
      only_error({{"m.ml", "let x =\n  1 + \"a\""}}),
      testing::StartsWith("File \"m.ml\", line 2, characters 6-9:\nError: This constant has type string"));
  const auto result = translate({{"m.ml", "let f (Some x) = x"}});
  EXPECT_EQ(result.units.size(), 1);
  EXPECT_THAT(format_diagnostic(result.diagnostics.at(0)),
              testing::StartsWith("File \"m.ml\", line 1, characters 6-14:\nWarning 8 [partial-match]"));
  EXPECT_THAT(only_error({{"m.ml", "[@@@warnerror \"+8\"] let f (Some x) = x"}}),
              HasSubstr("Error: (warning 8"));
}

TEST(FrontEnd, SaysWhatToDoAboutWhatItCannotTake) {
  EXPECT_THAT(only_error({{"m.ml", "let x = 1\n#use \"a.ml\";;"}}), HasSubstr("Line 2 has a directive"));
  EXPECT_THAT(only_error({{"m.ml", "#!/usr/bin/env ocaml\nlet x = 1"}}), HasSubstr("Line 1 has a directive"));
  EXPECT_THAT(only_error({{"m.ml", "let t = Unix.time ()"}}), HasSubstr("Only the Stdlib is bundled"));
  EXPECT_THAT(only_error({{"m.ml", std::string("l\0e\0t\0", 6)}}), HasSubstr("UTF-16"));
  EXPECT_THAT(only_error({{"m.ml", "let x =\r1"}}), HasSubstr("LF or CRLF"));
  EXPECT_THAT(only_error({{"m.txt", ""}}), HasSubstr(".ml or .mli"));
  EXPECT_THAT(only_error({{"m.ml", std::string(FrontEnd::source_limit_bytes + 1, ' ')}}), HasSubstr("16 MB"));
}

TEST(FrontEnd, GivesShapesToParametersResultsAndVariables) {
  EXPECT_THAT(bare_lambda_of(R"(
      type v = { x : float; y : float }
      type t = A | B of int * float | C of { n : int64 }
      type u = U of float [@@unboxed]
      let f (v : v) (t : t) (u : u) (a : int array) = (v, t == A)
      let sum (p, q) = p +. q
      let g h = let r = ref 0. in r := h (); match (h () > !r, h) |> Fun.id with (b, _) -> b)"),
              has_all("(shape s0 floats 2)", "(shape s1 variant 1 [0: int float] [1: int64])",
                      "(shape s2 variant 0 [0: s0 int])", "(v::s0 t::s1 u::float a::intarray)::s2",
                      "(function.tupled (p::float q::float)::float", "r::float =mut", "*match*::s3"));
}

TEST(FrontEnd, ClaimsNoShapeThatMayBeFalse) {
  const std::string text = bare_lambda_of(R"(
      type m = { mutable a : int; b : int }
      type i = I of { mutable c : int }
      let opaque (m : m) (i : i) (l : int lazy_t) (o : Obj.t) (e : exn) (v : [ `V of int ]) = m
      type _ g = Int : int g | Str : string g
      let[@warning "-8"] partial (type a) (Int : a g) (x : a) : a = x + 1
      let first (type a) (y : a) : a g -> a = function Int -> 1 | Str -> y
      let shared (type a) (w : (a, int * int) Type.eq) (f : unit -> a) k =
        match w with Equal -> let pair : int * int = f () in k pair pair
      let rec cycle = 1 :: cycle
      type fake = Fake of int
      let cast : fake = Obj.magic print_int
      let pass (z : fake) = z)");
  EXPECT_THAT(text,
              has_all("(function (m i l o e v) m)", "(function (param::int x) ", "(function (y param::int) ",
                      " pair = (apply", " cycle = (ccall caml_alloc_dummy", "(function (z) z)"));
}

TEST(FrontEnd, ACopyMadeForTailModConsHasNoResultShape) {
  EXPECT_THAT(bare_lambda_of("let[@tail_mod_cons] rec up n = if n = 0 then [] else n :: up (n - 1)"),
              has_all("(function (n::int)::s1 ", "(function (dst offset n::int) "));
}

TEST(FrontEnd, SaysWhichLoadsAreMutableAndWhatTheyAreCalled) {
  EXPECT_THAT(bare_lambda_of(R"(
      type v = { x : float; mutable y : float }
      let f v = { v with y = v.y }
      let g p r = (snd p, !r, Some r, List.length)
      module F (M : sig val a : unit -> unit end) = struct include M let b = 0 end)"),
              has_all("(makeblock.float.mut 254 (floatfield 0 #x v) (floatfield.mut 1 #y v))", "(field 1 p)",
                      "(field.mut 0 r)", "(makeblock 0 #Some r)", "(field 0 #length (global #Stdlib__List))",
                      "(field 0 M)"));
}

TEST(FrontEnd, GivesWhatTheNativeCompilerSees) {
  EXPECT_THAT(bare_lambda_of(R"(
      let scale ?(by = 2) x = x * by
      let call o = o#m 1
      let root x = (scale [@unrolled 2]) (truncate (sqrt x))
      let make n = object method n = n + 1 end)"),
              has_all("scale_inner = (function (by::int x::int)::int", "scale = (function.stub",
                      "(send o 109 1)", "(external.noalloc caml_sqrt_float sqrt (float) float)",
                      "(apply.unroll=2 scale", "(if (!= (field.mut 0 "));
}

TEST(FrontEnd, BakesInNoWidth) {
  const std::string text = bare_lambda_of(R"(
      module M : sig type t [@@immediate64] end = struct type t = int end
      module N = Sys.Immediate64.Make (Int) (Int64)
      let same (a : M.t) (b : N.t) = a < a && b < b
      let bits = Sys.int_size
      let top = function 0x3ffffffc -> 1 | 0x3ffffffd | 0x3ffffffe | 0x3fffffff -> 2 | _ -> 3)");
  EXPECT_THAT(text, has_all("(function (a b)", "(ccall caml_lessthan a a)", "(ccall caml_lessthan b b)",
                            "#int_size"));
  EXPECT_THAT(text, Not(HasSubstr("1073741824")));
}

}  // namespace
}  // namespace flambdascope
