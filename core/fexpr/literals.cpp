#include "fexpr/literals.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <limits>

#include "target/floating.h"

namespace flambdascope::fexpr {
namespace {

using Sort = Lexeme::Sort;

constexpr uint32_t deepest_kind = 50;
constexpr int64_t exponent_bits = int64_t{0x7ff} << 52U;

auto integer_of(std::string_view text) -> std::optional<int64_t> {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0o") ? 8 : text.starts_with("0b") ? 2 : 10;
  std::string digits(text.substr(base == 10 ? 0 : 2));
  std::erase(digits, '_');
  uint64_t size = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
  if (error != std::errc() || end != digits.data() + digits.size() ||
      size > uint64_t{INT64_MAX} + (is_negative ? 1 : 0))
    return std::nullopt;
  return static_cast<int64_t>(is_negative ? 0 - size : size);
}

auto number_of(const Cursor& cursor, const Lexeme& lexeme) -> Const {
  std::string text = lexeme.text;
  if (const auto named = float_named(text)) return *named;
  if (text.find_first_of(text.contains("0x") ? ".pP" : ".eE") != std::string::npos) {
    if (text.back() == 's') cursor.refuse(lexeme, "float32");
    std::erase(text, '_');
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (*end == '\0') return {Kind::float64, floating::to_bits(value)};
  }
  constexpr std::array kinds = {Kind::immediate, Kind::int32,     Kind::int64,
                                Kind::nativeint, Kind::immediate, Kind::immediate};
  const size_t suffix = std::string_view("ilLnsS").find(text.back());
  const bool has_suffix = suffix != std::string_view::npos;
  if (has_suffix) text.pop_back();
  const auto value = integer_of(text);
  if (!value) cursor.fail(lexeme, "This is not a number, or it needs more than 64 bits");
  return {has_suffix ? kinds[suffix] : Kind::value, *value};
}

auto read_nan(Cursor& cursor) -> Const {
  const int64_t sign = cursor.take()->text.starts_with('-') ? INT64_MIN : 0;
  cursor.expect("(");
  const Lexeme& written = cursor.peek();
  const int64_t payload = read_discriminant(cursor);
  if (payload <= 0 || payload >= 2 * floating::quiet_bit)
    cursor.fail(written, "A NaN's payload has 52 bits, not all 0");
  cursor.expect(")");
  return {Kind::float64, sign | exponent_bits | payload};
}

class KindReader {
 public:
  KindReader(Cursor& cursor, Terms& terms) : cursor_(cursor), terms_(terms) {}

  auto kind(uint32_t depth) -> syntax::Parameter {
    if (depth > deepest_kind)
      cursor_.fail(cursor_.peek(), fmt::format("Kinds are nested more than {} deep here", deepest_kind));
    if (cursor_.accept("[")) return {.subkind = variant(depth)};
    const Lexeme& word = *cursor_.expect_name("a kind");
    if (cursor_.accept("array")) return {.subkind = array(word)};
    const auto named = kind_named(word.text);
    if (!named) cursor_.refuse(word, "the kind " + word.text);
    if (named == Kind::immediate && cursor_.accept("tagged"))
      return {.subkind = Terms::number_subkind(Kind::value)};
    if (is_boxable(*named) && cursor_.accept("boxed")) return {.subkind = Terms::number_subkind(*named)};
    if (named != Kind::float64 || !cursor_.accept("^")) return {.kind = *named};
    return {.subkind = terms_.add(
                Subkind{.form = Subkind::Form::float_block, .count = read_natural(cursor_, UINT16_MAX)})};
  }

 private:
  auto array(const Lexeme& word) -> SubkindId {
    constexpr auto elements = std::to_array<std::string_view>({"any", "val", "imm", "float"});
    const auto position = static_cast<size_t>(std::ranges::find(elements, word.text) - elements.begin());
    if (position == elements.size()) cursor_.refuse(word, "arrays of " + word.text);
    return terms_.add(Subkind{.form = Subkind::Form::array, .element = static_cast<ArrayKind>(position)});
  }

