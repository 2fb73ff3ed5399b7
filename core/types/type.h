#pragma once

#include <variant>

#include "terms/terms.h"

// The simplifier's abstract domain. A type is unknown, bottom, an alias (equal to a simple), or a head.
namespace flambdascope {

class Type {
 public:
  constexpr Type() = default;  // Unknown.
  // NOLINTNEXTLINE(google-explicit-constructor): a simple's most exact type is being itself.
  constexpr Type(Simple alias) : bits_(alias.bits()) {}
  static constexpr auto bottom() -> Type { return from_bits(UINT32_MAX - 1); }
  static constexpr auto of_head(uint32_t index) -> Type { return from_bits(index | Simple::tag_mask); }
  static constexpr auto from_bits(uint32_t bits) -> Type { return Simple::from_bits(bits); }

  constexpr auto is_unknown() const -> bool { return *this == Type{}; }
  constexpr auto is_bottom() const -> bool { return *this == bottom(); }
  constexpr auto is_alias() const -> bool { return bits_ < Simple::tag_mask; }
  constexpr auto is_head() const -> bool { return !is_alias() && bits_ < bottom().bits_; }
  constexpr auto alias() const -> Simple { return Simple::from_bits(bits_); }
  constexpr auto head_index() const -> uint32_t { return bits_ & ~Simple::tag_mask; }
  constexpr auto bits() const -> uint32_t { return bits_; }
  constexpr auto operator==(const Type&) const -> bool = default;

 private:
  uint32_t bits_ = UINT32_MAX;
};

// A naked number that is one of two or more constants, in order of their bits.
struct Numbers {
  Range<Type> values{};
};

// The naked result of `is_int` or `get_tag`. It remembers its subject, so learning it narrows that too.
struct Relation {
  Op op = Op::is_int;
  Simple subject{};
};

struct BlockCase {
  static constexpr int16_t any_tag = -1;
  static constexpr int16_t float_tag = 254;
  int16_t tag = any_tag;
  bool has_exact_size = false;  // Otherwise there may be more fields than these.
  Kind kind = Kind::value;      // Of the fields.
  Range<Type> fields{};
};

// An immediate or a block. Integers, tuples and immutable records are special cases. The cases are in order
// of tag, or else there is one with any tag, which any pointer fits.
struct Variant {
  Type immediates{};  // Of the untagged number.
  Range<BlockCase> cases{};
};

struct MutableBlock {};

struct BoxedNumber {
  Kind kind = Kind::float64;
  Type content{};
};

struct CaptureType {
  ValueSlotId slot{};
  Type type{};
};

// One function of a set of closures.
struct Closure {
  Range<ClosureFunction> functions{};
  uint32_t position = 0;
  Range<Type> siblings{};  // By position. Empty if they have no names.
  Range<CaptureType> captures{};
};

struct String {
  Type length{};    // Naked.
  StringId text{};  // If it is known.
};

struct Array {
  ArrayKind element = ArrayKind::generic;
  Type length{};           // Tagged.
  Range<Type> elements{};  // If it is immutable and they are known.
};

struct Unknown {};
struct Bottom {};

// What a type says once aliases have been followed.
using Head = std::variant<Unknown, Bottom, Numbers, Relation, Variant, MutableBlock, BoxedNumber, Closure,
                          String, Array>;

}  // namespace flambdascope
