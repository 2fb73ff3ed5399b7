#include "fexpr/bodies.h"

#include <fmt/format.h>

#include <set>

#include "fexpr/adaptation.h"
#include "fexpr/externals.h"
#include "fexpr/literals.h"
#include "fexpr/primitives.h"
#include "fexpr/scope.h"
#include "support/overloaded.h"
#include "support/recursion.h"

namespace flambdascope::fexpr {
namespace {

using syntax::Name;
using Statements = std::vector<Statement>;

class BodyBuilder {
 public:
  // Only a toplevel has `definitions`.
  BodyBuilder(const Reading& reading, Statements* definitions)
      : cursor_(reading.cursor),
        terms_(reading.terms),
        source_(reading.source),
        statics_(reading.statics),
        definitions_(definitions) {}

  auto function(const syntax::Function& function) -> Body {
    Body body{.params = bind(function.params),
              .my_closure = bind({function.closure}),
              .returns = function.code.body.returns};
    terms_[body.my_closure].user_visible = false;
    for (size_t position = 0; const Name region : function.regions) {
      variables_.bind(region->text, position == 0 ? VarId{} : callers_region(position == 2));
      ++position;
    }
    if (function.depth != nullptr) variables_.bind(function.depth->text, {});
    body.return_cont = bind_continuation(*function.return_cont);
    body.exn_cont = bind_continuation(*function.exn_cont);
    body.expr = finish(function.body);
    return body;
  }

  auto toplevel() -> Body {
    exits_ = {.return_cont = new_continuation("return"), .exn_cont = new_continuation("on_raise")};
    exits_.expr = finish(source_.body);
    return exits_;
  }

 private:
  // Names

  auto new_continuation(std::string_view name) -> ContId {
    return terms_.add(Continuation{terms_.intern(name)});
  }
  auto bind_continuation(const Lexeme& name) -> ContId {
    const ContId cont = new_continuation(without_stamp(name.text));
    continuations_.bind(name.text, cont);
    return cont;
  }
  auto continuation(const Lexeme& name) const -> ContId {
    if (exits_.return_cont && name.is("done")) return exits_.return_cont;
    if (exits_.exn_cont && name.is("error")) return exits_.exn_cont;
    const ContId* cont = continuations_.find(name.text);
    if (cont == nullptr) cursor_.fail(name, "Unbound continuation " + name.text);
    return *cont;
  }

  auto bind(const syntax::Parameter& param) -> VarId {
    terms_.has_stack_values = terms_.has_stack_values || param.kind == Kind::region;
    const VarId var = terms_.add(Variable{.name = terms_.intern(without_stamp(param.name->text)),
                                          .span = statics_.span(param.name->extent),
                                          .subkind = param.subkind,
                                          .kind = param.kind,
                                          .user_visible = true});
    variables_.bind(param.name->text, var);
    return var;
  }
  auto bind(const std::vector<syntax::Parameter>& params) -> Range<VarId> {
    std::vector<VarId> vars;
    for (const syntax::Parameter& param : params) vars.push_back(bind(param));
    return terms_.list(vars);
  }

  auto callers_region(bool ghost) -> VarId {
    VarId& var = callers_regions_[ghost ? 1 : 0];
    if (var) return var;
    terms_.has_stack_values = true;
    var = terms_.add(
        Variable{.name = terms_.intern(ghost ? "my_ghost_region" : "my_region"), .kind = Kind::region});
    prologue_.push_back({LetPrimitive{var, {.op = Op::my_region, .ghost = ghost}}});
    return var;
  }

  // Nothing for a name that we do not model: an allocation region or a depth.
  auto variable(const Lexeme& name) const -> VarId {
    const VarId* var = variables_.find(name.text);
    if (var != nullptr && !is_in_phantom_ && phantoms_.contains(*var))
      cursor_.fail(name, name.text + " is a phantom, so only another phantom can use it");
    if (var != nullptr) return *var;
    cursor_.fail(
        name,
        "Unbound variable " + name.text +
            (exits_.return_cont
                 ? ""
                 : "\nHint: Code is closed. It reaches what its closure holds with %project_value_slot."));
  }

