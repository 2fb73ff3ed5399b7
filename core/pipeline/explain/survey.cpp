// After the last step the working tree matches the simplified terms row for row, so walking the two side by
// side finds each term's row, and by the row's identity the steps that were about it.
#include "pipeline/explain/survey.h"

#include <algorithm>
#include <span>

#include "pipeline/explain/rows_by_place.h"
#include "pipeline/run.h"
#include "terms/traverse.h"
#include "trace/view/inlining.h"
#include "trace/view/tree.h"

namespace flambdascope::explaining {
namespace {

using trace::NodeId;
using trace::StepId;
using Sort = Use::Sort;

auto leaves_as_it_is(Rule rule) -> bool {
  constexpr std::array rules = {Rule::keep_binding, Rule::substitute,         Rule::keep_closures,
                                Rule::keep_call,    Rule::keep_indirect_call, Rule::note_use,
                                Rule::enter_loop,   Rule::skip_join,          Rule::join_uses};
  return std::ranges::find(rules, rule) != rules.end();
}

// Unboxing names each part after its whole: `b_field0` is in `b`, and `b_field0_unboxed` in `b_field0`.
auto whole_of(std::string_view part) -> std::string_view {
  const size_t split = part.rfind('_');
  if (split == std::string_view::npos) return {};
  const std::string_view suffix = part.substr(split + 1);
  return suffix == "unboxed" || suffix.starts_with("field") ? part.substr(0, split) : std::string_view{};
}

// The steps that decided about each row. Those of a trial, which is thrown away, decide nothing.
class Verdicts {
 public:
  explicit Verdicts(const trace::Trace& trace) : trace_(trace) {
    const auto is_trial = trace::trial_nests(trace);
    for (StepId id{0}; id.index < trace.steps.size(); ++id.index) {
      const trace::Step& step = trace.steps[id.index];
      if (step.focus && !(step.nest && is_trial[step.nest.index])) note(id, step);
    }
  }

  // A row that no step decided about is as the step that made it left it.
  auto step_of(NodeId row) const -> StepId {
    if (!row) return {};
    const StepId last{size_of(trace_.steps) - 1};
    const auto found = deciding_.find(identity(row));
    return found != deciding_.end() ? found->second : std::min(trace_.nodes[identity(row).index].born, last);
  }

  auto unboxing_of(NodeId handler, std::string_view parameter) const -> StepId {
    const auto found = handler ? unboxings_.find(identity(handler)) : unboxings_.end();
    if (found == unboxings_.end()) return {};
    for (const StepId step : found->second) {
      for (const trace::Run& run : runs_of(trace_, trace_.steps[step.index].sentence, trace::Detail::plain)) {
        if (run.name && whole_of(trace::text_of(trace_, trace_.names[run.name.index].text)) == parameter)
          return step;
      }
    }
    return {};
  }

  auto deciding_steps() const -> std::vector<StepId> {
    std::vector<StepId> steps;
    for (const auto& [row, step] : deciding_) steps.push_back(step);
    std::ranges::sort(steps);
    return steps;
  }

 private:
  auto identity(NodeId row) const -> NodeId { return trace_.nodes[row.index].identity; }

  void note(StepId id, const trace::Step& step) {
    const NodeId row = identity(step.focus);
    if (leaves_as_it_is(step.rule)) deciding_[row] = id;
    if (step.rule == Rule::unbox_parameter) unboxings_[row].push_back(id);
    // Classic mode refuses to inline a call just before it makes the call's row.
    if (step.rule == Rule::convert_direct_call && trace_.steps[id.index - 1].rule == Rule::classic_keep_call)
      deciding_[row] = {id.index - 1};
  }

  const trace::Trace& trace_;
  tsl::robin_map<NodeId, StepId> deciding_;
  tsl::robin_map<NodeId, std::vector<StepId>> unboxings_;
};

// The rows of one list in the final tree, handed out in the order of the terms.
class Rows {
 public:
  Rows(const trace::Trace& trace, trace::ListId list) {
    const auto rows = trace::statements_at(trace, list, {size_of(trace.steps) - 1});
    for (const NodeId row : rows | std::views::reverse)
      (trace.nodes[row.index].sort == trace::Node::Sort::handler ? handlers_ : others_).push_back(row);
  }
  auto next_handler() -> NodeId { return take(handlers_); }
  auto next() -> NodeId { return take(others_); }

 private:
  static auto take(std::vector<NodeId>& rows) -> NodeId {
    if (rows.empty()) return {};
    const NodeId row = rows.back();
    rows.pop_back();
    return row;
  }

