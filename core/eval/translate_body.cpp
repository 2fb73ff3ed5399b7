#include <fmt/format.h>

#include <numeric>

#include "eval/costs.h"
#include "eval/translate.h"
#include "terms/traverse.h"

namespace flambdascope::eval {
namespace {

// A handler's parameters take the registers just above what is in scope where it is declared.
struct Target {
  const Handler* handler = nullptr;  // None for the body's own two.
  Label label{};
  int32_t first_param = 0;
  Scope scope{};             // Without the parameters.
  int32_t outside_loop = 0;  // How many registers are defined before the innermost loop around it.
  int32_t loop_site = 0;     // If it is recursive.
};

// A few moves and a jump, written out of line.
struct Detour {
  Label label;
  Scope scope;
  ContId target;
  Operands args;
};

class BodyTranslator {
 public:
  BodyTranslator(Image& image, const Body& body)
      : image_(image),
        terms_(image.terms),
        body_(body),
        out_(image),
        operands_(body.variables.size),
        uses_(body.variables.size),
        is_length_(body.variables.size),
        targets_(body.continuations.size) {}

  void write_to(Function& function) {
    count_uses();
    const int32_t closure = out_.new_register(Kind::value);
    if (body_.my_closure) operand_of(body_.my_closure) = closure;
    bind(body_.params);
    function.entry_site = out_.new_site();
    if (function.is_library) out_.keep_payer();

    translate(terms_[body_.expr]);
    while (!pending_.empty()) {
      const Target& target = target_of(pending_.back());
      pending_.pop_back();
      out_.place(target.label);
      out_.enter(target.scope);
      out_.begin_expression();
      outside_loop_ = target.outside_loop;
      bind(target.handler->params);
      if (target.loop_site != 0) image_.sites[target.loop_site].scope = out_.scope();
      translate(terms_[target.handler->body]);
    }
    write_detours(catches_);
    out_.write_to(function);
  }

 private:
  auto operand_of(VarId var) -> int32_t& { return operands_[terms_[var].local]; }
  auto target_of(ContId cont) -> Target& { return targets_[terms_[cont].local]; }
  auto operand(Simple simple) -> int32_t {
    if (!simple) return Image::unit_operand;
    if (!simple.is_var()) return image_.operand_of(simple);
    out_.note_use(operand_of(simple.var()), outside_loop_);
    return operand_of(simple.var());
  }
  auto operands(Range<Simple> simples, Operands before = {}) -> Operands {
    for (const Simple simple : terms_[simples]) before.push_back(operand(simple));
    return before;
  }
  void bind(Range<VarId> params) {
    for (const VarId param : terms_[params]) operand_of(param) = out_.new_register(terms_[param].kind);
  }

  void count_uses() {
    const auto count = [this](Simple simple) {
      if (simple.is_var()) ++uses_[terms_[simple.var()].local];
    };
    for_each_expr(terms_, body_.expr, [&](const Expr& expr) {
      for (const Statement& statement : terms_[expr.statements]) for_each_operand(terms_, statement, count);
      for_each_operand(terms_, expr.terminator, count);
    });
  }

  void translate(const Expr& expr) {
    const auto* term = std::get_if<Switch>(&expr.terminator);
    const LetPrimitive* scrutinee = nullptr;
    for (const Statement& statement : terms_[expr.statements]) {
      const auto* let = std::get_if<LetPrimitive>(&statement.form);
      if (let != nullptr) count_if_bounds_check(*let, statement.origin);
      if (term != nullptr && let != nullptr && can_fuse(*let, *term)) {
        scrutinee = let;
        continue;
      }
      out_.locate(statement.origin);
      std::visit([this](const auto& form) { translate(form); }, statement.form);
    }
    out_.locate(expr.origin);
    match(
        expr.terminator, [&](const Switch& form) { translate(form, scrutinee); },
        [this](const auto& form) { translate(form); });
  }