  auto region(const Lexeme& name) -> Simple {
    if (variables_.find(name.text) != nullptr) return variable(name);
    if (name.text == "toplevel") return {};
    return exits_.return_cont && (name.is("region") || name.is("ghost_region"))
               ? callers_region(name.is("ghost_region"))
               : variable(name);
  }
  // A stack region and its ghost, or nothing.
  auto stack_regions(const std::vector<Name>& names) -> std::pair<Simple, Simple> {
    std::pair<Simple, Simple> found;
    for (const Name name : names) (found.first ? found.second : found.first) = region(*name);
    return found;
  }

  auto operand(const syntax::Operand& written) -> Simple {
    if (written.constant) return written.constant;
    const Lexeme& name = *written.name;
    if (name.sort == Lexeme::Sort::symbol) return statics_.symbol(name);
    if (const auto number = float_named(name.text); number && variables_.find(name.text) == nullptr)
      return terms_.constant(number->kind, number->bits);
    const VarId var = variable(name);
    if (!var) cursor_.fail(name, name.text + " is a depth or an allocation region, and not a value");
    return var;
  }
  auto operands(const syntax::Operands& written) -> Range<Simple> {
    std::vector<Simple> simples;
    for (const syntax::Operand& one : written) simples.push_back(operand(one));
    return terms_.list(simples);
  }

  // Statements

  auto statement(const syntax::LetValue& let, Origin origin, Statements& before) -> Statement {
    // It only tells a debugger that a call was inlined.
    if (let.primitive != nullptr && let.primitive->text == "%inlined_apply")
      return {LetSimple{bind({let.name}), terms_.tagged(0)}};
    const Range<Simple> args = operands(let.operands);
    if (let.primitive == nullptr) {
      const VarId var = bind({let.name, args.empty() ? Kind::value : terms_.kind_of(terms_[args].front())});
      return let.is_phantom ? Statement{LetPhantom{var, {}, args}}
                            : Statement{LetSimple{var, terms_[args].front()}};
    }
    DecodedPrimitive decoded = decode_primitive(cursor_, let, [this](const Lexeme& word) {
      const VarId* var = variables_.find(word.text);
      return var != nullptr && !*var;
    });
    auto& [primitive, stack, from, to, small_bits] = decoded;
    if (from != nullptr) {
      primitive.from = statics_.function_slot(*from);
      primitive.index = primitive.op == Op::project_value_slot ? statics_.value_slot(*to).index
                                                               : statics_.function_slot(*to).index;
    }
    if (args.size != operand_count(primitive).value_or(args.size))
      cursor_.fail(*let.primitive, fmt::format("{} takes {} operands but is given {}", let.primitive->text,
                                               *operand_count(primitive), args.size));
    const Simple in_region = stack != nullptr ? region(*stack) : Simple{};
    if (let.is_phantom) return {LetPhantom{bind({let.name, result_kind(primitive)}), primitive, args}};
    const auto [ours, our_args] = adapted(terms_, decoded, args, origin, before);
    return {LetPrimitive{bind({let.name, result_kind(ours)}), ours, our_args, in_region}};
  }

  auto statement(const syntax::LetClosures& let) -> Statement {
    std::vector<Capture> captures;
    for (const auto& [slot, value] : let.captures)
      captures.push_back({statics_.value_slot(*slot), operand(value)});
    const Simple in_region = stack_regions(let.regions).first;
    std::vector<ClosureFunction> functions;
    std::vector<Simple> names;
    for (const auto& [name, code, slot] : let.closures) {
      functions.push_back({statics_.function_slot(*slot), statics_.code(*code)});
      names.push_back(name->sort == Lexeme::Sort::symbol ? Simple(statics_.symbol(*name))
                                                         : Simple(bind({name})));
    }
    return {LetClosures{terms_.add(SetOfClosures{terms_.list(functions), terms_.list(captures), in_region}),
                        terms_.list(names)}};
  }

