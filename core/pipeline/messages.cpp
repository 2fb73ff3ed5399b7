#include "pipeline/messages.h"

#include <algorithm>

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
FLAMBDASCOPE_FIELDS(ServiceResponse, diagnostics, trace, change_index, library_sources, runs, costs,
                    is_narrowed, compile_ms, lambda_texts, fexpr_texts, comparison, both_runs)

namespace {

// A response travels as a head, which has all else and the sizes of these arrays, and then their elements.
template <class Visit>
void for_each_long_array(trace::Trace& trace, trace::ChangeIndex& index, Visit visit) {
  std::apply([&](auto&... arrays) { (visit(arrays), ...); }, fields(trace));
  visit(index);
}

struct ResponseHead {
  ServiceResponse response;
  std::vector<uint32_t> sizes;
};
FLAMBDASCOPE_FIELDS(ResponseHead, response, sizes)

}  // namespace

auto encode(const ServiceRequest& request) -> std::string { return to_bytes(request); }
auto decode_request(std::string_view bytes) -> ServiceRequest { return from_bytes<ServiceRequest>(bytes); }

auto encode(ServiceResponse response) -> std::string {
  trace::Trace trace = response.trace ? std::exchange(*response.trace, {}) : trace::Trace{};
  trace::ChangeIndex index = std::exchange(response.change_index, {});
  ResponseHead head{std::move(response), {}};
  for_each_long_array(trace, index, [&](const auto& array) { head.sizes.push_back(size_of(array)); });
  const std::string head_bytes = to_bytes(head);
  return ArchiveWriter::bytes_of([&](ArchiveWriter& writer) {
    writer.write(head_bytes);
    for_each_long_array(trace, index, [&](const auto& array) { writer.write_elements(std::span(array)); });
  });
}

auto ResponseDecoder::add(std::string_view part) -> std::optional<ServiceResponse> {
  unread_ += part;
  ArchiveReader reader(unread_);
  if (!response_) {
    if (reader.bytes_left() < sizeof(uint32_t)) return std::nullopt;
    if (const auto size = reader.take<uint32_t>(); reader.bytes_left() < size) return std::nullopt;
    auto head = reader.take<ResponseHead>();
    response_ = std::move(head.response);
    sizes_ = std::move(head.sizes);
  }
  bool is_whole = true;
  size_t next = 0;
  const auto fill = [&]<class Array>(Array& array) {
    if (!is_whole) return;
    const size_t wanted = sizes_[next++];
    const size_t element_bytes = to_bytes(typename Array::value_type{}).size();
    const size_t count = std::min(wanted - array.size(), reader.bytes_left() / element_bytes);
    array.reserve(wanted);
    array.resize(array.size() + count);
    reader.read_elements(std::span(array).last(count));
    is_whole = array.size() == wanted;
  };
  if (response_->trace) for_each_long_array(*response_->trace, response_->change_index, fill);
  unread_.erase(0, unread_.size() - reader.bytes_left());
  return is_whole ? std::exchange(response_, std::nullopt) : std::nullopt;
}

}  // namespace flambdascope
