#include "terms/verifier.h"

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include "support/recursion.h"
#include "terms/spelling.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

constexpr size_t problem_limit = 20;

// What the bodies of one unit share.
struct UnitState {
  const Terms& terms;
  const Unit& unit;
  std::vector<Diagnostic> problems{};
  tsl::robin_set<uint32_t, MixedHash> bound_names{};  // Variables and symbols, as simples.
  tsl::robin_set<ContId> bound_continuations{};
  tsl::robin_set<CodeId> defined_code{};
  std::vector<CodeId> pending_code{};
};

// A trap stack is named by its top handler, since what lies below is the stack that this handler runs under.
using TrapStack = ContId;
constexpr TrapStack unknown_stack{};                  // In a handler that nothing reaches.
constexpr TrapStack callers_stack{ContId::none - 1};  // Once the body's own exception continuation is popped.

struct ContinuationState {
  const Handler* handler = nullptr;  // None for the body's own two.
  bool in_scope = false;
  bool is_exception_handler = false;
  TrapStack stack = unknown_stack;
};

class BodyVerifier {
 public:
  BodyVerifier(UnitState& state, const Body& body, const Code* code)
      : state_(state),
        terms_(state.terms),
        body_(body),
        code_(code),
        span_(code != nullptr ? code->span : SpanId{}),
        in_scope_(body.variables.size),
        continuations_(body.continuations.size) {}

  void check_body() {
    if (!body_.expr || !body_.return_cont || !body_.exn_cont) return report("the body is not complete");
    if (code_ == nullptr && !body_.returns.empty()) report("a unit returns one value");
    for (const VarId param : terms_[body_.params]) bind(param);
    if (body_.my_closure) bind(body_.my_closure);
    bind(body_.return_cont, {.stack = body_.exn_cont});
    bind(body_.exn_cont, {.is_exception_handler = true, .stack = callers_stack});
    check_expr(body_.expr, body_.exn_cont, code_ == nullptr).run();

    if (variable_count_ != body_.variables.size || continuation_count_ != body_.continuations.size) {
      report("the body lists names that it does not bind");
    }
    check_recorded(body_.free_names.symbols, symbols_, "symbols");
    check_recorded(body_.free_names.code, code_ids_, "code ids");
    check_recorded(body_.free_names.projected_slots, projected_slots_, "projected value slots");
    check_static_names_defined();
  }

 private:
  void report(std::string_view problem) {
    if (state_.problems.size() == problem_limit) return;
    const std::string_view owner = terms_[code_ != nullptr ? code_->name : state_.unit.name];
    state_.problems.push_back(
        diagnostic_at(terms_, span_, fmt::format("Ill-formed term in {}: {}", owner, problem)));
  }
  template <class T>
  auto name(Id<T> id) const -> std::string_view {
    return id && terms_[id].name ? terms_[terms_[id].name] : "_";
  }
  void locate(Origin origin) {
    if (origin.span) span_ = origin.span;
  }

  // Scopes

  template <class T>
  auto is_numbered(Id<T> id, Range<Id<T>> all) const -> bool {
    return id && terms_[id].local < all.size && terms_[all][terms_[id].local] == id;
  }

  void bind(VarId var) {
    ++variable_count_;
    if (!state_.bound_names.insert(var.index).second)
      report(fmt::format("variable {} is bound twice", name(var)));
    if (!is_numbered(var, body_.variables))
      return report(fmt::format("variable {} is misnumbered", name(var)));
    in_scope_[terms_[var].local] = 1;
  }
  void unbind(Simple bound) {
    if (bound.is_var() && is_numbered(bound.var(), body_.variables)) in_scope_[terms_[bound.var()].local] = 0;
  }
  void bind(ContId cont, ContinuationState state) {
    ++continuation_count_;
    if (!state_.bound_continuations.insert(cont).second) {
      report(fmt::format("continuation {} is bound twice", name(cont)));
    }
    if (!is_numbered(cont, body_.continuations)) {
      return report(fmt::format("continuation {} is misnumbered", name(cont)));
    }
    state.in_scope = true;
    state_of(cont) = state;
  }
  auto state_of(ContId cont) -> ContinuationState& {
    return is_numbered(cont, body_.continuations) ? continuations_[terms_[cont].local] : stray_;
  }
  auto is_in_scope(ContId cont) -> bool {
    if (!state_of(cont).in_scope) report(fmt::format("continuation {} is not in scope", name(cont)));
    return state_of(cont).in_scope;
  }