  std::vector<NodeId> handlers_;
  std::vector<NodeId> others_;
};

auto sort_of_operand(Op op, bool is_last) -> Sort {
  switch (op) {
    case Op::make_block:
    case Op::make_array:
      return Sort::stored;
    case Op::block_set:
    case Op::array_set:
    case Op::atomic_exchange:
    case Op::atomic_compare_and_set:
      return is_last ? Sort::assigned : Sort::read;
    case Op::opaque:
      return Sort::hidden;
    case Op::phys_eq:
    case Op::phys_ne:
      return Sort::compared;
    default:
      return Sort::read;
  }
}

class Walker {
 public:
  Walker(Survey& survey, bool is_narrowed) : survey_(survey), terms_(survey.terms), verdicts_(survey.trace) {
    if (is_narrowed) rows_by_place_.emplace(survey.trace, verdicts_.deciding_steps());
  }

  void walk(const Unit& unit, trace::ListId rows) {
    survey_.uses.push_back({.sort = Sort::exported, .value = unit.module_block});
    pending_.push_back({{}, &unit.body, unit.body.expr, rows});
    for (; next_ < pending_.size(); ++next_) {
      here_ = pending_[next_];
      visit(terms_[here_.expr]);
    }
  }

 private:
  struct Place {
    CodeId owner{};
    const Body* body = nullptr;
    ExprId expr{};
    trace::ListId rows{};
  };

  auto site(Origin origin, NodeId row) const -> Site { return {here_.owner, origin, verdicts_.step_of(row)}; }
  auto children(NodeId row) const -> trace::ListId {
    return row && !rows_by_place_ ? survey_.trace.nodes[row.index].children : trace::ListId{};
  }
  auto row_for(NodeId next, Origin origin, StringId subject) const -> NodeId {
    if (!rows_by_place_) return next;
    return here_.owner ? rows_by_place_->find(terms_, terms_[here_.owner].name, origin, subject) : NodeId{};
  }
  auto subject_of(const Statement& statement) const -> StringId {
    StringId name;
    for_each_bound_name(terms_, statement, [&](Simple bound) {
      if (!name && bound.is_var()) name = terms_[bound.var()].name;
    });
    return name;
  }
  void use(const Use& use) {
    if (use.value && !use.value.is_const()) survey_.uses.push_back(use);
  }
  void bind(Simple name, const Binding& binding) { survey_.bindings[name.bits()] = binding; }

  void visit(const Expr& expr) {
    Rows rows(survey_.trace, here_.rows);
    for (const Statement& statement : terms_[expr.statements]) {
      if (const auto* let = std::get_if<LetCont>(&statement.form)) {
        for (const Handler& handler : terms_[let->handlers])
          visit(handler, let->recursive, statement.origin,
                row_for(rows.next_handler(), statement.origin, terms_[handler.cont].name));
      } else {
        visit(statement, row_for(rows.next(), statement.origin, subject_of(statement)));
      }
    }
    const Site at = site(expr.origin, row_for(rows.next(), expr.origin, {}));
    match(
        expr.terminator, [](const Invalid&) {}, [&](const Jump& jump) { visit(jump, at); },
        [&](const Switch& term) {
          survey_.scrutinees.push_back(term.scrutinee);
          for (const Arm& arm : terms_[term.arms]) visit(arm.jump, at);
        },
        [&](const Apply& apply) { visit(apply, at); });
  }

  void visit(const Handler& handler, bool is_loop, Origin origin, NodeId row) {
    handlers_[handler.cont] = &handler;
    // An inlined loop brings along the parts that its own function's steps gave it.
    tsl::robin_set<std::string_view> unboxed;
    for (const VarId param : terms_[handler.params]) {
      if (!terms_[param].user_visible) unboxed.insert(whole_of(terms_[terms_[param].name]));
    }
    for (const VarId param : terms_[handler.params]) {
      const std::string_view name = terms_[terms_[param].name];
      Binding binding{.site = site(origin, row),
                      .handler = &handler,
                      .is_loop = is_loop,
                      .was_unboxed = unboxed.contains(name)};
      if (const StepId step = verdicts_.unboxing_of(row, name)) {
        binding.was_unboxed = true;
        binding.site.step = step;
      }
      bind(param, binding);
    }
    pending_.push_back({here_.owner, here_.body, handler.body, children(row)});
  }

  void visit(const Statement& statement, NodeId row) {
    const Site at = site(statement.origin, row);
    match(
        statement.form, [&](const LetSimple& let) { use({Sort::moved, let.value, let.var, {}, at}); },
        [&](const LetPrimitive& let) { visit(let, at); }, [&](const LetClosures& let) { visit(let, at); },
        [&](const LetSymbol& let) {
          for (const Simple field : terms_[let.data.fields]) use({Sort::stored, field, let.symbol, {}, at});
        },
        [&](const LetCode& let) {
          const Body& body = terms_[let.code].body;
          if (!body.expr) return;
          for (const VarId param : terms_[body.params]) bind(param, {.site = {let.code, {}, at.step}});
          pending_.push_back({let.code, &body, body.expr, children(row)});
        },
        [](const LetCont&) {}, [](const LetPhantom&) {});
  }

