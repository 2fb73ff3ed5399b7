#include "terms/slot_offsets.h"

#include <gtest/gtest.h>

#include "support/term_sketch.h"

namespace flambdascope {
namespace {

TEST(SlotOffsets, CopiesOfASetShareTheirLayout) {
  TermSketch sketch;
  Terms& terms = sketch.terms;
  const ClosureFunction unary{terms.add(FunctionSlot{}), sketch.code("f", {sketch.var("a")})};
  const ClosureFunction binary{terms.add(FunctionSlot{}),
                               sketch.code("g", {sketch.var("a"), sketch.var("b")})};
  const Capture used{terms.add(ValueSlot{}), sketch.zero};
  const Capture unused{terms.add(ValueSlot{}), sketch.zero};
  const SetId part = terms.add(SetOfClosures{terms.list({unary}), terms.list({unused, used})});
  const SetId whole = terms.add(SetOfClosures{terms.list({unary, binary}), terms.list({used})});
  const VarId f = sketch.var("f");
  const Primitive projection{.op = Op::project_value_slot, .index = used.slot.index, .from = unary.slot};
  const Unit unit =
      sketch.unit(sketch.expr({{LetClosures{part, sketch.args({f})}},
                               {LetClosures{whole, sketch.args({sketch.var("f"), sketch.var("g")})}},
                               sketch.let(sketch.var("v"), projection, {f})},
                              sketch.jump(sketch.done, {f})));

  const SlotOffsets slots(terms, std::span(&unit, 1));
  EXPECT_EQ(slots.offset(unary.slot), 0);
  EXPECT_EQ(slots.offset(binary.slot), 3);  // After two words and an infix header.
  EXPECT_EQ(slots.offset(used.slot), 6);
  EXPECT_EQ(slots.offset(unused.slot), std::nullopt);
  EXPECT_EQ(slots.offset(terms.add(FunctionSlot{})), std::nullopt);
  EXPECT_EQ(slots.words_in(terms, terms[part]), 7);
}

}  // namespace
}  // namespace flambdascope
