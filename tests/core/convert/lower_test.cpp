#include <fmt/format.h>
#include <gmock/gmock.h>

#include "convert/builder.h"
#include "lambda/reader.h"

// What each primitive becomes. tests/programs/lowered_primitives.ml checks what they compute.
namespace flambdascope {
namespace {

// Writes down what it is asked for, as nested calls. The operands are `a`, `b` and so on.
class Transcriber final : public Builder {
 public:
  Transcriber(const lambda::Unit& unit, Width width) : unit_(unit), terms_(width) {}

  auto transcribe() -> std::string {
    const auto& operation = std::get<lambda::Operation>(unit_.nodes[unit_.body].form);
    std::vector<Simple> args;
    for (char name = 'a'; args.size() < operation.args.size; ++name)
      args.push_back(named({name}, Kind::value));
    const Simple result = lower_primitive(*this, operation.primitive, args);
    EXPECT_EQ(terms_.kind_of(result), Kind::value);
    return checks_ + text(result);
  }

  auto terms() -> Terms& override { return terms_; }
  auto source() const -> const lambda::Unit& override { return unit_; }
  auto emit(const Primitive& primitive, std::span<const Simple> args) -> Simple override {
    EXPECT_EQ(operand_count(primitive).value_or(size_of(args)), args.size());
    for (uint32_t i = 0; i < args.size(); ++i) EXPECT_EQ(terms_.kind_of(args[i]), operand_kind(primitive, i));
    const auto flags = std::string(primitive.is_unsigned ? ".u" : "") +
                       (primitive.mutability == Mutability::mutable_ ? ".mut" : "");
    return named(std::string(op_name(primitive.op)) + flags + list(args), result_kind(primitive));
  }
  auto call(Apply apply) -> Simple override {
    if (!apply.external) return named("effect" + list(terms_[apply.args]), Kind::value);
    const External external = terms_[apply.external];
    return named(std::string(terms_[external.native_name]) + list(terms_[apply.args]), external.result);
  }
  void check(const Arm& condition, Simple exception) override {
    checks_ += fmt::format("{} or raise {}; ", text(condition()), text(exception));
  }
  auto choose(Simple condition, Kind kind, const Arm& if_one, const Arm& if_zero) -> Simple override {
    return named(fmt::format("{} ? {} : {}", text(condition), text(if_one()), text(if_zero())), kind);
  }
  auto declare(const StaticData& data) -> Simple override {
    return named(data.text ? std::string(terms_[data.text]) : "static" + list(terms_[data.fields]),
                 Kind::value);
  }
  [[noreturn]] void refuse(std::string message) override {
    throw InputError({.message = std::move(message)});
  }

 private:
  auto named(const std::string& name, Kind kind) -> Simple {
    return terms_.add(Variable{.name = terms_.intern(name), .kind = kind});
  }
  auto text(Simple simple) -> std::string {
    if (simple.is_const()) return std::to_string(terms_.value_of(simple));
    return std::string(terms_[simple.is_var() ? terms_[simple.var()].name : terms_[simple.symbol()].name]);
  }
  auto list(std::span<const Simple> args) -> std::string {
    std::string joined;
    for (const Simple arg : args) joined += (joined.empty() ? "" : " ") + text(arg);
    return "(" + joined + ")";
  }

