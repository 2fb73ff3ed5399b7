#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "types/typing_env.h"

// What is known of a value's construction, without a word about any variable. So it can cross from a call
// into new code, and be the key under which that code is kept.
namespace flambdascope::specialise {

// One way to construct an immutable value.
struct Constructor {
  Primitive maker{};                   // `make_block` or `box_number`, unless it is a closure.
  Range<ClosureFunction> functions{};  // Of a closure.
  uint32_t position = 0;
  std::vector<Primitive> parts{};  // What takes each part out.

  auto is_closure() const -> bool { return !functions.empty(); }
  auto is_box() const -> bool { return maker.op == Op::box_number; }
  auto is_block() const -> bool { return maker.op == Op::make_block; }
  auto tag() const -> int64_t { return maker.kind == Kind::float64 ? BlockCase::float_tag : maker.index; }
  // Where it has the part that this primitive takes.
  auto find(const Primitive& access) const -> std::optional<size_t>;
};

auto block_constructor(uint32_t tag, Kind kind, uint32_t size) -> Constructor;
auto is_same(const Terms& terms, const Constructor& first, const Constructor& second) -> bool;
// Nothing unless the statement allocates something immutable.
auto constructor_of(const Terms& terms, const Statement& statement) -> std::optional<Constructor>;
// With the options left out that do not say which part is taken.
auto bare_access(const Primitive& access) -> Primitive;
// Whether it takes an immutable part out of its one operand.
auto is_projection(const Primitive& primitive) -> bool;

struct Pattern {
  enum class Sort : uint8_t { unknown, integer, constructed };
  Sort sort = Sort::unknown;
  Constructor constructor{};
  std::vector<Pattern> parts{};
  SymbolId symbol{};
  bool is_fresh = false;     // The caller allocates it, and might not need to.
  bool is_declared = false;  // The callee's own types say as much.
  bool is_relied_on = false;

  auto is_constructed() const -> bool { return sort == Sort::constructed; }
};

using IsFresh = std::function<bool(VarId)>;
auto pattern_of(const TypingEnv& env, Type type, const IsFresh& is_fresh = {}) -> Pattern;
// Fills the gaps from a subkind's pattern.
void add_declared(Pattern& pattern, const Pattern& declared);
auto type_of(Terms& terms, Types& types, const Pattern& pattern) -> Type;

enum class Keyed : uint8_t { with_symbols, shapes, what_is_relied_on };
void add_to_key(std::string& key, const Terms& terms, const Pattern& pattern, Keyed keyed);

}  // namespace flambdascope::specialise
