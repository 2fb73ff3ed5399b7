#include "lambda/scopes.h"

#include <fmt/format.h>

namespace flambdascope::lambda {

auto Scopes::declare(Scanner::Mark start, uint32_t stamp, const Ident& ident) -> IdentId {
  const IdentId id = unit_.idents.add(ident);
  if (!stamps_.emplace(stamp, id).second) {
    scanner_.fail_at(start, fmt::format("The stamp {} is bound twice.", stamp));
  }
  return id;
}

auto Scopes::resolve(Scanner::Mark start, std::string_view name, uint32_t stamp) -> IdentId {
  const auto found = stamps_.find(stamp);
  const IdentId id = found == stamps_.end() ? IdentId{} : found->second;
  const VariableScope scope = variables_.get(id);
  if (!scope.in_scope || unit_.strings[unit_.idents[id].name] != name) {
    scanner_.fail_at(start, fmt::format("Unbound variable {}/{}.", name, stamp));
  }
  if (scope.is_mutable && scope.function_depth != function_depth_) {
    scanner_.fail_at(start,
                     fmt::format("A function cannot capture the mutable variable {}/{}.", name, stamp));
  }
  return id;
}

auto Scopes::enter_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId {
  const ExitId id{unit_.exit_count++};
  if (!labels_.emplace(label, id).second) {
    scanner_.fail_at(start, fmt::format("The exit {} is bound twice.", label));
  }
  exits_.push_back({function_depth_, arity, true});
  return id;
}

auto Scopes::resolve_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId {
  const auto found = labels_.find(label);
  const ExitScope scope = found == labels_.end() ? ExitScope{} : exits_[found->second.index];
  if (!scope.in_scope || scope.function_depth != function_depth_) {
    scanner_.fail_at(start, fmt::format("No catch around this in the same function has the exit {}.", label));
  }
  if (scope.arity != arity) {
    scanner_.fail_at(start,
                     fmt::format("The exit {} takes {} argument(s), not {}.", label, scope.arity, arity));
  }
  return found->second;
}

}  // namespace flambdascope::lambda
