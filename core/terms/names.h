#pragma once

#include "lambda/lambda.h"
#include "support/diagnostic.h"
#include "support/interner.h"
#include "target/width.h"

// Everything that a term can name.
namespace flambdascope {

using VarId = Id<struct Variable>;
using ContId = Id<struct Continuation>;
using SymbolId = Id<struct Symbol>;
using ConstId = Id<struct Const>;
using CodeId = Id<struct Code>;
using FunctionSlotId = Id<struct FunctionSlot>;
using ValueSlotId = Id<struct ValueSlot>;
using SpanId = Id<struct Span>;
using InliningId = Id<struct Inlining>;

// A subkind refines the kind `value`, and says what a shape says in Lambda. No id means any value.
using Subkind = lambda::Shape;
using SubkindId = lambda::ShapeId;
using BlockSubkind = lambda::BlockShape;

struct Span {
  StringId file{};
  Extent extent{};
};

// Where a term comes from: a place in the source, and the calls that were inlined to bring it here.
struct Origin {
  SpanId span{};
  InliningId inlining{};
};

// A call that was inlined. `call.inlining` leads outwards, to the function that now holds the code.
struct Inlining {
  CodeId callee{};
  Origin call{};
};

// Each variable has one binder in the whole store, so terms never shadow.
struct Variable {
  StringId name{};
  SpanId span{};
  SubkindId subkind{};
  uint32_t local = 0;  // Its position in `Body::variables`.
  Kind kind = Kind::value;
  bool user_visible = false;
  bool on_heap = false;  // Its mode rules out a value on the stack.
};

struct Continuation {
  StringId name{};
  uint32_t local = 0;  // Its position in `Body::continuations`.
};

// A static address. A statement of the unit that owns it says what lies there.
struct Symbol {
  enum class Role : uint8_t { data, module_block, predefined_exception };
  StringId name{};  // Not unique. For a module block, the unit's name; for an exception, its constructor.
  StringId unit{};
  Role role = Role::data;
};

// A register-sized constant. Integers are sign-extended, and a float is its bit pattern.
struct Const {
  Kind kind = Kind::value;
  int64_t bits = 0;
};

struct FunctionSlot {
  StringId name{};
  StringId unit{};
};
struct ValueSlot {
  StringId name{};
  StringId unit{};
};

// An operand: a variable, a symbol or a constant. Constants are interned, so equal operands are equal.
class Simple {
 public:
  constexpr Simple() = default;
  // NOLINTBEGIN(google-explicit-constructor): each of these is a simple.
  constexpr Simple(VarId id) : bits_(id.index) {}
  constexpr Simple(SymbolId id) : bits_(id.index | symbol_tag) {}
  constexpr Simple(ConstId id) : bits_(id.index | const_tag) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr auto is_var() const -> bool { return bits_ < symbol_tag; }
  constexpr auto is_symbol() const -> bool { return (bits_ & tag_mask) == symbol_tag; }
  constexpr auto is_const() const -> bool { return (bits_ & tag_mask) == const_tag; }
  constexpr auto var() const -> VarId { return {bits_}; }
  constexpr auto symbol() const -> SymbolId { return {bits_ & ~tag_mask}; }
  constexpr auto constant() const -> ConstId { return {bits_ & ~tag_mask}; }

  // The fourth tag is left for types, which are either a simple or something else.
  static constexpr uint32_t tag_mask = 3U << 30U;
  constexpr auto bits() const -> uint32_t { return bits_; }
  static constexpr auto from_bits(uint32_t bits) -> Simple { return VarId{bits}; }

  constexpr explicit operator bool() const { return bits_ != VarId::none; }
  constexpr auto operator==(const Simple&) const -> bool = default;

 private:
  static constexpr uint32_t symbol_tag = 1U << 30U;
  static constexpr uint32_t const_tag = 2U << 30U;
  uint32_t bits_ = VarId::none;
};

}  // namespace flambdascope
