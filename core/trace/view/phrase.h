#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/trace.h"

// Puts a trace's phrases into words.
namespace flambdascope::trace {

enum class Detail : uint8_t { plain, full };

enum class Ink : uint8_t { prose, keyword, punctuation, constant, type, variable, continuation, symbol };

// Words that are set alike. Each name is a run of its own.
struct Run {
  std::string text{};
  Ink ink = Ink::prose;
  NameId name{};
};
using Runs = std::vector<Run>;

// Phrases share their parts, so a small one can stand for a huge text. Past about `limit` bytes it ends in
// "…".
inline constexpr size_t default_text_limit = 4000;
auto runs_of(const Trace& trace, Atom atom, Detail detail, size_t limit = default_text_limit) -> Runs;
auto text_of(const Trace& trace, Atom atom, Detail detail, size_t limit = default_text_limit) -> std::string;

auto text_of(const Runs& runs) -> std::string;
auto text_of(const Trace& trace, TextId text) -> std::string_view;
auto text_of(const Trace& trace, NameId name) -> std::string;

// Nothing unless the atom is a name.
auto name_in(Atom atom) -> NameId;
// The first name that this one is a copy of, or itself.
auto original_of(const Trace& trace, NameId name) -> NameId;

}  // namespace flambdascope::trace
