#pragma once

#include <optional>

#include "fuzz/setting.h"
#include "pipeline/compiler.h"

namespace flambdascope::fuzz {

// The second is several times quicker: it leaves out the other levels, and OCaml.
enum class Scope : uint8_t { everything, only_max };

// Something that went wrong when a program was compiled with this setting.
struct Fault {
  Setting setting{};
  std::string kind{};  // The same for a program and for what it is shrunk to.
  std::string detail{};
};

struct Examination {
  std::optional<Fault> fault{};
  bool is_too_long = false;  // Its raw terms ran into a limit, so nothing was compared.
  std::string behaviour{};   // Of its raw terms.
  std::vector<uint64_t> firings{};
  uint64_t compilations = 0;
};

// Compiles, verifies and runs programs, and compares the simplified terms' behaviour with the raw ones'.
// The work is done in a child process, so that it may crash.
class Examiner {
 public:
  // Simplifies the library units that generated programs reach, once for all the children.
  Examiner(Compiler& compiler, Width width);

  // At every level, with a rule off, with a limit on rewrites, and for some seeds tuned or traced.
  auto examine(const Program& program, uint64_t seed, Scope scope) const -> Examination;
  // With this setting. If it has a limit, then also with those below it, nearest first.
  auto examine(const Program& program, const Setting& setting) const -> Examination;

 private:
  Compiler& compiler_;
  Width width_;
};

}  // namespace flambdascope::fuzz
