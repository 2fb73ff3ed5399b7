#include "terms/primitive.h"

#include <gtest/gtest.h>

#include <cmath>

#include "target/floating.h"
#include "terms/spelling.h"

namespace flambdascope {
namespace {

using floating::to_bits;

auto fold(Primitive primitive, std::vector<int64_t> operands, Width width = Width::bits64)
    -> std::optional<int64_t> {
  return evaluate_on_numbers(primitive, operands, width);
}
auto conversion(Kind from, Kind to) -> Primitive {
  return {.op = Op::convert_number, .kind = from, .index = static_cast<uint32_t>(to)};
}

TEST(Primitive, IntegersWrapAtEachWidth) {
  EXPECT_EQ(fold({Op::int_add}, {0x3fffffff, 1}, Width::bits64), 0x40000000);
  EXPECT_EQ(fold({Op::int_add}, {0x3fffffff, 1}, Width::bits32), -0x40000000);
  EXPECT_EQ(fold({Op::int_add}, {0x7fffffff, 1}, Width::js), INT32_MIN);
  EXPECT_EQ(fold({Op::int_mul, Kind::nativeint}, {100003, 100003}, Width::bits32), 1410665417);
  EXPECT_EQ(fold({Op::int_lsr}, {-1, 1}, Width::bits32), 0x3fffffff);
  EXPECT_EQ(fold({Op::int_div, Kind::int64}, {INT64_MIN, -1}), INT64_MIN);
  EXPECT_EQ(fold({Op::int_mod, Kind::int64}, {INT64_MIN, -1}), 0);
  EXPECT_EQ(fold({.op = Op::int_lt, .is_unsigned = true}, {-1, 5}), 0);
  EXPECT_EQ(fold({Op::byte_swap, Kind::int32}, {0x80}), INT32_MIN);
  EXPECT_EQ(fold({Op::byte_swap, Kind::immediate}, {0x112280}), 0x8022);
}

TEST(Primitive, WhatIsUnspecifiedHasNoMeaning) {
  EXPECT_EQ(fold({Op::int_div}, {1, 0}), std::nullopt);
  EXPECT_EQ(fold({Op::int_lsl}, {1, 63}), 0);
  EXPECT_EQ(fold({Op::int_lsl}, {1, 64}), std::nullopt);
  EXPECT_EQ(fold({Op::int_asr, Kind::int32}, {1, 32}), std::nullopt);
  EXPECT_EQ(fold({Op::int_lsr}, {1, -1}), std::nullopt);
  EXPECT_EQ(fold({Op::block_load}, {1}), std::nullopt);
}

TEST(Primitive, FloatsAreThoseOfX86OnEveryHost) {
  constexpr int64_t signalling = 0x7ff0000000000001;
  EXPECT_EQ(fold({Op::float_div}, {0, 0}), static_cast<int64_t>(0xfff8000000000000U));
  EXPECT_EQ(fold({Op::float_add}, {to_bits(1), signalling}), 0x7ff8000000000001);
  EXPECT_EQ(fold({Op::float_mul}, {signalling + 1, signalling}), 0x7ff8000000000002);
  EXPECT_EQ(fold({Op::float_neg}, {0}), INT64_MIN);
  EXPECT_EQ(fold({Op::float_ne}, {signalling, signalling}), 1);
  EXPECT_EQ(fold({Op::float_compare}, {signalling, to_bits(-HUGE_VAL)}), -1);
  EXPECT_EQ(fold(conversion(Kind::float64, Kind::int64), {to_bits(1e30)}), INT64_MIN);
  EXPECT_EQ(fold(conversion(Kind::float64, Kind::int32), {to_bits(3e9)}), INT32_MIN);
  EXPECT_EQ(fold(conversion(Kind::float64, Kind::immediate), {signalling}), 0);
  EXPECT_EQ(fold(conversion(Kind::float64, Kind::immediate), {to_bits(-2.9)}), -2);
}

TEST(Primitive, SizesAreOxCamls) {
  EXPECT_EQ(primitive_size({Op::int_mul}, 2, Width::bits64), 4);
  EXPECT_EQ(primitive_size({Op::int_mul, Kind::int64}, 2, Width::bits64), 1);
  EXPECT_EQ(primitive_size({Op::int_mul, Kind::int64}, 2, Width::bits32), 6);
  EXPECT_EQ(primitive_size({Op::int_div, Kind::int64}, 2, Width::bits32), 12);
  EXPECT_EQ(primitive_size({Op::make_block}, 3, Width::bits64), 8);
  EXPECT_EQ(primitive_size({Op::block_set}, 2, Width::bits64), 4);
  EXPECT_EQ(primitive_size({.op = Op::block_set, .immediate = true}, 2, Width::bits64), 4);
  EXPECT_EQ(primitive_size({.op = Op::array_set, .immediate = true}, 3, Width::bits64), 1);
  EXPECT_EQ(primitive_size({Op::box_number, Kind::int32}, 1, Width::bits64), 6);
  EXPECT_EQ(primitive_size({Op::unbox_number, Kind::int64}, 1, Width::bits32), 4);
  EXPECT_EQ(primitive_size(conversion(Kind::value, Kind::int64), 1, Width::bits32), 12);
}

TEST(Primitive, OnlyMutableReadsHaveCoeffects) {
  EXPECT_FALSE(has_coeffects({Op::block_load}));
  EXPECT_TRUE(has_coeffects({Op::block_load, Kind::value, Mutability::mutable_}));
  EXPECT_FALSE(has_coeffects({Op::make_block, Kind::value, Mutability::mutable_}));
  EXPECT_EQ(effects_of({Op::box_number, Kind::float64}), Effects::generative);
}

TEST(Spelling, EveryRowExpands) {
  for (uint8_t op = 0; op <= static_cast<uint8_t>(Op::poll); ++op) {
    const Primitive primitive{static_cast<Op>(op)};
    EXPECT_FALSE(fexpr_primitive(primitive).contains('{')) << op_name(primitive.op);
    const std::string pattern = plain_primitive(primitive);
    for (uint32_t i = 0; i < operand_count(primitive).value_or(1); ++i) {
      EXPECT_TRUE(pattern.contains("{" + std::to_string(i))) << pattern;
    }
  }
}

TEST(Spelling, FollowsOxCamlsDumps) {
  EXPECT_EQ(fexpr_primitive({Op::int_and, Kind::int64}), "%int_barith.`int64`.`and`");
  EXPECT_EQ(fexpr_primitive({.op = Op::int_lt, .kind = Kind::nativeint, .is_unsigned = true}),
            "%int_comp.`nativeint`.unsigned.lt");
  EXPECT_EQ(fexpr_primitive({.op = Op::block_load, .mutability = Mutability::mutable_, .index = 2}),
            "%block_load.mut.[`2`]");
  EXPECT_EQ(fexpr_primitive(conversion(Kind::value, Kind::nativeint)),
            "%num_conv.[tagged_imm].[`nativeint`]");
  EXPECT_EQ(fexpr_constant({Kind::float64, to_bits(3)}), "0x1.8p+1");
  EXPECT_EQ(fexpr_constant({Kind::float64, floating::default_nan}), "-nan(0x8000000000000)");
  EXPECT_EQ(plain_constant({Kind::float64, to_bits(3)}), "3.0");
  EXPECT_EQ(quoted_string("a\"\n\xff"), R"("a\"\n\255")");
}

}  // namespace
}  // namespace flambdascope
