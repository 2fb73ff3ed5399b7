#pragma once

#include <array>
#include <string_view>

#include "terms/primitive.h"

// Each primitive is described once, by a row of the table. primitive.h and spelling.h answer from it.
namespace flambdascope::primitive_table {

// The kind of an operand or a result. The first seven are the kinds themselves.
enum class Slot : uint8_t {
  value,
  immediate,
  float64,
  int32,
  int64,
  nativeint,
  region,
  own,       // `Primitive::kind`.
  target,    // What a conversion converts to.
  accessed,  // What a string access of this many bits reads or writes.
};

inline constexpr uint8_t any_count = UINT8_MAX;

// The operands of a variadic primitive all have the first kind.
struct Signature {
  uint8_t count = 0;
  std::array<Slot, 3> operands{};
  Slot result = Slot::value;
};

enum class Reads : uint8_t { nothing, if_mutable, always };

struct Behaviour {
  Effects effects = Effects::none;
  Reads reads = Reads::nothing;
};

struct Size {
  uint8_t naked = 0;
  uint8_t tagged = naked;       // When `kind` is `value`.
  uint8_t split_int64 = naked;  // When an int64 takes two registers.
  // What the three figures cannot say.
  int32_t (*extra)(const Primitive&, uint32_t operands, Width) = nullptr;
};

// Operands as `Const::bits`, with what the meaning depends on.
struct Numbers {
  int64_t a = 0;
  int64_t b = 0;
  int bits = 0;  // Of an integer of `primitive.kind`.
  Width width = Width::bits64;
  const Primitive& primitive;
};
using Meaning = std::optional<int64_t> (*)(const Numbers&);

// In the two spellings, `{word}` stands for an option of the primitive: see spelling.cpp.
struct Row {
  Op op;
  std::string_view name;
  std::string_view fexpr;
  std::string_view plain;
  Signature signature;
  Behaviour behaviour;
  Size size;
  Meaning meaning = nullptr;
};

auto row_of(Op op) -> const Row&;

}  // namespace flambdascope::primitive_table
