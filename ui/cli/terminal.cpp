#include "ui/cli/terminal.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace flambdascope::cli {
namespace {

// How many bytes the control character at the front has, or 0. U+0080 to U+009F have two.
auto control_length(std::string_view text) -> size_t {
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(text[at]); };
  if (byte(0) < 0x20) return text[0] == '\n' || text[0] == '\t' ? 0 : 1;
  if (byte(0) == 0xc2) return text.size() > 1 && byte(1) >= 0x80 && byte(1) < 0xa0 ? 2 : 0;
  return byte(0) == 0x7f ? 1 : 0;
}

void write_harmless(std::FILE* stream, std::string_view text) {
  while (!text.empty()) {
    size_t plain = 0;
    while (plain < text.size() && control_length(text.substr(plain)) == 0) ++plain;
    std::fwrite(text.data(), 1, plain, stream);
    text.remove_prefix(plain);
    for (size_t left = text.empty() ? 0 : control_length(text); left > 0; --left, text.remove_prefix(1)) {
      std::fprintf(stream, "\\%03d", static_cast<uint8_t>(text[0]));
    }
  }
}

void check_output() {
  if (std::ferror(stdout) == 0) return;
  throw InputError({.message = fmt::format("Cannot write the output: {}.", std::strerror(errno))});
}

}  // namespace

void print(std::string_view text) {
  write_harmless(stdout, text);
  check_output();
}

void finish_printing() {
  std::fflush(stdout);
  check_output();
}

void complain(std::string_view text) {
  std::fflush(stdout);
  write_harmless(stderr, text);
}

void report(const Diagnostic& diagnostic) { complain(format_diagnostic(diagnostic)); }

}  // namespace flambdascope::cli
