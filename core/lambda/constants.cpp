#include "lambda/constants.h"

#include <bit>
#include <charconv>
#include <cstdlib>

namespace flambdascope::lambda {
namespace {

using Form = Constant::Form;

auto integer_constant(int64_t value, std::string_view suffix) -> std::optional<Constant> {
  const auto boxed = [&](Kind kind) { return Constant{Form::boxed_number, kind, value}; };
  if (suffix.empty()) return Constant{.value = value};
  if (suffix == "l" && value == static_cast<int32_t>(value)) return boxed(Kind::int32);
  if (suffix == "L") return boxed(Kind::int64);
  if (suffix == "n") return boxed(Kind::nativeint);
  return std::nullopt;
}

auto float_constant(std::string_view text) -> std::optional<Constant> {
  if (text.find_first_of(".eEpP") == std::string_view::npos) return std::nullopt;
  std::string terminated(text);
  std::erase(terminated, '_');
  char* stop = nullptr;
  const double value = std::strtod(terminated.c_str(), &stop);
  if (stop != terminated.c_str() + terminated.size()) return std::nullopt;
  return Constant{Form::boxed_number, Kind::float64, std::bit_cast<int64_t>(value)};
}

auto read_leaf(Scanner& scanner, Unit& unit) -> Constant {
  const auto start = scanner.mark();
  if (scanner.rest().starts_with("#\"")) scanner.accept('#');
  if (scanner.peek() == '"') return {.form = Form::string, .text = unit.strings.intern(scanner.string())};
  if (scanner.peek() == '\'') return {.value = static_cast<uint8_t>(scanner.character())};
  const auto text = scanner.number_text();
  if (text.starts_with('#') || text.starts_with("-#")) refuse_extension(scanner, start, "unboxed numbers");
  if (text == "<null>") refuse_extension(scanner, start, "or_null values");
  if (text.empty()) scanner.fail_expecting("a constant");
  int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  auto constant = error == std::errc() ? integer_constant(value, {stop, end}) : std::nullopt;
  if (!constant) constant = float_constant(text);
  if (!constant && (text.ends_with('s') || text.ends_with('S')))
    refuse_extension(scanner, start, "float32, int8 and int16 numbers");
  if (!constant) scanner.fail_at(start, "This is not a number, or is too large for its type.");
  return *constant;
}

auto read_block_head(Scanner& scanner) -> Constant {
  constexpr uint32_t last_scanned_tag = 250;
  Constant block{.form = Form::block};
  // A dump has `[|1. 2.|]` for an array of floats, and `[|b1. 2.|]` for a record of them.
  if (scanner.accept_adjacent('|'))
    return {.form = scanner.accept_adjacent('b') ? Form::float_block : Form::float_array};
  if (scanner.accept_keyword("floats")) {
    block.form = Form::float_block;
  } else if (scanner.accept_keyword("floatarray")) {
    block.form = Form::float_array;
  } else {
    block.value = scanner.natural(last_scanned_tag);
  }
  if (const auto start = scanner.mark(); scanner.accept_keyword("mixed"))
    refuse_extension(scanner, start, "mixed blocks");
  if (scanner.peek() != ']') scanner.expect(':');
  return block;
}

}  // namespace

void refuse_extension(const Scanner& scanner, Scanner::Mark start, std::string_view feature) {
  scanner.fail_at(
      start,
      std::string("This uses OxCaml's ").append(feature).append(", which Flambdascope does not have."));
}

auto read_constant(Scanner& scanner, Unit& unit) -> ConstantId {
  if (scanner.peek() != '[') return unit.constants.add(read_leaf(scanner, unit));

  // A constant list nests as deep as it is long.
  struct OpenBlock {
    Constant block;
    size_t first_field;
  };
  std::vector<OpenBlock> open;
  std::vector<ConstantId> fields;
  do {
    const auto start = scanner.mark();
    if (scanner.accept('[')) {
      open.push_back({read_block_head(scanner), fields.size()});
      continue;
    }
    Constant constant;
    if (scanner.accept(']') || scanner.accept_adjacent("|]")) {
      constant = open.back().block;
      constant.fields = unit.constant_lists.add(std::span(fields).subspan(open.back().first_field));
      fields.resize(open.back().first_field);
      open.pop_back();
    } else {
      constant = read_leaf(scanner, unit);
    }
    if (!open.empty() && open.back().block.form != Form::block && constant.number != Kind::float64) {
      scanner.fail_at(start, "A block of floats holds only floats.");
    }
    fields.push_back(unit.constants.add(constant));
  } while (!open.empty());
  return fields.front();
}

}  // namespace flambdascope::lambda
