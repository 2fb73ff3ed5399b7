#pragma once

#include <tsl/robin_map.h>

#include "lambda/lambda.h"
#include "lambda/scanner.h"

namespace flambdascope::lambda {

// Resolves the stamps of variables and the labels of exits, and rejects every misuse of one.
class Scopes {
 public:
  // Compilers copy code without renaming it, so in a dump one variable can have several binders.
  enum class Stamps : uint8_t { unique, repeated };

  Scopes(Scanner& scanner, Unit& unit, Stamps stamps) : scanner_(scanner), unit_(unit), stamps_(stamps) {}

  // `start` is where the mention stands in the text. A declared variable is not in scope until it is entered.
  auto declare(Scanner::Mark start, uint32_t stamp, const Ident& ident) -> IdentId;
  void enter(IdentId ident, bool is_mutable = false);
  void leave(IdentId ident);
  // Nothing if it is not in scope.
  auto find(std::string_view name, uint32_t stamp) -> IdentId;
  auto resolve(Scanner::Mark start, std::string_view name, uint32_t stamp) -> IdentId;
  auto is_mutable(IdentId ident) const -> bool { return variables_.get(ident).is_mutable; }

  auto enter_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId;
  void leave_exit(ExitId exit) { exits_[exit.index].in_scope = false; }
  auto resolve_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId;

  // Neither exits nor mutable variables reach into a function.
  void enter_function() { ++function_depth_; }
  void leave_function() { --function_depth_; }

  // A dump mentions an exit before its `catch` names it, and a recursive function before its `letrec` does.
  // The first mention enters the name, and the binder, whose form starts at `opening`, then claims it.
  auto foresee_variable(Scanner::Mark start, std::string_view name, uint32_t stamp) -> IdentId;
  auto claim_variable(Scanner::Mark opening, IdentId binder) -> IdentId;
  auto foresee_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId;
  auto claim_exit(Scanner::Mark opening, uint32_t label, uint32_t arity) -> ExitId;
  void expect_all_claimed();

 private:
  struct VariableScope {
    uint64_t key = 0;
    IdentId shadowed{};
    uint32_t function_depth = 0;
    bool is_mutable = false;
  };
  struct ExitScope {
    uint32_t function_depth = 0;
    uint32_t arity = 0;
    bool in_scope = false;
  };
  struct Foreseen {
    Scanner::Mark start = nullptr;
    uint32_t number = 0;  // Its stamp or label.
    IdentId variable{};   // None for an exit.
  };

  [[noreturn]] void fail_unbound(const Foreseen& name) const;
  [[noreturn]] void fail_arity(Scanner::Mark start, uint32_t label, uint32_t taken, uint32_t given) const;

  Scanner& scanner_;
  Unit& unit_;
  Stamps stamps_;
  uint32_t function_depth_ = 0;
  tsl::robin_map<uint64_t, IdentId, MixedHash> innermost_;
  tsl::robin_map<uint64_t, ExitId, MixedHash> labels_;
  tsl::robin_map<uint64_t, Foreseen, MixedHash> foreseen_;
  SideTable<IdentId, VariableScope> variables_;
  std::vector<ExitScope> exits_;
};

}  // namespace flambdascope::lambda
