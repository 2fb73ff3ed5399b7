#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "fexpr/lexer.h"
#include "support/store.h"
#include "terms/term.h"

// Fexpr as it is written. Handlers follow their uses, so names are resolved only once a unit has been parsed.
// What needs no name, such as a constant or a kind, is a term already.
namespace flambdascope::fexpr::syntax {

using Name = const Lexeme*;
struct Expr;
using ExprId = Id<Expr>;

struct Operand {
  Name name = nullptr;  // Its first lexeme.
  Simple constant{};
  bool has_depth = false;  // A depth coercion follows it.
};
using Operands = std::vector<Operand>;

struct Parameter {
  Name name = nullptr;
  Kind kind = Kind::value;
  SubkindId subkind{};
};

// `.word`, `.word[values]` or `.[values]`.
struct Option {
  Name word = nullptr;
  std::vector<Name> values{};
};

struct LetValue {
  Name name = nullptr;
  Name primitive = nullptr;  // Without one, the value is its one operand.
  std::vector<Option> options{};
  Operands operands{};
  bool is_phantom = false;
};
struct LetDepth {
  Name name = nullptr;
};
struct Closure {
  Name name = nullptr;
  Name code = nullptr;
  Name slot = nullptr;
};
struct LetClosures {
  std::vector<Closure> closures{};
  std::vector<Name> regions{};
  std::vector<std::pair<Name, Operand>> captures{};
};
struct LetData {
  Name name = nullptr;
  StaticData data{};
  Operands fields{};
};
struct LetCode {
  Name name = nullptr;
};
struct Let {
  std::variant<LetValue, LetDepth, LetClosures, LetData, LetCode> form{};
  Extent extent{};
};

struct Jump {
  Name target = nullptr;
  Name handler = nullptr;
  Trap trap{};
  Operands args{};
};
struct Arm {
  Name label = nullptr;
  int64_t discriminant = 0;
  std::variant<Jump, ExprId> action{};
};
struct Switch {
  Operand scrutinee{};
  std::vector<Arm> arms{};
};
struct Call {
  Apply apply{};
  External external{};
  bool has_signature = false;  // The kinds of the arguments are written.
  Name code = nullptr;
  std::vector<Name> regions{};
  std::optional<Operand> callee{};
  Operands args{};
  Name return_cont = nullptr;
  Name exn_cont = nullptr;
  Operands exn_args{};
};

struct Handler {
  Name name = nullptr;
  std::vector<Parameter> params{};
  ExprId body{};
  bool is_exception_handler = false;
  bool is_cold = false;
};
struct Where {
  std::vector<Handler> handlers{};
  bool recursive = false;
};

struct Expr {
  std::vector<Let> lets{};
  std::variant<Invalid, Jump, Switch, Call, ExprId> tail{};  // The last is one in parentheses.
  Extent tail_extent{};
  std::vector<Where> wheres{};  // Innermost first.
};

struct Function {
  Name name = nullptr;
  Code code{};
  std::optional<int32_t> size{};
  std::vector<Parameter> params{};
  Name closure = nullptr;
  std::vector<Name> regions{};
  Name depth = nullptr;
  Name return_cont = nullptr;
  Name exn_cont = nullptr;
  ExprId body{};
};

struct Unit {
  Name stdlib = nullptr;       // The header that links it to the bundled Stdlib.
  Name fingerprint = nullptr;  // In that header.
  Store<Expr> exprs{};
  ExprId body{};
  std::vector<Function> functions{};
  std::vector<Name> symbols{};  // Those that it defines.
  Name result = nullptr;        // The symbol that it gives to `done`.
  bool is_oxcamls = false;      // It has OxCaml's allocation regions, which we never write.
};

}  // namespace flambdascope::fexpr::syntax
