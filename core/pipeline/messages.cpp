#include "pipeline/messages.h"

#include "trace/view/bytes.h"

namespace flambdascope {
namespace eval {
FLAMBDASCOPE_FIELDS(LineCounts, file, line, counts)
}  // namespace eval

FLAMBDASCOPE_FIELDS(SourceFile, name, text)
FLAMBDASCOPE_FIELDS(Diagnostic, severity, file, extent, message)
FLAMBDASCOPE_FIELDS(Options, width, level, disabled, rewrite_limit, trace, inlining_parameters, rounds,
                    phantom_lets, enabled)
FLAMBDASCOPE_FIELDS(ServiceRequest, task, files, options, function, other)
FLAMBDASCOPE_FIELDS(Cost, sort, file, extent, reason, step, function, is_counted_elsewhere)
inline auto fields(RunSummary& run) {
  return std::tie(static_cast<eval::Counts&>(run), run.output, run.ending, run.is_cut_short, run.lines);
}
FLAMBDASCOPE_FIELDS(RunPair, raw, simplified)
FLAMBDASCOPE_FIELDS(DiffRow, left, right, left_line, right_line, differs)
FLAMBDASCOPE_FIELDS(ConstantPair, left, right, left_line, kind)
FLAMBDASCOPE_FIELDS(LayoutPair::Cell, label, bytes)
FLAMBDASCOPE_FIELDS(LayoutPair, what, left, right)
FLAMBDASCOPE_FIELDS(Comparison::Step, index, line, title, function, sentence)
FLAMBDASCOPE_FIELDS(Comparison::Side, size, steps, parting)
FLAMBDASCOPE_FIELDS(Comparison, left, right, rows, constants, layouts, is_narrowed)
FLAMBDASCOPE_FIELDS(PrintedPlace, line, name, file, extent)
FLAMBDASCOPE_FIELDS(PrintedUnit, text, places)
FLAMBDASCOPE_FIELDS(ServiceResponse, diagnostics, trace, library_sources, runs, costs, is_narrowed,
                    lambda_texts, fexpr_texts, comparison, both_runs)

auto encode(const ServiceRequest& request) -> std::string { return to_bytes(request); }
auto encode(const ServiceResponse& response) -> std::string { return to_bytes(response); }
auto decode_request(std::string_view bytes) -> ServiceRequest { return from_bytes<ServiceRequest>(bytes); }
auto decode_response(std::string_view bytes) -> ServiceResponse { return from_bytes<ServiceResponse>(bytes); }

}  // namespace flambdascope
