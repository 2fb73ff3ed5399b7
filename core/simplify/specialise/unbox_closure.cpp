// What a function loads from its closure becomes arguments, so that calling it needs no closure.
//
//   f (x) = … my_closure.k …    becomes    f_worker (x, k) = … k …
#include <tsl/robin_set.h>

#include "simplify/specialise/augment.h"
#include "simplify/specialise/split.h"

namespace flambdascope::specialise {
namespace {

using Member = CallGroup::Member;

class ClosureUnboxer {
 public:
  explicit ClosureUnboxer(Workers& workers) : workers_(workers), terms_(workers.wrapper.terms) {}

  void run() {
    sharers_.push_back(&workers_.group.members.front());
    // NOLINTNEXTLINE(modernize-loop-convert): a member's calls add those that share its closure.
    for (size_t next = 0; next < sharers_.size(); ++next) survey(*sharers_[next]);
    workers_.group.for_each_call([&](Member&, const Node& call, Member& callee) {
      is_needed_ = is_needed_ || (shares(callee) && !is_own(call.ending.subject));
    });
    const auto fits = [&](Member* member) {
      return member->graph.entry().params.size() + slots_.size() <= most_arguments;
    };
    if (is_needed_ || slots_.empty() || !std::ranges::all_of(sharers_, fits)) return;
    for (Member* member : sharers_) take_as_arguments(member->graph);
    pass_from_wrapper();
    workers_.result.captures = slots_;
  }

 private:
  auto shares(const Member& member) const -> bool { return std::ranges::count(sharers_, &member) > 0; }
  auto is_own(Simple operand) const -> bool { return operand.is_var() && closures_.contains(operand.var()); }
  auto projection_from_own(const Statement& statement) const -> const LetPrimitive* {
    const auto* let = std::get_if<LetPrimitive>(&statement.form);
    const bool projects = let != nullptr && (let->primitive.op == Op::project_value_slot ||
                                             let->primitive.op == Op::project_function_slot);
    return projects && is_own(terms_[let->args][0]) ? let : nullptr;
  }

  void survey(Member& member) {
    const auto need = [&](Simple operand) { is_needed_ = is_needed_ || is_own(operand); };
    closures_.insert(member.graph.my_closure);
    for (const Node* node : member.graph.nodes()) {
      for (const Statement& statement : node->statements) {
        const LetPrimitive* let = projection_from_own(statement);
        if (let == nullptr) {
          for_each_operand(terms_, statement, need);
          continue;
        }
        if (terms_[let->args][0] == workers_.group.root().my_closure) root_slot_ = let->primitive.from;
        if (let->primitive.op == Op::project_function_slot) closures_.insert(let->var);
        if (let->primitive.op == Op::project_value_slot) include(slots_, {ValueSlotId{let->primitive.index}});
      }
      Member* callee = workers_.group.callee_of(*node);
      for_each_operand_of(node->ending, [&](const Simple& operand) {
        if (callee == nullptr || &operand != &node->ending.subject) need(operand);
      });
      if (callee != nullptr && is_own(node->ending.subject) && terms_[callee->original].reads_closure)
        include(sharers_, {callee});
    }
  }

  void take_as_arguments(FlowGraph& graph) {
    std::vector<Simple> captures;
    for (const ValueSlotId slot : slots_) {
      captures.emplace_back(graph.entry().params.emplace_back(
          graph.add_variable(terms_[terms_[slot].name], Kind::value, terms_[graph.code].span)));
    }
    terms_[graph.code].reads_closure = false;
    for (Node* node : graph.nodes()) {
      for (Statement& statement : node->statements) {
        const LetPrimitive* let = projection_from_own(statement);
        if (let == nullptr) continue;
        const auto slot = std::ranges::find(slots_, ValueSlotId{let->primitive.index});
        statement.form = LetSimple{let->var, let->primitive.op == Op::project_function_slot
                                                 ? terms_.tagged(0)
                                                 : captures[static_cast<size_t>(slot - slots_.begin())]};
      }
      if (!node->ending.is_call() || !is_own(node->ending.subject)) continue;
      node->ending.subject = {};
      if (shares(*workers_.group.callee_of(*node)))
        node->ending.args.insert(node->ending.args.end(), captures.begin(), captures.end());
    }
  }

  void pass_from_wrapper() {
    Node& entry = workers_.wrapper.entry();
    Pattern& known = *workers_.call.closure;
    known.is_relied_on = true;
    const Simple closure = std::exchange(entry.ending.subject, {});
    for (const ValueSlotId slot : slots_) {
      const Primitive projection{.op = Op::project_value_slot, .index = slot.index, .from = root_slot_};
      const VarId capture =
          workers_.wrapper.compute(entry, terms_[terms_[slot].name], projection, {&closure, 1});
      entry.ending.args.emplace_back(capture);
      if (const auto position = known.constructor.find(projection))
        workers_.knowledge.set(capture, known.parts[*position]);
    }
  }

  Workers& workers_;
  Terms& terms_;
  std::vector<Member*> sharers_;    // The members whose closures are in the root's set.
  tsl::robin_set<VarId> closures_;  // Those closures.
  std::vector<ValueSlotId> slots_;
  FunctionSlotId root_slot_;
  bool is_needed_ = false;  // One of them is used as more than that.
};

}  // namespace

void unbox_closure(Workers& workers) { ClosureUnboxer(workers).run(); }

}  // namespace flambdascope::specialise