  auto statement(const syntax::LetData& let) -> Statement {
    StaticData data = let.data;
    data.fields = operands(let.fields);
    return {LetSymbol{statics_.symbol(*let.name), data}};
  }

  auto opens_unit(const syntax::Let& let) const -> bool {
    if (const auto* data = std::get_if<syntax::LetData>(&let.form))
      return source_.result == nullptr || source_.result->text != data->name->text;
    const auto* set = std::get_if<syntax::LetClosures>(&let.form);
    return set != nullptr && set->closures.front().name->sort == Lexeme::Sort::symbol;
  }

  void add(const syntax::Let& let, Statements& statements) {
    const Origin origin{statics_.span(let.extent)};
    match(
        let.form, [&](const syntax::LetDepth& depth) { variables_.bind(depth.name->text, {}); },
        [&](const syntax::LetCode& code) {
          if (definitions_ == nullptr)
            cursor_.fail(*code.name, "Code is defined at the toplevel, and not in a function");
          definitions_->push_back({LetCode{statics_.code(*code.name)}, origin});
        },
        [&](const syntax::LetValue& value) {
          is_opening_ = false;
          is_in_phantom_ = value.is_phantom;
          const Statement made = statement(value, origin, statements);
          is_in_phantom_ = false;
          if (const auto* phantom = std::get_if<LetPhantom>(&made.form)) phantoms_.insert(phantom->var);
          statements.push_back({made.form, origin});
        },
        [&](const auto& form) {
          is_opening_ = is_opening_ && definitions_ != nullptr && opens_unit(let);
          (is_opening_ ? *definitions_ : statements).push_back({statement(form).form, origin});
        });
  }

  // Expressions

  auto finish(syntax::ExprId root) -> ExprId {
    const ExprId id = build(root).run();
    std::ranges::copy(terms_[terms_[id].statements], std::back_inserter(prologue_));
    terms_[id].statements = terms_.list(prologue_);
    return id;
  }

  // `(let x in e) where k` is `let_cont k in let x in e`, so parentheses carry on the same list of
  // statements.
  auto build(syntax::ExprId id) -> Recursion<ExprId> {
    const size_t variables = variables_.mark();
    const size_t continuations = continuations_.mark();
    Statements statements;
    const syntax::Expr* expr = nullptr;
    for (const syntax::ExprId* next = &id; next != nullptr; next = std::get_if<syntax::ExprId>(&expr->tail)) {
      expr = &source_.exprs[*next];
      for (const syntax::Let& let : expr->lets) add(let, statements);
      for (size_t i = expr->wheres.size(); i-- > 0;) co_await add(expr->wheres[i], statements);
    }
    is_opening_ = false;
    const Origin origin{statics_.span(expr->tail_extent)};
    Terminator terminator;
    if (const auto* invalid = std::get_if<Invalid>(&expr->tail)) terminator = *invalid;
    if (const auto* written = std::get_if<syntax::Jump>(&expr->tail)) terminator = jump(*written);
    if (const auto* written = std::get_if<syntax::Call>(&expr->tail))
      terminator = call(*written, statements, origin);
    if (const auto* written = std::get_if<syntax::Switch>(&expr->tail))
      terminator = co_await branch(*written, statements, origin);
    variables_.leave(variables);
    continuations_.leave(continuations);
    co_return terms_.add(Expr{terms_.list(statements), terminator, origin});
  }

  auto add(const syntax::Where& group, Statements& statements) -> Recursion<bool> {
    is_opening_ = false;
    std::vector<Handler> handlers(group.handlers.size());
    const auto bind_all = [&] {
      for (size_t i = 0; i < handlers.size(); ++i)
        handlers[i].cont = bind_continuation(*group.handlers[i].name);
    };
    if (group.recursive) bind_all();
    for (size_t i = 0; i < handlers.size(); ++i) {
      const syntax::Handler& written = group.handlers[i];
      const size_t variables = variables_.mark();
      handlers[i] = {
          handlers[i].cont, bind(written.params), {}, written.is_exception_handler, written.is_cold};
      handlers[i].body = co_await build(written.body);
      variables_.leave(variables);
    }
    if (!group.recursive) bind_all();
    statements.push_back({LetCont{terms_.list(handlers), group.recursive},
                          {statics_.span(group.handlers.front().name->extent)}});
    co_return true;
  }