  void use(Simple operand, Kind kind, std::string_view user) {
    if (!operand) return report(fmt::format("an operand of {} is missing", user));
    if (operand.is_symbol()) symbols_.push_back(operand.symbol());
    if (operand.is_var() &&
        (!is_numbered(operand.var(), body_.variables) || in_scope_[terms_[operand.var()].local] == 0)) {
      report(fmt::format("variable {} is not in scope", name(operand.var())));
    }
    if (operand.is_const()) check_range(terms_[operand.constant()]);
    expect_kind(terms_.kind_of(operand), kind, user);
  }
  void check_range(const Const& constant) {
    if (constant.kind == Kind::float64) return;
    if (wrap(static_cast<uint64_t>(constant.bits), integer_bits(constant.kind, terms_.width())) !=
        constant.bits) {
      report(fmt::format("the constant {} is too wide for its kind", fexpr_constant(constant)));
    }
  }
  void expect_kind(Kind found, Kind expected, std::string_view user) {
    if (found == expected) return;
    report(fmt::format("{} needs kind {} but has kind {}", user, fexpr_kind(terms_, expected),
                       fexpr_kind(terms_, found)));
  }
  auto expect_count(size_t found, size_t expected, std::string_view user) -> bool {
    if (found != expected)
      report(fmt::format("{} takes {} arguments but is given {}", user, expected, found));
    return found == expected;
  }
  void pass(Range<Simple> args, std::span<const VarId> params, std::string_view user) {
    if (!expect_count(args.size, params.size(), user)) return note_symbols(args);
    for (uint32_t i = 0; i < args.size; ++i) use(terms_[args][i], terms_[params[i]].kind, user);
  }
  void use_all(Range<Simple> args, Kind kind, std::string_view user) {
    for (const Simple arg : terms_[args]) use(arg, kind, user);
  }
  void use_region(Simple region, bool is_allowed, std::string_view user) {
    if (!region) return;
    if (!is_allowed) report(fmt::format("{} cannot be given a region", user));
    use(region, Kind::region, "a stack allocation");
  }
  // Keeps one fault from being reported again as a difference in free names.
  void note_symbols(Range<Simple> args) {
    for (const Simple arg : terms_[args]) {
      if (arg.is_symbol()) symbols_.push_back(arg.symbol());
    }
  }

  // Expressions

  // A handler is checked after the code that uses it, which fixes the trap stack that it runs under.
  auto check_expr(ExprId id, TrapStack stack, bool runs_once) -> Recursion<bool> {
    const Expr& expr = terms_[id];
    for (const Statement& statement : terms_[expr.statements]) check_statement(statement, runs_once);
    locate(expr.origin);
    check_terminator(expr.terminator, stack);

    for (uint32_t position = expr.statements.size; position-- > 0;) {
      const Statement& statement = terms_[expr.statements][position];
      for_each_bound_name(terms_, statement, [this](Simple bound) { unbind(bound); });
      const auto* let = std::get_if<LetCont>(&statement.form);
      if (let == nullptr) continue;
      if (!let->recursive) close(*let);
      std::vector<const Handler*> remaining;
      for (const Handler& handler : terms_[let->handlers]) remaining.push_back(&handler);
      while (!remaining.empty()) {
        const Handler& handler = take_reached(remaining);
        for (const VarId param : terms_[handler.params]) bind(param);
        co_await check_expr(handler.body, state_of(handler.cont).stack, runs_once && !let->recursive);
        for (const VarId param : terms_[handler.params]) unbind(param);
      }
      close(*let);
    }
    co_return true;
  }

