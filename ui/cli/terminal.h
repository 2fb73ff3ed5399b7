#pragma once

#include <string_view>

#include "support/diagnostic.h"

// Whatever may hold a user's text goes out through these. Control characters other than line feed and tab are
// written as OCaml escapes, so that a file cannot give orders to the terminal.
namespace flambdascope::cli {

// To standard output. Throws InputError if it cannot be written.
void print(std::string_view text);
void finish_printing();

// To standard error.
void complain(std::string_view text);
void report(const Diagnostic& diagnostic);

}  // namespace flambdascope::cli
