#include "simplify/specialise/redraw.h"

#include "terms/traverse.h"

namespace flambdascope::specialise {
namespace {

using trace::NodeId;

// Equal for two versions of a term if they read alike.
using Fingerprint = std::vector<uint64_t>;

auto fingerprint_of(const Terms& terms, const Statement& statement) -> Fingerprint {
  Fingerprint print{statement.form.index()};
  for_each_operand(terms, statement, [&](Simple operand) { print.push_back(operand.bits()); });
  match(
      statement.form, [](const auto&) {},
      [&](const LetPrimitive& let) { print.push_back(let.primitive.key()); },
      [&](const LetPhantom& let) { print.push_back(let.args.size); },
      [&](const LetClosures& let) { print.push_back(terms[terms[let.set].functions].front().code.index); },
      [&](const LetCont& let) {
        for (const VarId param : terms[terms[let.handlers].front().params]) print.push_back(param.index);
      });
  return print;
}

auto fingerprint_of(const Terms& terms, const Terminator& terminator) -> Fingerprint {
  Fingerprint print{terminator.index()};
  for_each_operand(terms, terminator, [&](Simple operand) { print.push_back(operand.bits()); });
  for_each_continuation(terms, terminator, [&](ContId cont) { print.push_back(cont.index); });
  if (const auto* apply = std::get_if<Apply>(&terminator)) print.push_back(apply->code.index);
  return print;
}

class Redrawer {
 public:
  Redrawer(const Terms& terms, trace::Recorder& recorder)
      : terms_(terms), words_(recorder.words), tree_(recorder.tree) {}

  void run(trace::ListId rows, ExprId shown, ExprId wanted) {
    // A handler that moves gets new rows under the same names, so the old ones are all found first.
    for (pending_ = {{rows, shown, wanted}}; !pending_.empty();) {
      const Pair pair = pending_.back();
      pending_.pop_back();
      compare(pair);
    }
    for (const auto& [statement, next] : insertions_) tree_.insert_before(next, row_for(statement, {}));
  }

 private:
  struct Pair {
    trace::ListId rows;
    ExprId shown;
    ExprId wanted;
  };

  auto handler_of(const Statement& statement) const -> const Handler* {
    const auto* let = std::get_if<LetCont>(&statement.form);
    return let != nullptr ? &terms_[let->handlers].front() : nullptr;
  }
  auto row_of(const Statement& statement) -> NodeId {
    const Handler* handler = handler_of(statement);
    return handler != nullptr ? tree_.row_binding(words_.atom(handler->cont)) : tree_.row_binding(statement);
  }
  auto row_for(const Statement& statement, trace::ListId children) -> trace::Node {
    const Handler* handler = handler_of(statement);
    if (handler == nullptr) return tree_.row(statement);
    return tree_.row(*handler, std::get<LetCont>(statement.form).recursive, statement.origin,
                     children ? children : tree_.copy(handler->body, nullptr));
  }
  auto binder_of(const Statement& statement) const -> uint64_t {
    const Handler* handler = handler_of(statement);
    uint64_t key = handler != nullptr ? pair_key(1, handler->cont.index) : 0;
    for_each_bound_name(terms_, statement, [&](Simple name) { key = name.bits(); });
    return key;
  }

  auto update(const Statement& shown, const Statement& wanted) -> NodeId {
    const NodeId row = row_of(shown);
    const trace::ListId children = tree_[row].children;
    if (const Handler* handler = handler_of(wanted))
      pending_.push_back({children, handler_of(shown)->body, handler->body});
    if (fingerprint_of(terms_, shown) == fingerprint_of(terms_, wanted)) return row;
    return tree_.replace(row, row_for(wanted, children));
  }

  void compare(const Pair& pair) {
    const Expr& shown = terms_[pair.shown];
    const Expr& wanted = terms_[pair.wanted];
    tsl::robin_map<uint64_t, const Statement*, MixedHash> left;
    for (const Statement& statement : terms_[shown.statements]) left[binder_of(statement)] = &statement;
    std::vector<Statement> waiting;
    const auto insert_before = [&](NodeId next) {
      for (const Statement& statement : std::exchange(waiting, {})) insertions_.emplace_back(statement, next);
    };
    for (const Statement& statement : terms_[wanted.statements]) {
      const auto old = left.find(binder_of(statement));
      if (old == left.end()) {
        waiting.push_back(statement);
        continue;
      }
      insert_before(update(*old->second, statement));
      left.erase(old);
    }
    NodeId last = tree_.terminator_of(pair.rows);
    if (fingerprint_of(terms_, shown.terminator) != fingerprint_of(terms_, wanted.terminator))
      last = tree_.replace(last, tree_.row(wanted.terminator, wanted.origin));
    insert_before(last);
    for (const Statement& statement : terms_[shown.statements]) {
      if (left.contains(binder_of(statement))) tree_.remove(row_of(statement));
    }
  }

  const Terms& terms_;
  trace::Phrasebook& words_;
  trace::WorkingTree& tree_;
  std::vector<Pair> pending_;
  std::vector<std::pair<Statement, NodeId>> insertions_;
};

}  // namespace

void redraw(const Terms& terms, trace::Recorder& recorder, trace::ListId rows, ExprId shown, ExprId wanted) {
  Redrawer(terms, recorder).run(rows, shown, wanted);
}

}  // namespace flambdascope::specialise
