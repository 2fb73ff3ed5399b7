#include "ui/model/glossary.h"

#include <algorithm>
#include <array>

#include "ui/model/ocaml_tokens.h"

namespace flambdascope::ui {
namespace {

constexpr auto terms = std::to_array<Term>({
#include "ui/model/glossary_table.inc"
});

auto lower_case(char c) -> char { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Of the form or its plural at the start of the text, or 0.
auto length_of(std::string_view form, std::string_view text) -> size_t {
  if (!std::ranges::equal(form, text.substr(0, form.size()), {}, {}, lower_case)) return 0;
  const size_t end = form.size() + (text.substr(form.size()).starts_with('s') ? 1 : 0);
  return end == text.size() || text[end] == '\'' || !is_identifier_byte(text[end]) ? end : 0;
}

auto term_at(std::string_view text, size_t at) -> TermUse {
  TermUse best{{at, at}};
  for (const Term& term : terms) {
    for (std::string_view forms = term.forms; !forms.empty();) {
      const auto form = forms.substr(0, forms.find('|'));
      forms.remove_prefix(std::min(form.size() + 1, forms.size()));
      const size_t end = at + length_of(form, text.substr(at));
      if (end > best.range.end) best = {{at, end}, &term};
    }
  }
  return best;
}

}  // namespace

auto glossary() -> std::span<const Term> { return terms; }

auto terms_in(std::string_view text) -> std::vector<TermUse> {
  std::vector<TermUse> uses;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_identifier_byte(text[at]) || (at > 0 && is_identifier_byte(text[at - 1]))) continue;
    const TermUse use = term_at(text, at);
    if (use.term == nullptr) continue;
    uses.push_back(use);
    at = use.range.end - 1;
  }
  return uses;
}

}  // namespace flambdascope::ui
