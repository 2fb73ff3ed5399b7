#include "ocaml/front_end.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "support/text.h"

// The driver's side of this conversation is described in driver/driver.mli.
namespace flambdascope {
namespace {

[[noreturn]] void refuse(const SourceFile& file, std::string message) {
  throw InputError({.file = file.name, .message = std::move(message)});
}

void append_field(std::string& request, std::string_view field) {
  request += fmt::format("{}\n", field.size());
  request += field;
}

struct UnitFiles {
  const SourceFile* interface = nullptr;
  const SourceFile* implementation = nullptr;
};

auto files_by_unit(std::span<const SourceFile> files) -> std::map<std::string, UnitFiles> {
  std::map<std::string, UnitFiles> units;
  for (const SourceFile& file : files) {
    const auto extension = extension_of(file.name);
    if (extension != ".ml" && extension != ".mli") {
      refuse(file,
             "This is no kind of file that Flambdascope reads. OCaml source ends in .ml or .mli, a "
             "compiler's dump in .lambda, and Fexpr in .fl.");
    }
    if (file.text.size() > FrontEnd::source_limit_bytes) {
      refuse(file, fmt::format("This file is over the limit of {} MB.", FrontEnd::source_limit_bytes >> 20U));
    }
    const auto name = unit_name_of(file.name);
    const SourceFile*& slot = extension == ".mli" ? units[name].interface : units[name].implementation;
    if (slot != nullptr) {
      refuse(file, fmt::format("This file and {} both define the module {}. Rename one.", slot->name, name));
    }
    slot = &file;
  }
  return units;
}

// Files keep their order, except that an interface moves up to stand before its implementation.
auto request_for(std::span<const SourceFile> files) -> std::string {
  auto units = files_by_unit(files);
  std::string request;
  for (const SourceFile& file : files) {
    const auto name = unit_name_of(file.name);
    const auto append = [&](const SourceFile& source, std::string_view kind) {
      append_field(request, name);
      append_field(request, source.name);
      append_field(request, kind);
      append_field(request, without_bom(source.text));
    };
    UnitFiles& unit = units[name];
    if (unit.interface != nullptr) append(*std::exchange(unit.interface, nullptr), "mli");
    if (unit.implementation == &file) append(file, "ml");
  }
  return request;
}

class Answer {
 public:
  explicit Answer(std::string_view output) : rest_(output) {}

  auto read() -> FrontEndResult {
    FrontEndResult result;
    while (!rest_.empty()) {
      const auto kind = field();
      if (kind == "unit") {
        result.units.push_back({field(), field(), field()});
      } else {
        const Severity severity = kind == "warning" ? Severity::warning : Severity::error;
        result.diagnostics.push_back({severity, field(), {number(), number(), number(), number()}, field()});
      }
    }
    return result;
  }

 private:
  static void require(bool holds) {
    if (!holds) throw InputError({.message = "OCaml's front end gave an answer that cannot be read."});
  }
  static auto parse(std::string_view digits) -> uint32_t {
    uint32_t value = 0;
    require(std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc());
    return value;
  }
  auto field() -> std::string {
    const size_t newline = rest_.find('\n');
    require(newline != std::string_view::npos);
    const size_t length = parse(rest_.substr(0, newline));
    require(length < rest_.size() - newline);
    std::string contents(rest_.substr(newline + 1, length));
    rest_.remove_prefix(newline + 1 + length);
    return contents;
  }
  auto number() -> uint32_t { return parse(field()); }

  std::string_view rest_;
};

void check_completed(const DriverRun& run) {
  if (run.timed_out) {
    throw InputError({.message =
                          "OCaml's front end ran past its time limit. Types that double in size at each "
                          "definition are the usual cause."});
  }
  if (run.status != 0) {
    const auto said = run.errors.substr(0, run.errors.find_last_not_of('\n') + 1);
    throw InputError({.message = fmt::format("OCaml's front end stopped with status {}.{}{}", run.status,
                                             said.empty() ? "" : "\n", said)});
  }
}

// The first line from `first` on that is like `#use "file.ml";;` or `#!/usr/bin/env ocaml`. OCaml may take it
// for a method call on the line before.
auto find_directive(std::string_view text, uint32_t first) -> std::optional<uint32_t> {
  for (uint32_t line = 1;; ++line) {
    if (line >= first && text.size() > 1 && text[0] == '#' &&
        (text[1] == '!' || (text[1] >= 'a' && text[1] <= 'z')))
      return line;
    const size_t newline = text.find('\n');
    if (newline == std::string_view::npos) return std::nullopt;
    text.remove_prefix(newline + 1);
  }
}

// OCaml's own message for these does not say what is really wrong.
void explain(Diagnostic& error, std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    error.message += "\nHint: This file is binary, or is saved as UTF-16. Save OCaml source as UTF-8.";
  } else if (error.message.starts_with("Illegal character (\\r)")) {
    error.message +=
        "\nHint: Lines here end in a carriage return alone. Save the file with LF or CRLF endings.";
  } else if (const auto line = find_directive(text, error.extent.line)) {
    error.message += fmt::format(
        "\nHint: Line {} has a directive, and those work only in OCaml's toplevel. Remove it, and give any "
        "file "
        "that it loads before this one.",
        *line);
  }
}

}  // namespace

auto FrontEnd::translate(std::span<const SourceFile> files) -> FrontEndResult {
  if (files.empty()) return {};
  try {
    const DriverRun run = run_driver(request_for(files));
    check_completed(run);
    FrontEndResult result = Answer(run.output).read();
    for (Diagnostic& diagnostic : result.diagnostics) {
      if (diagnostic.severity != Severity::error) continue;
      result.units.clear();
      const auto file = std::ranges::find(files, diagnostic.file, &SourceFile::name);
      if (file != files.end()) explain(diagnostic, without_bom(file->text));
    }
    return result;
  } catch (const InputError& error) {
    return {.units = {}, .diagnostics = {error.diagnostic()}};
  }
}

}  // namespace flambdascope
