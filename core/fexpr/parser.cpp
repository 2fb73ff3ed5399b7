#include "fexpr/parser.h"

#include "fexpr/leaves.h"
#include "fexpr/literals.h"
#include "support/recursion.h"

namespace flambdascope::fexpr {
namespace {

using Sort = Lexeme::Sort;
using syntax::Name;

constexpr uint32_t deepest_nesting = 500'000;

class Parser {
 public:
  Parser(Cursor& cursor, Terms& terms) : cursor_(cursor), terms_(terms), leaves_(cursor, terms, unit_) {}

  auto unit() && -> syntax::Unit {
    if (cursor_.at("stdlib")) {
      unit_.stdlib = cursor_.take();
      if (cursor_.at(Sort::string)) unit_.fingerprint = cursor_.take();
    }
    unit_.body = expression(Reach::handlers).run();
    return std::move(unit_);
  }

 private:
  // How far an expression goes: an arm has no switch of its own, and only parentheses give a handler
  // handlers.
  enum class Reach : uint8_t { leaf, tail, handlers };

  void go_deeper() {
    if (++depth_ > deepest_nesting)
      cursor_.fail(cursor_.peek(), "Expressions are nested more than 500,000 deep here");
  }

  auto expression(Reach reach) -> Recursion<syntax::ExprId> {
    go_deeper();
    syntax::Expr expr;
    while (cursor_.accept("let")) co_await definitions(expr.lets, "in");
    const Lexeme& first = cursor_.peek();
    if (cursor_.accept("(")) {
      expr.tail = co_await expression(Reach::handlers);
      cursor_.expect(")");
    } else if (reach != Reach::leaf && cursor_.accept("switch")) {
      co_await arms(expr.tail.emplace<syntax::Switch>(syntax::Switch{leaves_.operand()}));
    } else {
      leaf(expr);
    }
    expr.tail_extent = cursor_.extent_from(first);
    while (reach == Reach::handlers && cursor_.accept("where")) co_await handlers(expr.wheres.emplace_back());
    const syntax::ExprId id = unit_.exprs.add({});
    unit_.exprs[id] = std::move(expr);
    --depth_;
    co_return id;
  }

  void leaf(syntax::Expr& expr) {
    if (cursor_.accept("cont")) {
      expr.tail = leaves_.jump();
    } else if (cursor_.accept("apply")) {
      expr.tail = leaves_.call();
    } else if (cursor_.accept("invalid")) {
      expr.tail = Invalid{terms_.intern(cursor_.expect(Sort::string, "a string that says why")->text)};
    } else if (!cursor_.accept_one_of({"unreachable", "halt_and_catch_fire"})) {
      cursor_.fail_expecting("`let`, `cont`, `apply`, `switch` or `invalid`");
    }
  }

  auto starts_expression() const -> bool {
    constexpr auto words = std::to_array<std::string_view>(
        {"let", "cont", "apply", "(", "invalid", "unreachable", "halt_and_catch_fire"});
    return std::ranges::any_of(words, [this](std::string_view word) { return cursor_.at(word); });
  }

  auto arms(syntax::Switch& term) -> Recursion<bool> {
    for (bool more = cursor_.accept("|") || cursor_.at(Sort::number); more; more = cursor_.accept("|")) {
      syntax::Arm arm{&cursor_.peek(), read_discriminant(cursor_)};
      cursor_.expect("->");
      if (starts_expression()) {
        arm.action = co_await expression(Reach::leaf);
      } else {
        arm.action = leaves_.jump();
      }
      term.arms.push_back(std::move(arm));
    }
    co_return true;
  }

  // A group's invariant parameters become the first of each handler's.
  auto handlers(syntax::Where& group) -> Recursion<bool> {
    group.recursive = cursor_.accept("rec");
    const auto invariant = group.recursive ? leaves_.parameters() : std::vector<syntax::Parameter>();
    do {
      syntax::Handler handler{.name = cursor_.expect_name("a name for the continuation"),
                              .params = invariant};
      while (const auto flag = cursor_.accept_one_of({"exn", "cold", "define_root_symbol"})) {
        handler.is_exception_handler = handler.is_exception_handler || flag == 0;
        handler.is_cold = handler.is_cold || flag == 1;
      }
      std::ranges::copy(leaves_.parameters(), std::back_inserter(handler.params));
      cursor_.expect("=");
      handler.body = co_await expression(Reach::tail);
      group.handlers.push_back(std::move(handler));
    } while (cursor_.accept("andwhere"));
    co_return true;
  }

  // All the closures between `let` and `in` are one set, which is bound after the rest.
  auto definitions(std::vector<syntax::Let>& lets, std::string_view close) -> Recursion<bool> {
    go_deeper();
    syntax::LetClosures set;
    do {
      if (cursor_.accept("set_of_closures")) {
        co_await definitions(lets, "end");
      } else if (!cursor_.peek(1).is("=") && cursor_.accept("code")) {
        co_await function(lets);
      } else {
        definition(lets, set);
      }
    } while (cursor_.accept("and"));
    if (!set.closures.empty()) {
      if (cursor_.accept("with")) leaves_.captures(set);
      const Extent extent = set.closures.front().name->extent;
      lets.push_back({std::move(set), extent});
    }
    cursor_.expect(close);
    --depth_;
    co_return true;
  }

  auto function(std::vector<syntax::Let>& lets) -> Recursion<bool> {
    std::optional<syntax::Function> header = leaves_.function_header();
    if (!header) co_return true;
    header->body = co_await expression(Reach::handlers);
    lets.push_back({syntax::LetCode{header->name}, header->name->extent});
    unit_.functions.push_back(std::move(*header));
    co_return true;
  }

  void definition(std::vector<syntax::Let>& lets, syntax::LetClosures& set) {
    const bool is_symbol = cursor_.at(Sort::symbol);
    const Name name =
        is_symbol ? unit_.symbols.emplace_back(cursor_.take()) : cursor_.expect_name("a name to bind");
    cursor_.expect("=");
    if (cursor_.accept("closure")) return leaves_.closure(name, set);
    syntax::Let& let = lets.emplace_back();
    if (is_symbol) {
      let.form = leaves_.data(name);
    } else if (cursor_.accept("rec_info")) {
      leaves_.skip_depth();
      let.form = syntax::LetDepth{name};
    } else {
      let.form = leaves_.value(name);
    }
    let.extent = cursor_.extent_from(*name);
  }

  Cursor& cursor_;
  Terms& terms_;
  syntax::Unit unit_;
  LeafParser leaves_;
  uint32_t depth_ = 0;
};

}  // namespace

auto parse_width(Cursor& cursor) -> Width {
  if (!cursor.accept("width")) return Width::bits64;
  for (const Width width : all_widths) {
    if (cursor.peek().text == width_name(width) && cursor.take() != nullptr) return width;
  }
  cursor.fail_expecting("64, 32 or js");
}

auto parse_unit(Cursor& cursor, Terms& terms) -> syntax::Unit { return Parser(cursor, terms).unit(); }

}  // namespace flambdascope::fexpr
