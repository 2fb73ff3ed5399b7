#include "ui/model/language.h"

#include "fexpr/tokens.h"

namespace flambdascope::ui {

// A dump stores or makes its module block, in a form that depends on the compiler.
auto extension_for(std::string_view text) -> std::string_view {
  const auto starts_a_line = [&](std::string_view form) {
    const size_t at = text.find(form);
    return at == 0 || (at != std::string_view::npos && text[at - 1] == '\n');
  };
  if (starts_a_line("(unit ") || starts_a_line("(setglobal ") || text.contains("(root-init)") ||
      (starts_a_line("(let") && text.contains("(makeblock 0")))
    return ".lambda";
  return fexpr::looks_like_fexpr(text) ? ".fl" : ".ml";
}

}  // namespace flambdascope::ui
