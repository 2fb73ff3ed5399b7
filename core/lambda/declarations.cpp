#include "lambda/declarations.h"

#include <fmt/format.h>

#include "lambda/primitive_syntax.h"

namespace flambdascope::lambda {
namespace {

constexpr uint32_t shape_depth_limit = 4;
constexpr uint32_t shape_count_limit = 1U << 20U;
constexpr uint32_t last_variant_tag = 245;

auto builtin_shape(std::string_view name) -> std::optional<Shape> {
  if (name == "int") return Shape{};
  if (const auto kind = find_number_kind(name))
    return Shape{.form = Shape::Form::boxed_number, .number = *kind};
  if (const auto kind = find_array_kind(name)) return Shape{.form = Shape::Form::array, .element = *kind};
  return std::nullopt;
}

}  // namespace

void Declarations::read_all() {
  while (true) {
    const auto start = scanner_.mark();
    if (!scanner_.accept('(') || !read_one()) return scanner_.return_to(start);
    scanner_.expect(')');
  }
}

auto Declarations::read_one() -> bool {
  if (scanner_.accept_keyword("imports")) {
    while (scanner_.peek() != ')') unit_.imports.emplace_back(scanner_.name());
  } else if (scanner_.accept_keyword("shape")) {
    read_shape();
  } else if (scanner_.accept_keyword("external")) {
    read_external();
  } else {
    return false;
  }
  return true;
}

auto Declarations::read_shape_name() -> ShapeId {
  const auto start = scanner_.mark();
  const auto name = scanner_.name();
  if (name == "any") return {};
  const StringId key = unit_.strings.intern(name);
  if (const auto found = shapes_.find(key); found != shapes_.end()) return found->second;
  const auto shape = builtin_shape(name);
  if (!shape) scanner_.fail_at(start, fmt::format("The shape {} is not declared.", name));
  return shapes_[key] = unit_.shapes.add(*shape);
}

void Declarations::read_shape() {
  const auto start = scanner_.mark();
  const auto name = scanner_.name();
  const StringId key = unit_.strings.intern(name);
  if (name == "any" || builtin_shape(name) || shapes_.contains(key)) {
    scanner_.fail_at(start, fmt::format("There is already a shape {}.", name));
  }
  const Shape shape = scanner_.accept_keyword("floats") ? Shape{.form = Shape::Form::float_block,
                                                                .count = scanner_.natural(shape_count_limit)}
                                                        : read_variant();
  const ShapeId id = unit_.shapes.add(shape);
  uint32_t below = 0;
  for (const BlockShape& block : unit_.block_shapes[shape.blocks]) {
    for (const ShapeId field : unit_.shape_lists[block.fields]) below = std::max(below, depths_.get(field));
  }
  if (below >= shape_depth_limit) {
    scanner_.fail_at(start, fmt::format("A shape may nest at most {} deep.", shape_depth_limit));
  }
  depths_[id] = below + 1;
  shapes_[key] = id;
}

auto Declarations::read_variant() -> Shape {
  scanner_.expect_keyword("variant");
  const uint32_t constants = scanner_.natural(shape_count_limit);
  std::vector<BlockShape> blocks;
  while (scanner_.accept('[')) {
    const auto start = scanner_.mark();
    const uint32_t tag = scanner_.natural(last_variant_tag);
    if (!blocks.empty() && tag <= blocks.back().tag) scanner_.fail_at(start, "A shape's tags must increase.");
    scanner_.expect(':');
    std::vector<ShapeId> fields;
    while (!scanner_.accept(']')) fields.push_back(read_shape_name());
    blocks.push_back({tag, unit_.shape_lists.add(fields)});
  }
  return {.form = Shape::Form::variant, .count = constants, .blocks = unit_.block_shapes.add(blocks)};
}

auto Declarations::read_representation() -> Kind {
  const auto start = scanner_.mark();
  const auto name = scanner_.name();
  if (name == "value") return Kind::value;
  if (name == "untagged") return Kind::immediate;
  if (const auto kind = find_number_kind(name)) return *kind;
  scanner_.fail_at(start, "Expected value, untagged, float, int32, int64 or nativeint.");
}

void Declarations::read_external() {
  External external;
  external.noalloc = scanner_.accept_adjacent(".noalloc");
  const auto start = scanner_.mark();
  external.name = unit_.strings.intern(scanner_.name());
  scanner_.expect('/');
  const uint64_t key = pair_key(external.name.index, scanner_.adjacent_natural());
  external.native_name = unit_.strings.intern(scanner_.name());
  std::vector<Kind> params;
  scanner_.expect('(');
  while (!scanner_.accept(')')) params.push_back(read_representation());
  external.params = unit_.kind_lists.add(params);
  external.result = read_representation();
  if (!externals_.emplace(key, unit_.externals.add(external)).second) {
    scanner_.fail_at(start, "This external is declared twice.");
  }
}

auto Declarations::read_external_name() -> ExternalId {
  const auto start = scanner_.mark();
  const StringId name = unit_.strings.intern(scanner_.name());
  scanner_.expect('/');
  const auto found = externals_.find(pair_key(name.index, scanner_.adjacent_natural()));
  if (found == externals_.end()) scanner_.fail_at(start, "This external is not declared.");
  return found->second;
}

}  // namespace flambdascope::lambda
