#include "lambda/reader.h"

#include <fmt/format.h>

#include "lambda/constants.h"
#include "lambda/declarations.h"
#include "lambda/forms.h"
#include "lambda/primitive_syntax.h"

namespace flambdascope::lambda {
namespace {

constexpr uint32_t constant_count_limit = 1U << 20U;
constexpr uint32_t block_count_limit = 256;
constexpr uint32_t field_count_limit = 1U << 22U;

// The flags that functions and calls share.
auto apply_request(Scanner& scanner, std::string_view flag, InlineAttribute& inlining, Request& specialise)
    -> bool {
  using Mode = InlineAttribute::Mode;
  constexpr std::string_view unroll = "unroll=";
  if (flag == "inline" || flag == "noinline") {
    inlining.mode = flag == "inline" ? Mode::always : Mode::never;
  } else if (flag == "hint") {
    inlining.mode = Mode::hint;
  } else if (flag.starts_with(unroll)) {
    scanner.return_to(flag.data() + unroll.size());
    inlining = {Mode::unroll, static_cast<uint16_t>(scanner.adjacent_natural(UINT16_MAX))};
  } else if (flag == "specialise" || flag == "nospecialise") {
    specialise = flag == "specialise" ? Request::always : Request::never;
  } else {
    return false;
  }
  return true;
}

class Reader final : FormReader {
 public:
  Reader(std::string_view text, std::string_view file)
      : FormReader(Scanner(text, file), Scopes::Stamps::unique), text_(text.data()) {}

  auto read() -> Unit {
    if (!scanner_.accept('(') || !scanner_.accept_keyword("unit")) {
      scanner_.fail_expecting("\"(unit\", as `flambdascope show --stage lambda` prints it");
    }
    unit_.name = scanner_.name();
    unit_.file = scanner_.string();
    unit_.field_count = scanner_.natural(field_count_limit);
    declarations_.read_all();
    unit_.body = expression().run();
    scanner_.expect(')');
    scanner_.expect_end();
    return std::move(unit_);
  }

 private:
  auto expression() -> Reading override {
    const auto opening = scanner_.mark();
    if (!scanner_.accept('(')) return Reading::ready(leaf());
    const auto start = scanner_.mark();
    const auto head = scanner_.adjacent_word();
    if (const auto* syntax = find_primitive(head)) return operation(start, *syntax);
    if (head == "apply") return apply();
    if (head == "if") return conditional(place());
    if (head == "let") return let();
    if (head == "function") return function(opening);
    if (head == "seq") return sequence();
    if (head == "exit") return exit();
    if (head == "catch") return static_catch();
    if (head == "switch") return switch_on_constructor();
    if (head == "letrec") return let_rec();
    if (head == "assign") return assign();
    if (head == "try") return try_with();
    if (head == "for") return for_loop();
    if (head == "while") return while_loop();
    if (head == "stringswitch") return switch_on_string();
    if (head == "send") return send();
    scanner_.fail_at(start, "This is no form or primitive of Lambda.");
  }

  auto leaf() -> NodeId {
    const char first = scanner_.peek();
    if (first == ')' || first == '\0') scanner_.fail_expecting("an expression");
    if (first == '[' || first == '-' || (first >= '0' && first <= '9')) return literal();
    if (first == '"' && !at_quoted_variable()) return literal();
    const IdentId ident = variable();
    return scopes_.is_mutable(ident) ? add(MutableVar{ident}) : add(Var{ident});
  }

  auto at_quoted_variable() -> bool {
    const auto start = scanner_.mark();
    scanner_.string();
    const bool has_stamp = scanner_.peek_adjacent() == '/';
    scanner_.return_to(start);
    return has_stamp;
  }

  auto literal() -> NodeId {
    const ConstantId constant = read_constant(scanner_, unit_);
    return add(Literal{constant}, place());
  }

  auto stamp() -> uint32_t {
    if (!scanner_.accept_adjacent('/')) scanner_.fail_expecting("\"/\" and the variable's stamp");
    return scanner_.adjacent_natural();
  }

  auto variable() -> IdentId override {
    const auto start = scanner_.mark();
    const auto name = scanner_.name();
    return scopes_.resolve(start, name, stamp());
  }

  auto place() -> PlaceId {
    const auto extent = scanner_.adjacent_place();
    return extent ? unit_.places.add(*extent) : PlaceId{};
  }

