#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <concepts>
#include <span>
#include <vector>

#include "terms/renaming.h"
#include "terms/terms.h"
#include "trace/trace.h"

namespace flambdascope::trace {

// The words of a phrase. Both must be string literals, which are told apart by address.
struct Wording {
  // NOLINTNEXTLINE(google-explicit-constructor): most phrases read the same in full detail.
  Wording(const char* both) : plain(both), full(both) {}
  Wording(const char* plain_words, const char* full_words) : plain(plain_words), full(full_words) {}
  const char* plain;
  const char* full;
};

// Puts names, constants and words into a trace as atoms and phrases.
//
//   words.say("{0} is {1}, because {2} is known.", var, constant, operand)
class Phrasebook {
 public:
  Phrasebook(const Terms& terms, Trace& trace);

  template <class... Parts>
  auto say(Wording wording, const Parts&... parts) -> Atom {
    return phrase(pattern(wording, Style::prose), {atom(parts)...});
  }
  template <class... Parts>
  auto code(Wording wording, const Parts&... parts) -> Atom {
    return phrase(pattern(wording, Style::code), {atom(parts)...});
  }
  template <class... Parts>
  auto type(Wording wording, const Parts&... parts) -> Atom {
    return phrase(pattern(wording, Style::type), {atom(parts)...});
  }
  // One atom for each element, for a pattern with a star.
  template <class Elements, class Describe>
  auto each(Wording wording, const Elements& elements, Describe describe) -> Atom {
    const size_t start = listed_.size();
    for (const auto& element : elements) listed_.push_back(describe(element));
    return finish_list(pattern(wording, Style::code), start);
  }
  auto join(Wording wording, std::span<const Atom> atoms) -> Atom {
    return phrase(pattern(wording, Style::prose), atoms);
  }
  // As in "1 use" and "3 uses".
  auto count(int64_t number, std::string_view noun) -> Atom;

  static auto atom(Atom atom) -> Atom { return atom; }
  auto atom(Simple simple) -> Atom;
  auto atom(VarId var) -> Atom;
  auto atom(SymbolId symbol) -> Atom;
  auto atom(ContId cont) -> Atom;
  auto atom(CodeId code) -> Atom;
  auto atom(FunctionSlotId slot) -> Atom;
  auto atom(ValueSlotId slot) -> Atom;
  auto atom(StringId string) -> Atom { return {Atom::Form::text, text(string).index}; }
  auto atom(std::string_view words) -> Atom { return {Atom::Form::text, text(words).index}; }
  auto atom(const char* words) -> Atom { return atom(std::string_view(words)); }
  auto atom(double number) -> Atom;
  template <std::integral Integer>
  auto atom(Integer number) -> Atom {
    return integer(static_cast<int64_t>(number));
  }
  // A list, separated by commas.
  template <class T>
  auto atom(std::span<const T> elements) -> Atom {
    return each("{0*}", elements, [&](const T& element) { return atom(element); });
  }
  template <class T>
  auto atom(const std::vector<T>& elements) -> Atom {
    return atom(std::span<const T>(elements));
  }
  template <class T>
  auto atom(Range<T> elements) -> Atom {
    return atom(terms_[elements]);
  }

  // A primitive on operands, as in `x + 1`.
  auto operation(const Primitive& primitive, std::span<const Simple> args) -> Atom;
  auto operation(const LetPrimitive& let) -> Atom { return operation(let.primitive, terms_[let.args]); }
  auto data(const StaticData& data) -> Atom;
  auto string_literal(StringId bytes) -> Atom;
  // With their kinds in full detail.
  auto parameters(Range<VarId> params) -> Atom;

  auto text(std::string_view words) -> TextId;
  auto place(SpanId span) -> PlaceId;
  auto inlined(InliningId inlining) -> InlinedId;

  // Variables and continuations are numbered apart in each function. This says which one new names are in.
  void name_within(FunctionId function) { function_ = function; }
  auto function_of(VarId var) -> FunctionId;
  // Keeps `x_1` from being made up for a second `x` where the source has an `x_1` of its own.
  void reserve(std::string_view identifier);
  // Names the fresh binders of an opened body. A new version of a function reads as the old one does.
  void name_copies(const Renaming& renaming);
  void share_name(ContId original, ContId copy) { continuations_[copy] = continuations_[original]; }
  // Two variables of one name exchange their numbers, at every step that shows them.
  void swap_suffixes(VarId first, VarId second);
  // Follows a change to the variable's name, at every step that shows it.
  void refresh_name(VarId var);

 private:
  struct LiteralPattern {
    const char* plain = nullptr;
    Style style{};
    PatternId id{};
  };

  struct RecentPhrase {
    uint32_t check = 0;  // More of its hash, which saves a visit to the trace for most that differ.
    Atom atom{};
  };

  // The atoms of a list wait at the end of `listed_`, so that lists can nest and need no memory of their own.
  auto finish_list(PatternId pattern, size_t start) -> Atom;
  auto text(StringId string) -> TextId;
  auto pattern(Wording wording, Style style) -> PatternId;
  auto pattern(std::string_view plain, std::string_view full, Style style) -> PatternId;
  auto phrase(PatternId pattern, std::span<const Atom> atoms) -> Atom;
  auto phrase(PatternId pattern, std::initializer_list<Atom> atoms) -> Atom {
    return phrase(pattern, std::span<const Atom>(atoms));
  }
  auto integer(int64_t number) -> Atom;
  auto constant(ConstId id) -> Atom;
  auto kind(const Variable& variable) -> Atom;

  auto next_suffix(FunctionId scope, TextId text) -> uint32_t;
  auto add_name(const Name& name, FunctionId scope) -> NameId;
  auto fresh_name(TextId words, SpanId span, Name::Sort sort, FunctionId scope) -> NameId;
  template <class Binder>
  void name_copy(SideTable<Binder, NameId>& names, Binder original, Binder copy, bool reads_alike);

  const Terms& terms_;
  Trace& trace_;
  FunctionId function_{};

  Interner texts_;
  std::vector<Atom> listed_;
  std::vector<RecentPhrase> recent_phrases_;                      // By hash, so that equal ones are shared.
  tsl::robin_map<const char*, LiteralPattern> literal_patterns_;  // By the full words.
  tsl::robin_map<uint64_t, PatternId, MixedHash> patterns_;
  tsl::robin_map<uint64_t, PatternId, MixedHash> primitive_patterns_;
  tsl::robin_map<uint64_t, uint32_t, MixedHash> suffixes_;  // The next one free, by function and text.
  tsl::robin_set<uint64_t, MixedHash> reserved_;            // By text and suffix.
  tsl::robin_map<uint64_t, Atom, MixedHash> kinds_;
  std::vector<FunctionId> scopes_;  // By name.

  SideTable<StringId, TextId> strings_;
  SideTable<VarId, NameId> variables_;
  SideTable<ContId, NameId> continuations_;
  SideTable<SymbolId, NameId> symbols_;
  SideTable<CodeId, NameId> code_;
  SideTable<FunctionSlotId, NameId> function_slots_;
  SideTable<ValueSlotId, NameId> value_slots_;
  SideTable<ConstId, Atom> constants_;
  SideTable<SpanId, PlaceId> places_;
  SideTable<InliningId, InlinedId> inlined_;
};

}  // namespace flambdascope::trace
