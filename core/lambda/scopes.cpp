#include "lambda/scopes.h"

#include <fmt/format.h>

#include <algorithm>

namespace flambdascope::lambda {
namespace {

// No name has this id.
auto exit_key(uint32_t label) -> uint64_t { return pair_key(StringId::none, label); }

}  // namespace

auto Scopes::declare(Scanner::Mark start, uint32_t stamp, const Ident& ident) -> IdentId {
  const IdentId id = unit_.idents.add(ident);
  const uint64_t key = variables_[id].key =
      stamps_ == Stamps::unique ? stamp : pair_key(ident.name.index, stamp);
  if (stamps_ == Stamps::unique && !innermost_.emplace(key, IdentId{}).second) {
    scanner_.fail_at(start, fmt::format("The stamp {} is bound twice.", stamp));
  }
  return id;
}

void Scopes::enter(IdentId ident, bool is_mutable) {
  VariableScope& scope = variables_[ident];
  scope = {scope.key, std::exchange(innermost_[scope.key], ident), function_depth_, is_mutable};
}

void Scopes::leave(IdentId ident) { innermost_[variables_[ident].key] = variables_[ident].shadowed; }

auto Scopes::find(std::string_view name, uint32_t stamp) -> IdentId {
  const auto found =
      innermost_.find(stamps_ == Stamps::unique ? stamp : pair_key(unit_.strings.intern(name).index, stamp));
  const IdentId id = found == innermost_.end() ? IdentId{} : found->second;
  return id && unit_.strings[unit_.idents[id].name] == name ? id : IdentId{};
}

auto Scopes::resolve(Scanner::Mark start, std::string_view name, uint32_t stamp) -> IdentId {
  const IdentId id = find(name, stamp);
  if (!id) scanner_.fail_at(start, fmt::format("Unbound variable {}/{}.", name, stamp));
  if (variables_[id].is_mutable && variables_[id].function_depth != function_depth_) {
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
  exits_.resize(unit_.exit_count);
  exits_.back() = {function_depth_, arity, true};
  return id;
}

auto Scopes::resolve_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId {
  const auto found = labels_.find(label);
  const ExitScope scope = found == labels_.end() ? ExitScope{} : exits_[found->second.index];
  if (!scope.in_scope || scope.function_depth != function_depth_) fail_unbound({start, label});
  if (scope.arity != arity) fail_arity(start, label, scope.arity, arity);
  return found->second;
}

auto Scopes::foresee_variable(Scanner::Mark start, std::string_view name, uint32_t stamp) -> IdentId {
  const IdentId id = declare(start, stamp, {.name = unit_.strings.intern(name)});
  enter(id);
  foreseen_[variables_[id].key] = {start, stamp, id};
  return id;
}

auto Scopes::claim_variable(Scanner::Mark opening, IdentId binder) -> IdentId {
  const auto found = foreseen_.find(variables_[binder].key);
  if (found == foreseen_.end()) {
    enter(binder);
    return binder;
  }
  const Foreseen name = found->second;
  if (name.start < opening) fail_unbound(name);
  foreseen_.erase(found);
  unit_.idents[name.variable] = unit_.idents[binder];
  return name.variable;
}

auto Scopes::foresee_exit(Scanner::Mark start, uint32_t label, uint32_t arity) -> ExitId {
  if (foreseen_.try_emplace(exit_key(label), Foreseen{start, label}).second) enter_exit(start, label, arity);
  return resolve_exit(start, label, arity);
}

auto Scopes::claim_exit(Scanner::Mark opening, uint32_t label, uint32_t arity) -> ExitId {
  const auto found = foreseen_.find(exit_key(label));
  if (found == foreseen_.end()) return {unit_.exit_count++};
  const Foreseen name = found->second;
  const ExitId id = labels_[label];
  if (name.start < opening || exits_[id.index].function_depth != function_depth_) fail_unbound(name);
  if (exits_[id.index].arity != arity) fail_arity(name.start, label, arity, exits_[id.index].arity);
  foreseen_.erase(found);
  labels_.erase(label);
  return id;
}

void Scopes::expect_all_claimed() {
  const auto place = [](const auto& entry) { return entry.second.start; };
  if (!foreseen_.empty()) fail_unbound(std::ranges::min(foreseen_, {}, place).second);
}

void Scopes::fail_unbound(const Foreseen& name) const {
  scanner_.fail_at(
      name.start,
      name.variable ? fmt::format("Unbound variable {}/{}.", unit_.strings[unit_.idents[name.variable].name],
                                  name.number)
                    : fmt::format("No catch around this in the same function has the exit {}.", name.number));
}

void Scopes::fail_arity(Scanner::Mark start, uint32_t label, uint32_t taken, uint32_t given) const {
  scanner_.fail_at(start, fmt::format("The exit {} takes {} argument(s), not {}.", label, taken, given));
}

}  // namespace flambdascope::lambda
