#pragma once

#include "simplify/specialise/call_group.h"
#include "simplify/specialise/webs.h"

// The one mechanism that gives functions other signatures. It copies a function and those that it calls as
// workers, and makes a wrapper with the old signature. Its clients then say what the workers are to take and
// give instead, and the wrapper works that out. Inlined at a call, the wrapper becomes the bindings outside.
//
//   f (p) = … field 0 p …    becomes    f_worker (p0) = … p0 …    and    f_wrapper (p) = f_worker (field 0 p)
namespace flambdascope::specialise {

// What one call knows, and would like.
struct CallPattern {
  CodeId code{};
  std::optional<Pattern> closure{};  // If it might not be needed but for such calls.
  std::vector<Pattern> args{};
  bool inspects_result = false;
};

// Nothing if no client has anything to add, or the gate is shut.
auto augment(Simplifier& s, CallPattern call) -> const Augmentation*;

// What a client works on.
struct Workers {
  CallGroup& group;
  FlowGraph& wrapper;
  Knowledge& knowledge;
  CallPattern& call;
  Augmentation& result;
};

// The clients.
void unbox_closure(Workers& workers);
void unbox_arguments_and_result(Workers& workers, bool arguments, bool result);

}  // namespace flambdascope::specialise