  void count_if_bounds_check(const LetPrimitive& let, Origin origin) {
    is_length_[terms_[let.var].local] = let.primitive.op == Op::array_length;
    const auto is_length = [this](Simple bound) {
      return bound.is_var() && is_length_[terms_[bound.var()].local];
    };
    if (!is_bounds_check(terms_, let, is_length)) return;
    out_.locate(origin);
    out_.emit(Opcode::count, {out_.new_site({.counter = &Counts::bounds_checks, .amount = 1})});
  }

  // Statements

  void translate(const LetSimple& let) { operand_of(let.var) = operand(let.value); }
  void translate(const LetPrimitive& let) {
    operand_of(let.var) = translate_primitive(image_, out_, let, operands(let.args));
  }
  void translate(const LetCode& /*let*/) {}
  void translate(const LetPhantom& /*let*/) {}

  // Linking has filled the other fields.
  void fill_static(Simple block, uint32_t index, Simple value) {
    if (value.is_var())
      out_.emit(Opcode::fill_static, {operand(block), static_cast<int32_t>(index), operand(value)});
  }
  void translate(const LetSymbol& let) {
    if (let.data.form == StaticData::Form::string) return;
    for (uint32_t i = 0; const Simple field : terms_[let.data.fields]) fill_static(let.symbol, i++, field);
  }

  void translate(const LetClosures& let) {
    const SetOfClosures& set = terms_[let.set];
    const auto names = terms_[let.names];
    const auto offset_of = [&](uint32_t i) {
      return image_.slots.offset(terms_[set.functions][i].slot).value();
    };
    Operands captures;
    for (const Capture& capture : terms_[set.captures]) {
      const auto offset = image_.slots.offset(capture.slot);
      if (!offset) continue;
      if (names.front().is_symbol()) fill_static(names.front(), *offset - offset_of(0), capture.value);
      captures.insert(captures.end(), {static_cast<int32_t>(*offset), operand(capture.value)});
    }
    if (names.front().is_symbol()) return;

    const auto layout = static_cast<int32_t>(image_.layouts.size());
    const int32_t site =
        out_.new_site({.counter = set.region ? &Counts::stack_words : &Counts::words,
                       .amount = size_of(image_.layouts.emplace_back(image_.closure_layout(set, 0)))});
    const int32_t block = out_.new_register(Kind::value);
    out_.emit(Opcode::make_closures, {block, site, layout, static_cast<int32_t>(captures.size() / 2)});
    out_.append(captures);
    if (set.region) out_.emit(Opcode::put_on_stack, {block});
    for (uint32_t i = 0; i < names.size(); ++i) {
      const auto offset = static_cast<int32_t>(offset_of(i));
      const int32_t closure = operand_of(names[i].var()) =
          offset == 0 ? block : out_.new_register(Kind::value);
      if (offset != 0) out_.emit(Opcode::sibling, {closure, block, offset});
    }
  }

  void translate(const LetCont& let) {
    const int32_t first_param = out_.scratch();
    for (const Handler& handler : terms_[let.handlers] | std::views::reverse) {
      target_of(handler.cont) = {&handler,
                                 out_.new_label(),
                                 first_param,
                                 out_.scope(),
                                 let.recursive ? first_param : outside_loop_,
                                 let.recursive ? out_.new_site() : 0};
      pending_.push_back(handler.cont);
    }
  }

  // Jumps and switches

  void translate(const Invalid& invalid) {
    out_.stop(Ending::fault,
              fmt::format("The program reached code that was taken to be unreachable{}{}.",
                          invalid.reason ? ": " : "", invalid.reason ? terms_[invalid.reason] : ""));
  }

  void translate(const Jump& jump) { go_to(jump.target, operands(jump.args)); }

  void go_to(ContId cont, Operands args) {
    const Target& target = target_of(cont);
    if (cont == body_.return_cont) return out_.return_all(args);
    if (target.handler == nullptr) return out_.emit(Opcode::raise, {args.front()});
    out_.move_all(target.first_param, std::move(args));
    if (target.loop_site != 0) return out_.emit_to(Opcode::loop, target.label, {target.loop_site});
    out_.emit_to(Opcode::jump, target.label);
  }

