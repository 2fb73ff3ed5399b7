#include "lambda/reader.h"

#include <gmock/gmock.h>

#include <bit>
#include <random>

#include "lambda/children.h"
#include "lambda/excerpt.h"
#include "ocaml/process_front_end.h"

namespace flambdascope::lambda {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

auto wrapped(std::string_view body) -> std::string {
  return "(unit M \"m.ml\" 0\n" + std::string(body) + ")";
}
auto read(std::string_view body) -> Unit { return read_unit(wrapped(body), "m.lambda"); }

template <class Form>
auto as(const Unit& unit, NodeId node) -> const Form& {
  return std::get<Form>(unit.nodes[node].form);
}
auto constant_of(const Unit& unit) -> const Constant& {
  return unit.constants[as<Literal>(unit, unit.body).constant];
}

auto error_in(std::string_view text) -> Diagnostic {
  try {
    read_unit(text, "m.lambda");
  } catch (const InputError& error) {
    return error.diagnostic();
  }
  return {.message = "no error"};
}

auto repeated(std::string_view text, int count) -> std::string {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

constexpr std::string_view every_form = R"lambda((unit Demo "a \"b\".ml" 1
 (imports Stdlib Stdlib__List)
 (shape s0 variant 1 [0: int any] [1: float])
 (shape s1 floats 2)
 (external.noalloc caml_sqrt_float/0 sqrt (float) float)
 (let
  r/1@1:4-5::int =mut 0@1:12-13
  "+"/2 = (function.tupled.inline@2:0-3:9 (a/3::s0 b/4)::s1 (ccall caml_sqrt_float/0 a/3))
 in
 (letrec (f/5) (function (x/6) (apply.unroll=3.specialise f/5 x/6))
  (seq
   (for.down i/7 3 0 (assign r/1 (+ r/1 i/7)))
   (while (< r/1 9) (assign r/1 (offset 1 r/1)))
   (catch 1 (y/8) (switch 2 1 r/1 int 1 (exit 1 1) int 0 2 default 3) with y/8)
   (try (stringswitch "s" string "b" 1 string "a" 2 default (send.self r/1 r/1)) with e/9 (reraise e/9))
   (if (isint "+"/2) [0: 1l [floats: 1.5]] (field.mut 2 #x (global #Stdlib)))))))
)lambda";

TEST(LambdaReader, KeepsDeclarationsPlacesAndAttributes) {
  const Unit unit = read_unit(every_form, "m.lambda");
  EXPECT_EQ(unit.name, "Demo");
  EXPECT_EQ(unit.file, "a \"b\".ml");
  EXPECT_EQ(unit.field_count, 1);
  EXPECT_EQ(unit.exit_count, 1);
  EXPECT_THAT(unit.imports, ElementsAre("Stdlib", "Stdlib__List"));

  const auto& counter = as<Let>(unit, unit.body);
  EXPECT_TRUE(counter.is_mutable);
  EXPECT_TRUE(unit.idents[counter.ident].user_visible);
  EXPECT_EQ(unit.places[unit.idents[counter.ident].place], (Extent{1, 4, 1, 5}));
  EXPECT_EQ(unit.places[unit.nodes[counter.value].place], (Extent{1, 12, 1, 13}));

  const auto& plus = as<Let>(unit, counter.body);
  const auto& function = as<Function>(unit, plus.value);
  EXPECT_EQ(unit.strings[unit.idents[plus.ident].name], "+");
  EXPECT_FALSE(unit.idents[plus.ident].user_visible);
  EXPECT_EQ(unit.places[unit.nodes[plus.value].place], (Extent{2, 0, 3, 9}));
  EXPECT_TRUE(function.tupled);
  EXPECT_EQ(function.inline_attribute.mode, InlineAttribute::Mode::always);
  EXPECT_EQ(unit.shapes[function.result].form, Shape::Form::float_block);
  const Shape& variant = unit.shapes[unit.idents[unit.ident_lists[function.params][0]].shape];
  EXPECT_EQ(variant.count, 1);
  EXPECT_EQ(unit.block_shapes[variant.blocks][1].tag, 1);
  EXPECT_FALSE(unit.shape_lists[unit.block_shapes[variant.blocks][0].fields][1]);

  const External& external = unit.externals[as<Operation>(unit, function.body).primitive.external];
  EXPECT_EQ(unit.strings[external.native_name], "sqrt");
  EXPECT_THAT(unit.kind_lists[external.params], ElementsAre(Kind::float64));
  EXPECT_TRUE(external.noalloc);

  const NodeId recursive = unit.node_lists[as<LetRec>(unit, plus.body).functions][0];
  const auto& call = as<Apply>(unit, as<Function>(unit, recursive).body);
  EXPECT_EQ(call.inlined, (InlineAttribute{InlineAttribute::Mode::unroll, 3}));
  EXPECT_EQ(call.specialised, Request::always);
  EXPECT_EQ(function_text(unit, every_form, "f"), "(function (x/6) (apply.unroll=3.specialise f/5 x/6))\n");
  EXPECT_EQ(function_text(unit, every_form, "r"), "");
}

TEST(LambdaReader, ReadsConstantsExactly) {
  EXPECT_EQ(constant_of(read("-4611686018427387904")).value, -(int64_t{1} << 62));
  EXPECT_EQ(constant_of(read("-9223372036854775808L")).value, INT64_MIN);
  EXPECT_EQ(constant_of(read("7n")).number, Kind::nativeint);
  EXPECT_EQ(constant_of(read("-0.")).value, INT64_MIN);
  EXPECT_EQ(constant_of(read("0x1.8p1")).value, std::bit_cast<int64_t>(3.0));
  EXPECT_EQ(constant_of(read("100000000000000000000.")).value, std::bit_cast<int64_t>(1e20));
  EXPECT_EQ(constant_of(read("[floatarray: 1e3]")).form, Constant::Form::float_array);
  const Unit text = read(R"("a\000\255\n\\\"")");
  EXPECT_EQ(text.strings[constant_of(text).text], std::string_view("a\0\xff\n\\\"", 6));
}

TEST(LambdaReader, SortsCases) {
  const Unit unit = read("(switch 3 0 0 int 2 0 int 0 0)");
  EXPECT_THAT(unit.cases[as<Switch>(unit, unit.body).constants],
              ElementsAre(testing::Field(&Case::key, 0), testing::Field(&Case::key, 2)));
}

TEST(LambdaReader, NamesTheFaultAndItsPlace) {
  struct Example {
    std::string_view body;
    uint32_t column;
    std::string_view message;
  };
  for (const auto& [body, column, message] : std::initializer_list<Example>{
           {"x/1", 0, "Unbound variable x/1"},
           {"(let x/1 = x/1 in 0)", 11, "Unbound variable"},
           {"(let x/1 = 0 in y/1)", 16, "Unbound variable y/1"},
           {"(seq (let x/1 = 0 in 0) x/1)", 24, "Unbound variable"},
           {"(let x/1 = 0 y/1 = 0 in 0)", 13, "bound twice"},
           {"(let x/1 = 0 in (assign x/1 0))", 24, "not mutable"},
           {"(let x/1 =mut 0 in (function (y/2) x/1))", 35, "cannot capture"},
           {"(exit 1)", 6, "No catch"},
           {"(catch 1 () 0 with (exit 1))", 25, "No catch"},
           {"(catch 1 () (function (x/1) (exit 1)) with 0)", 34, "same function"},
           {"(catch 1 () (exit 1 0) with 0)", 18, "takes 0 argument(s), not 1"},
           {"(catch 1 () (catch 1 () 0 with 0) with 0)", 19, "bound twice"},
           {"(+ 1)", 1, "takes 2 argument(s), not 1"},
           {"(+.float 1 2)", 3, "flag"},
           {"(frobnicate 1)", 1, "no form or primitive"},
           {"(field -1 0)", 7, "out of range"},
           {"(ccall f/0 1)", 7, "not declared"},
           {"(function (x/1::s9) 0)", 16, "s9 is not declared"},
           {"(function () 0)", 10, "needs a parameter"},
           {"(letrec (f/1) 0 0)", 14, "only functions"},
           {"(switch 1 0 0 int 1 0)", 18, "only 1"},
           {"(switch 1 0 0 int 0 0 int 0 0)", 14, "twice"},
           {"4294967296l", 0, "too large"},
           {"[floats: 1]", 9, "only floats"},
           {"\"\\256\"", 1, "escape"},
           {"0) 0", 3, "end of the text"},
       }) {
    const Diagnostic error = error_in(wrapped(body));
    EXPECT_THAT(error.message, HasSubstr(std::string(message))) << body;
    EXPECT_EQ(error.file, "m.lambda");
    EXPECT_EQ(error.extent.line, 2) << body;
    EXPECT_EQ(error.extent.column, column) << body;
  }
}

TEST(LambdaReader, TakesTextAsEditorsSaveIt) {
  std::string saved = "\xef\xbb\xbf";
  for (const char c : every_form) saved += c == '\n' ? "\r\n\t" : std::string(1, c);
  EXPECT_EQ(read_unit(saved, "m.lambda").nodes.size(), read_unit(every_form, "m.lambda").nodes.size());
}

TEST(LambdaReader, RefusesEveryTruncation) {
  for (size_t size = 0; size <= every_form.rfind(')'); ++size) {
    EXPECT_NE(error_in(std::string(every_form.substr(0, size))).extent.line, 0) << size;
  }
}

TEST(LambdaReader, DamagedTextGivesAWholeTreeOrAnInputError) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text(every_form);
    text[random() % text.size()] = text[random() % text.size()];
    try {
      const Unit unit = read_unit(text, "m.lambda");
      uint32_t children = 0;
      for (NodeId node{0}; node != unit.nodes.next_id(); ++node.index) {
        for_each_child(unit, unit.nodes[node], [&](NodeId) { ++children; });
      }
      EXPECT_EQ(children + 1, unit.nodes.size()) << text;
      ++accepted;
    } catch (const InputError& error) {
      EXPECT_NE(error.diagnostic().extent.line, 0);
    }
  }
  EXPECT_GT(accepted, 100);
}

TEST(LambdaReader, NestsWithoutTheCallStack) {
  constexpr int depth = 100'000;
  EXPECT_EQ(read(repeated("(+ 1 ", depth) + "0" + repeated(")", depth)).nodes.size(), (2 * depth) + 1);
  EXPECT_EQ(read(repeated("[0: 1 ", depth) + "0" + repeated("]", depth)).constants.size(), (2 * depth) + 1);
  EXPECT_THAT(error_in(wrapped(repeated("(if 1 1 ", depth))).message, HasSubstr("Expected an expression"));
}

TEST(LambdaReader, ReadsEveryUnitOfTheLibraryInLinkOrder) {
  FolderLibrary library(installed_library_folder());
  std::vector<std::string> linked;
  for (const std::string& name : library.unit_names()) {
    const Unit unit = read_unit(library.lambda_text(name).value(), name);
    EXPECT_EQ(unit.name, name);
    EXPECT_EQ(unit.file, library.source(name).value().name);
    EXPECT_THAT(unit.imports, testing::IsSubsetOf(linked)) << name;
    linked.push_back(name);
  }
  EXPECT_THAT(linked, testing::Contains("Stdlib__List"));
  EXPECT_EQ(linked.back(), "Std_exit");
  EXPECT_FALSE(library.lambda_text("../stdlib/Stdlib"));
}

}  // namespace
}  // namespace flambdascope::lambda
