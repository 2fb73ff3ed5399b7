#include "convert/body_builder.h"

#include "terms/cost_metrics.h"
#include "terms/traverse.h"

namespace flambdascope {

BodyBuilder::BodyBuilder(Terms& terms, Acc& acc, trace::Recorder* recorder, trace::ListId rows)
    : terms_(terms), acc_(acc), recorder_(recorder), entry_rows_(rows) {
  open(terms.add(Expr{}), rows);
}

void BodyBuilder::open(ExprId expr, trace::ListId rows) {
  ensure(!is_open_, "a handler was entered before the code above it was terminated");
  blocks_.push_back({expr, size_of(entries_)});
  rows_ = rows;
  is_open_ = true;
}

void BodyBuilder::append(const Statement& statement) {
  if (!is_open_) return;
  if (recorder_ != nullptr) last_row_ = recorder_->tree.append(rows_, recorder_->tree.row(statement));
  entries_.push_back({statement, last_row_});
  for_each_operand(terms_, statement, [this](Simple operand) { acc_.mention(operand); });
  acc_.add_size(size_of_statement(terms_, statement));
  acc_.add_slot_constraints(statement);
}

void BodyBuilder::project_at_entry(const Statement& statement) {
  if (recorder_ != nullptr) last_row_ = recorder_->tree.prepend(entry_rows_, recorder_->tree.row(statement));
  projections_.push_back({statement, last_row_});
  for_each_operand(terms_, statement, [this](Simple closure) { acc_.mention_harmlessly(closure.var()); });
  acc_.add_size(size_of_statement(terms_, statement));
  acc_.add_slot_constraints(statement);
}

void BodyBuilder::terminate(const Terminator& terminator, Origin origin, VarId my_closure) {
  if (!std::exchange(is_open_, false)) return;
  Expr& expr = terms_[blocks_.back().expr];
  expr.terminator = terminator;
  expr.origin = origin;
  if (recorder_ != nullptr)
    last_row_ = recorder_->tree.append(rows_, recorder_->tree.row(terminator, origin));

  // The callee comes first. The same closure as an argument is no tail call.
  for_each_operand(terms_, terminator, [&](Simple operand) {
    if (operand == std::exchange(my_closure, {})) return acc_.mention_harmlessly(operand.var());
    acc_.mention(operand);
  });
  const auto* jump = std::get_if<Jump>(&terminator);
  for_each_continuation(terms_, terminator, [&](ContId cont) {
    acc_.mention(cont);
    if (jump != nullptr && !jump->is_raise() && cont == jump->target) return acc_.note_jump(cont, jump->args);
    acc_.note_untrackable(cont);
  });
  acc_.add_size(size_of_terminator(terms_, terminator));
}

void BodyBuilder::bind(Range<Handler> handlers, bool recursive, Origin origin) {
  for (Handler& handler : terms_.edit(handlers)) {
    BoundHandler& bound = handlers_[handler.cont];
    bound = {.params = handler.params,
             .entry = size_of(entries_),
             .is_lone = handlers.size == 1,
             .recursive = recursive};
    if (!is_open_) continue;
    bound.body = handler.body = terms_.add(Expr{});
    if (recorder_ == nullptr) continue;
    auto& tree = recorder_->tree;
    bound.row = last_row_ = tree.append(rows_, tree.row(handler, recursive, origin, tree.new_list()));
  }
  if (is_open_) entries_.push_back({{LetCont{handlers, recursive}, origin}});
}

auto BodyBuilder::enter(ContId cont) -> bool {
  const BoundHandler& bound = handlers_.at(cont);
  if (!bound.body) return false;
  if (bound.is_lone && acc_.occurrences(cont) == 0) {
    entries_[bound.entry].is_dropped = true;
    if (recorder_ != nullptr) recorder_->tree.remove(bound.row);
    return false;
  }
  // Only a loop can be mentioned from here on.
  if (!bound.recursive) acc_.unbind(cont);
  open(bound.body, recorder_ != nullptr ? recorder_->tree[bound.row].children : trace::ListId{});
  return true;
}

void BodyBuilder::remove_unused_lets(const std::function<bool()>& allow,
                                     const std::function<void(const Statement&, trace::NodeId)>& removed) {
  const auto is_used = [&](VarId var) { return acc_.occurrences(var) > 0; };
  // Every use of a variable was written after its binder, so one sweep backwards finds all.
  for (auto* entries : {&entries_, &projections_}) {
    for (Entry& entry : *entries | std::views::reverse) {
      if (entry.is_dropped || !is_removable(terms_, entry.statement, is_used) || !allow()) continue;
      entry.is_dropped = true;
      for_each_operand(terms_, entry.statement, [this](Simple operand) { acc_.forget_mention(operand); });
      acc_.add_size(-size_of_statement(terms_, entry.statement));
      if (recorder_ != nullptr) recorder_->tree.remove(entry.row);
      removed(entry.statement, entry.row);
    }
  }
}

auto BodyBuilder::finish() -> ExprId {
  ensure(!is_open_, "a body was left without a terminator");
  std::vector<Statement> statements;
  const auto keep = [&](const Entry& entry) {
    if (!entry.is_dropped) statements.push_back(entry.statement);
  };
  std::ranges::for_each(projections_ | std::views::reverse, keep);
  for (uint32_t i = 0; i < size_of(blocks_); ++i) {
    const uint32_t end = i + 1 < size_of(blocks_) ? blocks_[i + 1].first_entry : size_of(entries_);
    std::for_each(entries_.begin() + blocks_[i].first_entry, entries_.begin() + end, keep);
    terms_[blocks_[i].expr].statements = terms_.list(statements);
    statements.clear();
  }
  return blocks_.front().expr;
}

}  // namespace flambdascope
