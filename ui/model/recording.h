#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ocaml/front_end.h"
#include "pipeline/cost.h"
#include "trace/view/environment.h"

namespace flambdascope::ui {

// A trace with at least one step, the sources that its places refer to, and indexes into it.
struct Recording {
  Recording(trace::Trace recorded, std::vector<SourceFile> own, std::vector<SourceFile> library,
            std::optional<trace::ChangeIndex> index = {});
  Recording(const Recording&) = delete;
  auto operator=(const Recording&) -> Recording& = delete;

  auto operator[](trace::StepId id) const -> const trace::Step& { return trace.steps[id.index]; }
  auto operator[](trace::NodeId id) const -> const trace::Node& { return trace.nodes[id.index]; }
  auto operator[](trace::FunctionId id) const -> const trace::Function& { return trace.functions[id.index]; }
  auto operator[](trace::PlaceId id) const -> const trace::Place& { return trace.places[id.index]; }
  auto operator[](trace::VersionId id) const -> const trace::Change& { return trace.changes[id.index]; }

  auto phase_of(trace::StepId step) const -> Phase { return info_of((*this)[step].rule).phase; }
  auto family_of(trace::StepId step) const -> trace::FunctionId;
  auto name_of(trace::FunctionId function) const -> std::string_view;
  auto file_of(trace::PlaceId place) const -> std::string_view;

  trace::Trace trace;
  std::vector<SourceFile> files;
  std::vector<SourceFile> library_files;
  trace::EnvironmentHistory history;
  std::vector<trace::FunctionId> families;  // Those that have steps, in order of their first.
  std::vector<uint32_t> steps_by_rule = std::vector<uint32_t>(all_rules().size());
  std::vector<Cost> costs;  // By file and line.
  double compile_ms = 0;
};

auto find_file(std::span<const SourceFile> files, std::string_view name) -> const SourceFile*;

// The step of `to` that is most like a step of `from`: the same rule at the same place, failing that the same
// place, and so on down to the same phase.
auto matching_step(const Recording& from, trace::StepId step, const Recording& to) -> trace::StepId;

}  // namespace flambdascope::ui