  auto shape() -> ShapeId {
    return scanner_.accept_adjacent("::") ? declarations_.read_shape_name() : ShapeId{};
  }

  auto binder() -> IdentId override {
    const auto start = scanner_.mark();
    Ident ident{.name = unit_.strings.intern(scanner_.name())};
    const uint32_t number = stamp();
    ident.place = place();
    ident.user_visible = static_cast<bool>(ident.place);
    ident.shape = shape();
    return scopes_.declare(start, number, ident);
  }

  auto binders() -> Range<IdentId> {
    binders_.clear();
    scanner_.expect('(');
    while (!scanner_.accept(')')) binders_.push_back(binder());
    return unit_.ident_lists.add(binders_);
  }

  template <class Apply>
  void flags(const Apply& apply_flag) {
    while (scanner_.accept_adjacent('.')) {
      const auto flag = scanner_.adjacent_word();
      if (!apply_flag(flag)) scanner_.fail_at(flag.data(), "This flag does not belong here.");
    }
  }

  void read_payload(const PrimitiveSyntax& syntax, Primitive& primitive) {
    if (syntax.index != PrimitiveSyntax::Index::none) {
      const auto start = scanner_.mark();
      primitive.index = scanner_.integer();
      if (!is_valid_index(syntax.index, primitive.index)) {
        scanner_.fail_at(start, "This number is out of range for the primitive.");
      }
    }
    if (primitive.op == Op::external_call) primitive.external = declarations_.read_external_name();
    if (scanner_.accept('#')) {
      primitive.name = unit_.strings.intern(scanner_.name());
    } else if (primitive.op == Op::global || primitive.op == Op::predefined_exception) {
      scanner_.fail_expecting("\"#\" and a name");
    }
  }

  void check_arity(Scanner::Mark start, const PrimitiveSyntax& syntax, const Operation& operation) {
    if (syntax.arity == PrimitiveSyntax::any_arity) return;
    const Primitive& primitive = operation.primitive;
    int64_t arity = syntax.arity;
    if (primitive.op == Op::external_call) arity = unit_.externals[primitive.external].params.size;
    if (primitive.op == Op::bigarray_load || primitive.op == Op::bigarray_set) arity += primitive.index;
    expect_arity(start, operation, arity);
  }

  auto operation(Scanner::Mark start, const PrimitiveSyntax& syntax) -> Reading {
    Operation form{syntax.primitive, {}};
    flags([&](std::string_view flag) { return apply_flag(syntax, flag, form.primitive); });
    const PlaceId at = place();
    read_payload(syntax, form.primitive);
    form.args = co_await operands();
    check_arity(start, syntax, form);
    co_return add(form, at);
  }

  auto apply() -> Reading {
    Apply form{};
    flags(
        [&](std::string_view flag) { return apply_request(scanner_, flag, form.inlined, form.specialised); });
    const PlaceId at = place();
    form.function = co_await expression();
    if (scanner_.peek() == ')') scanner_.fail_expecting("an argument");
    form.args = co_await operands();
    co_return add(form, at);
  }

  auto function(Scanner::Mark opening) -> Reading {
    Function form{};
    flags([&](std::string_view flag) {
      if (flag == "tupled") return form.tupled = true;
      if (flag == "stub") return form.stub = true;
      if (flag == "functor") return form.is_functor = true;
      return apply_request(scanner_, flag, form.inline_attribute, form.specialise);
    });
    const PlaceId at = place();
    const auto start = scanner_.mark();
    form.params = binders();
    if (form.params.empty()) scanner_.fail_at(start, "A function needs a parameter.");
    form.result = shape();
    form.body = co_await function_body(form.params);
    form.text = {static_cast<uint32_t>(opening - text_),
                 static_cast<uint32_t>(scanner_.mark() + 1 - opening)};
    co_return close(form, at);
  }

  auto let() -> Reading {
    const size_t first = pending_.size();
    while (!scanner_.accept_keyword("in")) {
      Let form{};
      form.ident = binder();
      scanner_.expect('=');
      form.is_mutable = scanner_.peek_adjacent() == 'm' && scanner_.accept_keyword("mut");
      form.value = co_await expression();
      scopes_.enter(form.ident, form.is_mutable);
      pending_.push_back(add(form, unit_.idents[form.ident].place));
    }
    co_return co_await let_body(first);
  }

