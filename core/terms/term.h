#pragma once

#include <variant>

#include "terms/names.h"
#include "terms/primitive.h"

// Flambda 2's terms: continuation-passing style, with continuations as labels that take parameters.
//
// An expression is an array of statements and then a terminator. What a statement binds is in scope in the
// statements after it and in the terminator, so `let_cont k = handler in body` is a statement too.
// Symbols and code ids are in scope throughout their unit, and in every later unit.
namespace flambdascope {

using ExprId = Id<struct Expr>;
using SetId = Id<struct SetOfClosures>;
using ExternalId = Id<struct External>;

struct ClosureFunction {
  FunctionSlotId slot{};
  CodeId code{};
};
struct Capture {
  ValueSlotId slot{};
  Simple value{};
};
// Mutually recursive functions and what they capture: one allocation.
struct SetOfClosures {
  Range<ClosureFunction> functions{};
  Range<Capture> captures{};
  Simple region{};  // If it is allocated on the stack.
};

// What lies at a symbol.
struct StaticData {
  enum class Form : uint8_t { block, array, boxed_number, string };
  Form form = Form::block;
  Kind kind = Kind::value;  // Of the fields. A float block has tag 254 whatever `tag` says.
  Mutability mutability = Mutability::immutable;
  uint8_t tag = 0;
  StringId text{};
  Range<Simple> fields{};  // A boxed number has one.
};

struct Handler {
  ContId cont{};
  Range<VarId> params{};  // An exception handler's first parameter is the exception.
  ExprId body{};
  bool is_exception_handler = false;
  bool is_cold = false;
};

struct LetSimple {
  VarId var{};
  Simple value{};
};
struct LetPrimitive {
  VarId var{};
  Primitive primitive{};
  Range<Simple> args{};
  Simple region{};  // If it allocates on the stack.
};
// A binding that was deleted, kept so that a debugger could show the variable. It computes nothing, and its
// operands are no uses. It is what `primitive` would give, or with `opaque` its one operand, or with none,
// lost.
struct LetPhantom {
  VarId var{};
  Primitive primitive{};
  Range<Simple> args{};
};
// Binds one name per function of the set: variables if it is allocated, symbols if it is static.
struct LetClosures {
  SetId set{};
  Range<Simple> names{};
};
// Static definitions stand only at a unit's toplevel, where they run once. Their fields may be variables.
struct LetSymbol {
  SymbolId symbol{};
  StaticData data{};
};
struct LetCode {
  CodeId code{};
};
// One handler, or a group whose handlers may jump to each other.
struct LetCont {
  Range<Handler> handlers{};
  bool recursive = false;
};

struct Statement {
  std::variant<LetSimple, LetPrimitive, LetClosures, LetSymbol, LetCode, LetCont, LetPhantom> form{};
  Origin origin{};
};

// What a jump does to the stack of exception handlers. Raising pops the handler that it jumps to.
struct Trap {
  enum class Action : uint8_t { none, push, pop };
  Action action = Action::none;
  RaiseKind raise_kind = RaiseKind::regular;
  ContId handler{};
};

struct Jump {
  ContId target{};
  Range<Simple> args{};
  Trap trap{};

