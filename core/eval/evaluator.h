#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "eval/counts.h"
#include "terms/terms.h"

// Runs terms. A program reaches nothing of the host but the output that it is given.
namespace flambdascope::eval {

inline constexpr uint64_t mebibyte = 1U << 20U;

struct Limits {
  double seconds = 60;
  uint64_t heap_bytes = 1024 * mebibyte;  // Of live data, at 8 bytes a field whatever the width.
  uint64_t stack_bytes = 1024 * mebibyte;
  uint64_t output_bytes = 256 * mebibyte;
};

enum class Stream : uint8_t { out, err };

struct RunOptions {
  Limits limits{};
  // Called when the program flushes a channel, and with what is left when a run is cut short.
  std::function<void(Stream, std::string_view)> output{};
  // Gives more of the standard input, or nothing at its end. Without it the input is empty.
  std::function<std::string()> input{};
  // Another thread may set it.
  const std::atomic<bool>* cancelled = nullptr;
};

enum class Ending : uint8_t {
  exited,     // It returned, called `exit` or raised an uncaught exception.
  missing,    // It needs an external or a unit that is not there.
  limit,      // It passed one of the limits.
  cancelled,  //
  fault,      // It reached `Invalid`, used a value as something that it is not, or is ill-formed.
};

struct RunResult {
  Ending ending = Ending::exited;
  int status = 0;        // The program's, if it exited.
  Diagnostic problem{};  // Otherwise, why and where it stopped.
  Counts counts{};
  std::vector<LineCounts> lines{};  // Those that count anything, by file and line.
  // It asked about time, allocation or collection, whose answers optimisation is allowed to change.
  bool observed_costs = false;
};

struct LinkedProgram {
  std::vector<Unit> units;     // In the order in which they run.
  uint32_t first_counted = 0;  // Counts are of the units from this one on, and before the next.
  uint32_t first_uncounted = UINT32_MAX;
  std::vector<StringId>
      files;  // The user's. Code from any other is charged to the call in these that led to it.
};

auto evaluate(const Terms& terms, const LinkedProgram& program, const RunOptions& options) -> RunResult;

}  // namespace flambdascope::eval
