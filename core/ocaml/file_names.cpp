#include "ocaml/front_end.h"

namespace flambdascope {
namespace {

auto base_name(std::string_view file) -> std::string_view { return file.substr(file.rfind('/') + 1); }

auto is_lower(char c) -> bool { return c >= 'a' && c <= 'z'; }
auto is_upper(char c) -> bool { return c >= 'A' && c <= 'Z'; }
auto is_letter(char c) -> bool { return is_lower(c) || is_upper(c) || static_cast<uint8_t>(c) >= 0x80; }
auto is_name_character(char c) -> bool { return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '\''; }

auto is_reserved(std::string_view name) -> bool {
  return name == "Stdlib" || name == "Std_exit" || name.starts_with("Stdlib__") || name.starts_with("Camlinternal");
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
  std::string name;
  bool after_gap = false;
  for (const char c : base.substr(0, base.rfind('.'))) {
    if (is_name_character(c)) {
      if (after_gap && !name.empty()) name += '_';
      name += c;
    }
    after_gap = !is_name_character(c);
  }
  if (name.empty()) return "Unit";
  if (is_lower(name[0])) name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return is_letter(name[0]) && !is_reserved(name) ? name : "Unit_" + name;
}

}  // namespace flambdascope