  auto is_raise() const -> bool { return trap.action == Trap::Action::pop && trap.handler == target; }
};

struct Arm {
  int64_t discriminant = 0;
  Jump jump{};
};
// The scrutinee is a naked immediate. Arms are sorted, and a value with no arm cannot occur.
struct Switch {
  Simple scrutinee{};
  Range<Arm> arms{};
};

enum class CallKind : uint8_t {
  direct,         // Runs `code`, with `callee` as its closure. Tupled code takes the components.
  known_arity,    // The callee is a closure that takes exactly these arguments.
  unknown_arity,  // The callee is a closure; this may be a partial or an over-application.
  external,       // Calls the C function `external`. There is no callee.
  // The first argument is the object, and the callee is a label's hash or an index into its table.
  public_method,
  self_method,
  // Effect operations, with the operands that OCaml's primitives take. There is no callee.
  perform,
  reperform,
  run_stack,
  resume,
};

// A call. Its result goes to `return_cont`; a raise goes to `exn_cont`, followed by `exn_args`.
struct Apply {
  CallKind kind = CallKind::unknown_arity;
  Request specialised = Request::by_default;
  // The callee belongs to the set of closures that the call was written in. This stands for OxCaml's
  // depth coercions, which tell inlining no more than that.
  bool is_recursive = false;
  uint16_t inlining_depth = 0;
  InlineAttribute inlined{};
  Simple callee{};
  CodeId code{};
  ExternalId external{};
  Range<Simple> args{};
  ContId return_cont{};
  ContId exn_cont{};
  Range<Simple> exn_args{};
  // If the result may be on the stack: what `my_region` is in the callee, and its ghost.
  Simple region{};
  Simple ghost_region{};
};

// Unreachable.
struct Invalid {
  StringId reason{};
};

using Terminator = std::variant<Invalid, Jump, Switch, Apply>;

struct Expr {
  Range<Statement> statements{};
  Terminator terminator{};
  Origin origin{};  // Of the terminator.
};

struct External {
  StringId name{};         // As the bytecode runtime has it, on boxed values.
  StringId native_name{};  // On `params`.
  Range<Kind> params{};
  Kind result = Kind::value;
  bool noalloc = false;
};

// The size of a term, and the operations that simplifying it removed.
struct CostMetrics {
  int32_t size = 0;
  int32_t calls = 0;
  int32_t allocations = 0;
  int32_t primitives = 0;
  int32_t branches = 0;
  int32_t indirect_calls = 0;  // Made direct.
  int32_t polymorphic_comparisons = 0;

  auto operator+=(const CostMetrics& other) -> CostMetrics&;
  auto operator==(const CostMetrics&) const -> bool = default;
};

// The static names that a body mentions, each once. A body has no other free names.
struct StaticNames {
  Range<SymbolId> symbols{};
  Range<CodeId> code{};
  Range<ValueSlotId> projected_slots{};
};

// What a function or a unit runs. `finish_body` fills in the fields from `variables` on.
struct Body {
  Range<VarId> params{};
  VarId my_closure{};  // A unit has none.
  ContId return_cont{};
  ContId exn_cont{};
  ExprId expr{};
  // What `return_cont` takes, unless that is one value. Only a direct call can reach such code.
  Range<Kind> returns{};

  Range<VarId> variables{};       // Every one that it binds.
  Range<ContId> continuations{};  // Likewise.
  StaticNames free_names{};
  int32_t size = 0;  // With the code of the closures that it makes.
};

// What was decided at a function's definition about inlining it.
enum class InliningVerdict : uint8_t {
  undecided,
  never_attribute,
  stub,
  always_attribute,
  recursive,
  too_large,
  small,
  speculative,
};

// A closed function.
struct Code {
  StringId name{};  // Not unique.
  StringId unit{};
  SpanId span{};
  CodeId newer_version_of{};
  CodeId first_version{};  // Itself, if it is a newer version of nothing.
  Body body{};
  SubkindId result{};
  InlineAttribute inline_attribute{};
  Request specialise = Request::by_default;
  Request loop = Request::by_default;
  InliningVerdict verdict = InliningVerdict::undecided;
  bool tupled = false;  // Its closure takes one tuple, whose components are the parameters.
  bool stub = false;
  bool is_functor = false;
  bool recursive = false;              // It mentions itself or a sibling.
  bool purely_tail_recursive = false;  // Every such mention is a tail call of itself.
  bool loopified = false;
  bool defines_functions = false;
  bool reads_closure = true;  // Otherwise a direct call needs no callee.
};

// A compilation unit. Its body opens with its code and constants, and ends by returning its module block.
struct Unit {
  StringId name{};
  SymbolId module_block{};
  Body body{};
  uint32_t definition_count = 0;  // How many statements that opening has. They mention no variable.
};

}  // namespace flambdascope
