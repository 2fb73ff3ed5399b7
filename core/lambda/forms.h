#pragma once

#include "lambda/scopes.h"
#include "support/recursion.h"

namespace flambdascope::lambda {

// What the driver's text and other compilers' dumps write alike. A method for a form starts after its head,
// and reads up to and including its closing bracket.
class FormReader {
 public:
  FormReader(const FormReader&) = delete;
  auto operator=(const FormReader&) -> FormReader& = delete;
  virtual ~FormReader() = default;

 protected:
  using Reading = Recursion<NodeId>;

  FormReader(Scanner scanner, Scopes::Stamps stamps)
      : scanner_(std::move(scanner)), scopes_(scanner_, unit_, stamps) {}

  virtual auto expression() -> Reading = 0;
  virtual auto variable() -> IdentId = 0;
  virtual auto binder() -> IdentId = 0;

  auto sequence() -> Reading;
  auto conditional(PlaceId place = {}) -> Reading;  // With no place, it has its condition's.
  auto try_with() -> Reading;
  auto while_loop() -> Reading;
  auto assign() -> Reading;

  // Reads expressions up to a closing bracket.
  auto operands() -> Recursion<Range<NodeId>>;
  auto function_body(Range<IdentId> params) -> Reading;
  // Ends the lets that are pending from `first` on.
  auto let_body(size_t first) -> Reading;
  auto sorted_cases(Scanner::Mark start, std::vector<Case>& cases, bool on_strings) -> Range<Case>;
  void expect_arity(Scanner::Mark start, const Operation& operation, int64_t arity) const;

  void enter(Range<IdentId> idents);
  void leave(Range<IdentId> idents);

  template <class Form>
  auto add(const Form& form, PlaceId place = {}) -> NodeId {
    return unit_.nodes.add({form, place});
  }
  template <class Form>
  auto close(const Form& form, PlaceId place = {}) -> NodeId {
    scanner_.expect(')');
    return add(form, place);
  }
  auto place_of(NodeId node) const -> PlaceId { return unit_.nodes[node].place; }

  Scanner scanner_;
  Unit unit_;
  Scopes scopes_;
  std::vector<NodeId> pending_;  // The operands and lets of the forms that are still open.
};

}  // namespace flambdascope::lambda
