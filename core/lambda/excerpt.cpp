#include "lambda/excerpt.h"

#include <algorithm>

namespace flambdascope::lambda {

auto function_text(const Unit& unit, std::string_view text, std::string_view name) -> std::string {
  std::vector<Range<char>> found;
  const auto consider = [&](IdentId ident, NodeId value) {
    const auto* function = std::get_if<Function>(&unit.nodes[value].form);
    if (function != nullptr && unit.strings[unit.idents[ident].name] == name) found.push_back(function->text);
  };
  for (NodeId node{0}; node != unit.nodes.next_id(); ++node.index) {
    const auto& form = unit.nodes[node].form;
    if (const auto* let = std::get_if<Let>(&form)) consider(let->ident, let->value);
    if (const auto* group = std::get_if<LetRec>(&form)) {
      for (uint32_t i = 0; i < group->idents.size; ++i) {
        consider(unit.ident_lists[group->idents][i], unit.node_lists[group->functions][i]);
      }
    }
  }

  std::ranges::sort(found, {}, &Range<char>::first);
  std::string excerpt;
  for (const auto [first, size] : found) excerpt.append(text.substr(first, size)).append("\n");
  return excerpt;
}

}  // namespace flambdascope::lambda