  auto is_bare(const Jump& jump) -> bool {
    return jump.args.empty() && target_of(jump.target).loop_site == 0;
  }

  auto label_for(const Jump& jump, std::vector<Detour>& detours) -> Label {
    if (is_bare(jump)) return target_of(jump.target).label;
    return detours.emplace_back(Detour{out_.new_label(), out_.scope(), jump.target, operands(jump.args)})
        .label;
  }

  void write_detours(std::vector<Detour>& detours) {
    for (Detour& detour : detours) {
      out_.place(detour.label);
      out_.enter(detour.scope);
      go_to(detour.target, std::move(detour.args));
    }
  }

  auto is_dense(const Switch& term) const -> bool {
    const auto arms = terms_[term.arms];
    return !arms.empty() && arms.front().discriminant >= INT32_MIN && arms.back().discriminant <= INT32_MAX &&
           arms.back().discriminant - arms.front().discriminant < int64_t{term.arms.size} * 4 + 16;
  }

  // Whether the switch can compute its own scrutinee, which nothing else needs.
  auto can_fuse(const LetPrimitive& let, const Switch& term) const -> bool {
    if (term.scrutinee != Simple(let.var) || uses_[terms_[let.var].local] != 1) return false;
    const auto arms = terms_[term.arms];
    if (is_test(let.primitive))
      return arms.size() == 2 && arms[0].discriminant == 0 && arms[1].discriminant == 1;
    return (let.primitive.op == Op::untag_imm || let.primitive.op == Op::get_tag) && is_dense(term);
  }

  void translate(const Switch& term, const LetPrimitive* fused) {
    const auto arms = terms_[term.arms];
    std::vector<Detour> detours;
    if (fused != nullptr && is_test(fused->primitive)) {
      // One arm is a branch and the other follows it: best, the one whose handler comes next.
      const bool is_next = !pending_.empty() && pending_.back() == arms[1].jump.target;
      const bool taken = !is_next && (is_bare(arms[1].jump) || !is_bare(arms[0].jump));
      translate_test(out_, fused->primitive, operands(fused->args), taken,
                     label_for(arms[taken ? 1 : 0].jump, detours));
      translate(arms[taken ? 0 : 1].jump);
    } else if (is_dense(term)) {
      write_table(term, fused, detours);
    } else {
      out_.emit(Opcode::search, {operand(term.scrutinee), static_cast<int32_t>(arms.size())});
      for (const Arm& arm : arms) {
        out_.append(std::array{static_cast<int32_t>(arm.discriminant >> 32U),
                               static_cast<int32_t>(arm.discriminant)});
        out_.append(label_for(arm.jump, detours));
      }
    }
    write_detours(detours);
  }

  void write_table(const Switch& term, const LetPrimitive* fused, std::vector<Detour>& detours) {
    const auto arms = terms_[term.arms];
    Opcode opcode = Opcode::table;
    if (fused != nullptr)
      opcode = fused->primitive.op == Op::get_tag ? Opcode::table_of_tag : Opcode::table_of_int;
    int64_t next = arms.front().discriminant;
    out_.emit(opcode,
              {operand(fused != nullptr ? terms_[fused->args].front() : term.scrutinee),
               static_cast<int32_t>(next), static_cast<int32_t>(arms.back().discriminant - next + 1)});
    for (const Arm& arm : arms) {
      while (next++ < arm.discriminant) out_.append(Label{});
      out_.append(label_for(arm.jump, detours));
    }
  }

  // Calls

  auto destination_of(const Apply& apply) -> Destination {
    const Target& target = target_of(apply.return_cont);
    Destination destination{.is_tail = target.handler == nullptr && apply.kind != CallKind::external,
                            .result = target.handler != nullptr ? target.first_param : out_.scratch()};
    if (apply.exn_cont != body_.exn_cont) {
      destination.handler = out_.new_label();
      catches_.push_back(
          {destination.handler, out_.scope(), apply.exn_cont, operands(apply.exn_args, {out_.scratch()})});
    }
    return destination;
  }

