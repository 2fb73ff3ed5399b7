#include "ocaml/front_end.h"

#include "support/text.h"

namespace flambdascope {
namespace {

auto is_lower(char c) -> bool { return c >= 'a' && c <= 'z'; }
auto is_upper(char c) -> bool { return c >= 'A' && c <= 'Z'; }
auto is_name_ascii(char c) -> bool {
  return is_lower(c) || is_upper(c) || (c >= '0' && c <= '9') || c == '_' || c == '\'';
}

// OCaml allows the letters from U+00C0 to U+00FE. In UTF-8 the cases of one differ in a bit of its second
// byte.
constexpr char lower_case_bit = 0x20;
auto starts_with_accented_letter(std::string_view text) -> bool {
  if (text.size() < 2 || text[0] != '\xc3') return false;
  const int lower = static_cast<uint8_t>(text[1]) | lower_case_bit;
  return lower >= 0xa0 && lower < 0xbf && lower != 0xb7;
}

auto is_reserved(std::string_view name) -> bool {
  return name == "Stdlib" || name == "Std_exit" || name.starts_with("Stdlib__") ||
         name.starts_with("Camlinternal");
}

}  // namespace

auto extension_of(std::string_view file) -> std::string {
  const auto base = base_name(file);
  std::string extension(base.substr(std::min(base.rfind('.'), base.size())));
  for (char& c : extension) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

auto unit_name_of(std::string_view file) -> std::string {
  const auto base = base_name(file);
  auto stem = base.substr(0, base.rfind('.'));
  std::string name;
  for (bool after_gap = false; !stem.empty();) {
    const size_t length = starts_with_accented_letter(stem) ? 2 : 1;
    const bool is_kept = length == 2 || is_name_ascii(stem[0]);
    if (is_kept && after_gap && !name.empty()) name += '_';
    if (is_kept) name += stem.substr(0, length);
    after_gap = !is_kept;
    stem.remove_prefix(length);
  }
  if (name.empty()) return "Unit";

  const bool is_accented = starts_with_accented_letter(name);
  if (is_accented || is_lower(name[0])) name[is_accented ? 1 : 0] &= ~lower_case_bit;
  return (is_accented || is_upper(name[0])) && !is_reserved(name) ? name : "Unit_" + name;
}

}  // namespace flambdascope
