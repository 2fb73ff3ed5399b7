#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/diagnostic.h"
#include "support/id.h"
#include "trace/rules.h"

// What conversion and the simplifier did to the given units, recorded as they ran.
//
// A trace is a few flat arrays that stand on their own: it crosses from the worker to the page as bytes,
// and is read without the terms. It holds little text. Rows, facts and sentences are phrases, which are
// put into words only when they are on screen.
namespace flambdascope::trace {

using TextId = Id<struct Text>;
using NameId = Id<struct Name>;
using PatternId = Id<struct Pattern>;
using PlaceId = Id<struct Place>;
using InlinedId = Id<struct Inlined>;
using NodeId = Id<struct Node>;
using ListId = Id<struct List>;
using FunctionId = Id<struct Function>;
using NestId = Id<struct Nest>;
using VersionId = Id<struct Change>;
using StepId = Id<struct Step>;

struct Text {
  uint32_t first = 0;  // In `Trace::characters`.
  uint32_t size = 0;
};

// One piece of a phrase. A default atom is nothing, and prints as nothing.
class Atom {
 public:
  enum class Form : uint8_t {
    name,    // `index` is a NameId.
    phrase,  // `index` is into `Trace::phrases`, which phrases.h reads.
    text,    // `index` is a TextId. Words of ours, or a user's string literal, already quoted.
    number,  // `index` is the number.
  };

  constexpr Atom() = default;
  constexpr Atom(Form form, uint32_t index) : bits_((static_cast<uint32_t>(form) << 30U) | index) {}
  static constexpr auto from_bits(uint32_t bits) -> Atom { return {Form::name, bits}; }

  static constexpr uint32_t max_index = (1U << 30U) - 2;
  constexpr auto form() const -> Form { return static_cast<Form>(bits_ >> 30U); }
  constexpr auto index() const -> uint32_t { return bits_ & ((1U << 30U) - 1); }
  constexpr auto bits() const -> uint32_t { return bits_; }
  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  constexpr auto operator==(const Atom&) const -> bool = default;

