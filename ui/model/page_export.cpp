#include "ui/model/page_export.h"

namespace flambdascope::ui {

auto export_page(std::string_view page, const SavedWorkspace& workspace) -> std::string {
  constexpr std::string_view opening = R"(<script type="application/json" id="workspace">)";
  const size_t start = page.find(opening);
  const size_t end = page.find("</script>", start);
  if (end == std::string_view::npos)
    throw InputError({.message = "The page to export into is damaged, or is not Flambdascope's."});

  // Only a `<` can end a script element or change how it is read, and in JSON it stands only in strings.
  std::string result(page.substr(0, start + opening.size()));
  for (const char c : write_workspace(workspace)) {
    if (c == '<') {
      result += "\\u003c";
    } else {
      result += c;
    }
  }
  return result.append(page.substr(end));
}

}  // namespace flambdascope::ui
