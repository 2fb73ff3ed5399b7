#pragma once

#include <string_view>

#include "support/diagnostic.h"

// Whatever may hold a user's text goes out through these. Control characters other than line feed and tab are
// written as OCaml escapes, so that a file cannot give orders to the terminal.
namespace flambdascope::cli {

enum class Colour : uint8_t { none, bold, faint, red, green, yellow, blue, magenta, cyan };

// By default a stream has colour if it is a terminal that can show it, unless NO_COLOR is set.
enum class Colouring : uint8_t { automatic, always, never };
void set_colouring(Colouring colouring);
auto prints_in_colour() -> bool;

// To standard output. Throws InputError if it cannot be written.
void print(std::string_view text, Colour colour = Colour::none);
void finish_printing();

// To standard error.
void complain(std::string_view text, Colour colour = Colour::none);
void report(const Diagnostic& diagnostic);

// A terminal that can move its cursor and show colours.
auto is_capable_terminal(int descriptor) -> bool;

}  // namespace flambdascope::cli