  // A variant that our subkinds cannot describe, such as one with a gap among its constants, is any value.
  auto variant(uint32_t depth) -> SubkindId {
    uint32_t constants = 0;
    std::vector<BlockSubkind> blocks;
    bool is_regular = true;
    cursor_.until("]", "|", [&] {
      const int64_t number = read_discriminant(cursor_);
      if (!cursor_.accept("of")) {
        is_regular = number == constants++ && is_regular;
        return;
      }
      std::vector<SubkindId> fields;
      for (bool more = !cursor_.at("|") && !cursor_.at("]"); more; more = cursor_.accept("*")) {
        const syntax::Parameter field = kind(depth + 1);
        is_regular = is_regular && field.kind == Kind::value;
        fields.push_back(field.subkind);
      }
      is_regular =
          is_regular && number <= UINT8_MAX && number > (blocks.empty() ? -1 : int64_t{blocks.back().tag});
      blocks.push_back({static_cast<uint32_t>(number), terms_.list(fields)});
    });
    if (!is_regular || (constants == 0 && blocks.empty())) return {};
    return terms_.add(
        Subkind{.form = Subkind::Form::variant, .count = constants, .blocks = terms_.list(blocks)});
  }

  Cursor& cursor_;
  Terms& terms_;
};

}  // namespace

auto kind_named(std::string_view word) -> std::optional<Kind> {
  constexpr auto words =
      std::to_array<std::string_view>({"val", "imm", "float", "int32", "int64", "nativeint", "region"});
  const auto position = static_cast<size_t>(std::ranges::find(words, word) - words.begin());
  return position < words.size() ? std::optional(static_cast<Kind>(position)) : std::nullopt;
}

auto read_kind(Cursor& cursor, Terms& terms) -> syntax::Parameter {
  return KindReader(cursor, terms).kind(0);
}

auto natural_of(const Cursor& cursor, const Lexeme& lexeme, uint32_t most) -> uint32_t {
  const auto value = integer_of(lexeme.text);
  if (!value || *value < 0 || *value > most)
    cursor.fail(lexeme, fmt::format("This must be a number from 0 to {}", most));
  return static_cast<uint32_t>(*value);
}

auto read_natural(Cursor& cursor, uint32_t most) -> uint32_t {
  return natural_of(cursor, *cursor.expect(Sort::number, "a number"), most);
}

auto read_discriminant(Cursor& cursor) -> int64_t {
  const Lexeme& lexeme = *cursor.expect(Sort::number, "an integer");
  const Const number = number_of(cursor, lexeme);
  if (number.kind != Kind::value) cursor.fail(lexeme, "This must be an integer with no suffix");
  return number.bits;
}

auto float_named(std::string_view word) -> std::optional<Const> {
  const int64_t sign = word.starts_with('-') || word == "neg_infinity" ? INT64_MIN : 0;
  if (word == "infinity" || word == "-infinity" || word == "neg_infinity")
    return Const{Kind::float64, sign | exponent_bits};
  if (word == "nan" || word == "-nan")
    return Const{Kind::float64, sign | exponent_bits | floating::quiet_bit};
  return std::nullopt;
}

auto accept_constant(Cursor& cursor, Terms& terms) -> Simple {
  const Lexeme& first = cursor.peek();
  Const constant;
  if ((first.is("nan") || (first.sort == Sort::number && first.text == "-nan")) && cursor.peek(1).is("(")) {
    constant = read_nan(cursor);
  } else if (first.sort == Sort::number) {
    constant = number_of(cursor, *cursor.take());
  } else if (first.is("poison") && cursor.peek(1).is(".")) {
    // A value that is never read. Its label is a string, or is printed bare.
    cursor.position += 2;
    constant.kind = read_kind(cursor, terms).kind;
    cursor.expect(".");
    cursor.take();
    if (constant.kind > Kind::nativeint) cursor.fail(first, "A constant cannot have this kind");
  } else {
    if (first.is("null")) cursor.refuse(first, "null");
    return {};
  }
  if (constant.kind != Kind::float64 && wrap(static_cast<uint64_t>(constant.bits),
                                             integer_bits(constant.kind, terms.width())) != constant.bits) {
    cursor.fail(first, fmt::format("This number does not fit in {} bits",
                                   integer_bits(constant.kind, terms.width())));
  }
  return terms.constant(constant.kind, constant.bits);
}

}  // namespace flambdascope::fexpr