  void close(const LetCont& let) {
    for (const Handler& handler : terms_[let.handlers]) state_of(handler.cont).in_scope = false;
  }

  // Prefers a handler whose trap stack is known already.
  auto take_reached(std::vector<const Handler*>& remaining) -> const Handler& {
    const auto reached = std::find_if(remaining.rbegin(), remaining.rend(), [this](const Handler* handler) {
      return state_of(handler->cont).stack != unknown_stack;
    });
    if (reached != remaining.rend()) std::swap(*reached, remaining.back());
    const Handler* handler = remaining.back();
    remaining.pop_back();
    return *handler;
  }

  // Statements

  void check_statement(const Statement& statement, bool runs_once) {
    locate(statement.origin);
    std::visit([this](const auto& let) { check(let); }, statement.form);
    bool is_static = std::holds_alternative<LetCode>(statement.form);
    for_each_bound_name(terms_, statement, [&](Simple bound) {
      if (bound.is_var()) return bind(bound.var());
      if (!bound.is_symbol()) return report("a let binds neither a variable nor a symbol");
      is_static = true;
      define(bound.symbol());
    });
    if (is_static && !runs_once) report("a static definition stands in a function or a loop");
  }

  void define(SymbolId symbol) {
    if (!state_.bound_names.insert(Simple(symbol).bits()).second) {
      report(fmt::format("symbol {} is defined twice", name(symbol)));
    }
    if (terms_[symbol].unit != state_.unit.name) {
      report(fmt::format("symbol {} belongs to another unit", name(symbol)));
    }
  }

  void check(const LetSimple& let) { use(let.value, terms_[let.var].kind, name(let.var)); }

  void check(const LetPhantom& /*let*/) {}

  void check(const LetPrimitive& let) {
    const std::string_view user = op_name(let.primitive.op);
    if (let.primitive.op == Op::project_value_slot) projected_slots_.push_back({let.primitive.index});
    expect_kind(result_kind(let.primitive), terms_[let.var].kind, name(let.var));
    use_region(let.region, can_allocate_on_stack(let.primitive.op), user);
    if (!expect_count(let.args.size, operand_count(let.primitive).value_or(let.args.size), user)) {
      return note_symbols(let.args);
    }
    for (uint32_t i = 0; i < let.args.size; ++i)
      use(terms_[let.args][i], operand_kind(let.primitive, i), user);
  }

  void check(const LetClosures& let) {
    const SetOfClosures& set = terms_[let.set];
    const auto names = terms_[let.names];
    if (names.empty() || names.size() != set.functions.size)
      report("a set of closures needs a name per function");
    for (const Simple bound : names) {
      expect_kind(terms_.kind_of(bound), Kind::value, "a closure");
      if (bound.is_var() != names.front().is_var()) report("a set of closures is only partly static");
    }
    use_region(set.region, names.empty() || names.front().is_var(), "a static closure");
    tsl::robin_set<uint64_t, MixedHash> slots;
    for (const ClosureFunction& function : terms_[set.functions]) {
      code_ids_.push_back(function.code);
      if (!slots.insert(pair_key(0, function.slot.index)).second) report("a set repeats a function slot");
    }
    for (const Capture& capture : terms_[set.captures]) {
      use(capture.value, Kind::value, "a value slot");
      if (!slots.insert(pair_key(1, capture.slot.index)).second) report("a set repeats a value slot");
    }
  }

  void check(const LetSymbol& let) {
    if (let.data.form == StaticData::Form::boxed_number)
      expect_count(let.data.fields.size, 1, "a boxed number");
    use_all(let.data.fields, let.data.kind, "a static field");
  }

  void check(const LetCode& let) {
    if (state_.defined_code.insert(let.code).second) return state_.pending_code.push_back(let.code);
    report(fmt::format("code {} is defined twice", name(let.code)));
  }

