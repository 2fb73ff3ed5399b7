// A dump's names and binding forms, and the dispatch over all its forms.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lambda/constants.h"
#include "lambda/dump/unit_reader.h"

namespace flambdascope::lambda {
namespace {

// Each letrec of values looks through all that lies within them.
constexpr uint32_t deepest_letrec = 250;

auto is_written_in_source(std::string_view name) -> bool {
  constexpr std::array invented =
      std::to_array<std::string_view>({"param", "prim", "exn", "tag", "switcher", "let", "include", "open",
                                       "funarg", "init", "lzarg", "val"});
  const bool is_starred = name.size() > 2 && name[0] == '*' && name[1] >= 'a' && name[1] <= 'z';
  return !is_starred && std::ranges::find(invented, name) == invented.end();
}

// The others are as long as the program, or take the place of a part.
auto has_own_place(const Node& node) -> bool {
  return std::holds_alternative<Apply>(node.form) || std::holds_alternative<Send>(node.form) ||
         std::holds_alternative<Operation>(node.form) || std::holds_alternative<Region>(node.form) ||
         std::holds_alternative<Exclave>(node.form);
}

}  // namespace

DumpReader::DumpReader(const Dump& dump, const Dialect& dialect, Scanner::Mark start)
    : FormReader(Scanner(dump.text, dump.file), Scopes::Stamps::repeated),
      dump_(dump),
      dialect_(dialect),
      start_(start) {
  scanner_.return_to(start);
}

auto DumpReader::read(const Lines& lines) -> DumpedUnit {
  unit_.is_foreign = true;
  unit_.body = expression().run();
  const std::string_view text(start_, scanner_.rest().data());
  scopes_.expect_all_claimed();
  if (stored_into_) {
    unit_.name = unit_.strings[stored_into_];
    if (!gather_stores(unit_, stored_into_))
      scanner_.fail_at(start_, "This unit uses a field of its own global before it has stored it.");
  }
  if (unit_.name.empty()) unit_.name = places_.unit_name();
  unit_.field_count = count_exported_fields(unit_);
  std::ranges::sort(unit_.imports);
  unit_.imports.erase(std::unique(unit_.imports.begin(), unit_.imports.end()), unit_.imports.end());
  std::erase(unit_.imports, unit_.name);
  places_.write_to(unit_, dump_, lines);
  return {text, std::move(unit_)};
}

auto DumpReader::expression() -> Reading {
  return scanner_.peek() == '(' ? bracketed() : Reading::ready(leaf());
}

auto DumpReader::leaf() -> NodeId {
  const auto start = scanner_.mark();
  if (scanner_.rest().empty() || scanner_.peek() == ')') scanner_.fail_expecting("an expression");
  if (scanner_.rest().starts_with("$(")) refuse_extension(scanner_, start, lacking_extension("$"));
  if (starts_constant(scanner_.rest())) {
    const ConstantId constant = read_constant(scanner_, unit_);
    return add(Literal{constant}, place_from(start));
  }
  const IdentId ident = variable();
  return scopes_.is_mutable(ident) ? add(MutableVar{ident}) : add(Var{ident});
}

auto DumpReader::stamped() -> Stamped {
  const auto found = accept_stamped(scanner_);
  if (found) return *found;
  const auto start = scanner_.mark();
  if (starts_constant(scanner_.rest()) || scanner_.peek() == '(' || read_token(scanner_).empty())
    scanner_.fail_expecting("a variable");
  scanner_.fail_at(
      start,
      "This variable has no stamp, as in x/12, so it cannot be told from others of its name. Make "
      "the dump without -dno-unique-ids.");
}

auto DumpReader::variable() -> IdentId {
  const auto start = scanner_.mark();
  auto [name, stamp] = stamped();
  // A star reads a mutable variable, unless it is part of the name.
  if (name.starts_with('*') && scopes_.is_mutable(scopes_.find(name.substr(1), stamp))) name.remove_prefix(1);
  if (open_letrecs_ > 0 && !scopes_.find(name, stamp)) return scopes_.foresee_variable(start, name, stamp);
  return scopes_.resolve(start, name, stamp);
}

auto DumpReader::named_binder(bool is_parameter) -> IdentId {
  const auto start = scanner_.mark();
  const auto [name, stamp] = stamped();
  Ident ident{.name = unit_.strings.intern(name), .place = place_from(start)};
  ident.user_visible = is_written_in_source(name);
  // With -ddebug-uids, as in `x/12@{Demo.3}`.
  if (scanner_.rest().starts_with("@{")) {
    const size_t end = scanner_.rest().find('}');
    if (end == std::string_view::npos) scanner_.fail_expecting("\"}\"");
    scanner_.return_to(scanner_.rest().data() + end + 1);
  }
  const auto annotation = kinds_.annotation();
  ident.shape = annotation.shape;
  // Only a function's parameters have their mode printed.
  ident.on_heap = is_parameter && !annotation.is_local;
  unit_.has_stack_values = unit_.has_stack_values || annotation.is_local;
  return scopes_.declare(start, stamp, ident);
}

void DumpReader::note_stack_allocation() {
  unit_.has_stack_values = true;
  ++stack_allocations_;
}

auto DumpReader::bracketed() -> Reading {
  const auto opening = scanner_.mark();
  scanner_.expect('(');
  const Head head = read_head(scanner_);
  const NodeId id = co_await form(head);
  if (Node& node = unit_.nodes[id]; !node.place && has_own_place(node)) node.place = place_from(opening);
  co_return id;
}

auto DumpReader::form(const Head& head) -> Reading {
  const std::string_view name = head.name;
  if (name == "apply" || name == "applytail" || name == "applynontail") return apply(head);
  if (name == "let") return let();
  if (name == "if") return test();
  if (name == "function") return function(head);
  if (name == "seq") return sequence();
  if (name == "exit") return exit();
  if (name == "catch") return static_catch(head.start);
  if (name == "switch" || name == "switch*") return switch_on_constructor();
  if (name == "global" || name == "getpredef") return Reading::ready(global());
  if (is_event(name)) return event();
  if (name == "letrec") return let_rec(head.start);
  if (name == "assign") return assign();
  if (name == "try") return try_in_region();
  if (name == "for") return for_loop();
  if (name == "while") return while_loop();
  if (name == "stringswitch") return switch_on_string();
  if (name == "region" || name == "exclave") return region(name == "exclave");
  if (name == "ifused") return if_used();
  if (name == "setglobal") return set_global(head.start - 1);
  std::string_view rest = name;
  for (const std::string_view part : {"send", "tail", "nontail", "self", "cache"}) {
    if (rest.starts_with(part)) rest.remove_prefix(part.size());
  }
  return name.starts_with("send") && rest.empty() ? send(head) : operation(head);
}

auto DumpReader::event() -> Reading {
  const auto start = scanner_.mark();
  const auto found = parse_event(scanner_.rest());
  if (!found) scanner_.fail_expecting("a place in the source, as in Demo.f demo.ml(3):41-52");
  scanner_.return_to(start + found->length);
  places_.enter(*found);
  const NodeId body = co_await expression();
  last_event_ = place_from(start);
  places_.leave();
  scanner_.expect(')');
  co_return body;
}

// The compiler may drop the expression if the variable is not used, but need not.
auto DumpReader::if_used() -> Reading {
  stamped();
  const NodeId body = co_await expression();
  scanner_.expect(')');
  co_return body;
}

auto DumpReader::set_global(Scanner::Mark opening) -> Reading {
  const std::string_view name = read_token(scanner_);
  if (opening != start_ || name.size() < 2 || !name.ends_with('!'))
    scanner_.fail_at(opening, "Only a whole unit can be a setglobal, as in (setglobal Demo! ...).");
  unit_.name = name.substr(0, name.size() - 1);
  const NodeId body = co_await expression();
  scanner_.expect(')');
  co_return body;
}

auto DumpReader::let() -> Reading {
  const size_t first = pending_.size();
  scanner_.expect('(');
  do {
    Let form{.ident = binder(), .value = {}, .body = {}};
    scanner_.expect('=');
    form.is_mutable = scanner_.accept_adjacent("mut") || scanner_.accept_adjacent('v');
    if (!scanner_.accept_adjacent('a')) scanner_.accept_adjacent('o');
    unit_.idents[form.ident].shape = kinds_.annotation().shape;
    form.value = co_await expression();
    scopes_.enter(form.ident, form.is_mutable);
    note_if_recursive_module(form);
    places_.share_event(place_of(form.value), unit_.idents[form.ident].place);
    pending_.push_back(add(form, unit_.idents[form.ident].place));
  } while (!scanner_.accept(')'));
  co_return co_await let_body(first);
}

auto DumpReader::let_rec(Scanner::Mark opening) -> Reading {
  std::vector<IdentId> idents;
  std::vector<NodeId> values;
  scanner_.expect('(');
  if (++open_letrecs_ > deepest_letrec)
    scanner_.fail_at(opening,
                     fmt::format("Recursive definitions are nested more than {} deep here.", deepest_letrec));
  while (!scanner_.accept(')')) {
    idents.push_back(scopes_.claim_variable(opening, binder()));
    const NodeId value = co_await expression();
    values.push_back(value);
    places_.share_event(place_of(value), unit_.idents[idents.back()].place);
  }
  --open_letrecs_;
  const NodeId body = co_await expression();
  scanner_.expect(')');
  for (size_t i = idents.size(); i-- > 0;) scopes_.leave(idents[i]);
  const NodeId bound = bind_recursively(unit_, idents, values, body);
  if (!bound) scanner_.fail_at(opening, "This letrec needs one of its values before that can be made.");
  co_return bound;
}

}  // namespace flambdascope::lambda
