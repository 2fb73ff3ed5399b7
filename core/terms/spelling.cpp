#include "terms/spelling.h"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "target/floating.h"
#include "terms/primitive_table.h"

namespace flambdascope {
namespace {

auto kind_word(Kind kind) -> std::string_view {
  return std::array{
      "val", "imm", "float", "int32", "int64", "nativeint", "region"}[static_cast<size_t>(kind)];
}
auto integer_suffix(Kind kind) -> std::string_view {
  return std::array{"", "i", "", "l", "L", "n", ""}[static_cast<size_t>(kind)];
}

auto kind_option(Kind kind) -> std::string {
  return kind == Kind::value ? "" : fmt::format(".`{}`", kind_word(kind));
}
auto conversion_option(Kind kind) -> std::string {
  return kind == Kind::value ? ".[tagged_imm]" : fmt::format(".[`{}`]", kind_word(kind));
}
auto element_option(const Primitive& primitive) -> std::string {
  if (primitive.generic) return ".generic";
  return kind_option(primitive.immediate ? Kind::immediate : primitive.kind);
}

// What `{word}` stands for in a row's Fexpr spelling.
auto fexpr_option(std::string_view word, const Primitive& primitive) -> std::string {
  if (word == "kind") return kind_option(primitive.kind);
  if (word == "element") return element_option(primitive);
  if (word == "unsigned") return primitive.is_unsigned ? ".unsigned" : "";
  if (word == "ghost") return primitive.ghost ? "ghost_" : "";
  if (word == "init") return primitive.initialises ? ".init" : "";
  if (word == "mut") return std::array{"", ".immut_uniq", ".mut"}[static_cast<size_t>(primitive.mutability)];
  if (word == "string") return primitive.mutability == Mutability::mutable_ ? "bytes" : "string";
  if (word == "conversion")
    return conversion_option(primitive.kind) + conversion_option(result_kind(primitive));
  if (word == "shape" && primitive.kind == Kind::float64) return ".floats";
  ensure(word == "shape" || word == "index", "a primitive's Fexpr spelling has an unknown option");
  return fmt::format(".[`{}`]", primitive.index);
}

// Likewise in its plain pattern.
auto plain_option(std::string_view word, const Primitive& primitive) -> std::string {
  const auto number_word = [](Kind kind) {
    return std::string(kind == Kind::value ? "int" : kind_word(kind));
  };
  if (word == "suffix")
    return std::string(primitive.kind == Kind::immediate ? "" : integer_suffix(primitive.kind));
  if (word == "ghost") return fexpr_option(word, primitive);
  if (word == "u") return primitive.is_unsigned ? "u" : "";
  if (word == "operand") return number_word(primitive.kind);
  if (word == "result") return number_word(result_kind(primitive));
  if (word == "mutable") return primitive.mutability == Mutability::mutable_ ? "mutable " : "";
  if (word == "bits") return primitive.index == 8 ? "" : fmt::format(" : {} bits", primitive.index);
  if (word == "block") {
    return primitive.kind == Kind::float64 ? "float block" : fmt::format("block {}", primitive.index);
  }
  ensure(word == "number", "a primitive's plain pattern has an unknown option");
  return fmt::to_string(primitive.index);
}

// Replaces each `{word}`, and leaves operands such as `{0}` alone.
auto expand(std::string_view pattern, const Primitive& primitive,
            std::string (*option)(std::string_view, const Primitive&)) -> std::string {
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '{' && std::isalpha(pattern[at + 1]) != 0) {
      const size_t end = pattern.find('}', at);
      text += option(pattern.substr(at + 1, end - at - 1), primitive);
      at = end;
    } else {
      text += pattern[at];
    }
  }
  return text;
}

auto non_finite(int64_t bits) -> std::string {
  const int64_t payload = bits & (2 * floating::quiet_bit - 1);
  if (payload == 0) return bits < 0 ? "neg_infinity" : "infinity";
  return fmt::format("{}nan({:#x})", bits < 0 ? "-" : "", payload);
}

auto variant_kind(const Terms& terms, const Subkind& variant) -> std::string {
  std::vector<std::string> cases;
  for (uint32_t constant = 0; constant < variant.count; ++constant) cases.push_back(fmt::to_string(constant));
  for (const BlockSubkind& block : terms[variant.blocks]) {
    std::string text = fmt::format("{} of", block.tag);
    for (const char* separator = " "; const SubkindId field : terms[block.fields]) {
      text += std::exchange(separator, " * ") + fexpr_kind(terms, Kind::value, field);
    }
    cases.push_back(std::move(text));
  }
  std::string text = "[";
  for (const char* separator = " "; const std::string& one : cases)
    text += std::exchange(separator, " | ") + one;
  return text + " ]";
}

}  // namespace

auto fexpr_primitive(const Primitive& primitive) -> std::string {
  return expand(primitive_table::row_of(primitive.op).fexpr, primitive, fexpr_option);
}

auto plain_primitive(const Primitive& primitive) -> std::string {
  return expand(primitive_table::row_of(primitive.op).plain, primitive, plain_option);
}

auto fexpr_constant(const Const& constant) -> std::string {
  if (constant.kind != Kind::float64)
    return fmt::format("{}{}", constant.bits, integer_suffix(constant.kind));
  const double value = floating::from_bits(constant.bits);
  // fmt gives zero the exponent of the subnormals.
  if (value == 0) return std::signbit(value) ? "-0x0p+0" : "0x0p+0";
  return std::isfinite(value) ? fmt::format("{:a}", value) : non_finite(constant.bits);
}

auto plain_constant(const Const& constant) -> std::string {
  const double value = floating::from_bits(constant.bits);
  if (constant.kind != Kind::float64 || std::isinf(value)) return fexpr_constant(constant);
  if (std::isnan(value)) return "nan";
  const std::string text = fmt::to_string(value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

auto fexpr_kind(const Terms& terms, Kind kind, SubkindId subkind) -> std::string {
  if (kind != Kind::value || !subkind) return std::string(kind_word(kind));
  const Subkind& shape = terms[subkind];
  switch (shape.form) {
    case Subkind::Form::immediate:
      return "imm tagged";
    case Subkind::Form::boxed_number:
      return fmt::format("{} boxed", kind_word(shape.number));
    case Subkind::Form::float_block:
      return fmt::format("float ^ {}", shape.count);
    case Subkind::Form::array:
      return fmt::format("{} array",
                         std::array{"any", "val", "imm", "float"}[static_cast<size_t>(shape.element)]);
    case Subkind::Form::variant:
      break;
  }
  return variant_kind(terms, shape);
}

auto quoted_string(std::string_view bytes) -> std::string {
  constexpr std::string_view special = "\"\\\n\t\r\b";
  std::string text = "\"";
  for (const char byte : bytes) {
    if (const size_t position = special.find(byte); position != std::string_view::npos) {
      text += {'\\', "\"\\ntrb"[position]};
    } else if (byte >= ' ' && byte <= '~') {
      text += byte;
    } else {
      text += fmt::format("\\{:03}", static_cast<unsigned char>(byte));
    }
  }
  return text + '"';
}

}  // namespace flambdascope
