#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "eval/evaluator.h"

// OCaml values as the evaluator holds them: 64 bits at every width, an odd word for an integer and otherwise
// the address of a block's first field.
//
// Memory safety rests on one invariant: a register or a scanned field holds an integer or the address of a
// real block. The verifier keeps naked numbers out of them, and each access checks the block's header.
namespace flambdascope::eval {

namespace tags {
inline constexpr uint32_t forcing = 244;
inline constexpr uint32_t continuation = 245;
inline constexpr uint32_t lazy = 246;
inline constexpr uint32_t closure = 247;
inline constexpr uint32_t object = 248;
inline constexpr uint32_t infix = 249;
inline constexpr uint32_t forward = 250;
inline constexpr uint32_t abstract = 251;  // From here on, fields are not values.
inline constexpr uint32_t string = 252;
inline constexpr uint32_t boxed_float = 253;
inline constexpr uint32_t float_array = 254;
inline constexpr uint32_t custom = 255;

constexpr auto holds_values(uint32_t tag) -> bool { return tag < abstract; }
constexpr auto is_function(uint32_t tag) -> bool { return tag == closure || tag == infix; }
// A block whose fields a program may choose freely. Calls trust what a closure holds.
constexpr auto is_structured(uint32_t tag) -> bool {
  return tag < closure || tag == object || tag == forward;
}
}  // namespace tags

// What a custom or abstract block holds.
enum class Payload : uint8_t {
  bytes,
  int32,
  int64,
  nativeint,
  channel,
  mutex,
  condition,
  digest_state,
  bigarray,   // Its first field is a block of bytes.
  ephemeron,  //
  freed,      // It was on the stack, and its region has ended.
  missing,    // Stands for a symbol that no unit defines.
};

// From the low bits up: the tag, two flags, a detail and the number of fields. The detail is an infix
// closure's offset in its set, the bytes in a string's last word, or a payload.
struct Header {
  static constexpr uint64_t static_flag = 1U << 8U;
  static constexpr uint64_t moved_flag = 1U << 9U;  // The first field is the new address.
  static constexpr uint32_t detail_limit = 1U << 22U;

  static constexpr auto form(uint32_t tag, uint32_t detail = 0) -> uint32_t { return tag | (detail << 10U); }
  static constexpr auto form(uint32_t tag, Payload payload) -> uint32_t {
    return form(tag, static_cast<uint32_t>(payload));
  }
  static constexpr auto of(uint32_t form, uint32_t size) -> uint64_t { return pair_key(size, form); }
};

inline constexpr uint32_t freed_form = Header::form(tags::abstract, Payload::freed);

constexpr auto boxed_form(Kind kind) -> uint32_t {
  if (kind == Kind::float64) return tags::boxed_float;
  if (kind == Kind::int32) return Header::form(tags::custom, Payload::int32);
  return Header::form(tags::custom, kind == Kind::int64 ? Payload::int64 : Payload::nativeint);
}

// The accessors check nothing.
struct Value {
  uint64_t bits;

  static constexpr auto of_int(int64_t number) -> Value {
    return {(static_cast<uint64_t>(number) << 1U) | 1U};
  }
  static constexpr auto of_naked(int64_t number) -> Value { return {static_cast<uint64_t>(number)}; }
  static auto of_address(const void* address) -> Value { return {reinterpret_cast<uintptr_t>(address)}; }

  constexpr auto is_int() const -> bool { return (bits & 1U) != 0; }
  constexpr auto is_block() const -> bool { return !is_int(); }
  constexpr auto naked() const -> int64_t { return static_cast<int64_t>(bits); }
  constexpr auto untagged() const -> int64_t { return naked() >> 1U; }
  template <class T>
  auto address() const -> T* {
    return reinterpret_cast<T*>(static_cast<uintptr_t>(bits));
  }

  auto fields() const -> Value* { return address<Value>(); }
  auto operator[](size_t index) const -> Value& { return fields()[index]; }
  auto header() const -> uint64_t& { return fields()[-1].bits; }
  auto tag() const -> uint32_t { return header() & 0xffU; }
  auto form() const -> uint32_t { return static_cast<uint32_t>(header() & ~Header::static_flag); }
  auto detail() const -> uint32_t { return static_cast<uint32_t>(header()) >> 10U; }
  // For an infix closure, the fields from there to the end of its set.
  auto size() const -> uint32_t { return static_cast<uint32_t>(header() >> 32U); }
  auto all_fields() const -> std::span<Value> { return {fields(), size()}; }
  auto has_tag(uint32_t expected) const -> bool { return is_block() && tag() == expected; }
  auto has_form(uint32_t expected) const -> bool { return is_block() && form() == expected; }
  void set_tag(uint32_t tag) const { header() = (header() & ~uint64_t{0xff}) | tag; }

  // The block that holds this one, if it is an infix closure.
  auto enclosing() const -> Value { return tag() == tags::infix ? of_address(fields() - detail()) : *this; }
  auto bytes() const -> std::span<char> { return {address<char>(), (size_t{size()} - 1) * 8 + detail()}; }

  constexpr auto operator==(const Value&) const -> bool = default;
};

inline constexpr Value unit = Value::of_int(0);

// The fields that native code needs for a block of this form and size, which is how we hold it.
constexpr auto native_fields(uint32_t form, uint64_t size, Width width) -> uint64_t {
  const uint64_t words_per_64_bits = width == Width::bits64 ? 1 : 2;
  switch (form & 0xffU) {
    case tags::string:
      return (size - 1) * words_per_64_bits + (form >> 10U) / (8 / words_per_64_bits) + 1;
    case tags::boxed_float:
    case tags::float_array:
      return size * words_per_64_bits;
    case tags::custom:
      return 1 + (form == boxed_form(Kind::int64) ? words_per_64_bits : size);
    default:
      return size;
  }
}

// Thrown to end a run.
struct Stop {
  Ending ending = Ending::fault;
  std::string message{};
  int status = 0;
};

// Thrown by the runtime to raise an OCaml exception.
struct Raised {
  Value exception;
};

}  // namespace flambdascope::eval
