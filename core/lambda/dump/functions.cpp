// A dump's functions and calls, with their attributes.
#include "lambda/constants.h"
#include "lambda/dump/unit_reader.h"

namespace flambdascope::lambda {
namespace {

// Says whether the word is one of the attributes that functions and calls share.
auto apply_request(const Scanner& scanner, const Head& word, InlineAttribute& inlining, Request& specialise)
    -> bool {
  using Mode = InlineAttribute::Mode;
  // A call's `[@unrolled 2]` is printed as `never_inline(2)`.
  if ((word.name == "unroll" || word.name == "never_inline") && !word.options.empty()) {
    Scanner count = scanner;
    count.return_to(word.options[0].data());
    inlining = {Mode::unroll, static_cast<uint16_t>(count.natural(UINT16_MAX))};
  } else if (word.name == "always_inline" || word.name == "never_inline") {
    inlining.mode = word.name == "always_inline" ? Mode::always : Mode::never;
  } else if (word.name == "hint_inline" || word.name == "available_inline") {
    inlining.mode = word.name == "hint_inline" ? Mode::hint : Mode::available;
  } else if (word.name == "always_specialise" || word.name == "never_specialise") {
    specialise = word.name == "always_specialise" ? Request::always : Request::never;
  } else {
    return false;
  }
  return true;
}

// A word in lower case that is no variable.
auto is_at_attribute(Scanner& scanner) -> bool {
  const auto start = scanner.mark();
  const bool is_word = scanner.peek() >= 'a' && scanner.peek() <= 'z' && !accept_stamped(scanner);
  scanner.return_to(start);
  return is_word;
}

// A variable that ends the function is its body.
auto is_at_parameter(Scanner& scanner) -> bool {
  const auto start = scanner.mark();
  const bool is_parameter = accept_stamped(scanner) && scanner.peek() != ')';
  scanner.return_to(start);
  return is_parameter;
}

}  // namespace

auto DumpReader::parameters(Function& function) -> Range<IdentId> {
  if (scanner_.accept('{')) {
    scanner_.expect_keyword("nlocal");
    scanner_.expect('=');
    scanner_.natural();
    scanner_.expect('}');
  }
  function.tupled = scanner_.accept('(');
  std::vector<IdentId> params;
  do {
    params.push_back(named_binder(true));
  } while (function.tupled ? scanner_.accept(',') : is_at_parameter(scanner_));
  if (function.tupled) scanner_.expect(')');
  return unit_.ident_lists.add(params);
}

// The others, such as `zero_alloc` checks and `tail_mod_cons`, are for other stages of a compiler.
void DumpReader::read_attributes(Function& function) {
  while (is_at_attribute(scanner_)) {
    const Head word = read_head(scanner_);
    if (scanner_.peek() == ')') return scanner_.return_to(word.start);
    apply_request(scanner_, word, function.inline_attribute, function.specialise);
    if (word.name == "is_a_functor") function.is_functor = true;
    if (word.name == "stub") function.stub = true;
    if (word.name == "always_loop") function.loop = Request::always;
    if (word.name == "never_loop") function.loop = Request::never;
    if (word.name.ends_with("_error_message")) scanner_.string();
  }
}

auto DumpReader::function(const Head& head) -> Reading {
  Function form{.params = {}, .body = {}, .is_local = head.is_local()};
  if (form.is_local) note_stack_allocation();
  form.params = parameters(form);
  read_attributes(form);
  form.result = kinds_.result();

  const uint32_t allocations_outside = stack_allocations_;
  last_event_ = {};
  ++open_functions_;
  form.body = co_await function_body(form.params);
  --open_functions_;
  stack_allocations_ = allocations_outside;
  scanner_.expect(')');

  const Scanner::Mark opening = head.start - 1;
  form.text = {static_cast<uint32_t>(opening - start_),
               static_cast<uint32_t>(scanner_.rest().data() - opening)};
  const PlaceId place = place_from(opening);
  places_.share_event(last_event_, place);
  for (const IdentId param : unit_.ident_lists[form.params])
    places_.share_event(place, unit_.idents[param].place);
  co_return add(form, place);
}

auto DumpReader::call_mode(const Head& head) -> CallMode {
  if (head.is_local()) note_stack_allocation();
  return {.is_local = head.is_local(),
          .closes_region = head.name.starts_with("applytail") || head.name.starts_with("sendtail")};
}

auto DumpReader::accept_call_attribute(Apply& apply) -> bool {
  const auto start = scanner_.mark();
  if (scanner_.rest().starts_with("(probe ")) refuse_extension(scanner_, start, lacking_extension("probe"));
  if (!is_at_attribute(scanner_)) return false;
  const Head word = read_head(scanner_);
  if (word.name == "tailcall" || apply_request(scanner_, word, apply.inlined, apply.specialised)) return true;
  scanner_.return_to(start);
  return false;
}

auto DumpReader::apply(const Head& head) -> Reading {
  Apply form{.function = {}, .args = {}, .mode = call_mode(head)};
  form.function = co_await expression();
  std::vector<NodeId> args;
  while (args.empty() || !scanner_.accept(')')) {
    if (accept_call_attribute(form)) continue;
    const NodeId arg = co_await expression();
    args.push_back(arg);
  }
  form.args = unit_.node_lists.add(args);
  co_return add(form);
}

auto DumpReader::send(const Head& head) -> Reading {
  Send form{.object = {},
            .method = {},
            .args = {},
            .on_self = head.name.ends_with("self"),
            .mode = call_mode(head)};
  form.object = co_await expression();
  form.method = co_await expression();
  // A cache and a position in it only make the search quicker.
  for (int i = 0; i < 2 && head.name.ends_with("cache"); ++i) co_await expression();
  form.args = co_await operands();
  co_return add(form);
}

}  // namespace flambdascope::lambda
