#include "ui/cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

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

struct Streams {
  bool out_has_colour = false;
  bool err_has_colour = false;
};

auto streams_for(Colouring colouring) -> Streams {
  const char* refusal = std::getenv("NO_COLOR");
  const auto has_colour = [&](int descriptor) {
    if (colouring != Colouring::automatic) return colouring == Colouring::always;
    return (refusal == nullptr || *refusal == '\0') && is_capable_terminal(descriptor);
  };
  return {has_colour(STDOUT_FILENO), has_colour(STDERR_FILENO)};
}

auto streams() -> Streams& {
  static Streams chosen = streams_for(Colouring::automatic);
  return chosen;
}

void write_coloured(std::FILE* stream, std::string_view text, Colour colour) {
  constexpr std::array codes = {"", "1", "2", "1;31", "32", "33", "34", "35", "36"};
  if (colour != Colour::none) std::fprintf(stream, "\x1b[%sm", codes[std::to_underlying(colour)]);
  write_harmless(stream, text);
  if (colour != Colour::none) std::fputs("\x1b[0m", stream);
}

void check_output() {
  if (std::ferror(stdout) == 0) return;
  throw InputError({.message = fmt::format("Cannot write the output: {}.", std::strerror(errno))});
}

}  // namespace

auto is_capable_terminal(int descriptor) -> bool {
  const char* type = std::getenv("TERM");
  return isatty(descriptor) == 1 && (type == nullptr || std::string_view(type) != "dumb");
}

void set_colouring(Colouring colouring) { streams() = streams_for(colouring); }

auto prints_in_colour() -> bool { return streams().out_has_colour; }

void print(std::string_view text, Colour colour) {
  write_coloured(stdout, text, streams().out_has_colour ? colour : Colour::none);
  check_output();
}

void finish_printing() {
  std::fflush(stdout);
  check_output();
}

void complain(std::string_view text, Colour colour) {
  std::fflush(stdout);
  write_coloured(stderr, text, streams().err_has_colour ? colour : Colour::none);
}

void report(const Diagnostic& diagnostic) {
  const std::string whole = format_diagnostic(diagnostic);
  const std::string_view text = whole;
  const size_t place_end =
      text.size() - format_diagnostic({diagnostic.severity, {}, {}, diagnostic.message}).size();
  const size_t word_end = text.find(' ', place_end);
  if (place_end > 0) complain(text.substr(0, place_end), Colour::bold);
  complain(text.substr(place_end, word_end - place_end),
           diagnostic.severity == Severity::error ? Colour::red : Colour::magenta);
  complain(text.substr(word_end));
}

}  // namespace flambdascope::cli
