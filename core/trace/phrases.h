#pragma once

#include <span>

#include "trace/trace.h"

// How phrases lie in `Trace::phrases`: one word for the pattern and the count, and then the atoms. Only a
// long list needs a second word for its count.
namespace flambdascope::trace {

struct Phrase {
  static constexpr uint32_t count_bits = 4;
  static constexpr uint32_t long_count = (1U << count_bits) - 1;

  PatternId pattern{};
  std::span<const uint32_t> atoms{};  // Their bits.
};

// The atom's form must be `phrase`.
inline auto phrase_at(const Trace& trace, Atom atom) -> Phrase {
  const auto words = std::span(trace.phrases).subspan(atom.index());
  const uint32_t count = words[0] & Phrase::long_count;
  return {{words[0] >> Phrase::count_bits},
          count == Phrase::long_count ? words.subspan(2, words[1]) : words.subspan(1, count)};
}

inline auto add_phrase(Trace& trace, PatternId pattern, std::span<const Atom> atoms) -> Atom {
  const Atom made{Atom::Form::phrase, size_of(trace.phrases)};
  const bool is_long = atoms.size() >= Phrase::long_count;
  trace.phrases.push_back((pattern.index << Phrase::count_bits) |
                          (is_long ? Phrase::long_count : size_of(atoms)));
  if (is_long) trace.phrases.push_back(size_of(atoms));
  for (const Atom atom : atoms) trace.phrases.push_back(atom.bits());
  return made;
}

}  // namespace flambdascope::trace