 private:
  uint32_t bits_ = UINT32_MAX;
};

// How a phrase's own words are set.
enum class Style : uint8_t {
  prose,
  code,      // Words are keywords, and the rest is punctuation and operators.
  constant,  // A literal.
  type,
};

// The words of a phrase, by default and in full detail. `{n}` is its atom n; `{n*}` is its atoms from n on,
// separated by ", ", and `{n*SEP}` separates them by SEP. `{{` is a brace.
struct Pattern {
  TextId plain{};
  TextId full{};
  Style style = Style::prose;
};

// Something that can be selected. It reads `text`, or `text_N` if its suffix N is not 0, and no other name
// in its function reads alike.
struct Name {
  enum class Sort : uint8_t { variable, continuation, symbol, code, slot };
  TextId text{};
  uint32_t suffix = 0;
  PlaceId place{};
  NameId copy_of{};  // The name that this one renames, if the trace has it.
  Sort sort = Sort::variable;
};

struct Place {
  TextId file{};
  Extent extent{};
};

// A call that was inlined, and the one that brought it there.
struct Inlined {
  TextId callee{};
  PlaceId call{};
  InlinedId outer{};
};

// One version of one row of the working tree. It is there at the steps from `born` up to, and not at, `died`.
//
// A list holds statements and then a terminator, and each statement scopes over the rest. Handlers stand
// where they are bound, so outermost first. While conversion is under way a list may lack its terminator.
struct Node {
  enum class Sort : uint8_t {
    let,       // `subject` is the first name that it binds.
    function,  // `subject` is its code id, and `children` its body.
    handler,   // `subject` is its continuation, and `children` its body.
    group,     // No row of its own: `children` stand in its place.
    jump,      // To `target`. It pushes or pops `exn_target`, if that is given.
    raise,     // To `exn_target`.
    call,      // Returns to `target`, and raises to `exn_target`.
    branch,    // `subject` is the scrutinee, and `children` are its arms.
    arm,       // `subject` is the discriminant. It jumps to `target`, or else raises to `exn_target`.
    invalid,
  };
  Sort sort = Sort::let;
  bool is_loop = false;  // A recursive handler.
  bool is_exception_handler = false;
  Atom label{};
  Atom subject{};
  NameId target{};
  NameId exn_target{};
  ListId children{};  // Versions of a row share it, and so does a group that it was moved into.
  NodeId next{};      // In its list, alive or not.
  NodeId identity{};  // The row's first version.
  PlaceId place{};
  InlinedId inlined{};
  StepId born{};
  StepId died{};  // Nothing if it lasts.
};

struct List {
  NodeId first{};
  NodeId last{};
};

// A unit's toplevel, or one version of a function's code. Versions share `family`.
struct Function {
  TextId name{};  // As in the source; for a toplevel, the unit's name.
  NameId code{};  // A toplevel has none.
  PlaceId place{};
  FunctionId family{};
  FunctionId unit{};  // The toplevel whose tree holds it.
  ListId body{};
  Atom header{};  // Its name and parameters.
  NameId return_cont{};
  NameId exn_cont{};
  StepId born{};
};

// The steps from `first` to `last`, which are all about one thing.
struct Nest {
  enum class Sort : uint8_t { unit, function, inlined_body, speculation, second_pass };
  Sort sort = Sort::unit;
  Atom label{};
  NestId parent{};
  StepId first{};
  StepId last{};
};

// A version of an environment is its parent plus one change. No id is the empty environment.
struct Change {
  VersionId parent{};
  Atom key{};    // Equal keys of a section are equal atoms.
  Atom value{};  // Nothing if the key is removed.
  StepId step{};
  Section section{};
};

// A row that a step added or removed. Rows within one that it added or removed are not listed.
struct Edit {
  NodeId before{};
  NodeId after{};
};

struct Step {
  Rule rule{};
  bool is_minor = false;  // It only notes something, and is hidden by default.
  FunctionId function{};
  NestId nest{};
  NodeId focus{};
  PlaceId place{};
  InlinedId inlined{};
  Atom sentence{};
  Atom because[2]{};       // NOLINT(*-avoid-c-arrays): keys of the facts that justified it, if any.
  uint32_t edits_end = 0;  // Its edits run from the previous step's end to here.
  VersionId main_env{};    // After the step: the accumulator in conversion, else the downwards environment.
  VersionId upwards_env{};
};

// The numbers behind a step that inlines a call or keeps it.
struct Decision {
  StepId step{};
  NameId callee{};
  uint32_t depth = 0;
  int32_t size = 0;  // Of the callee, or after a trial of what was left of it.
  double benefit = 0;
  double threshold = 0;
  bool had_trial = false;
  bool is_inlined = false;
};

// One way into a continuation with several uses, at the step that enters it. A step's are together.
struct JoinEdge {
  StepId step{};
  NodeId row{};      // The jump, switch or call.
  Atom label{};      // Which arm, or nothing.
  VersionId fork{};  // The environment where the continuation was bound, and that at this use.
  VersionId version{};
  Atom
      parameters{};  // Two phrases with an atom for each parameter: its name, and the type of what is passed.
  Atom arguments{};
};

// What flow analysis found about a continuation's parameter, at its `find_live` step.
struct FlowMark {
  enum class Sort : uint8_t { live, dead, aliased };
  StepId step{};
  NameId parameter{};
  Atom alias{};
  Sort sort = Sort::live;
};

struct Trace {
  std::string characters;
  std::vector<Text> texts;
  std::vector<Name> names;
  std::vector<Pattern> patterns;
  std::vector<uint32_t> phrases;
  std::vector<Place> places;
  std::vector<Inlined> inlined;
  std::vector<Node> nodes;
  std::vector<List> lists;
  std::vector<Function> functions;
  std::vector<Nest> nests;
  std::vector<Change> changes;
  std::vector<Edit> edits;
  std::vector<Step> steps;
  // These are in order of step.
  std::vector<Decision> decisions;
  std::vector<JoinEdge> join_edges;
  std::vector<FlowMark> flow_marks;
};

}  // namespace flambdascope::trace
