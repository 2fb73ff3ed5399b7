#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <vector>

#include "pipeline/compiler.h"

// The simplified program indexed for asking why: where each value comes from, where it goes, and the step
// that left each term as it is.
namespace flambdascope::explaining {

using CallId = Id<struct Call>;

struct Site {
  CodeId owner{};  // Nothing at a toplevel.
  Origin origin{};
  trace::StepId step{};
};

struct Call {
  Site site{};
  const Apply* apply = nullptr;
};

// What binds a name. A function's parameter has none of the three pointers.
struct Binding {
  Site site{};
  const LetPrimitive* primitive = nullptr;
  const LetClosures* closures = nullptr;
  const Handler* handler = nullptr;
  bool is_loop = false;
  bool was_unboxed = false;  // The handler was given this parameter's contents as well.
};

struct Use {
  // From `moved` to `captured` the value goes on in `holder`. The escapes that follow are in the order in
  // which they make good reasons.
  enum class Sort : uint8_t {
    moved,
    stored,
    captured,
    passed,
    called,
    returned,
    raised,
    assigned,
    hidden,
    compared,
    exported,
    read,
  };
  Sort sort = Sort::read;
  Simple value{};
  Simple holder{};
  CallId call{};
  Site site{};

  auto goes_on() const -> bool { return sort <= Sort::captured; }
};

// The ways into a continuation.
struct Entries {
  uint32_t count = 0;
  CallId call{};  // One that returns to it.
};

// Where in the user's files a term is charged.
struct Charge {
  SpanId span{};
  CodeId library_function{};  // The one that it was inlined from, if it is not the user's own.
};

auto allocates(Op op) -> bool;

struct Survey {
  Survey(const Compilation& compilation, const Options& options);

  auto operator[](CallId id) const -> const Call& { return calls[id.index]; }
  auto binding_of(Simple name) const -> const Binding*;
  // Null unless the value is always what one call returns.
  auto call_giving(Simple value) const -> const Call*;
  auto is_users(SpanId span) const -> bool;
  auto is_library(CodeId code) const -> bool;
  // It is in the user's own code, or was inlined from it.
  auto is_own(const Site& site) const -> bool;
  auto charge(const Site& site) const -> Charge;

  const Options& options;
  const Terms& terms;
  const trace::Trace& trace;
  std::vector<StringId> files;
  std::vector<Call> calls;
  std::vector<Use> uses;
  std::vector<Simple> allocations;
  std::vector<Simple> scrutinees;
  tsl::robin_map<uint32_t, Binding, MixedHash> bindings;  // By `Simple::bits`.
  tsl::robin_map<ContId, Entries> entries;
  tsl::robin_map<CodeId, Simple> closures;    // One closure of each function.
  tsl::robin_map<CodeId, CallId> kept_calls;  // One direct call of each, from outside it if there is one.
  tsl::robin_map<CodeId, CodeId> stub_targets;
};

}  // namespace flambdascope::explaining
