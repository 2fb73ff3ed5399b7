#include "simplify/specialise/pattern.h"

#include <fmt/format.h>

#include <algorithm>

namespace flambdascope::specialise {
namespace {

constexpr uint32_t deepest_pattern = 4;
constexpr uint32_t most_fields = 16;
// Depth alone would allow 16⁴ parts.
constexpr uint32_t most_patterns = 100;

auto box_constructor(Kind kind) -> Constructor {
  return {.maker = {.op = Op::box_number, .kind = kind}, .parts = {{.op = Op::unbox_number, .kind = kind}}};
}

template <class Captures>
auto closure_constructor(const Terms& terms, Range<ClosureFunction> functions, uint32_t position,
                         const Captures& captures) -> Constructor {
  Constructor closure{.functions = functions, .position = position};
  for (const auto& capture : captures) {
    closure.parts.push_back(
        {.op = Op::project_value_slot, .index = capture.slot.index, .from = terms[functions][position].slot});
  }
  std::ranges::sort(closure.parts, {}, &Primitive::index);
  return closure;
}

class PatternMaker {
 public:
  PatternMaker(const TypingEnv& env, const IsFresh& is_fresh) : env_(env), is_fresh_(is_fresh) {}

  auto make(Type type, uint32_t depth) -> Pattern {
    Pattern pattern;
    if (type.is_alias()) {
      const Simple name = env_.canonical(type.alias());
      if (name.is_symbol()) pattern.symbol = name.symbol();
      pattern.is_fresh = name.is_var() && is_fresh_ && is_fresh_(name.var());
    }
    if (depth == deepest_pattern || ++count_ > most_patterns) return pattern;
    for (const Type part : open(env_.head(type), pattern)) pattern.parts.push_back(make(part, depth + 1));
    return pattern;
  }

 private:
  // Gives the types of the parts.
  auto open(const Head& head, Pattern& pattern) const -> std::vector<Type> {
    const Types& types = env_.types();
    std::vector<Type> parts;
    if (const auto* boxed = std::get_if<BoxedNumber>(&head)) {
      pattern.constructor = box_constructor(boxed->kind);
      parts.emplace_back();
    } else if (const auto* closure = std::get_if<Closure>(&head)) {
      pattern.constructor =
          closure_constructor(env_.terms(), closure->functions, closure->position, types[closure->captures]);
      for (const CaptureType& capture : types[closure->captures]) parts.push_back(capture.type);
    } else {
      const auto* variant = std::get_if<Variant>(&head);
      if (variant != nullptr && variant->cases.empty()) pattern.sort = Pattern::Sort::integer;
      if (variant == nullptr || variant->cases.size != 1 || !variant->immediates.is_bottom()) return {};
      const BlockCase& block = types[variant->cases][0];
      if (block.tag == BlockCase::any_tag || !block.has_exact_size || block.fields.size > most_fields)
        return {};
      pattern.constructor =
          block_constructor(static_cast<uint32_t>(block.tag), block.kind, block.fields.size);
      parts.assign(types[block.fields].begin(), types[block.fields].end());
    }
    pattern.sort = Pattern::Sort::constructed;
    return parts;
  }