  const lambda::Unit& unit_;
  Terms terms_;
  std::string checks_;
};

auto lowered(std::string_view body, Width width = Width::bits64) -> std::string {
  const lambda::Unit unit = lambda::read_unit(fmt::format("(unit M \"m.ml\" 0 {})", body), "m.lambda");
  return Transcriber(unit, width).transcribe();
}

TEST(Lowering, TagsAndBoxesExplicitly) {
  EXPECT_EQ(lowered("(+ 0 0)"), "int_add(a b)");
  EXPECT_EQ(lowered("(== 0 0)"), "tag_imm(phys_eq(a b))");
  EXPECT_EQ(lowered("(==.int32 0 0)"), "tag_imm(int_eq(unbox_number(a) unbox_number(b)))");
  EXPECT_EQ(lowered("(lsl.int64 0 0)"), "box_number(int_lsl(unbox_number(a) untag_imm(b)))");
  EXPECT_EQ(lowered("(f<.not 0 0)"), "boolean_not(tag_imm(float_lt(unbox_number(a) unbox_number(b))))");
  EXPECT_EQ(lowered("(to_int.float 0)"), "tag_imm(convert_number(unbox_number(a)))");
  EXPECT_EQ(lowered("(neg.nativeint 0)"), "box_number(int_sub(0 unbox_number(a)))");
  EXPECT_EQ(lowered("(isout 0 0)"), "tag_imm(int_lt.u(a b))");
  EXPECT_EQ(lowered("(makeblock.float 254 0 0)"), "make_block(unbox_number(a) unbox_number(b))");
  EXPECT_EQ(lowered("(floatfield.mut 1 0)"), "box_number(block_load.mut(a))");
}

TEST(Lowering, ChecksDivisorsAndBoundsUnlessUnsafe) {
  const std::string raise = " or raise static(Invalid_argument index out of bounds); ";
  EXPECT_EQ(lowered("(mod 0 0)"), "int_ne(b 0) or raise Division_by_zero; int_mod(a b)");
  EXPECT_EQ(lowered("(/.unsafe 0 0)"), "int_div(a b)");
  EXPECT_EQ(lowered("(array_get.intarray 0 0)"),
            "int_lt.u(b array_length(a))" + raise + "array_load.mut(a b)");
  EXPECT_EQ(lowered("(string_get 8 0 0)"),
            "int_lt.u(untag_imm(b) string_length(a))" + raise + "tag_imm(string_load(a untag_imm(b)))");
  EXPECT_EQ(lowered("(bytes_get.unsafe 64 0 0)"), "box_number(string_load.mut(a untag_imm(b)))");
  EXPECT_THAT(lowered("(bytes_set 32 0 0 0)"), testing::HasSubstr("int_sub(string_length(a) 3)"));
}

TEST(Lowering, AGenericArrayMayHoldFlatFloats) {
  EXPECT_EQ(lowered("(array_set.genarray.unsafe 0 0 0)"),
            "is_flat_float_array(a) ? array_set(a b unbox_number(c)) : array_set(a b c)");
  EXPECT_EQ(lowered("(makearray.genarray.mut 0)"),
            "is_boxed_float(a) ? make_array.mut(unbox_number(a)) : make_array.mut(a)");
  EXPECT_EQ(lowered("(makearray.genarray.mut)"), "static()");
}

TEST(Lowering, CallsExternalsAsNativeCodeDoes) {
  EXPECT_EQ(lowered("(external f/0 native (float untagged value) int32) (ccall f/0 0 0 0)"),
            "box_number(native(unbox_number(a) untag_imm(b) c))");
  EXPECT_EQ(lowered("(bigarray_set 2 0 0 0 0)"), "caml_ba_set_2(a b c d)");
  EXPECT_EQ(lowered("(bigstring_get 16 0 0)"), "caml_ba_uint8_get16(a b)");
  EXPECT_EQ(lowered("(perform 0)"), "effect(a)");
  EXPECT_THROW(lowered("(int_as_pointer 0)"), InputError);
}

TEST(Lowering, ConstantsFollowTheWidth) {
  EXPECT_EQ(lowered("(int_size 0)"), "63");
  EXPECT_EQ(lowered("(int_size 0)", Width::bits32), "31");
  EXPECT_EQ(lowered("(int_size 0)", Width::js), "32");
  EXPECT_EQ(lowered("(max_wosize 0)", Width::bits32), "4194303");
  EXPECT_EQ(lowered("(offset 1073741824 0)", Width::bits32), "int_add(a -1073741824)");
}

}  // namespace
}  // namespace flambdascope
