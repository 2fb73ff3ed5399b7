#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <string>

#include "terms/terms.h"
#include "trace/trace.h"

namespace flambdascope::explaining {

// Finds a term's row in a narrowed trace, whose last tree is not the result. A row is known by its function,
// the name that it binds, its place and the calls that were inlined to bring it there.
class RowsByPlace {
 public:
  // Of the rows that these steps are about. Among rows that are alike, the later step's wins.
  RowsByPlace(const trace::Trace& trace, std::span<const trace::StepId> steps);

  auto find(const Terms& terms, StringId function, Origin origin, StringId subject) const -> trace::NodeId;

 private:
  tsl::robin_map<std::string, trace::NodeId> rows_;
};

}  // namespace flambdascope::explaining
