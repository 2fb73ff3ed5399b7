#pragma once

#include <tsl/robin_set.h>

#include "lambda/dump/kinds.h"
#include "lambda/dump/making.h"
#include "lambda/dump/places.h"
#include "lambda/forms.h"

namespace flambdascope::lambda {

// Reads the one expression that a compiler prints for a unit.
class DumpReader final : FormReader {
 public:
  DumpReader(const Dump& dump, const Dialect& dialect, Scanner::Mark start);

  // The unit has a name only if its own text gives one.
  auto read(const Lines& lines) -> DumpedUnit;

 private:
  // expressions.cpp
  auto expression() -> Reading override;
  auto variable() -> IdentId override;
  auto binder() -> IdentId override { return named_binder(false); }
  auto named_binder(bool is_parameter) -> IdentId;
  auto stamped() -> Stamped;
  auto leaf() -> NodeId;
  auto bracketed() -> Reading;
  auto form(const Head& head) -> Reading;
  auto event() -> Reading;
  auto if_used() -> Reading;
  auto let() -> Reading;
  auto let_rec(Scanner::Mark opening) -> Reading;
  auto set_global(Scanner::Mark opening) -> Reading;
  auto place_from(Scanner::Mark start) -> PlaceId { return places_.add(start, scanner_.rest().data()); }
  void note_stack_allocation();

  // functions.cpp
  auto function(const Head& head) -> Reading;
  auto parameters(Function& function) -> Range<IdentId>;
  void read_attributes(Function& function);
  auto apply(const Head& head) -> Reading;
  auto accept_call_attribute(Apply& apply) -> bool;
  auto send(const Head& head) -> Reading;
  auto call_mode(const Head& head) -> CallMode;

  // control.cpp
  auto test() -> Reading;
  auto switch_on_constructor() -> Reading;
  auto switch_on_string() -> Reading;
  auto cases(std::string_view sort) -> Recursion<Range<Case>>;
  auto default_case() -> Reading;
  auto exit() -> Reading;
  auto static_catch(Scanner::Mark opening) -> Reading;
  auto try_in_region() -> Reading;
  auto for_loop() -> Reading;
  auto region(bool is_exclave) -> Reading;

  // operations.cpp
  auto global() -> NodeId;
  auto operation(const Head& head) -> Reading;
  auto meaning_of(const Head& head) -> Meaning;
  void apply_options(const Head& head, Meaning& meaning);
  void read_payload(const Head& head, Meaning& meaning);
  void complete(const Head& head, const Meaning& meaning, Operation& operation);
  void note_if_recursive_module(const Let& let);
  auto is_in_recursive_module(NodeId block) const -> bool;
  void refuse_if_extension(Scanner::Mark start, std::string_view name) const;

  const Dump& dump_;
  const Dialect& dialect_;
  Scanner::Mark start_;
  Kinds kinds_{scanner_, unit_, dialect_};
  Maker make_{unit_};
  Places places_;
  PlaceId last_event_;    // Of the event that ended last.
  StringId stored_into_;  // The global that ocamlopt fills field by field.
  tsl::robin_set<IdentId> recursive_modules_;
  uint32_t open_letrecs_ = 0;
  uint32_t open_functions_ = 0;
  uint32_t stack_allocations_ = 0;  // So far in this function.
};

}  // namespace flambdascope::lambda
