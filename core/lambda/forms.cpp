#include "lambda/forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace flambdascope::lambda {

auto FormReader::sequence() -> Reading {
  if (scanner_.peek() == ')') scanner_.fail_expecting("an expression");
  const auto range = co_await operands();
  const auto steps = unit_.node_lists[range];
  NodeId rest = steps.back();
  for (size_t i = steps.size() - 1; i-- > 0;) rest = add(Sequence{steps[i], rest});
  co_return rest;
}

auto FormReader::conditional(PlaceId place) -> Reading {
  If form{};
  form.condition = co_await expression();
  form.then = co_await expression();
  form.otherwise = co_await expression();
  co_return close(form, place ? place : place_of(form.condition));
}

auto FormReader::try_with() -> Reading {
  Try form{};
  form.body = co_await expression();
  scanner_.expect_keyword("with");
  form.exception = binder();
  scopes_.enter(form.exception);
  form.handler = co_await expression();
  scopes_.leave(form.exception);
  co_return close(form, place_of(form.body));
}

auto FormReader::while_loop() -> Reading {
  While form{};
  form.condition = co_await expression();
  form.body = co_await expression();
  co_return close(form, place_of(form.condition));
}

auto FormReader::assign() -> Reading {
  Assign form{};
  const auto start = scanner_.mark();
  form.ident = variable();
  if (!scopes_.is_mutable(form.ident)) scanner_.fail_at(start, "This variable is not mutable.");
  form.value = co_await expression();
  co_return close(form, place_of(form.value));
}

auto FormReader::operands() -> Recursion<Range<NodeId>> {
  const size_t first = pending_.size();
  while (!scanner_.accept(')')) {
    const NodeId node = co_await expression();
    pending_.push_back(node);
  }
  const auto nodes = unit_.node_lists.add(std::span(pending_).subspan(first));
  pending_.resize(first);
  co_return nodes;
}

auto FormReader::function_body(Range<IdentId> params) -> Reading {
  scopes_.enter_function();
  enter(params);
  const NodeId body = co_await expression();
  leave(params);
  scopes_.leave_function();
  co_return body;
}

auto FormReader::let_body(size_t first) -> Reading {
  NodeId body = co_await expression();
  scanner_.expect(')');
  for (; pending_.size() > first; pending_.pop_back()) {
    auto& form = std::get<Let>(unit_.nodes[pending_.back()].form);
    scopes_.leave(form.ident);
    form.body = std::exchange(body, pending_.back());
  }
  co_return body;
}

auto FormReader::sorted_cases(Scanner::Mark start, std::vector<Case>& cases, bool on_strings) -> Range<Case> {
  std::ranges::sort(cases, {}, &Case::key);
  if (std::ranges::adjacent_find(cases, {}, &Case::key) != cases.end()) {
    scanner_.fail_at(start, "This switch has the same case twice.");
  }
  if (on_strings) {
    std::ranges::sort(cases, {},
                      [&](const Case& c) { return unit_.strings[StringId{static_cast<uint32_t>(c.key)}]; });
  }
  return unit_.cases.add(cases);
}

void FormReader::expect_arity(Scanner::Mark start, const Operation& operation, int64_t arity) const {
  if (arity == operation.args.size) return;
  scanner_.fail_at(start,
                   fmt::format("This primitive takes {} argument(s), not {}.", arity, operation.args.size));
}

void FormReader::enter(Range<IdentId> idents) {
  for (const IdentId ident : unit_.ident_lists[idents]) scopes_.enter(ident);
}

void FormReader::leave(Range<IdentId> idents) {
  for (const IdentId ident : unit_.ident_lists[idents] | std::views::reverse) scopes_.leave(ident);
}

}  // namespace flambdascope::lambda
