#pragma once

#include <tsl/robin_map.h>

#include "lambda/lambda.h"
#include "lambda/scanner.h"

namespace flambdascope::lambda {

// Resolves the stamps of variables and the labels of exits, and rejects every misuse of one.
class Scopes {
 public:
  Scopes(Scanner& scanner, Unit& unit) : scanner_(scanner), unit_(unit) {}

  // `start` is where the mention stands in the text. A declared variable is not in scope until it is entered.
  auto declare(Scanner::Mark start, uint32_t stamp, const Ident& ident) -> IdentId;
  void enter(IdentId ident, bool is_mutable = false) {
    variables_[ident] = {function_depth_, true, is_mutable};
  }
  void leave(IdentId ident) { variables_[ident].in_scope = false; }
  auto resolve(Scanner::Mark start, std::string_view name, uint32_t stamp) -> IdentId;
  auto is_mutable(IdentId ident) const -> bool { return variables_.get(ident).is_mutable; }

  auto enter_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId;
  void leave_exit(ExitId exit) { exits_[exit.index].in_scope = false; }
  auto resolve_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId;

  // Neither exits nor mutable variables reach into a function.
  void enter_function() { ++function_depth_; }
  void leave_function() { --function_depth_; }

 private:
  struct VariableScope {
    uint32_t function_depth = 0;
    bool in_scope = false;
    bool is_mutable = false;
  };
  struct ExitScope {
    uint32_t function_depth = 0;
    uint32_t arity = 0;
    bool in_scope = false;
  };

  Scanner& scanner_;
  Unit& unit_;
  uint32_t function_depth_ = 0;
  tsl::robin_map<uint64_t, IdentId, MixedHash> stamps_;
  tsl::robin_map<uint64_t, ExitId, MixedHash> labels_;
  SideTable<IdentId, VariableScope> variables_;
  std::vector<ExitScope> exits_;
};

}  // namespace flambdascope::lambda
