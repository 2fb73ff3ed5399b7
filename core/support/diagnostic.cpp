#include "support/diagnostic.h"

#include <fmt/format.h>

namespace flambdascope {
namespace {

auto format_place(const std::string& file, const Extent& extent) -> std::string {
  if (file.empty()) return "";
  if (extent.line == 0) return fmt::format("File \"{}\", line 1:\n", file);
  const auto lines = extent.end_line > extent.line ? fmt::format("lines {}-{}", extent.line, extent.end_line)
                                                   : fmt::format("line {}", extent.line);
  return fmt::format("File \"{}\", {}, characters {}-{}:\n", file, lines, extent.column, extent.end_column);
}

}  // namespace

auto format_diagnostic(const Diagnostic& diagnostic) -> std::string {
  return fmt::format("{}{}{}\n", format_place(diagnostic.file, diagnostic.extent),
                     diagnostic.severity == Severity::error ? "Error: " : "Warning ", diagnostic.message);
}

}  // namespace flambdascope
