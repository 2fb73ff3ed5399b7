#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ocaml/front_end.h"
#include "pipeline/options.h"
#include "terms/terms.h"
#include "trace/recorder.h"

namespace flambdascope {

struct Timings {
  double frontend = 0;  // All in milliseconds.
  double read = 0;
  double convert = 0;
  double simplify = 0;
  double libraries = 0;
};

// What the given files are before a width or a level is chosen. It can be compiled many times.
struct Program {
  struct Unit {
    std::string text;
    lambda::Unit lambda;
    // For a unit that is given as terms. Its `lambda` then has no body, and only names it and its imports.
    std::function<flambdascope::Unit(Terms&, trace::Recorder*)> make_raw{};
  };
  std::vector<Unit> units;  // In link order.
  std::vector<Diagnostic> diagnostics;
  Timings timings;
  std::vector<Unit> results;   // Fexpr that is given beside the program, to compare its own result with.
  std::optional<Width> width;  // The only one that it can have, if it is Fexpr.

  auto has_errors() const -> bool;
};

struct CompiledUnit {
  Unit raw;
  Unit simplified;
};

// How a trace is kept within bounds, and watched.
struct Tracing {
  // Past this, the simplifier's steps are recorded for `function` alone.
  uint64_t limit_bytes = uint64_t{384} << 20U;
  std::string function{};
  trace::Observer observer{};
};

struct Compilation {
  Terms terms;
  std::vector<Unit> library{};  // The simplified library units that the given ones reach, in link order.
  std::vector<CompiledUnit> units{};
  trace::Trace trace{};             // Empty unless it was asked for.
  std::vector<uint64_t> firings{};  // By rule.
  uint64_t rewrites = 0;            // How often the gate let an optional rule fire.
  Timings timings{};
  std::optional<Diagnostic> narrowing{};  // Says so, if the trace was narrowed.
};

// The one way from files to terms. It keeps the library units that it has simplified.
class Compiler {
 public:
  Compiler(FrontEnd& front_end, Library& library);
  Compiler(const Compiler&) = delete;
  auto operator=(const Compiler&) -> Compiler& = delete;
  ~Compiler();

  // Errors in the files come back as the program's diagnostics.
  auto read(std::span<const SourceFile> files) -> Program;
  // The program must have no errors. Throws InputError for what this width or our conversion cannot take.
  auto compile(const Program& program, const Options& options, const Tracing& tracing = {}) -> Compilation;

 private:
  auto compile_with(Level library_level, const Program& program, const Options& options,
                    const Tracing& tracing) -> Compilation;

  class State;
  std::unique_ptr<State> state_;
};

}  // namespace flambdascope