  void translate(const Apply& apply) {
    // What only the statements before a call have read is dead during it.
    out_.begin_expression();
    const Destination destination = destination_of(apply);
    const Handler* receiver = target_of(apply.return_cont).handler;
    Operands results(receiver != nullptr ? receiver->params.size : 1);
    std::iota(results.begin(), results.end(), destination.result);
    const auto finish = [&] { go_to(apply.return_cont, results); };
    Operands args = operands(apply.args, {operand(apply.callee)});
    switch (apply.kind) {
      case CallKind::public_method:
      case CallKind::self_method:
        out_.emit(apply.kind == CallKind::self_method ? Opcode::self_method : Opcode::public_method,
                  {out_.scratch(), args[1], args[0]});
        args[0] = out_.scratch();
        [[fallthrough]];
      case CallKind::unknown_arity:
        return out_.apply(args, destination, true, finish);
      case CallKind::known_arity:
        out_.call({.opcode = Opcode::call_closure, .counter = &Counts::indirect_calls}, args, destination);
        break;
      case CallKind::direct:
        out_.call({.index = Image::function_of(apply.code), .counter = &Counts::calls}, args, destination);
        break;
      case CallKind::external:
        call_external(apply, destination);
        break;
      case CallKind::perform:
        call_builtin(Builtin::perform, args, destination);
        break;
      case CallKind::reperform:
        call_builtin(Builtin::reperform, args, destination);
        break;
      case CallKind::run_stack:
      case CallKind::resume:
        call_builtin(Builtin::resume, args, destination);
        break;
    }
    if (!destination.is_tail) finish();
  }

  void call_external(const Apply& apply, const Destination& destination) {
    const External& external = terms_[apply.external];
    const auto params = terms_[external.params];
    translate_external(image_, out_, terms_[external.name],
                       {.params = {params.begin(), params.end()}, .result = external.result},
                       operands(apply.args), destination,
                       is_polymorphic_comparison(terms_, apply) ? &Counts::poly_compares : &Counts::c_calls);
  }

  // They all take three arguments. The machine needs no `last_fiber` to resume.
  void call_builtin(Builtin builtin, Operands args, const Destination& destination) {
    args.resize(4, Image::unit_operand);
    out_.call({.index = Image::function_of(builtin)}, args, destination);
  }

  Image& image_;
  const Terms& terms_;
  const Body& body_;
  Assembler out_;
  Operands operands_;  // These three are by variable.
  std::vector<uint32_t> uses_;
  std::vector<bool> is_length_;
  std::vector<Target> targets_;
  int32_t outside_loop_ = 0;
  std::vector<ContId> pending_;  // Handlers still to be written, the innermost last.
  std::vector<Detour> catches_;  // Where calls go when they raise.
};

template <class Write>
void translate_builtin(Image& image, Builtin builtin, size_t arity, Write write) {
  Assembler out(image);
  Operands operands(arity + 1);
  for (int32_t& operand : operands) operand = out.new_register(Kind::value);
  Function& function = image.functions[Image::function_of(builtin)];
  function.entry_site = out.new_site();
  out.keep_payer();
  write(out, operands);
  out.write_to(function);
}

}  // namespace

void translate_body(Image& image, Function& function) {
  BodyTranslator(image, *function.body).write_to(function);
}

void translate_builtins(Image& image) {
  const auto only = [](Opcode opcode) { return [=](Assembler& out, const Operands&) { out.emit(opcode); }; };
  const auto apply = [](Assembler& out, const Operands& operands) {
    out.apply(operands, {.is_tail = true}, false, {});
  };
  translate_builtin(image, Builtin::perform, 3, only(Opcode::perform));
  translate_builtin(image, Builtin::reperform, 3, only(Opcode::reperform));
  translate_builtin(image, Builtin::resume, 3, only(Opcode::resume));
  translate_builtin(image, Builtin::apply_1, 1, apply);
  translate_builtin(image, Builtin::apply_2, 2, apply);
  translate_builtin(image, Builtin::apply_3, 3, apply);
}

}  // namespace flambdascope::eval
