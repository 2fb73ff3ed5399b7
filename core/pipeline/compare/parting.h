#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "trace/trace.h"

namespace flambdascope {

// The step of each trace at which the two stop doing the same to the term: the first rewrite that differs, or
// the choice just before it that led there. Sentences and facts do not count. Nothing if every rewrite is the
// same. With `only`, the simplifier's steps count only within the functions of that name.
auto first_parting(const trace::Trace& left, const trace::Trace& right,
                   std::optional<std::string_view> only = {})
    -> std::optional<std::pair<trace::StepId, trace::StepId>>;

}  // namespace flambdascope
