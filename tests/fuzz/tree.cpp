#include "fuzz/tree.h"

#include "fuzz/prelude.h"

namespace flambdascope::fuzz {
namespace {

void write(const Tree& tree, std::string& text) {
  for (size_t at = 0; at < tree.children.size(); ++at) {
    text += tree.texts[at];
    write(tree.children[at], text);
  }
  text += tree.texts.back();
}

}  // namespace

auto text_of(const Tree& tree) -> std::string {
  std::string text;
  write(tree, text);
  return text;
}

auto source_of(const Tree& program) -> std::string { return with_prelude(text_of(program)); }

auto outer_binders(const Tree& tree) -> std::vector<uint32_t> {
  std::vector<uint32_t> binders;
  if (tree.binder != 0) binders.push_back(tree.binder);
  for (const Tree& child : tree.children) {
    for (const uint32_t binder : outer_binders(child)) {
      if (binder != tree.id) binders.push_back(binder);
    }
  }
  return binders;
}

}  // namespace flambdascope::fuzz
