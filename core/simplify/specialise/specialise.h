#pragma once

#include <map>
#include <string>

#include "simplify/simplifier.h"

// What the rest of the simplifier sees of -Omax.
//
// Most of it rewrites a body that a pass has finished, and then has that body simplified again. Code for one
// kind of call is derived from the callee's on demand, and kept for the rest of the unit.
namespace flambdascope {

// A worker with another signature than the function that it was derived from, and a stub that calls it.
struct Augmentation {
  CodeId worker{};
  CodeId wrapper{};
  std::vector<ValueSlotId> captures{};  // These three say what the worker does without.
  std::vector<VarId> arguments{};
  bool unboxes_result = false;
  uint32_t projections = 0;  // That the wrapper adds.
};

// The parameters of some code, as bits.
struct ParameterUse {
  uint64_t called = 0;
  std::optional<uint64_t> invariant{};
};

struct Specialisations {
  struct Derived {
    uint32_t generation = 1;
    std::vector<Type> parameter_types{};  // What every call is known to pass.
  };
  tsl::robin_map<CodeId, Derived> derived;
  std::map<std::string, CodeId> by_call;  // No code stands for a refusal.
  std::map<std::string, Augmentation> augmentations;
  tsl::robin_map<CodeId, uint32_t> attempts;
  tsl::robin_map<CodeId, ParameterUse> parameter_uses;
  std::vector<std::pair<CodeId, Augmentation>> surrogates;  // Whose wrappers are right for any call.
  tsl::robin_set<ContId> matches;                           // To be copied for each of their uses.

  int64_t size_left = 0;  // For derived code.
  uint32_t depth = 0;     // How many derivations are under way.
  uint32_t open_functors = 0;
  int32_t unrolls_left = 0;  // It is negative once a recursion has been found not to unroll.
  bool is_on = false;
};

void start_specialising(Simplifier& s, const Unit& raw);

// On the way down: for a direct call that was not inlined, and for a switch that stays.
auto unroll_on_structure(Simplifier& s, const Apply& apply) -> std::optional<Cursor>;
auto specialise_function(Simplifier& s, Apply& apply) -> bool;
void weigh_match(Simplifier& s, const Switch& term);

// Rewrites a finished body, of `code` or else of the toplevel, and says whether it did.
auto improve_body(Simplifier& s, CodeId code, Body& body, uint32_t round) -> bool;

// Once a unit's dead code has gone. Says whether more may be dead now.
class Reachability;
auto replace_by_wrappers(Simplifier& s, const Reachability& live) -> bool;

}  // namespace flambdascope