  const TypingEnv& env_;
  const IsFresh& is_fresh_;
  uint32_t count_ = 0;
};

}  // namespace

auto block_constructor(uint32_t tag, Kind kind, uint32_t size) -> Constructor {
  Constructor block{.maker = {.op = Op::make_block, .kind = kind, .index = kind == Kind::value ? tag : 0}};
  for (uint32_t i = 0; i < size; ++i) block.parts.push_back({.op = Op::block_load, .kind = kind, .index = i});
  return block;
}

auto bare_access(const Primitive& access) -> Primitive {
  const bool is_slot = access.op == Op::project_value_slot;
  return {.op = access.op, .kind = is_slot ? Kind::value : access.kind, .index = access.index};
}

auto is_projection(const Primitive& primitive) -> bool {
  return primitive.op == Op::unbox_number || primitive.op == Op::project_value_slot ||
         (primitive.op == Op::block_load && primitive.mutability != Mutability::mutable_);
}

auto Constructor::find(const Primitive& access) const -> std::optional<size_t> {
  const auto found = std::ranges::find(parts, bare_access(access), bare_access);
  return found == parts.end() ? std::nullopt : std::optional<size_t>(found - parts.begin());
}

auto is_same(const Terms& terms, const Constructor& first, const Constructor& second) -> bool {
  return first.maker == second.maker && first.position == second.position && first.parts == second.parts &&
         std::ranges::equal(terms[first.functions], terms[second.functions], {}, &ClosureFunction::code,
                            &ClosureFunction::code);
}

auto constructor_of(const Terms& terms, const Statement& statement) -> std::optional<Constructor> {
  if (const auto* let = std::get_if<LetClosures>(&statement.form))
    return closure_constructor(terms, terms[let->set].functions, 0, terms[terms[let->set].captures]);
  const auto& let = std::get<LetPrimitive>(statement.form);
  if (let.primitive.op == Op::box_number) return box_constructor(let.primitive.kind);
  if (let.primitive.op != Op::make_block || let.primitive.mutability != Mutability::immutable ||
      let.args.size > most_fields) {
    return std::nullopt;
  }
  return block_constructor(let.primitive.index, let.primitive.kind, let.args.size);
}

auto pattern_of(const TypingEnv& env, Type type, const IsFresh& is_fresh) -> Pattern {
  return PatternMaker(env, is_fresh).make(type, 0);
}

void add_declared(Pattern& pattern, const Pattern& declared) {
  if (pattern.sort == Pattern::Sort::unknown) {
    pattern.sort = declared.sort;
    pattern.constructor = declared.constructor;
    pattern.parts.resize(declared.parts.size());
  }
  pattern.is_declared = pattern.sort == declared.sort &&
                        pattern.constructor.maker == declared.constructor.maker &&
                        pattern.constructor.parts == declared.constructor.parts;
  for (size_t i = 0; pattern.is_declared && i < pattern.parts.size(); ++i)
    add_declared(pattern.parts[i], declared.parts[i]);
}

auto type_of(Terms& terms, Types& types, const Pattern& pattern) -> Type {
  if (pattern.symbol) return Simple(pattern.symbol);
  if (pattern.sort == Pattern::Sort::integer) return types.any_integer();
  if (!pattern.is_constructed()) return {};
  const Constructor& made = pattern.constructor;
  if (made.is_box()) return types.add(BoxedNumber{.kind = made.maker.kind});
  std::vector<Type> parts;
  for (const Pattern& part : pattern.parts) parts.push_back(type_of(terms, types, part));
  if (made.is_block())
    return types.block({static_cast<int16_t>(made.tag()), true, made.maker.kind, types.list(parts)});
  std::vector<CaptureType> captures;
  for (size_t i = 0; i < parts.size(); ++i) captures.push_back({{made.parts[i].index}, parts[i]});
  return types.add(
      Closure{.functions = made.functions, .position = made.position, .captures = types.list(captures)});
}

void add_to_key(std::string& key, const Terms& terms, const Pattern& pattern, Keyed keyed) {
  const auto out = std::back_inserter(key);
  if (keyed == Keyed::with_symbols && pattern.symbol) {
    fmt::format_to(out, "${};", pattern.symbol.index);
  } else if (keyed == Keyed::what_is_relied_on && !pattern.is_relied_on) {
    key += '?';
  } else if (!pattern.is_constructed()) {
    key += pattern.sort == Pattern::Sort::integer ? 'i' : '?';
  } else {
    const Constructor& made = pattern.constructor;
    fmt::format_to(out, "{}{}(", pattern.is_fresh ? '+' : '-',
                   made.is_closure() ? terms[made.functions][made.position].code.index : made.maker.key());
    for (const Pattern& part : pattern.parts) add_to_key(key, terms, part, keyed);
    key += made.is_closure() ? ']' : ')';
  }
}

}  // namespace flambdascope::specialise
