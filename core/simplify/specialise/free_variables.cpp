// A closure that only looks into something that it captures captures the parts instead.
//
//   let p = block (a, b) in closure f with { p }    becomes    closure f with { p0 = a }
#include <tsl/robin_set.h>

#include "simplify/specialise/call_group.h"
#include "simplify/specialise/rewriter.h"
#include "simplify/specialise/webs.h"

namespace flambdascope::specialise {
namespace {

// Where each variable is used.
struct Uses {
  tsl::robin_map<VarId, uint32_t> counts;
  // By code that knows nothing of closures that it did not make: an argument or a result.
  tsl::robin_map<VarId, uint32_t> blind_counts;
  tsl::robin_map<VarId, std::pair<const Node*, Statement>> allocations;
};

auto find_uses(const Simplifier& s, const FlowGraph& graph) -> Uses {
  Uses uses;
  const auto counter = [](auto& counts) {
    return [&counts](Simple operand) {
      if (operand.is_var()) ++counts[operand.var()];
    };
  };
  for (const Node* node : graph.nodes()) {
    for (const Statement& statement : node->statements) {
      for_each_operand(graph.terms, statement, counter(uses.counts));
      if (const VarId var = allocated_by(graph.terms, statement)) uses.allocations[var] = {node, statement};
    }
    const Ending& ending = node->ending;
    for_each_operand_of(ending, counter(uses.counts));
    const CodeId callee = ending.is_direct_call() ? ending.call.code : CodeId{};
    if (!callee || (!is_derived(graph.terms[callee]) && !s.specialisations->derived.contains(callee)))
      std::ranges::for_each(ending.args, counter(uses.blind_counts));
    for (const Exit& exit : ending.exits) {
      if (exit.target == graph.return_cont) std::ranges::for_each(exit.args, counter(uses.blind_counts));
    }
  }
  return uses;
}

class CaptureUnboxer {
 public:
  CaptureUnboxer(Rewriter& body, const Uses& uses, const Node& node, const LetClosures& let)
      : terms_(body.terms), set_(terms_[let.set]), function_(terms_[set_.functions].front()) {
    for (const Capture& capture : terms_[set_.captures]) {
      const auto made =
          capture.value.is_var() ? uses.allocations.find(capture.value.var()) : uses.allocations.end();
      if (made == uses.allocations.end() || made->second.first != &node || uses.counts.at(made->first) != 1)
        continue;
      // A slot holds only values.
      const auto constructor = constructor_of(terms_, made->second.second);
      if (constructor && constructor->maker.kind == Kind::value)
        candidates_.push_back({capture, *constructor});
    }
  }

  // Says whether there is anything to do.
  auto survey() -> bool {
    if (candidates_.empty()) return false;
    FlowGraph& graph = graph_.emplace(terms_, terms_[function_.code].body, FlowGraph::Names::fresh);
    bool needs_closure = false;
    const auto need = [&](Simple operand) {
      needs_closure = needs_closure || operand == graph.my_closure;
      if (Candidate* candidate = holder_of(operand)) candidate->is_needed = true;
    };
    for (const Node* node : graph.nodes()) {
      for (const Statement& statement : node->statements) {
        const auto* let = std::get_if<LetPrimitive>(&statement.form);
        if (let == nullptr || !is_projection(let->primitive) || !note_projection(*let))
          for_each_operand(terms_, statement, need);
      }
      for_each_operand_of(node->ending, need);
    }
    std::erase_if(candidates_, std::mem_fn(&Candidate::is_needed));
    return !needs_closure && !candidates_.empty();
  }

  // The closure's layout changes, so it gets new slots and code, which are no versions of the old.
  auto rewrite(Simplifier& s, FlowGraph& outer, Node& node, std::vector<Statement>& before) -> SetId {
    const FunctionSlotId slot = terms_.add(FunctionSlot{terms_[function_.slot].name, s.unit});
    std::vector<Capture> captures;
    const auto capture = [&](std::string_view name, Simple value) {
      captures.push_back({terms_.add(ValueSlot{terms_.intern(name), s.unit}), value});
      return Primitive{.op = Op::project_value_slot, .index = captures.back().slot.index, .from = slot};
    };
    tsl::robin_map<uint32_t, Primitive> kept;
    for (const Capture& old : terms_[set_.captures]) {
      const std::string name(terms_[terms_[old.slot].name]);
      Candidate* candidate = candidate_in(old.slot);
      if (candidate == nullptr) kept[old.slot.index] = capture(name, old.value);
      if (candidate == nullptr) continue;
      for (const Primitive& part : candidate->parts) {
        const std::string part_name = name_of_part(terms_, name, part);
        const VarId var = outer.add_variable(part_name, Kind::value, node.origin.span);
        before.push_back({LetPrimitive{var, part, terms_.list({old.value})}, node.ending.origin});
        candidate->slots.push_back(capture(part_name, var));
      }
    }
    for (Node* inner : graph_->nodes()) {
      for (Statement& statement : inner->statements) project_anew(statement, kept);
    }
    const CodeId code = declare_derived(s, function_.code, "");
    terms_[code].tupled = terms_[function_.code].tupled;
    terms_[code].recursive = false;
    terms_[code].body = graph_->finish();
    s.definitions.adopt({LetCode{code}, {.span = terms_[code].span}});
    if (s.recorder != nullptr) s.recorder->show_function(code);
    return terms_.add(SetOfClosures{terms_.list({ClosureFunction{slot, code}}), terms_.list(captures)});
  }

