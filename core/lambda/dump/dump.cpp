// Finds the units in what a build printed, among warnings, commands and progress lines.
#include "lambda/dump/dump.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "lambda/dump/unit_reader.h"

namespace flambdascope::lambda {
namespace {

constexpr std::string_view blanks = " \t\r\n";

auto trimmed(std::string_view text) -> std::string_view {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// The forms that a whole unit can have. A warning's example of a missing case starts with none of them.
auto starts_unit(std::string_view line) -> bool {
  constexpr std::array heads = std::to_array<std::string_view>(
      {"setglobal", "let", "letrec", "seq", "makeblock", "catch", "if", "switch", "switch*", "stringswitch",
       "region", "before", "after", "pseudo", "setfield_ptr(root-init)", "raise"});
  if (line.starts_with("[0:") || line == "[0]") return true;
  const std::string_view head = line.substr(0, line.find_first_of(blanks));
  return head.starts_with('(') && std::ranges::find(heads, head.substr(1)) != heads.end();
}

// The module that the last path with this ending in the line stands for.
auto module_at(std::string_view line, std::string_view ending) -> std::string {
  const size_t end = line.rfind(ending);
  if (end == std::string_view::npos) return {};
  const size_t start = line.find_last_of(" /\\\"'", end) + 1;
  std::string name(line.substr(start, end - start));
  if (!is_c_identifier(name)) return {};
  if (name[0] >= 'a') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

// A build tool names what it is making, as in `ocamlopt lib/.a.objs/native/a__B.{cmx,o}` or `-o b.cmo`, or at
// least what from, as in `ocamlc -c b.ml`. Dune leaves that out before a warning, which names the source.
void follow_chatter(std::string_view line, std::string& announced) {
  if (line.starts_with("File \"")) {
    const std::string source = module_at(line, ".ml\"");
    if (!source.empty() && !announced.ends_with("__" + source)) announced = source;
  } else if (line.find("ocamlc") != std::string_view::npos ||
             line.find("ocamlopt") != std::string_view::npos) {
    announced.clear();
    for (const std::string_view ending : {".{cm", ".cmx", ".cmo", ".ml"}) {
      if (announced.empty()) announced = module_at(line, ending);
    }
  }
}

// A dump of several units has to name each for the others to reach it. One on its own is named by its file.
void name_the_rest(std::vector<DumpedUnit>& units, std::string_view default_name) {
  for (uint32_t count = 0; DumpedUnit & dumped : units) {
    if (!dumped.unit.name.empty()) continue;
    dumped.unit.name = ++count == 1 ? std::string(default_name) : fmt::format("{}_{}", default_name, count);
  }
}

auto empty_unit(const Dump& dump) -> Unit {
  Unit unit{.name = std::string(dump.default_name), .file = std::string(dump.file), .is_foreign = true};
  unit.body = Maker(unit).operation({.op = Op::make_block}, {});
  return unit;
}

[[noreturn]] void refuse_for_no_unit(const Dump& dump) {
  const bool is_binary = dump.text.find('\0') != std::string_view::npos;
  throw InputError(
      {.file = std::string(dump.file),
       .message = is_binary
                      ? "This file is binary, or is saved as UTF-16. Save the dump as UTF-8."
                      : "There is no Lambda in this file. A compiler prints it on its standard error, so "
                        "capture it as in: ocamlopt -c -g -dlambda a.ml 2> a.lambda"});
}

}  // namespace

auto read_dump(const Dump& dump) -> std::vector<DumpedUnit> {
  const Lines lines(dump.text);
  const Dialect& dialect = dialect_of(dump.text);
  std::vector<DumpedUnit> units;
  std::string announced;
  // ocamlopt prints a unit that defines nothing as `0`.
  if (const std::string_view all = trimmed(lines.text()); all.empty() || all == "0") {
    units.push_back({all, empty_unit(dump)});
    return units;
  }
  for (std::string_view rest = lines.text(); !rest.empty();) {
    const size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    const std::string_view line = trimmed(rest.substr(0, length));
    if (!starts_unit(line)) {
      follow_chatter(line, announced);
      rest.remove_prefix(length);
      continue;
    }
    DumpedUnit& dumped = units.emplace_back(DumpReader(dump, dialect, line.data()).read(lines));
    if (dumped.unit.name.empty()) dumped.unit.name = announced;
    announced.clear();
    rest.remove_prefix(static_cast<size_t>(dumped.text.data() + dumped.text.size() - rest.data()));
  }
  if (units.empty()) refuse_for_no_unit(dump);
  name_the_rest(units, dump.default_name);
  return units;
}

auto source_paths_in(std::string_view dump) -> std::vector<std::string> {
  std::set<std::string_view> paths;
  for (const std::string_view head : {"(before ", "(after ", "(funct-body "}) {
    for (size_t at = dump.find(head); at != std::string_view::npos; at = dump.find(head, at + 1)) {
      const auto event = parse_event(dump.substr(at + head.size()));
      if (event && !event->path.empty()) paths.insert(event->path);
    }
  }
  return {paths.begin(), paths.end()};
}

}  // namespace flambdascope::lambda
