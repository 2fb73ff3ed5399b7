// Constants become operands if they fit a register, and otherwise symbols that are bound around the unit.
//
//   [1; 2]    becomes    $block_1, with  let $block = block 0 (2, 0)  and  let $block_1 = block 0 (1, $block)
#include <fmt/format.h>

#include "convert/converter.h"

namespace flambdascope {
namespace {

using lambda::Constant;
using trace::Phrasebook;

// The front end reads literals at 64 bits, and a narrower machine must not wrap them silently.
auto number(Converter& to, Kind kind, int64_t value) -> Simple {
  const Width width = to.terms().width();
  const int bits = kind == Kind::float64 ? 64 : integer_bits(kind, width);
  if (wrap(static_cast<uint64_t>(value), bits) != value) {
    to.refuse(fmt::format("The literal {} does not fit in the {} bits that {} has at width {}", value, bits,
                          kind == Kind::value ? "an int" : "a nativeint", width_name(width)));
  }
  return to.terms().constant(kind, value);
}

auto convert_block(Converter& to, const Constant& block) -> Conversion {
  std::vector<Simple> fields;
  for (const lambda::ConstantId field : to.source().constant_lists[block.fields]) {
    const Simple value = co_await convert_constant(to, field);
    fields.push_back(value);
  }
  co_return to.declare({.tag = static_cast<uint8_t>(block.value), .fields = to.terms().list(fields)});
}

auto convert_floats(Converter& to, const Constant& floats) -> Simple {
  std::vector<Simple> fields;
  for (const lambda::ConstantId field : to.source().constant_lists[floats.fields]) {
    fields.push_back(number(to, Kind::float64, to.source().constants[field].value));
  }
  const bool is_array = floats.form == Constant::Form::float_array;
  return to.declare({.form = is_array ? StaticData::Form::array : StaticData::Form::block,
                     .kind = Kind::float64,
                     .fields = to.terms().list(fields)});
}

}  // namespace

auto convert_constant(Converter& to, lambda::ConstantId id) -> Conversion {
  const Constant& constant = to.source().constants[id];
  switch (constant.form) {
    case Constant::Form::integer:
      return Conversion::ready(number(to, Kind::value, constant.value));
    case Constant::Form::boxed_number:
      return Conversion::ready(
          to.declare({.form = StaticData::Form::boxed_number,
                      .kind = constant.number,
                      .fields = to.terms().list({number(to, constant.number, constant.value)})}));
    case Constant::Form::string:
      return Conversion::ready(to.declare(
          {.form = StaticData::Form::string, .text = to.terms().intern(to.source().strings[constant.text])}));
    case Constant::Form::block:
      return convert_block(to, constant);
    case Constant::Form::float_block:
    case Constant::Form::float_array:
      break;
  }
  return Conversion::ready(convert_floats(to, constant));
}

auto Converter::declare(const StaticData& data) -> Simple {
  if (const SymbolId shared = acc.find_shareable(data)) {
    step_at(
        Rule::share_constant, {},
        [&](Phrasebook& words) {
          return words.say("The constant {0} is already there as {1}, which is used again.", words.data(data),
                           shared);
        },
        true);
    return shared;
  }

  const SymbolId symbol =
      gate.level() == Level::classic ? acc.new_short_symbol() : acc.new_symbol(default_symbol_name(data));
  const trace::NodeId row = acc.declare({LetSymbol{symbol, data}, origin});
  if (data.form == StaticData::Form::block && data.mutability != Mutability::mutable_) {
    approximate_block(*this, symbol, terms_[data.fields]);
  }
  step_at(Rule::declare_constant, row, [&](Phrasebook& words) {
    return words.say("The constant {0} becomes static data, at the symbol {1}.", words.data(data), symbol);
  });
  return symbol;
}

}  // namespace flambdascope
