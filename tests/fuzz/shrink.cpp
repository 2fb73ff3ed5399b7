#include "fuzz/shrink.h"

#include <algorithm>

namespace flambdascope::fuzz {
namespace {

// The nearest descendants that could stand where `place` does, as far as types and effects go.
void find_stand_ins(const Tree& place, const Tree& tree, std::vector<Tree>& found) {
  for (const Tree& child : tree.children) {
    if (child.type == place.type && (place.may_have_effects || !child.may_have_effects)) {
      found.push_back(child);
    } else {
      find_stand_ins(place, child, found);
    }
  }
}

// Puts the simplest value in place of each variable that has lost its binder. False if one has no such value.
auto close_over(Tree& tree, std::vector<uint32_t>& binders) -> bool {
  if (tree.binder != 0 && std::ranges::count(binders, tree.binder) == 0) {
    tree = {tree.type, tree.may_have_effects, 0, 0, {simplest_value(tree.type)}};
    return tree.type->family != Family::syntax;
  }
  binders.push_back(tree.id);
  const bool closed =
      std::ranges::all_of(tree.children, [&](Tree& child) { return close_over(child, binders); });
  binders.pop_back();
  return closed;
}

class Shrinker {
 public:
  Shrinker(Tree& program, const std::function<bool(const std::string&)>& still_fails)
      : program_(program), still_fails_(still_fails) {}

  // Largest first, since one success there saves every attempt below it.
  auto pass(Tree& tree) -> bool {
    bool changed = false;
    while (replace(tree)) changed = true;
    binders_.push_back(tree.id);
    for (Tree& child : tree.children) changed |= pass(child);
    binders_.pop_back();
    return changed;
  }

 private:
  auto replace(Tree& tree) -> bool {
    if (tree.type->family == Family::syntax && tree.binder != 0) return false;
    std::vector<Tree> replacements{{tree.type, tree.may_have_effects, 0, 0, {simplest_value(tree.type)}}};
    find_stand_ins(tree, tree, replacements);
    const size_t length = text_of(tree).size();
    for (Tree& replacement : replacements) {
      if (!close_over(replacement, binders_)) continue;
      // A constant is simpler than a variable even if it is longer.
      if (tree.binder == 0 && text_of(replacement).size() >= length) continue;
      std::swap(tree, replacement);
      if (still_fails_(text_of(program_))) return true;
      std::swap(tree, replacement);
    }
    return false;
  }

  Tree& program_;
  const std::function<bool(const std::string&)>& still_fails_;
  std::vector<uint32_t> binders_;  // The ids of the trees around the current one.
};

}  // namespace

auto shrink(Tree program, const std::function<bool(const std::string&)>& still_fails) -> Tree {
  Shrinker shrinker(program, still_fails);
  while (shrinker.pass(program)) {
  }
  return program;
}

}  // namespace flambdascope::fuzz