  void visit(const LetPrimitive& let, const Site& at) {
    bind(let.var, {.site = at, .primitive = &let});
    const Op op = let.primitive.op;
    if (allocates(op) && !let.region) survey_.allocations.emplace_back(let.var);
    for (uint32_t i = 0; i < let.args.size; ++i)
      use({sort_of_operand(op, i + 1 == let.args.size), terms_[let.args][i], let.var, {}, at});
  }

  void visit(const LetClosures& let, const Site& at) {
    const SetOfClosures& set = terms_[let.set];
    const auto names = terms_[let.names];
    if (is_allocated(terms_, let) && !set.region) survey_.allocations.push_back(names.front());
    for (uint32_t i = 0; i < names.size(); ++i) {
      bind(names[i], {.site = at, .closures = &let});
      survey_.closures.try_emplace(terms_[set.functions][i].code, names[i]);
      // The set is one allocation, which any of its closures keeps.
      if (i > 0) use({Sort::moved, names.front(), names[i], {}, at});
    }
    for (const Capture& capture : terms_[set.captures])
      use({Sort::captured, capture.value, names.front(), {}, at});
  }

  void pass(std::span<const Simple> args, ContId target, uint32_t first, const Site& at) {
    const auto handler = handlers_.find(target);
    const Sort exit = target == here_.body->exn_cont ? Sort::raised
                      : here_.owner                  ? Sort::returned
                                                     : Sort::exported;
    for (uint32_t i = 0; i < args.size(); ++i) {
      if (handler == handlers_.end()) {
        use({exit, args[i], {}, {}, at});
      } else if (handler->second->is_exception_handler && first + i == 0) {
        use({Sort::raised, args[i], {}, {}, at});
      } else {
        use({Sort::moved, args[i], terms_[handler->second->params][first + i], {}, at});
      }
    }
  }

  void visit(const Jump& jump, const Site& at) {
    ++survey_.entries[jump.target].count;
    pass(terms_[jump.args], jump.target, 0, at);
  }

  void visit(const Apply& apply, const Site& at) {
    const CallId call{size_of(survey_.calls)};
    survey_.calls.push_back({at, &apply});
    Entries& entries = survey_.entries[apply.return_cont];
    entries = {entries.count + 1, call};
    use({Sort::called, apply.callee, {}, call, at});
    for (const Simple arg : terms_[apply.args]) use({Sort::passed, arg, {}, call, at});
    pass(terms_[apply.exn_args], apply.exn_cont, 1, at);
    if (apply.kind != CallKind::direct) return;
    if (here_.owner && terms_[here_.owner].stub) survey_.stub_targets[here_.owner] = apply.code;
    CallId& kept = survey_.kept_calls[apply.code];
    if (!kept || (survey_[kept].apply->is_recursive && !apply.is_recursive)) kept = call;
  }

  Survey& survey_;
  const Terms& terms_;
  Verdicts verdicts_;
  std::optional<RowsByPlace> rows_by_place_;
  std::vector<Place> pending_;
  size_t next_ = 0;
  Place here_;
  tsl::robin_map<ContId, const Handler*> handlers_;
};

}  // namespace

auto allocates(Op op) -> bool {
  return op == Op::box_number || op == Op::make_block || op == Op::make_array || op == Op::duplicate;
}

Survey::Survey(const Compilation& compilation, const Options& options)
    : options(options), terms(compilation.terms), trace(compilation.trace), files(users_files(compilation)) {
  Walker walker(*this, compilation.narrowing.has_value());
  auto unit = compilation.units.begin();
  for (const trace::Function& function : trace.functions) {
    // A narrowed trace does not end as the terms do, so then rows are found by their places.
    if (!function.code)
      walker.walk((unit++)->simplified, compilation.narrowing ? trace::ListId{} : function.body);
  }
}

auto Survey::binding_of(Simple name) const -> const Binding* {
  const auto found = bindings.find(name.bits());
  return found == bindings.end() ? nullptr : &found->second;
}

auto Survey::call_giving(Simple value) const -> const Call* {
  const Binding* binding = binding_of(value);
  if (binding == nullptr || binding->handler == nullptr || value != terms[binding->handler->params].front())
    return nullptr;
  const auto found = entries.find(binding->handler->cont);
  return found != entries.end() && found->second.count == 1 && found->second.call
             ? &(*this)[found->second.call]
             : nullptr;
}

auto Survey::is_users(SpanId span) const -> bool {
  return span && std::ranges::find(files, terms[span].file) != files.end();
}

auto Survey::is_library(CodeId code) const -> bool {
  return code && terms[code].span && !is_users(terms[code].span);
}

auto Survey::is_own(const Site& site) const -> bool {
  return !is_library(site.owner) || is_users(charge(site).span);
}

auto Survey::charge(const Site& site) const -> Charge {
  CodeId callee;
  Origin origin = site.origin;
  while (!is_users(origin.span) && origin.inlining) {
    callee = terms[origin.inlining].callee;
    origin = terms[origin.inlining].call;
  }
  return is_users(origin.span) ? Charge{origin.span, callee} : Charge{site.origin.span};
}

}  // namespace flambdascope::explaining
