#include "pipeline/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>

#include "lambda/dump/dump.h"
#include "lambda/reader.h"
#include "pipeline/timed.h"
#include "support/files.h"
#include "support/text.h"

namespace flambdascope {
namespace {

auto is_lambda(const SourceFile& file) -> bool { return extension_of(file.name) == ".lambda"; }

void read_ocaml(FrontEnd& front_end, std::span<const SourceFile> files, Program& program) {
  FrontEndResult translated = timed(program.timings.frontend, [&] { return front_end.translate(files); });
  program.diagnostics = std::move(translated.diagnostics);
  for (LambdaText& text : translated.units) {
    lambda::Unit unit = timed(program.timings.read, [&] { return lambda::read_unit(text.text, text.file); });
    program.units.push_back({std::move(text.text), std::move(unit)});
  }
}

// Of the files with the path's base name, the one whose folders agree with it furthest.
auto find_source(std::span<const SourceFile> files, std::string_view path) -> const SourceFile* {
  const SourceFile* best = nullptr;
  const auto agreement = [&](const SourceFile& file) {
    return std::ranges::mismatch(path | std::views::reverse, file.name | std::views::reverse).in1 -
           path.rbegin();
  };
  for (const SourceFile& file : files) {
    if (base_name(file.name) == base_name(path) && (best == nullptr || agreement(file) > agreement(*best)))
      best = &file;
  }
  return best;
}

auto read_lambda(const SourceFile& file, std::span<const SourceFile> files) -> std::vector<Program::Unit> {
  std::vector<Program::Unit> units;
  if (lambda::is_drivers_text(file.text)) {
    units.push_back({file.text, lambda::read_unit(file.text, file.name)});
    return units;
  }
  const auto source_for = [&](std::string_view path) -> std::optional<lambda::SourceText> {
    const SourceFile* source = find_source(files, path);
    return source != nullptr ? std::optional(lambda::SourceText{source->name, source->text}) : std::nullopt;
  };
  std::vector<lambda::DumpedUnit> dumped =
      lambda::read_dump({file.text, file.name, unit_name_of(file.name), source_for});
  for (auto& [text, unit] : dumped) units.push_back({std::string(text) + '\n', std::move(unit)});
  return units;
}

// A build may print its units in any order, and one twice: for bytecode and for native code, or raw and then
// simplified. The last counts, and each goes after those that it names.
auto in_link_order(std::vector<Program::Unit> units) -> std::vector<Program::Unit> {
  std::map<std::string, size_t> waiting;
  for (size_t i = 0; i < units.size(); ++i) waiting[units[i].lambda.name] = i;
  struct Visit {
    size_t unit = 0;
    size_t imports_done = 0;
  };
  std::vector<Visit> stack;
  const auto visit = [&](const std::string& name) {
    if (const auto entry = waiting.extract(name)) stack.push_back({entry.mapped()});
  };
  std::vector<size_t> order;
  for (const Program::Unit& root : units) {
    for (visit(root.lambda.name); !stack.empty();) {
      const auto& imports = units[stack.back().unit].lambda.imports;
      if (stack.back().imports_done < imports.size()) {
        visit(imports[stack.back().imports_done++]);
      } else {
        order.push_back(stack.back().unit);
        stack.pop_back();
      }
    }
  }
  std::vector<Program::Unit> ordered;
  for (const size_t position : order) ordered.push_back(std::move(units[position]));
  return ordered;
}

// Beside Lambda, OCaml source only gives places, so any other is a mistake.
void check_companions(std::span<const SourceFile> files, Program& program) {
  for (const SourceFile& file : files) {
    const auto has_places_in = [&](const Program::Unit& unit) { return unit.lambda.file == file.name; };
    if (is_lambda(file) || extension_of(file.name) == ".mli" ||
        std::ranges::any_of(program.units, has_places_in))
      continue;
    program.diagnostics.push_back(
        {.severity = Severity::warning,
         .file = file.name,
         .message =
             "[unused-source]: Beside a dump, a source file is not compiled and only gives places. No dump "
             "has places in this one: it was made without -g, or from another version of the file."});
  }
}

}  // namespace

void read_inputs(FrontEnd& front_end, std::span<const SourceFile> files, Program& program) {
  if (std::ranges::none_of(files, is_lambda)) return read_ocaml(front_end, files, program);
  std::vector<Program::Unit> units;
  for (const SourceFile& file : files | std::views::filter(is_lambda)) {
    if (file.text.empty()) {
      program.diagnostics.push_back({.severity = Severity::warning,
                                     .file = file.name,
                                     .message = "[empty-dump]: This file is empty. A compiler prints Lambda "
                                                "on its standard error, so capture it with 2>."});
    }
    for (Program::Unit& unit : timed(program.timings.read, [&] { return read_lambda(file, files); }))
      units.push_back(std::move(unit));
  }
  program.units = in_link_order(std::move(units));
  check_companions(files, program);
}

void add_sources_of_dumps(std::vector<SourceFile>& files) {
  namespace fs = std::filesystem;
  for (size_t i = 0, given = files.size(); i < given; ++i) {
    if (!is_lambda(files[i])) continue;
    const fs::path folder = fs::path(files[i].name).parent_path();
    for (const std::string& path : lambda::source_paths_in(files[i].text)) {
      // A dump is someone else's text, so it can name only OCaml source, and only within its own folder.
      const fs::path written = fs::path(path).lexically_normal();
      const bool stays_within = written.is_relative() && *written.begin() != "..";
      if (extension_of(path) != ".ml" || find_source(std::span(files).first(given), path) != nullptr)
        continue;
      for (const fs::path& candidate :
           {folder / (stays_within ? written : written.filename()), folder / written.filename()}) {
        std::error_code error;
        if (!fs::is_regular_file(candidate, error)) continue;
        if (std::ranges::find(files, candidate.string(), &SourceFile::name) == files.end())
          files.push_back({candidate.string(), read_file(candidate.string())});
        break;
      }
    }
  }
}

}  // namespace flambdascope
