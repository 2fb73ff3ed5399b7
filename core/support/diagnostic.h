#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace flambdascope {

// A stretch of a text. As in OCaml, lines count from 1, columns count bytes from 0 and the end is
// exclusive. Line 0 means that the place is not known.
struct Extent {
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_line = 0;
  uint32_t end_column = 0;

  auto operator==(const Extent&) const -> bool = default;
};

enum class Severity : uint8_t { error, warning };

struct Diagnostic {
  Severity severity = Severity::error;
  std::string file{};  // Empty when the problem is in no one file.
  Extent extent{};
  std::string message{};  // Without the leading "Error: " or "Warning ".
};

// In the form that OCaml's editors read: `File "a.ml", line 3, characters 4-9:`, then the message.
auto format_diagnostic(const Diagnostic& diagnostic) -> std::string;

// The input is wrong, is past a limit, or uses something that is not handled.
class InputError : public std::exception {
 public:
  explicit InputError(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  auto what() const noexcept -> const char* override { return diagnostic_.message.c_str(); }
  auto diagnostic() const -> const Diagnostic& { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

// A fault in Flambdascope itself.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Checks an invariant in every build, so that a fault is a message and never a wrong program.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) [[unlikely]] {
    throw InternalError(invariant);
  }
}

}  // namespace flambdascope
