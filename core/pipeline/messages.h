#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/counts.h"
#include "fexpr/printed_place.h"
#include "ocaml/front_end.h"
#include "pipeline/comparison.h"
#include "pipeline/cost.h"
#include "pipeline/options.h"
#include "trace/view/environment.h"

// What the app and its `Service` say to each other.
namespace flambdascope {

struct ServiceRequest {
  enum class Task : uint8_t { trace, run, print, compare, run_both, compare_given };
  Task task = Task::trace;
  std::vector<SourceFile> files{};
  Options options{};
  std::string function{};  // The one to keep, if the trace is too large to keep whole.
  Options other{};         // What `compare` and `run_both` set against `options`.
};

struct RunSummary : eval::Counts {
  std::string output{};
  std::string ending{};                   // Why it stopped, if not by finishing with status 0.
  bool is_cut_short = false;              // By a limit, so its counts say nothing about the whole program.
  std::vector<eval::LineCounts> lines{};  // By file and line.
};

struct RunPair {
  RunSummary raw{};
  RunSummary simplified{};

  auto agree() const -> bool { return raw.output == simplified.output && raw.ending == simplified.ending; }
};

struct PrintedUnit {
  std::string text{};
  std::vector<PrintedPlace> places{};
};

// It has a trace or runs, as asked, unless a diagnostic is an error.
struct ServiceResponse {
  std::vector<Diagnostic> diagnostics{};
  std::optional<trace::Trace> trace{};
  trace::ChangeIndex change_index{};
  std::vector<SourceFile> library_sources{};  // Those that the trace's places name.
  std::optional<RunPair> runs{};
  std::vector<Cost> costs{};  // With a trace.
  bool is_narrowed = false;
  double compile_ms = 0;  // To convert and simplify the given units.
  std::vector<SourceFile>
      lambda_texts{};  // These two answer `print`. Each is named for the file of its places.
  std::vector<PrintedUnit> fexpr_texts{};
  std::optional<Comparison> comparison{};
  std::vector<RunSummary> both_runs{};  // Simplified under `options`, and under `other`.
};

auto encode(const ServiceRequest& request) -> std::string;
auto encode(ServiceResponse response) -> std::string;
auto decode_request(std::string_view bytes) -> ServiceRequest;

// Decodes a response part by part, so that a large trace need not hold up a frame.
class ResponseDecoder {
 public:
  // The parts may be cut anywhere. The last one gives the response.
  auto add(std::string_view part) -> std::optional<ServiceResponse>;

 private:
  std::string unread_;
  std::optional<ServiceResponse> response_;
  std::vector<uint32_t> sizes_;  // That its long arrays are to have.
};

}  // namespace flambdascope
