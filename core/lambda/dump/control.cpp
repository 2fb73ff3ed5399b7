// A dump's branches, loops, handlers and regions.
#include "lambda/dump/unit_reader.h"

namespace flambdascope::lambda {
namespace {

constexpr uint32_t constant_limit = 1U << 16U;
constexpr int64_t forward_tag = 250;

// Pattern matching tests a list, an option or an integer with a bare `if`. It has always named or loaded it.
auto may_not_be_boolean(const Unit& unit, const Node& node) -> bool {
  if (const auto* literal = std::get_if<Literal>(&node.form)) {
    const Constant& constant = unit.constants[literal->constant];
    return constant.form != Constant::Form::integer || constant.value < 0 || constant.value > 1;
  }
  const auto* operation = std::get_if<Operation>(&node.form);
  if (operation == nullptr)
    return std::holds_alternative<Var>(node.form) || std::holds_alternative<MutableVar>(node.form);
  switch (operation->primitive.op) {
    case Op::int_comparison:
    case Op::float_comparison:
    case Op::is_int:
    case Op::is_out:
    case Op::boolean_not:
    case Op::sequential_and:
    case Op::sequential_or:
    case Op::external_call:
      return false;
    default:
      return true;
  }
}

}  // namespace

auto DumpReader::test() -> Reading {
  const NodeId id = co_await conditional();
  NodeId& condition = std::get<If>(unit_.nodes[id].form).condition;
  if (may_not_be_boolean(unit_, unit_.nodes[condition]))
    condition = make_.operation({.op = Op::int_comparison, .comparison = Comparison::ne},
                                {condition, make_.integer(0)});
  co_return id;
}

// Those that start `case int`, `case tag`, or for no sort, `case "text"`.
auto DumpReader::cases(std::string_view sort) -> Recursion<Range<Case>> {
  const auto first = scanner_.mark();
  std::vector<Case> found;
  while (true) {
    const auto start = scanner_.mark();
    if (!scanner_.accept_keyword("case") || !(sort.empty() || scanner_.accept_keyword(sort))) {
      scanner_.return_to(start);
      co_return sorted_cases(first, found, sort.empty());
    }
    const int64_t key = sort.empty() ? unit_.strings.intern(scanner_.string()).index
                                     : scanner_.natural(sort == "tag" ? UINT8_MAX : constant_limit);
    scanner_.expect(':');
    const NodeId body = co_await expression();
    found.push_back({key, body});
  }
}

auto DumpReader::default_case() -> Reading {
  scanner_.peek();
  return scanner_.accept_adjacent("default:") ? expression() : Reading::ready({});
}

auto DumpReader::switch_on_constructor() -> Reading {
  const auto start = scanner_.mark();
  Switch form{};
  form.scrutinee = co_await expression();
  const PlaceId place = place_from(start);
  form.constants = co_await cases("int");
  form.blocks = co_await cases("tag");
  form.otherwise = co_await default_case();

  // The text does not say how many constructors the type has, unless the scrutinee's kind does.
  const auto count = [&](Range<Case> all) {
    return all.empty() ? 0 : static_cast<uint32_t>(unit_.cases[all].back().key) + 1;
  };
  form.constant_count = count(form.constants);
  form.block_count = count(form.blocks);
  const auto* var = std::get_if<Var>(&unit_.nodes[form.scrutinee].form);
  const ShapeId shape = var != nullptr ? unit_.idents[var->ident].shape : ShapeId{};
  form.is_open = !shape || unit_.shapes[shape].form != Shape::Form::variant;
  if (!form.is_open) {
    form.constant_count = std::max(form.constant_count, unit_.shapes[shape].count);
    form.block_count =
        std::max(form.block_count, unit_.block_shapes[unit_.shapes[shape].blocks].back().tag + 1);
  }
  // Forcing changes a lazy value's tag, so nothing may be remembered about it.
  if (!form.blocks.empty() && unit_.cases[form.blocks].back().key == forward_tag)
    form.scrutinee = make_.operation({.op = Op::opaque}, {form.scrutinee});
  co_return close(form, place);
}

auto DumpReader::switch_on_string() -> Reading {
  const auto start = scanner_.mark();
  StringSwitch form{};
  form.scrutinee = co_await expression();
  const PlaceId place = place_from(start);
  form.cases = co_await cases("");
  form.otherwise = co_await default_case();
  if (form.cases.empty() && !form.otherwise) scanner_.fail_expecting("a case");
  co_return close(form, place);
}

auto DumpReader::exit() -> Reading {
  const auto start = scanner_.mark();
  const uint32_t label = scanner_.natural();
  const auto args = co_await operands();
  co_return add(Exit{scopes_.foresee_exit(start, label, args.size), args});
}

auto DumpReader::static_catch(Scanner::Mark opening) -> Reading {
  Catch form{};
  form.body = co_await expression();
  scanner_.expect_keyword("with");
  scanner_.expect('(');
  const uint32_t label = scanner_.natural();
  std::vector<IdentId> params;
  while (!scanner_.accept(')')) params.push_back(binder());
  form.params = unit_.ident_lists.add(params);
  form.label = scopes_.claim_exit(opening, label, form.params.size);
  form.is_exclave = scanner_.accept_keyword("exclave");
  enter(form.params);
  form.handler = co_await expression();
  leave(form.params);
  co_return close(form);
}

auto DumpReader::try_in_region() -> Reading {
  const uint32_t allocations_before = stack_allocations_;
  const NodeId id = co_await try_with();
  std::get<Try>(unit_.nodes[id].form).has_region = stack_allocations_ != allocations_before;
  co_return id;
}

auto DumpReader::for_loop() -> Reading {
  For form{};
  form.counter = binder();
  form.start = co_await expression();
  form.downwards = scanner_.accept_keyword("downto");
  if (!form.downwards) scanner_.expect_keyword("to");
  form.stop = co_await expression();
  scopes_.enter(form.counter);
  form.body = co_await expression();
  scopes_.leave(form.counter);
  co_return close(form, unit_.idents[form.counter].place);
}

auto DumpReader::region(bool is_exclave) -> Reading {
  const NodeId body = co_await expression();
  co_return is_exclave ? close(Exclave{body}) : close(Region{body});
}

}  // namespace flambdascope::lambda
