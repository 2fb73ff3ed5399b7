#pragma once

#include "trace/trace.h"
#include "trace/view/archive.h"

// With these, `to_bytes(trace)` and `from_bytes<Trace>(bytes)` carry a trace as flat buffers.
namespace flambdascope::trace {

FLAMBDASCOPE_FIELDS(Pattern, plain, full, style)
FLAMBDASCOPE_FIELDS(Name, text, suffix, place, copy_of, sort)
FLAMBDASCOPE_FIELDS(Node, sort, is_loop, is_exception_handler, label, subject, target, exn_target, children,
                    next, identity, place, inlined, born, died)
FLAMBDASCOPE_FIELDS(Nest, sort, label, parent, first, last)
FLAMBDASCOPE_FIELDS(Change, parent, key, value, step, section)
FLAMBDASCOPE_FIELDS(Step, rule, is_minor, function, nest, focus, place, inlined, sentence, because, edits_end,
                    main_env, upwards_env)
FLAMBDASCOPE_FIELDS(Decision, step, callee, depth, size, benefit, threshold, had_trial, is_inlined)
FLAMBDASCOPE_FIELDS(FlowMark, step, parameter, alias, sort)
FLAMBDASCOPE_FIELDS(Trace, characters, texts, names, patterns, phrases, places, inlined, nodes, lists,
                    functions, nests, changes, edits, steps, decisions, join_edges, flow_marks)

}  // namespace flambdascope::trace