  auto let_rec() -> Reading {
    LetRec form{};
    if (const auto start = scanner_.mark(); (form.idents = binders()).empty()) {
      scanner_.fail_at(start, "A letrec needs a function.");
    }
    form.functions = unit_.node_lists.allocate(form.idents.size);
    enter(form.idents);
    for (uint32_t i = 0; i < form.idents.size; ++i) {
      const auto start = scanner_.mark();
      const NodeId node = co_await expression();
      if (!std::holds_alternative<Function>(unit_.nodes[node].form)) {
        scanner_.fail_at(start, "A letrec binds only functions.");
      }
      unit_.node_lists[form.functions][i] = node;
    }
    form.body = co_await expression();
    leave(form.idents);
    co_return close(form, unit_.idents[unit_.ident_lists[form.idents].front()].place);
  }

  auto case_key(std::string_view keyword, uint32_t count) -> int64_t {
    if (keyword == "string") return unit_.strings.intern(scanner_.string()).index;
    const auto start = scanner_.mark();
    const uint32_t key = scanner_.natural();
    if (key >= count) scanner_.fail_at(start, fmt::format("This switch has only {} such case(s).", count));
    return key;
  }

  // Reads the cases that begin with `keyword`. Integers and tags come out sorted.
  auto cases(std::string_view keyword, uint32_t count) -> Recursion<Range<Case>> {
    const auto start = scanner_.mark();
    std::vector<Case> found;
    while (scanner_.accept_keyword(keyword)) {
      const int64_t key = case_key(keyword, count);
      const NodeId body = co_await expression();
      found.push_back({key, body});
    }
    co_return sorted_cases(start, found, keyword == "string");
  }

  auto default_case() -> Reading {
    return scanner_.accept_keyword("default") ? expression() : Reading::ready({});
  }

  auto switch_on_constructor() -> Reading {
    Switch form{};
    const PlaceId at = place();
    form.constant_count = scanner_.natural(constant_count_limit);
    form.block_count = scanner_.natural(block_count_limit);
    form.scrutinee = co_await expression();
    form.constants = co_await cases("int", form.constant_count);
    form.blocks = co_await cases("tag", form.block_count);
    form.otherwise = co_await default_case();
    co_return close(form, at);
  }

  auto switch_on_string() -> Reading {
    StringSwitch form{};
    const PlaceId at = place();
    form.scrutinee = co_await expression();
    form.cases = co_await cases("string", 0);
    form.otherwise = co_await default_case();
    if (form.cases.empty() && !form.otherwise) scanner_.fail_expecting("a case");
    co_return close(form, at);
  }

  auto exit() -> Reading {
    const auto start = scanner_.mark();
    const uint32_t label = scanner_.natural();
    const auto args = co_await operands();
    co_return add(Exit{scopes_.resolve_exit(start, label, args.size), args});
  }

  auto static_catch() -> Reading {
    Catch form{};
    const auto start = scanner_.mark();
    const uint32_t label = scanner_.natural();
    form.params = binders();
    form.label = scopes_.enter_exit(start, label, form.params.size);
    form.body = co_await expression();
    scopes_.leave_exit(form.label);
    scanner_.expect_keyword("with");
    enter(form.params);
    form.handler = co_await expression();
    leave(form.params);
    co_return close(form, {});
  }

  auto for_loop() -> Reading {
    For form{};
    form.downwards = scanner_.accept_adjacent(".down");
    form.counter = binder();
    form.start = co_await expression();
    form.stop = co_await expression();
    scopes_.enter(form.counter);
    form.body = co_await expression();
    scopes_.leave(form.counter);
    co_return close(form, unit_.idents[form.counter].place);
  }

  auto send() -> Reading {
    Send form{};
    form.on_self = scanner_.accept_adjacent(".self");
    const PlaceId at = place();
    form.object = co_await expression();
    form.method = co_await expression();
    form.args = co_await operands();
    co_return add(form, at);
  }

  const char* text_;
  Declarations declarations_{scanner_, unit_};
  std::vector<IdentId> binders_;
};

}  // namespace

auto is_drivers_text(std::string_view text) -> bool {
  Scanner scanner(text, {});
  return scanner.accept('(') && scanner.accept_keyword("unit");
}

auto read_unit(std::string_view text, std::string_view file) -> Unit { return Reader(text, file).read(); }

}  // namespace flambdascope::lambda
