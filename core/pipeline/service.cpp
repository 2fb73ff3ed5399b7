#include "pipeline/service.h"

#include <algorithm>
#include <set>

#include "fexpr/printer.h"
#include "pipeline/compiler.h"
#include "pipeline/explain.h"
#include "pipeline/messages.h"
#include "pipeline/run.h"
#include "support/text.h"
#include "trace/view/phrase.h"

namespace flambdascope {
namespace {

auto same_file(const SourceFile& a, const SourceFile& b) -> bool {
  return a.name == b.name && a.text == b.text;
}

auto files_named_in(const trace::Trace& trace) -> std::set<std::string_view> {
  std::set<trace::TextId> texts;
  for (const trace::Place& place : trace.places) texts.insert(place.file);
  std::set<std::string_view> names;
  for (const trace::TextId text : texts) names.insert(trace::text_of(trace, text));
  return names;
}

// `stdlib/list.ml` can only be the source of a unit whose name ends in "ist".
auto could_be_source(std::string_view file, std::string_view unit) -> bool {
  const auto base = base_name(file);
  return base.size() > 4 && unit.ends_with(base.substr(1, base.size() - 4));
}

// Small enough for a browser's worker, and for a panel to show.
constexpr eval::Limits run_limits{.seconds = 20,
                                  .heap_bytes = 256 * eval::mebibyte,
                                  .stack_bytes = 128 * eval::mebibyte,
                                  .output_bytes = eval::mebibyte};

auto run(const Compilation& compilation, RunStage stage, const std::atomic<bool>* cancelled) -> RunSummary {
  std::string output;
  const auto collect = [&](eval::Stream, std::string_view text) { output += text; };
  const auto result =
      run_program(compilation, stage, {.limits = run_limits, .output = collect, .cancelled = cancelled});
  RunSummary summary{result.counts, std::move(output), "", result.ending == eval::Ending::limit,
                     result.lines};
  if (result.ending != eval::Ending::exited) {
    summary.ending = "Stopped: " + result.problem.message;
  } else if (result.status != 0) {
    summary.ending = "Exit status " + std::to_string(result.status);
  }
  return summary;
}

}  // namespace

class Service::State {
 public:
  State(FrontEnd& front_end, Library& library) : library_(library), compiler_(front_end, library) {}

  void answer(ServiceRequest request, const std::atomic<bool>* cancelled, ServiceResponse& response) {
    const Program& program = read(std::move(request.files));
    response.diagnostics = program.diagnostics;
    if (program.has_errors()) return;
    using Task = ServiceRequest::Task;
    request.options.trace = request.other.trace =
        request.task == Task::trace || request.task == Task::compare;
    Compilation compilation = compiler_.compile(program, request.options, {.function = request.function});
    response.compile_ms = compilation.timings.convert + compilation.timings.simplify;
    response.is_narrowed = compilation.narrowing.has_value();
    if (compilation.narrowing)
      response.diagnostics.insert(response.diagnostics.begin(), *compilation.narrowing);
    if (request.task == Task::print) {
      for (const Program::Unit& unit : program.units)
        response.lambda_texts.push_back(
            {unit.lambda.file,
             unit.make_raw ? unit.lambda.name + " is written as Fexpr, so it has no Lambda." : unit.text});
      for (const CompiledUnit& unit : compilation.units) {
        PrintedUnit& printed = response.fexpr_texts.emplace_back();
        printed.text = print_unit(compilation.terms, unit.simplified, &printed.places);
      }
      return;
    }
    if (request.task == Task::compare) {
      response.comparison =
          compare(compilation, compiler_.compile(program, request.other, {.function = request.function}),
                  request.function);
      return;
    }
    if (request.task == Task::compare_given) {
      if (program.results.empty()) throw InputError({.message = "No file holds another compiler's result."});
      // Classic mode leaves a term that it is given as it is.
      const Options as_given{.width = request.options.width, .level = Level::classic};
      response.comparison =
          compare_with_given(compilation, compiler_.compile({.units = program.results}, as_given));
      return;
    }
    if (request.task == Task::run_both) {
      response.both_runs = {run(compilation, RunStage::simplified, cancelled),
                            run(compiler_.compile(program, request.other), RunStage::simplified, cancelled)};
      return;
    }
    if (request.task == Task::run) {
      response.runs = {run(compilation, RunStage::raw, cancelled),
                       run(compilation, RunStage::simplified, cancelled)};
      return;
    }
    response.costs = explain(compilation, request.options);
    response.library_sources = library_sources(compilation.trace);
    response.change_index = trace::index_changes(compilation.trace);
    response.trace = std::move(compilation.trace);
  }

 private:
  // A failure is not kept, since it may have been a passing one, such as a time limit.
  auto read(std::vector<SourceFile> files) -> const Program& {
    if (!program_ || program_->has_errors() || !std::ranges::equal(files, files_, same_file)) {
      program_ = compiler_.read(files);
      files_ = std::move(files);
    }
    return *program_;
  }

  auto library_sources(const trace::Trace& trace) -> std::vector<SourceFile> {
    std::vector<SourceFile> sources;
    const auto units = library_.unit_names();
    for (const std::string_view file : files_named_in(trace)) {
      for (const std::string& unit : units) {
        if (!could_be_source(file, unit)) continue;
        if (auto source = library_.source(unit); source && source->name == file)
          sources.push_back(std::move(*source));
      }
    }
    return sources;
  }

  Library& library_;
  Compiler compiler_;
  std::vector<SourceFile> files_;
  std::optional<Program> program_;
};

Service::Service(FrontEnd& front_end, Library& library)
    : state_(std::make_unique<State>(front_end, library)) {}
Service::~Service() = default;

auto Service::answer(std::string_view request, const std::atomic<bool>* cancelled) -> std::string {
  ServiceResponse response;
  try {
    state_->answer(decode_request(request), cancelled, response);
    return encode(std::move(response));
  } catch (const InputError& error) {
    response.diagnostics.push_back(error.diagnostic());
  } catch (const std::bad_alloc&) {
    response.diagnostics.push_back({.message = "There is not enough memory for this program."});
  } catch (const std::exception& error) {
    response.diagnostics.push_back({.message = std::string("A fault in Flambdascope: ") + error.what()});
  }
  return encode(ServiceResponse{.diagnostics = std::move(response.diagnostics)});
}

}  // namespace flambdascope
