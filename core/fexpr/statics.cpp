#include "fexpr/statics.h"

#include <fmt/format.h>

namespace flambdascope::fexpr {
namespace {

auto without_number(std::string_view name, char mark) -> std::string_view {
  const size_t last = name.find_last_not_of("0123456789");
  const bool has_one =
      last != std::string_view::npos && last > 0 && last + 1 < name.size() && name[last] == mark;
  return has_one ? name.substr(0, last) : name;
}

auto without_prefix(std::string_view name, std::string_view prefix) -> std::string_view {
  return name.substr(name.starts_with(prefix) ? prefix.size() : 0);
}

// OxCaml numbers each piece of code, and then each version: `sum_5_1` is `sum`.
auto function_name(std::string_view name) -> std::string_view {
  name = without_number(without_number(name, '_'), '_');
  return name.starts_with("fn[") ? "fun" : name;
}

}  // namespace

auto without_stamp(std::string_view name) -> std::string_view { return without_number(name, '/'); }

Statics::Statics(const Cursor& cursor, Terms& terms, const syntax::Unit& source, const Unit& unit,
                 const Linkage& linkage)
    : cursor_(cursor),
      terms_(terms),
      source_(source),
      unit_(unit),
      linkage_(linkage),
      file_(terms.intern(cursor.file())) {
  for (const syntax::Name name : source.symbols) declare(*name);
  for (const syntax::Function& function : source.functions) declare(function);
}

void Statics::declare(const Lexeme& symbol) {
  const std::string_view name = without_prefix(symbol.text, fmt::format("caml{}__", terms_[unit_.name]));
  const bool is_result = source_.result != nullptr && source_.result->text == symbol.text;
  const SymbolId id = is_result ? unit_.module_block : terms_.add(Symbol{terms_.intern(name), unit_.name});
  if (!symbols_.try_emplace(symbol.text, id).second)
    cursor_.fail(symbol, "The symbol $" + symbol.text + " is defined twice");
}

void Statics::declare(const syntax::Function& function) {
  const Lexeme& name = *function.name;
  Code code = function.code;
  code.name = terms_.intern(is_oxcamls() ? function_name(without_stamp(name.text)) : name.text);
  code.unit = unit_.name;
  code.span = span(name.extent);
  code.first_version = terms_.next_id<Code>();
  if (!code_.try_emplace(name.text, terms_.add(code)).second)
    cursor_.fail(name, "The code " + name.text + " is defined twice");
}

auto Statics::symbol(const Lexeme& name) -> SymbolId {
  if (name.unit.empty() || name.unit == terms_[unit_.name]) {
    const auto found = symbols_.find(name.text);
    if (found == symbols_.end()) cursor_.fail(name, "Unbound symbol $" + name.text);
    return found->second;
  }
  if (name.unit == "*predef*") return terms_.predefined_exception(without_prefix(name.text, "caml_exn_"));
  if (name.text == "caml" + name.unit) return terms_.module_block(name.unit);
  if (const SymbolId linked = linkage_.find<Symbol>(name.unit + "." + name.text)) return linked;
  if (!is_oxcamls()) cursor_.fail(name, fmt::format("Unbound symbol ${}.{}", name.unit, name.text));
  return unknown(name.unit, std::string(without_prefix(name.text, "caml" + name.unit + "__")));
}

auto Statics::unknown(const std::string& unit, const std::string& name) -> SymbolId {
  const auto [entry, is_new] = unknown_symbols_.try_emplace(unit + "." + name, terms_.next_id<Symbol>());
  if (is_new) terms_.add(Symbol{terms_.intern(name), terms_.intern(unit)});
  return entry->second;
}

auto Statics::find_code(const Lexeme& name) const -> CodeId {
  const auto found = code_.find(name.text);
  return found != code_.end() ? found->second : linkage_.find<Code>(name.text);
}

auto Statics::code(const Lexeme& name) const -> CodeId {
  const CodeId id = find_code(name);
  if (!id) cursor_.fail(name, "Unbound code " + name.text);
  return id;
}

}  // namespace flambdascope::fexpr