  void check(const LetCont& let) {
    if (let.handlers.empty() || (!let.recursive && let.handlers.size > 1)) {
      report("only a recursive group can have other than one handler");
    }
    for (const Handler& handler : terms_[let.handlers]) {
      bind(handler.cont, {.handler = &handler, .is_exception_handler = handler.is_exception_handler});
      if (!handler.is_exception_handler) continue;
      if (let.recursive) report(fmt::format("exception handler {} is recursive", name(handler.cont)));
      if (handler.params.empty() || terms_[terms_[handler.params].front()].kind != Kind::value) {
        report(fmt::format("exception handler {} does not take an exception", name(handler.cont)));
      }
    }
  }

  // Terminators

  void check_terminator(const Terminator& terminator, TrapStack stack) {
    match(
        terminator, [](const Invalid&) {}, [&](const Jump& jump) { check_jump(jump, stack); },
        [&](const Switch& term) {
          use(term.scrutinee, Kind::immediate, "a switch");
          const auto arms = terms_[term.arms];
          if (std::ranges::adjacent_find(arms, std::greater_equal{}, &Arm::discriminant) != arms.end()) {
            report("a switch's arms are not sorted and distinct");
          }
          for (const Arm& arm : arms) check_jump(arm.jump, stack);
        },
        [&](const Apply& apply) {
          check_operands(apply);
          check_return(apply, stack);
          check_raise(apply, stack);
        });
  }

  void arrive(ContId cont, TrapStack stack) {
    TrapStack& expected = state_of(cont).stack;
    if (expected == unknown_stack) expected = stack;
    if (stack != unknown_stack && stack != expected) {
      report(fmt::format("continuation {} is reached with different trap stacks", name(cont)));
    }
  }

  auto is_usable(ContId cont, bool as_exception_handler) -> bool {
    if (!is_in_scope(cont)) return false;
    if (state_of(cont).is_exception_handler == as_exception_handler) return true;
    report(as_exception_handler ? fmt::format("continuation {} is not an exception handler", name(cont))
                                : fmt::format("exception handler {} is reached without a raise", name(cont)));
    return false;
  }

  void expect_on_top(ContId handler, TrapStack stack) {
    if (stack != unknown_stack && stack != handler) {
      report(fmt::format("exception handler {} is not the top of the trap stack", name(handler)));
    }
  }

  auto after_trap(const Jump& jump, TrapStack stack) -> TrapStack {
    const ContId handler = jump.trap.handler;
    if (jump.trap.action == Trap::Action::none) return stack;
    if (!is_usable(handler, true)) return unknown_stack;
    if (handler == body_.exn_cont && !jump.is_raise()) {
      report("the body's own exception continuation is pushed, or popped without a raise");
      return unknown_stack;
    }
    if (jump.trap.action == Trap::Action::pop) {
      expect_on_top(handler, stack);
      return state_of(handler).stack;
    }
    arrive(handler, stack);
    return handler;
  }

  void check_jump(const Jump& jump, TrapStack stack) {
    const TrapStack after = after_trap(jump, stack);
    if (!is_usable(jump.target, jump.is_raise())) return note_symbols(jump.args);
    arrive(jump.target, after);
    if (const Handler* handler = state_of(jump.target).handler) {
      return pass(jump.args, terms_[handler->params], name(jump.target));
    }
    const auto kinds = returned_kinds(jump.target == body_.return_cont ? body_.returns : Range<Kind>{});
    if (!expect_count(jump.args.size, kinds.size(), name(jump.target))) return note_symbols(jump.args);
    for (uint32_t i = 0; i < kinds.size(); ++i) use(terms_[jump.args][i], kinds[i], name(jump.target));
  }

  auto returned_kinds(Range<Kind> returns) const -> std::span<const Kind> {
    static constexpr Kind one_value = Kind::value;
    return returns.empty() ? std::span(&one_value, 1) : terms_[returns];
  }

