#include "trace/phrasebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "terms/spelling.h"
#include "trace/phrases.h"

namespace flambdascope::trace {
namespace {

constexpr size_t longest_literal_shown = 60;
constexpr size_t phrases_remembered = 1U << 14U;

auto name_atom(NameId name) -> Atom { return {Atom::Form::name, name.index}; }

// `Stdlib__List` is `List` to its users.
auto public_name(std::string_view unit) -> std::string_view {
  const auto split = unit.rfind("__");
  return split == std::string_view::npos || split + 2 == unit.size() ? unit : unit.substr(split + 2);
}

template <class T>
auto append(std::vector<T>& elements, const T& element) -> Id<T> {
  elements.push_back(element);
  return {size_of(elements) - 1};
}

}  // namespace

Phrasebook::Phrasebook(const Terms& terms, Trace& trace)
    : terms_(terms), trace_(trace), recent_phrases_(phrases_remembered) {}

auto Phrasebook::text(std::string_view words) -> TextId {
  const TextId id{texts_.intern(words).index};
  if (id.index == trace_.texts.size()) {
    trace_.texts.push_back({size_of(trace_.characters), size_of(words)});
    trace_.characters += words;
  }
  return id;
}

auto Phrasebook::text(StringId string) -> TextId {
  TextId& known = strings_[string];
  if (!known) known = text(terms_[string]);
  return known;
}

auto Phrasebook::pattern(Wording wording, Style style) -> PatternId {
  // A linker may merge equal literals, so the address alone does not give the plain words or the style.
  LiteralPattern& known = literal_patterns_[wording.full];
  if (known.plain != wording.plain || known.style != style)
    known = {wording.plain, style, pattern(wording.plain, wording.full, style)};
  return known.id;
}

auto Phrasebook::pattern(std::string_view plain, std::string_view full, Style style) -> PatternId {
  const Pattern made{text(plain), text(full), style};
  const auto key = pair_key(made.plain.index, (made.full.index << 2U) | static_cast<uint32_t>(style));
  const auto [entry, is_new] = patterns_.try_emplace(key, PatternId{size_of(trace_.patterns)});
  if (is_new) trace_.patterns.push_back(made);
  return entry->second;
}

auto Phrasebook::phrase(PatternId pattern, std::span<const Atom> atoms) -> Atom {
  uint64_t hash = mix_bits(pattern.index);
  for (const Atom atom : atoms) hash = mix_bits(hash + atom.bits());
  auto& [check, made] = recent_phrases_[static_cast<size_t>(hash % phrases_remembered)];
  const auto new_check = static_cast<uint32_t>(hash >> 32U);
  if (std::exchange(check, new_check) == new_check && made) {
    const Phrase known = phrase_at(trace_, made);
    if (known.pattern == pattern && std::ranges::equal(known.atoms, atoms, {}, {}, &Atom::bits)) return made;
  }
  made = add_phrase(trace_, pattern, atoms);
  return made;
}

auto Phrasebook::finish_list(PatternId pattern, size_t start) -> Atom {
  const Atom made = phrase(pattern, std::span(listed_).subspan(start));
  listed_.resize(start);
  return made;
}

auto Phrasebook::integer(int64_t number) -> Atom {
  if (number >= 0 && number <= Atom::max_index) return {Atom::Form::number, static_cast<uint32_t>(number)};
  return atom(fmt::to_string(number));
}

auto Phrasebook::atom(double number) -> Atom { return atom(fmt::to_string(number)); }

auto Phrasebook::count(int64_t number, std::string_view noun) -> Atom {
  return say(number == 1 ? "{0} {1}" : "{0} {1}s", number, noun);
}

auto Phrasebook::constant(ConstId id) -> Atom {
  Atom& known = constants_[id];
  if (!known) {
    const Const& value = terms_[id];
    known = phrase(pattern(plain_constant(value), fexpr_constant(value), Style::constant), {});
  }
  return known;
}

auto Phrasebook::atom(Simple simple) -> Atom {
  if (simple.is_var()) return atom(simple.var());
  if (simple.is_symbol()) return atom(simple.symbol());
  return simple ? constant(simple.constant()) : Atom{};
}

auto Phrasebook::atom(VarId var) -> Atom {
  NameId& name = variables_[var];
  if (!name) name = fresh_name(text(terms_[var].name), terms_[var].span, Name::Sort::variable, function_);
  return name_atom(name);
}

auto Phrasebook::atom(ContId cont) -> Atom {
  NameId& name = continuations_[cont];
  if (!name) name = fresh_name(text(terms_[cont].name), {}, Name::Sort::continuation, function_);
  return name_atom(name);
}

auto Phrasebook::atom(SymbolId id) -> Atom {
  NameId& name = symbols_[id];
  if (!name) {
    const Symbol& symbol = terms_[id];
    const bool is_foreign =
        symbol.role == Symbol::Role::data &&
        trace_.functions[trace_.functions[function_.index].unit.index].name != text(symbol.unit);
    const auto words = is_foreign
                           ? fmt::format("${}.{}", public_name(terms_[symbol.unit]), terms_[symbol.name])
                           : fmt::format("${}", public_name(terms_[symbol.name]));
    name = fresh_name(text(words), {}, Name::Sort::symbol, {});
  }
  return name_atom(name);
}

auto Phrasebook::atom(CodeId id) -> Atom {
  NameId& name = code_[id];
  if (!name) {
    const Code& code = terms_[id];
    const bool is_foreign =
        trace_.functions[trace_.functions[function_.index].unit.index].name != text(code.unit);
    const auto words = is_foreign ? fmt::format("{}.{}", public_name(terms_[code.unit]), terms_[code.name])
                                  : std::string(terms_[code.name]);
    name = fresh_name(text(words), code.span, Name::Sort::code, {});
    if (code.newer_version_of) trace_.names[name.index].copy_of = code_.get(code.newer_version_of);
  }
  return name_atom(name);
}

// A slot is read beside its closure, so it needs no suffix.
auto Phrasebook::atom(FunctionSlotId slot) -> Atom {
  NameId& name = function_slots_[slot];
  if (!name) name = add_name({.text = text(terms_[slot].name), .sort = Name::Sort::slot}, {});
  return name_atom(name);
}

auto Phrasebook::atom(ValueSlotId slot) -> Atom {
  NameId& name = value_slots_[slot];
  if (!name) name = add_name({.text = text(terms_[slot].name), .sort = Name::Sort::slot}, {});
  return name_atom(name);
}

auto Phrasebook::operation(const Primitive& primitive, std::span<const Simple> args) -> Atom {
  const size_t start = listed_.size();
  for (const Simple arg : args) listed_.push_back(atom(arg));

  // A projection's slots are names, and so atoms. Every other option is part of the pattern.
  Primitive shape = primitive;
  const bool is_projection =
      primitive.op == Op::project_value_slot || primitive.op == Op::project_function_slot;
  if (is_projection) {
    shape.index = 0;
    listed_.push_back(primitive.op == Op::project_value_slot ? atom(ValueSlotId{primitive.index})
                                                             : atom(FunctionSlotId{primitive.index}));
    listed_.push_back(atom(primitive.from));
  }
  const auto [entry, is_new] = primitive_patterns_.try_emplace(shape.key());
  if (is_new) {
    entry.value() =
        pattern(plain_primitive(shape),
                fexpr_primitive(shape) + (is_projection ? ".[{2}].[{1}] ({0})" : " ({0*})"), Style::code);
  }
  return finish_list(entry->second, start);
}

auto Phrasebook::string_literal(StringId bytes) -> Atom {
  const std::string_view whole = terms_[bytes];
  const auto* const ending = whole.size() > longest_literal_shown ? "…" : "";
  return phrase(pattern("{0}", Style::constant),
                {atom(quoted_string(whole.substr(0, longest_literal_shown)) + ending)});
}

auto Phrasebook::data(const StaticData& data) -> Atom {
  const bool of_floats = data.kind == Kind::float64;
  const auto* const mutability = std::array{"", "unique ", "mutable "}[static_cast<size_t>(data.mutability)];
  switch (data.form) {
    case StaticData::Form::string:
      return string_literal(data.text);
    case StaticData::Form::boxed_number:
      return code("boxed {0}", data.fields);
    case StaticData::Form::array:
      return code(of_floats ? "{1}float array [| {0} |]" : "{1}array [| {0} |]", data.fields, mutability);
    case StaticData::Form::block:
      break;
  }
  return of_floats ? code("{1}float block ({0})", data.fields, mutability)
                   : code("{2}block {0} ({1})", data.tag, data.fields, mutability);
}

auto Phrasebook::kind(const Variable& variable) -> Atom {
  Atom& known = kinds_[pair_key(variable.subkind.index, static_cast<uint32_t>(variable.kind))];
  if (!known) known = type("{0}", fexpr_kind(terms_, variable.kind, variable.subkind));
  return known;
}

auto Phrasebook::parameters(Range<VarId> params) -> Atom {
  return each("{0*}", terms_[params], [this](VarId param) {
    const Variable& variable = terms_[param];
    if (variable.kind == Kind::value && !variable.subkind) return atom(param);
    return code({"{0}", "{0} : {1}"}, param, kind(variable));
  });
}

auto Phrasebook::place(SpanId span) -> PlaceId {
  if (!span) return {};
  PlaceId& known = places_[span];
  if (!known) known = append(trace_.places, {text(terms_[span].file), terms_[span].extent});
  return known;
}

auto Phrasebook::inlined(InliningId inlining) -> InlinedId {
  if (!inlining) return {};
  if (!inlined_[inlining]) {
    // Chains are no longer than the inlining depth allows.
    const Inlining& link = terms_[inlining];
    const Inlined made{text(terms_[link.callee].name), place(link.call.span), inlined(link.call.inlining)};
    inlined_[inlining] = append(trace_.inlined, made);
  }
  return inlined_[inlining];
}

auto Phrasebook::function_of(VarId var) -> FunctionId { return scopes_[atom(var).index()]; }

void Phrasebook::reserve(std::string_view identifier) {
  const auto split = identifier.rfind('_');
  if (split == std::string_view::npos) return;
  uint32_t suffix = 0;
  const auto* const end = identifier.data() + identifier.size();
  const auto parsed = std::from_chars(identifier.data() + split + 1, end, suffix);
  if (parsed.ptr == end && suffix > 0)
    reserved_.insert(pair_key(text(identifier.substr(0, split)).index, suffix));
}

auto Phrasebook::next_suffix(FunctionId scope, TextId text) -> uint32_t {
  uint32_t& next = suffixes_[pair_key(scope.index, text.index)];
  while (next > 0 && reserved_.contains(pair_key(text.index, next))) ++next;
  return next++;
}

auto Phrasebook::add_name(const Name& name, FunctionId scope) -> NameId {
  scopes_.push_back(scope);
  return append(trace_.names, name);
}

auto Phrasebook::fresh_name(TextId words, SpanId span, Name::Sort sort, FunctionId scope) -> NameId {
  return add_name({words, next_suffix(scope, words), place(span), {}, sort}, scope);
}

template <class Binder>
void Phrasebook::name_copy(SideTable<Binder, NameId>& names, Binder original, Binder copy, bool reads_alike) {
  const NameId known = names.get(original);
  if (!known || names[copy]) return;
  Name name = trace_.names[known.index];
  name.copy_of = known;
  if (reads_alike) {
    uint32_t& next = suffixes_[pair_key(function_.index, name.text.index)];
    next = std::max(next, name.suffix + 1);
  } else {
    name.suffix = next_suffix(function_, name.text);
  }
  names[copy] = add_name(name, function_);
}

void Phrasebook::name_copies(const Renaming& renaming) {
  const Body& body = renaming.body();
  const bool reads_alike = !renaming.is_inlined();
  for (const VarId var : terms_[body.variables]) name_copy(variables_, var, renaming(var), reads_alike);
  for (const ContId cont : terms_[body.continuations]) {
    const bool is_exit = cont == body.return_cont || cont == body.exn_cont;
    if (reads_alike || !is_exit) name_copy(continuations_, cont, renaming(cont), reads_alike);
  }
}

void Phrasebook::swap_suffixes(VarId first, VarId second) {
  const uint32_t one = atom(first).index();
  const uint32_t other = atom(second).index();
  std::swap(trace_.names[one].suffix, trace_.names[other].suffix);
}

void Phrasebook::refresh_name(VarId var) {
  const NameId known = variables_.get(var);
  if (!known) return;
  Name& name = trace_.names[known.index];
  // Hand the old suffix back, so that the temporaries that remain count up without gaps.
  uint32_t& next = suffixes_[pair_key(function_.index, name.text.index)];
  if (next == name.suffix + 1) --next;
  name.text = text(terms_[var].name);
  name.suffix = next_suffix(function_, name.text);
  name.place = place(terms_[var].span);
}

}  // namespace flambdascope::trace