  auto unboxed() const -> std::vector<Simple> {
    std::vector<Simple> values;
    for (const Candidate& candidate : candidates_) values.push_back(candidate.capture.value);
    return values;
  }

 private:
  struct Candidate {
    Capture capture;
    Constructor constructor;
    std::vector<Simple> loads{};  // Of the capture, in the code.
    std::vector<Primitive> parts{};
    std::vector<Primitive> slots{};  // One for each part.
    bool is_needed = false;
  };

  auto candidate_in(ValueSlotId slot) -> Candidate* {
    const auto found =
        std::ranges::find_if(candidates_, [&](const Candidate& one) { return one.capture.slot == slot; });
    return found == candidates_.end() ? nullptr : &*found;
  }
  auto holder_of(Simple operand) -> Candidate* {
    const auto found = std::ranges::find_if(
        candidates_, [&](const Candidate& one) { return std::ranges::count(one.loads, operand) > 0; });
    return found == candidates_.end() ? nullptr : &*found;
  }

  auto note_projection(const LetPrimitive& let) -> bool {
    const Simple whole = terms_[let.args][0];
    if (whole == graph_->my_closure && let.primitive.op == Op::project_value_slot) {
      if (Candidate* candidate = candidate_in({let.primitive.index})) candidate->loads.emplace_back(let.var);
      return std::ranges::count(terms_[set_.captures], ValueSlotId{let.primitive.index}, &Capture::slot) > 0;
    }
    Candidate* candidate = holder_of(whole);
    const auto position = candidate != nullptr ? candidate->constructor.find(let.primitive) : std::nullopt;
    if (position) include(candidate->parts, {candidate->constructor.parts[*position]});
    return position.has_value();
  }

  void project_anew(Statement& statement, const tsl::robin_map<uint32_t, Primitive>& kept) {
    auto* let = std::get_if<LetPrimitive>(&statement.form);
    if (let == nullptr || !is_projection(let->primitive)) return;
    const Simple whole = terms_[let->args][0];
    if (const Candidate* candidate = holder_of(whole)) {
      const auto part = std::ranges::find(candidate->parts, bare_access(let->primitive), bare_access);
      *let = {let->var, candidate->slots[static_cast<size_t>(part - candidate->parts.begin())],
              terms_.list({Simple(graph_->my_closure)})};
    } else if (holder_of(let->var) != nullptr) {
      statement.form = LetSimple{let->var, terms_.tagged(0)};
    } else if (whole == graph_->my_closure) {
      let->primitive = kept.at(let->primitive.index);
    }
  }

  Terms& terms_;
  SetOfClosures set_;
  ClosureFunction function_;
  std::vector<Candidate> candidates_;
  std::optional<FlowGraph> graph_;
};

}  // namespace

void unbox_free_variables(Rewriter& body) {
  Simplifier& s = body.s;
  const auto makes_closure = [](const Node* node) {
    return std::ranges::any_of(
        node->statements, [](const Statement& let) { return std::holds_alternative<LetClosures>(let.form); });
  };
  if (!s.gate.enables(Rule::unbox_free_variables) || std::ranges::none_of(body.graph.nodes(), makes_closure))
    return;
  Uses uses = find_uses(s, body.graph);
  for (Node* node : body.graph.nodes() | std::views::filter(makes_closure)) {
    std::vector<Statement> statements;
    for (Statement statement : node->statements) {
      auto* let = std::get_if<LetClosures>(&statement.form);
      const VarId closure = let != nullptr ? allocated_by(body.terms, statement) : VarId{};
      // Code that has been simplified knowing this closure relies on its layout.
      if (closure && uses.counts[closure] == uses.blind_counts[closure] &&
          can_derive_from(s, body.terms[body.terms[let->set].functions].front().code)) {
        CaptureUnboxer unboxer(body, uses, *node, *let);
        if (unboxer.survey() && s.gate.allow(Rule::unbox_free_variables)) {
          let->set = unboxer.rewrite(s, body.graph, *node, statements);
          body.note(Rule::unbox_free_variables, *node, statement.origin, [&](trace::Phrasebook& words) {
            return words.say("{0} only looks into {1}, so it captures those parts instead, which saves {2}.",
                             closure, unboxer.unboxed(),
                             words.count(std::ssize(unboxer.unboxed()), "allocation"));
          });
        }
      }
      statements.push_back(statement);
    }
    node->statements = std::move(statements);
  }
}

}  // namespace flambdascope::specialise