  void check_operands(const Apply& apply) {
    if (apply.code) code_ids_.push_back(apply.code);
    const bool has_callee = apply.kind != CallKind::external && apply.kind < CallKind::perform;
    if (apply.callee || (has_callee && apply.kind != CallKind::direct))
      use(apply.callee, Kind::value, "a callee");
    for (const Simple region : {apply.region, apply.ghost_region}) use_region(region, true, "a call");
    if (apply.callee && !has_callee) report("this kind of call has no callee");

    if (apply.kind == CallKind::direct) {
      if (!apply.code) return report("a direct call names no code");
      return pass(apply.args, terms_[terms_[apply.code].body.params], name(apply.code));
    }
    if (apply.kind == CallKind::external) {
      if (!apply.external) return report("a C call names no external");
      const auto params = terms_[terms_[apply.external].params];
      if (!expect_count(apply.args.size, params.size(), name(apply.external)))
        return note_symbols(apply.args);
      for (uint32_t i = 0; i < params.size(); ++i)
        use(terms_[apply.args][i], params[i], name(apply.external));
      return;
    }
    if (apply.args.empty()) report("a call has no argument");
    use_all(apply.args, Kind::value, "a call");
  }

  void check_return(const Apply& apply, TrapStack stack) {
    if (!is_usable(apply.return_cont, false)) return;
    arrive(apply.return_cont, stack);
    const bool is_direct = apply.kind == CallKind::direct && apply.code;
    const auto results = apply.kind == CallKind::external && apply.external
                             ? std::span(&terms_[apply.external].result, 1)
                             : returned_kinds(is_direct ? terms_[apply.code].body.returns : Range<Kind>{});
    const Handler* handler = state_of(apply.return_cont).handler;
    const auto own = returned_kinds(body_.returns);
    if (!expect_count(results.size(), handler != nullptr ? handler->params.size : own.size(),
                      name(apply.return_cont)))
      return;
    for (size_t i = 0; i < results.size(); ++i) {
      expect_kind(results[i], handler != nullptr ? terms_[terms_[handler->params][i]].kind : own[i],
                  name(apply.return_cont));
    }
  }

  void check_raise(const Apply& apply, TrapStack stack) {
    if (!is_usable(apply.exn_cont, true)) return note_symbols(apply.exn_args);
    expect_on_top(apply.exn_cont, stack);
    const Handler* handler = state_of(apply.exn_cont).handler;
    const auto params = handler != nullptr ? terms_[handler->params] : std::span<const VarId>{};
    pass(apply.exn_args, params.empty() ? params : params.subspan(1), name(apply.exn_cont));
  }

  // Free names

  template <class T>
  void check_recorded(Range<T> recorded, std::vector<T>& found, std::string_view what) {
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    if (!std::ranges::equal(terms_[recorded], found)) {
      report(fmt::format("the recorded free {} are not those that the body mentions", what));
    }
  }

  // The toplevel is checked first, so every definition has been seen.
  void check_static_names_defined() {
    for (const SymbolId symbol : symbols_) {
      if (terms_[symbol].unit == state_.unit.name && !state_.bound_names.contains(Simple(symbol).bits())) {
        report(fmt::format("symbol {} is not defined", name(symbol)));
      }
    }
    for (const CodeId code : code_ids_) {
      if (terms_[code].unit == state_.unit.name && !state_.defined_code.contains(code)) {
        report(fmt::format("code {} is not defined", name(code)));
      }
    }
  }

  UnitState& state_;
  const Terms& terms_;
  const Body& body_;
  const Code* code_;  // None for the toplevel.
  SpanId span_;       // The last known place.
  std::vector<uint8_t> in_scope_;
  std::vector<ContinuationState> continuations_;
  ContinuationState stray_;  // Stands for any continuation that the body does not list.
  uint32_t variable_count_ = 0;
  uint32_t continuation_count_ = 0;
  std::vector<SymbolId> symbols_;
  std::vector<CodeId> code_ids_;
  std::vector<ValueSlotId> projected_slots_;
};

}  // namespace

auto verify(const Terms& terms, const Unit& unit) -> std::vector<Diagnostic> {
  UnitState state{terms, unit};
  BodyVerifier(state, unit.body, nullptr).check_body();
  for (size_t next = 0; next < state.pending_code.size(); ++next) {
    const Code& code = terms[state.pending_code[next]];
    BodyVerifier(state, code.body, &code).check_body();
  }
  return std::move(state.problems);
}

}  // namespace flambdascope
