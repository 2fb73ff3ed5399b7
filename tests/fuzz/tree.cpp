#include "fuzz/tree.h"

#include "fuzz/form.h"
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

auto files_of(const std::string& program, uint64_t seed) -> std::vector<SourceFile> {
  const std::string whole = with_prelude(program);
  std::vector<SourceFile> files;
  std::string opens;
  for (const std::string_view unit : split(whole, "(* next unit *)\n")) {
    const std::string suffix = std::to_string(seed) + "_" + std::to_string(files.size());
    files.push_back({"seed_" + suffix + ".ml", opens + std::string(unit)});
    opens += "open Seed_" + suffix + "\n";
  }
  return files;
}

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
