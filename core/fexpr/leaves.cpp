#include "fexpr/leaves.h"

#include "fexpr/literals.h"

namespace flambdascope::fexpr {
namespace {

using Sort = Lexeme::Sort;
using syntax::Name;

constexpr uint32_t largest_size = 1U << 24U;

auto kinds_of(Terms& terms, const std::vector<syntax::Parameter>& arity) -> Range<Kind> {
  std::vector<Kind> kinds;
  for (const syntax::Parameter& one : arity) kinds.push_back(one.kind);
  return terms.list(kinds);
}

}  // namespace

// Operands

auto LeafParser::operand() -> syntax::Operand {
  syntax::Operand result{&cursor_.peek(), accept_constant(cursor_, terms_)};
  if (!result.constant)
    cursor_.at(Sort::symbol) ? cursor_.take() : cursor_.expect_name("a variable, a symbol or a number");
  while (cursor_.accept("~")) {
    if (cursor_.expect_one_of({"id", "depth"}) == 0) continue;
    skip_depth();
    cursor_.expect("->");
    skip_depth();
    result.has_depth = true;
  }
  return result;
}

void LeafParser::skip_depth() {
  size_t open = 0;
  while (const auto prefix = cursor_.accept_one_of({"(", "succ", "unroll"})) {
    if (prefix == 0) ++open;
    if (prefix == 2) read_natural(cursor_, UINT32_MAX);
  }
  cursor_.at(Sort::number) ? cursor_.take() : cursor_.expect_name("a depth");
  for (; open > 0; --open) cursor_.expect(")");
}

auto LeafParser::operands(std::string_view open, std::string_view close, std::string_view separator)
    -> syntax::Operands {
  syntax::Operands result;
  cursor_.expect(open);
  cursor_.until(close, separator, [&] { result.push_back(operand()); });
  return result;
}

auto LeafParser::regions() -> std::vector<Name> {
  std::vector<Name> names;
  while (cursor_.accept("&")) {
    names.push_back(cursor_.expect_name("a region"));
    if (!names.back()->is("toplevel") || !cursor_.accept(".")) continue;
    unit_.is_oxcamls = true;
    const Name which = &cursor_.peek();
    if (cursor_.expect_one_of({"alloc_region", "region", "ghost_region"}) > 0) names.back() = which;
  }
  return names;
}

auto LeafParser::parameters() -> std::vector<syntax::Parameter> {
  std::vector<syntax::Parameter> params;
  if (!cursor_.accept("(")) return params;
  cursor_.until(")", ",", [&] {
    const Name name = cursor_.expect_name("a parameter");
    params.push_back(cursor_.accept(":") ? read_kind(cursor_, terms_) : syntax::Parameter{});
    params.back().name = name;
  });
  return params;
}

auto LeafParser::arity() -> std::vector<syntax::Parameter> {
  std::vector<syntax::Parameter> kinds;
  if (cursor_.accept("unit")) return kinds;
  do {
    kinds.push_back(read_kind(cursor_, terms_));
  } while (cursor_.accept("*"));
  return kinds;
}

// Definitions

auto LeafParser::option() -> syntax::Option {
  syntax::Option result;
  if (!cursor_.at("["))
    result.word = cursor_.at(Sort::number) ? cursor_.take() : cursor_.expect_name("an option");
  if (!cursor_.accept("[")) return result;
  for (size_t open = 1; open > 0;) {
    const Name next = &cursor_.peek();
    if (const auto mark = cursor_.accept_one_of({"[", "]", ",", "."})) {
      open = open + (mark == 0 ? 1 : 0) - (mark == 1 ? 1 : 0);
    } else if (next->is_name() || next->sort == Sort::number) {
      result.values.push_back(cursor_.take());
    } else {
      cursor_.fail_expecting("`]`");
    }
  }
  if (result.values.empty()) cursor_.fail(cursor_.peek(), "The brackets before this hold nothing");
  return result;
}

auto LeafParser::value(Name name) -> syntax::LetValue {
  syntax::LetValue let{.name = name};
  let.is_phantom = !cursor_.peek(1).is("in") && !cursor_.peek(1).is("and") && cursor_.accept("phantom");
  if (let.is_phantom && cursor_.accept("_")) return let;
  if (!cursor_.at(Sort::primitive)) {
    let.operands = {operand()};
    return let;
  }
  let.primitive = cursor_.take();
  while (cursor_.accept(".")) let.options.push_back(option());
  let.operands = arguments();
  return let;
}

auto LeafParser::mutability() -> Mutability {
  const auto word = cursor_.accept_one_of({"immutable_unique", "mutable"});
  return !word ? Mutability::immutable : word == 0 ? Mutability::unique : Mutability::mutable_;
}

auto LeafParser::data(Name name) -> syntax::LetData {
  using Form = StaticData::Form;
  const Lexeme& first = cursor_.peek();
  if (first.sort == Sort::string)
    return {name, {.form = Form::string, .text = terms_.intern(cursor_.take()->text)}};
  if (cursor_.accept("Empty_array")) {
    cursor_.accept_one_of({"val", "imm", "float", "any"});
    return {name, {.form = Form::array}};
  }
  if (const auto word = cursor_.accept_one_of({"Block", "Float_block", "Value_array", "Float_array"})) {
    StaticData data{*word < 2 ? Form::block : Form::array, *word % 2 == 0 ? Kind::value : Kind::float64,
                    mutability()};
    if (word == 0) data.tag = static_cast<uint8_t>(read_natural(cursor_, UINT8_MAX));
    return {name, data, data.form == Form::block ? operands("(", ")", ",") : operands("[|", "|]", ";")};
  }
  if (first.sort == Sort::word && first.text.ends_with("_array")) cursor_.refuse(first, first.text);

  const syntax::Operand number = operand();
  Kind kind = number.constant           ? terms_.kind_of(number.constant)
              : float_named(first.text) ? Kind::float64
                                        : Kind::value;
  if (cursor_.accept(":")) {
    const SubkindId boxed = read_kind(cursor_, terms_).subkind;
    kind = boxed && terms_[boxed].form == Subkind::Form::boxed_number ? terms_[boxed].number : Kind::value;
  }
  if (!is_boxable(kind))
    cursor_.fail(first, "A symbol must be a block, an array, a string, a closure or a boxed number");
  return {name, {.form = Form::boxed_number, .kind = kind}, {number}};
}

void LeafParser::closure(Name name, syntax::LetClosures& set) {
  const Name code = cursor_.expect_name("the name of some code");
  set.closures.push_back({name, code, cursor_.accept("@") ? cursor_.expect_name("a function slot") : code});
  set.regions = regions();
}

void LeafParser::captures(syntax::LetClosures& set) {
  cursor_.expect("{");
  cursor_.until("}", ";", [&] {
    const Name slot = cursor_.expect_name("a value slot");
    if (cursor_.accept(":") && read_kind(cursor_, terms_).kind != Kind::value)
      cursor_.refuse(*slot, "a closure that holds an unboxed number");
    cursor_.expect("=");
    set.captures.emplace_back(slot, operand());
  });
}

// Attributes

auto LeafParser::in_parentheses(std::initializer_list<std::string_view> words) -> size_t {
  cursor_.expect("(");
  const size_t chosen = cursor_.expect_one_of(words);
  cursor_.expect(")");
  return chosen;
}

auto LeafParser::natural_in_parentheses(uint32_t most) -> uint32_t {
  cursor_.expect("(");
  const uint32_t number = read_natural(cursor_, most);
  cursor_.expect(")");
  return number;
}

auto LeafParser::request(std::string_view keyword, Request& request) -> bool {
  if (!cursor_.at(keyword) || !(cursor_.peek(2).is("always") || cursor_.peek(2).is("never"))) return false;
  cursor_.take();
  request = in_parentheses({"always", "never"}) == 0 ? Request::always : Request::never;
  return true;
}

auto LeafParser::inline_attribute(std::string_view keyword, InlineAttribute& attribute) -> bool {
  using Mode = InlineAttribute::Mode;
  if (cursor_.accept("unroll")) {
    attribute = {Mode::unroll, static_cast<uint16_t>(natural_in_parentheses(UINT16_MAX))};
    return true;
  }
  if (!cursor_.accept(keyword)) return false;
  attribute = {static_cast<Mode>(in_parentheses({"default", "always", "never", "hint", "available"}))};
  return true;
}

auto LeafParser::code_attribute(syntax::Function& function) -> bool {
  Code& code = function.code;
  if (const auto flag = cursor_.accept_one_of({"rec", "tupled", "stub", "functor"}))
    return *std::array{&code.recursive, &code.tupled, &code.stub, &code.is_functor}[*flag] = true;
  if (cursor_.accept("size")) {
    function.size = static_cast<int32_t>(natural_in_parentheses(largest_size));
  } else if (cursor_.accept("newer_version_of")) {
    cursor_.expect("(");
    cursor_.expect_name("the name of some code");
    cursor_.expect(")");
  } else if (request("loopify", code.loop)) {
    return true;
  } else if (cursor_.accept("loopify")) {
    cursor_.expect("(");
    code.loopified = cursor_.expect_one_of({"default", "done"}) == 1;
    code.purely_tail_recursive = cursor_.accept("tailrec");
    cursor_.expect(")");
  } else {
    return inline_attribute("inline", code.inline_attribute) || request("specialise", code.specialise);
  }
  return true;
}

auto LeafParser::function_header() -> std::optional<syntax::Function> {
  syntax::Function function;
  while (code_attribute(function)) continue;
  function.name = cursor_.expect_name("a name for the code");
  if (cursor_.accept("deleted")) return std::nullopt;
  function.params = parameters();
  if (function.params.empty()) cursor_.fail_expecting("parameters in parentheses");
  function.closure = cursor_.expect_name("a name for the function's own closure");
  function.regions = regions();
  if (!function.regions.empty()) {
    unit_.is_oxcamls = true;
    function.depth = cursor_.expect_name("a name for the function's depth");
  }
  cursor_.expect("->");
  function.return_cont = cursor_.expect_name("a return continuation");
  cursor_.expect("*");
  function.exn_cont = cursor_.expect_name("an exception continuation");
  if (cursor_.accept(":")) {
    if (cursor_.at("unit")) cursor_.refuse(cursor_.peek(), "a function that returns no value");
    const auto results = arity();
    if (results.size() == 1 && results[0].kind == Kind::value) {
      function.code.result = results[0].subkind;
    } else {
      function.code.body.returns = kinds_of(terms_, results);
    }
  }
  cursor_.accept("stack");
  cursor_.expect("=");
  return function;
}

// Jumps and calls

auto LeafParser::jump() -> syntax::Jump {
  syntax::Jump result{.target = cursor_.expect_name("a continuation")};
  if (const auto action = cursor_.accept_one_of({"push", "pop"})) {
    result.trap.action = action == 0 ? Trap::Action::push : Trap::Action::pop;
    cursor_.expect("(");
    result.trap.raise_kind =
        static_cast<RaiseKind>(cursor_.accept_one_of({"regular", "reraise", "notrace"}).value_or(0));
    result.handler = cursor_.expect_name("an exception handler");
    cursor_.expect(")");
  }
  result.args = arguments();
  if (result.target->is("done") && result.args.size() == 1 && result.args[0].name->sort == Sort::symbol)
    unit_.result = result.args[0].name;
  return result;
}

// Says whether a method call has a cache, whose two arguments are of no use to us.
auto LeafParser::manner(syntax::Call& call) -> bool {
  constexpr std::array effects = {CallKind::perform, CallKind::reperform, CallKind::run_stack,
                                  CallKind::resume};
  bool is_cached = false;
  if (const auto effect = cursor_.accept_one_of({"perform", "reperform", "run_stack", "resume"})) {
    call.apply.kind = effects[*effect];
  } else if (cursor_.accept("direct")) {
    call.apply.kind = CallKind::direct;
    cursor_.expect("(");
    call.code = cursor_.expect_name("the name of some code");
    if (cursor_.accept("@")) cursor_.expect_name("a function slot");
    call.regions = regions();
    cursor_.expect(")");
  } else if (cursor_.accept("ccall")) {
    call.apply.kind = CallKind::external;
    call.external.noalloc = cursor_.accept("noalloc");
    if (cursor_.accept("native")) {
      cursor_.expect("(");
      call.external.native_name = terms_.intern(cursor_.expect_name("the name of a C function")->text);
      cursor_.expect(")");
    }
  } else if (cursor_.accept("mcall")) {
    cursor_.expect("(");
    const size_t sort = cursor_.expect_one_of({"self", "public", "cached"});
    call.apply.kind = sort == 0 ? CallKind::self_method : CallKind::public_method;
    is_cached = sort == 2;
    call.args = {operand()};
    cursor_.expect(")");
  }
  std::ranges::copy(regions(), std::back_inserter(call.regions));
  return is_cached;
}

auto LeafParser::call_attribute(Apply& apply) -> bool {
  if (!unit_.is_oxcamls && cursor_.accept("recursive")) return apply.is_recursive = true;
  if (!cursor_.accept("inlining_state"))
    return inline_attribute("inlined", apply.inlined) || request("specialised", apply.specialised);
  cursor_.expect("(");
  cursor_.expect("depth");
  apply.inlining_depth = static_cast<uint16_t>(natural_in_parentheses(UINT16_MAX));
  cursor_.expect(")");
  return true;
}

// Only the colon tells `(f : val -> val)` from the arguments of a call that has no callee.
void LeafParser::callee(syntax::Call& call) {
  const size_t start = cursor_.position;
  if (!cursor_.accept("(")) {
    call.callee = operand();
    return;
  }
  if (!cursor_.at(")")) call.callee = operand();
  if (!cursor_.accept(":")) {
    call.callee.reset();
    cursor_.position = start;
    return;
  }
  call.has_signature = !cursor_.accept("_");
  if (call.has_signature) call.external.params = kinds_of(terms_, arity());
  cursor_.expect("->");
  const Lexeme& first = cursor_.peek();
  const auto results = arity();
  if (results.size() == 1) {
    call.external.result = results[0].kind;
  } else if (call.apply.kind != CallKind::direct) {
    cursor_.refuse(first, "a call that is not direct and returns other than one value");
  }
  cursor_.expect(")");
}

auto LeafParser::call() -> syntax::Call {
  syntax::Call call;
  const bool is_cached = manner(call);
  while (call_attribute(call.apply)) continue;
  callee(call);
  const syntax::Operands args = arguments();
  call.args.insert(call.args.end(), args.begin() + (is_cached && args.size() >= 2 ? 2 : 0), args.end());
  cursor_.expect("->");
  call.return_cont = cursor_.expect_name("a return continuation");
  cursor_.expect("*");
  call.exn_cont = cursor_.expect_name("an exception continuation");
  // A second unit could start with a parenthesis, but not with an operand in it.
  if (!cursor_.peek(1).is("(") && !cursor_.peek(1).is("let") && cursor_.accept("(")) {
    cursor_.until(")", ",", [&] {
      call.exn_args.push_back(operand());
      if (!cursor_.at(",") && !cursor_.at(")")) read_kind(cursor_, terms_);
    });
  }
  return call;
}

}  // namespace flambdascope::fexpr