  auto add_handler(std::string_view name, Range<VarId> params, ExprId body, Statements& statements,
                   Origin origin) -> ContId {
    const ContId cont = new_continuation(name);
    statements.push_back({LetCont{terms_.list({Handler{cont, params, body}})}, origin});
    return cont;
  }

  auto jump(const syntax::Jump& written) -> Jump {
    Jump result{continuation(*written.target), operands(written.args), written.trap};
    if (written.handler != nullptr) result.trap.handler = continuation(*written.handler);
    return result;
  }

  auto branch(const syntax::Switch& written, Statements& statements, Origin origin) -> Recursion<Switch> {
    const Simple scrutinee = operand(written.scrutinee);
    std::vector<Arm> arms;
    for (const syntax::Arm& arm : written.arms) {
      if (const auto* body = std::get_if<syntax::ExprId>(&arm.action)) {
        const ExprId built = co_await build(*body);
        arms.push_back({arm.discriminant, {add_handler("arm", {}, built, statements, origin)}});
      } else {
        arms.push_back({arm.discriminant, jump(std::get<syntax::Jump>(arm.action))});
      }
    }
    std::ranges::stable_sort(arms, {}, &Arm::discriminant);
    co_return Switch{scrutinee, terms_.list(arms)};
  }

  // Calls

  // The code of another unit is out of reach in OxCaml's dumps, so the call goes through its closure.
  void resolve_code(const syntax::Call& written, Apply& apply) {
    apply.code = statics_.is_oxcamls() ? statics_.find_code(*written.code) : statics_.code(*written.code);
    if (apply.code) return;
    apply.kind = CallKind::known_arity;
    if (!apply.callee)
      apply.callee = statics_.unknown("that defines " + written.code->text, written.code->text);
  }

  auto call(const syntax::Call& written, Statements& statements, Origin origin) -> Apply {
    Apply apply = written.apply;
    apply.args = operands(written.args);
    if (apply.kind == CallKind::external) {
      apply.external = external_of(cursor_, terms_, written, apply.args);
    } else if (written.callee) {
      apply.callee = operand(*written.callee);
      apply.is_recursive = apply.is_recursive || written.callee->has_depth;
    }
    if (apply.kind == CallKind::unknown_arity && written.has_signature) apply.kind = CallKind::known_arity;
    if (apply.kind == CallKind::direct) resolve_code(written, apply);
    std::tie(apply.region, apply.ghost_region) = stack_regions(written.regions);
    apply.exn_cont = continuation(*written.exn_cont);
    apply.exn_args = operands(written.exn_args);
    if (written.return_cont->is("never")) {
      const VarId result =
          terms_.add(Variable{.name = terms_.intern("result"), .kind = written.external.result});
      const ExprId end = terms_.add(Expr{{}, Invalid{terms_.intern("the call never returns")}, origin});
      apply.return_cont = add_handler("never", terms_.list({result}), end, statements, origin);
    } else {
      apply.return_cont = continuation(*written.return_cont);
    }
    return apply;
  }

  const Cursor& cursor_;
  Terms& terms_;
  const syntax::Unit& source_;
  Statics& statics_;
  Statements* definitions_;
  bool is_opening_ = true;  // Nothing but static definitions has been met.
  Body exits_;              // `done` and `error`.
  Scope<VarId> variables_;
  Scope<ContId> continuations_;
  std::set<VarId> phantoms_;
  bool is_in_phantom_ = false;
  std::array<VarId, 2> callers_regions_;
  Statements prologue_;  // Binds those.
};

}  // namespace

auto build_function(const Reading& reading, const syntax::Function& function) -> Body {
  return BodyBuilder(reading, nullptr).function(function);
}

auto build_toplevel(const Reading& reading, std::vector<Statement>& definitions) -> Body {
  return BodyBuilder(reading, &definitions).toplevel();
}

}  // namespace flambdascope::fexpr
