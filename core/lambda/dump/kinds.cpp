#include "lambda/dump/kinds.h"

#include <algorithm>

#include "lambda/constants.h"

namespace flambdascope::lambda {
namespace {

// Later stages follow shapes by recursion, so what lies deeper than this is forgotten.
constexpr uint32_t deepest_shape = 4;
constexpr uint32_t deepest_text = 64;
constexpr uint32_t last_variant_tag = 245;
constexpr uint32_t float_tag = 254;

auto is_in_word(char c) -> bool { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_'; }

}  // namespace

auto Kinds::annotation() -> Annotation {
  Annotation found{.is_local = scanner_.accept_adjacent("[L]")};
  scanner_.accept_adjacent('?');
  if (!scanner_.rest().starts_with("[@") && scanner_.accept_adjacent('[')) {
    found.shape = kind(0, !dialect_.bare_kinds_are_unboxed);
    scanner_.expect(']');
  }
  scanner_.accept_adjacent("[@unboxable]");
  return found;
}

auto Kinds::result() -> ShapeId {
  scanner_.peek();
  if (!scanner_.rest().starts_with(": ") || !scanner_.accept(':')) return {};
  scanner_.peek();
  if (scanner_.accept_adjacent("local") && Scanner::is_space(scanner_.peek_adjacent())) return {};
  const ShapeId shape = kind(0, true);
  return scanner_.accept_keyword("or_null") ? ShapeId{} : shape;
}

void Kinds::skip_fields() {
  const auto start = scanner_.mark();
  if (!scanner_.accept('(')) return;
  const auto first = scanner_.mark();
  // Otherwise this is the first field, as in `(* x y)` or `(int_of_float x)`.
  const bool is_any = scanner_.accept_adjacent('*') || scanner_.accept_adjacent('?');
  const std::string_view name = is_any ? "*" : word();
  const char next = scanner_.peek_adjacent();
  const bool is_kind =
      name.empty() ? next == '['
                   : next == ',' || next == ')' || next == '<' || name == "float_boxed" || name == "product";
  scanner_.return_to(is_kind ? first : start);
  if (!is_kind) return;
  do {
    kind(deepest_shape, !dialect_.bare_kinds_are_unboxed);
  } while (scanner_.accept(','));
  scanner_.expect(')');
}

auto Kinds::word() -> std::string_view {
  const auto start = scanner_.mark();
  const std::string_view rest = scanner_.rest();
  const auto length = static_cast<size_t>(std::ranges::find_if_not(rest, is_in_word) - rest.begin());
  scanner_.return_to(start + length);
  return rest.substr(0, length);
}

auto Kinds::kind(uint32_t depth, bool is_boxed) -> ShapeId {
  const auto start = scanner_.mark();
  if (depth > deepest_text) scanner_.fail_at(start, "This kind nests too deeply.");
  if (scanner_.accept('*') || scanner_.accept('?')) return {};
  if (scanner_.peek() == '#') refuse_extension(scanner_, start, "unboxed tuples and records");
  if (scanner_.peek() == '$') refuse_extension(scanner_, start, lacking_extension("$"));
  if (scanner_.peek() == '(') return variant(depth);
  const std::string_view name = word();
  const bool is_bracketed = name.empty() && scanner_.accept('[');
  if (!is_bracketed && !scanner_.accept_adjacent('<')) return named(start, name, is_boxed);
  if (scanner_.peek() != '(' && word().empty()) scanner_.fail_expecting("a kind");
  scanner_.return_to(start + name.size() + 1);
  const ShapeId shape = scanner_.peek() == '(' ? variant(depth) : kind(depth + 1, true);
  scanner_.expect(is_bracketed ? ']' : '>');
  return name.ends_with("_or_null") ? ShapeId{} : shape;
}

auto Kinds::named(Scanner::Mark start, std::string_view name, bool is_boxed) -> ShapeId {
  if (name.empty()) scanner_.fail_expecting("a kind");
  if (const auto feature = lacking_extension(name); !feature.empty())
    refuse_extension(scanner_, start, feature);
  const auto number = find_number_kind(name);
  if (!is_boxed && (number || name == "int")) refuse_extension(scanner_, start, "unboxed numbers");
  if (name == "int") return unit_.shapes.add({});
  if (number) return unit_.shapes.add({.form = Shape::Form::boxed_number, .number = *number});
  const auto element = find_array_kind(name);
  return element ? unit_.shapes.add({.form = Shape::Form::array, .element = *element}) : ShapeId{};
}

//   (consts (0 1)) (non_consts ([0: ?, value<int>] [1: *]))
auto Kinds::variant(uint32_t depth) -> ShapeId {
  const auto open_list = [&](std::string_view keyword) {
    scanner_.expect('(');
    scanner_.expect_keyword(keyword);
    scanner_.expect('(');
  };
  open_list("consts");
  int64_t count = 0;
  int64_t greatest = -1;
  bool is_plain = depth < deepest_shape;
  for (; !scanner_.accept(')'); ++count) greatest = std::max<int64_t>(greatest, scanner_.natural());
  scanner_.expect(')');

  open_list("non_consts");
  std::vector<BlockShape> blocks;
  while (scanner_.accept('[')) {
    const uint32_t tag = scanner_.natural(UINT8_MAX);
    scanner_.expect(':');
    std::vector<ShapeId> fields;
    for (; !scanner_.accept(']'); scanner_.accept(','))
      fields.push_back(kind(depth + 1, !dialect_.bare_kinds_are_unboxed));
    blocks.push_back({tag, unit_.shape_lists.add(fields)});
    is_plain = is_plain && tag <= last_variant_tag;
  }
  scanner_.expect(')');
  scanner_.expect(')');

  if (count == 0 && blocks.size() == 1 && blocks[0].tag == float_tag)
    return unit_.shapes.add({.form = Shape::Form::float_block, .count = blocks[0].fields.size});
  std::ranges::sort(blocks, {}, &BlockShape::tag);
  if (!is_plain || blocks.empty() || greatest != count - 1 ||
      std::ranges::adjacent_find(blocks, {}, &BlockShape::tag) != blocks.end())
    return {};
  return unit_.shapes.add({.form = Shape::Form::variant,
                           .count = static_cast<uint32_t>(count),
                           .blocks = unit_.block_shapes.add(blocks)});
}

}  // namespace flambdascope::lambda
