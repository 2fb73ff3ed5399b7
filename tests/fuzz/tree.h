#pragma once

#include "fuzz/type.h"
#include "ocaml/front_end.h"

namespace flambdascope::fuzz {

// A generated expression: its text, with the children between the stretches.
struct Tree {
  Type type = nullptr;
  bool may_have_effects = false;  // Where it stands.
  uint32_t id = 0;                // Of this use of a form, which the names that it binds end in.
  uint32_t binder = 0;            // For a variable, the id of the tree that binds it.
  std::vector<std::string> texts{""};
  std::vector<Tree> children{};

  void append(std::string_view text) { texts.back() += text; }
  void append(Tree child) {
    children.push_back(std::move(child));
    texts.emplace_back();
  }
};

auto text_of(const Tree& tree) -> std::string;
// The .ml files for a program's text, in link order. The comment `(* next unit *)` ends a file.
auto files_of(const std::string& program, uint64_t seed) -> std::vector<SourceFile>;
// The ids of the trees outside this one that bind its variables.
auto outer_binders(const Tree& tree) -> std::vector<uint32_t>;

}  // namespace flambdascope::fuzz
