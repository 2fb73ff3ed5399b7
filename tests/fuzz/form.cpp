#include "fuzz/form.h"

#include <ranges>

#include "support/diagnostic.h"

namespace flambdascope::fuzz {
namespace {

// Takes a bracketed text off the front of `rest`, and gives what is in the brackets.
auto take_bracketed(std::string_view& rest, char close) -> std::string_view {
  size_t end = 1;
  for (int depth = 1; depth > 0; ++end) {
    ensure(end < rest.size(), "a form's brackets are balanced");
    depth += rest[end] == rest[0] ? 1 : rest[end] == close ? -1 : 0;
  }
  const std::string_view inside = rest.substr(1, end - 2);
  rest.remove_prefix(end);
  return inside;
}

auto take_hole(std::string_view& rest) -> Hole {
  const auto sort = static_cast<Hole::Sort>(rest.front());
  rest.remove_prefix(1);
  const auto parts = split(take_bracketed(rest, ')'), "; ");
  Hole hole{sort, parse_type(parts.front())};
  for (const std::string_view binding : parts | std::views::drop(1)) {
    const auto sides = split(binding, " : ");
    hole.bindings.push_back({sides.at(0), parse_type(sides.at(1))});
  }
  return hole;
}

auto take_piece(std::string_view& rest) -> std::variant<Words, Hole> {
  if (!rest.starts_with('%')) {
    const std::string_view text = rest.substr(0, rest.find('%'));
    rest.remove_prefix(text.size());
    return Words{.choices = {text}};
  }
  rest.remove_prefix(1);
  if (rest.starts_with('{')) return Words{.choices = split(take_bracketed(rest, '}'), "|")};
  if (!rest.starts_with('<')) return take_hole(rest);
  const std::string_view name = take_bracketed(rest, '>');
  return Words{name, split(word_list(name), "|")};
}

auto parse_forms() -> std::vector<Form> {
  std::vector<Form> forms;
  for (const auto table : {data_forms(), control_forms(), item_forms(), omax_forms()}) {
    for (const FormText& row : table) {
      Form& form = forms.emplace_back(Form{parse_type(row.type), row.sort, row.weight, {}});
      for (std::string_view rest = row.text; !rest.empty();) form.pieces.push_back(take_piece(rest));
    }
  }
  return forms;
}

}  // namespace

auto all_forms() -> std::span<const Form> {
  static const std::vector<Form> forms = parse_forms();
  return forms;
}

auto split(std::string_view text, std::string_view separator) -> std::vector<std::string_view> {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

}  // namespace flambdascope::fuzz
