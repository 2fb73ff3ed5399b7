#pragma once

#include <vector>

#include "convert/acc.h"

namespace flambdascope {

// The term of one function or toplevel while it is being written, front to back.
//
// There is a current point. Appending goes there, a terminator closes it, and entering a handler opens the
// next. While it is closed the code at hand is unreachable, and whatever is written is dropped.
class BodyBuilder {
 public:
  BodyBuilder(Terms& terms, Acc& acc, trace::Recorder* recorder, trace::ListId rows);

  auto reachable() const -> bool { return is_open_; }

  void append(const Statement& statement);
  // Puts a projection from `my_closure` at the start of the body.
  void project_at_entry(const Statement& statement);
  // `my_closure` is passed if the terminator is a tail call of the function itself.
  void terminate(const Terminator& terminator, Origin origin, VarId my_closure = {});

  // Binds handlers, whose `body` is filled in here. Each must be entered later.
  void bind(Range<Handler> handlers, bool recursive, Origin origin);
  // Moves the point into a handler, or drops the handler if nothing has mentioned it. Says which.
  auto enter(ContId cont) -> bool;
  auto is_bound(ContId cont) const -> bool { return static_cast<bool>(handlers_.at(cont).body); }
  auto row_of(ContId cont) const -> trace::NodeId { return handlers_.at(cont).row; }
  auto params_of(ContId cont) const -> Range<VarId> { return handlers_.at(cont).params; }

  // Deletes the lets that have no effect and whose variable nothing mentions, if `allow` agrees to each.
  // `removed` is called after each with what was its row.
  void remove_unused_lets(const std::function<bool()>& allow,
                          const std::function<void(const Statement&, trace::NodeId)>& removed);
  auto finish() -> ExprId;

  // The row that was written last.
  auto last_row() const -> trace::NodeId { return last_row_; }

 private:
  struct Entry {
    Statement statement;
    trace::NodeId row{};
    bool is_dropped = false;
  };
  struct Block {
    ExprId expr;
    uint32_t first_entry = 0;
  };
  struct BoundHandler {
    Range<VarId> params{};
    ExprId body{};
    uint32_t entry = 0;
    trace::NodeId row{};
    bool is_lone = false;
    bool recursive = false;
  };

  void open(ExprId expr, trace::ListId rows);

  Terms& terms_;
  Acc& acc_;
  trace::Recorder* recorder_;
  std::vector<Entry> projections_;
  std::vector<Entry> entries_;  // Only one block is open at a time, so each block's are together.
  std::vector<Block> blocks_;
  tsl::robin_map<ContId, BoundHandler> handlers_;
  bool is_open_ = false;
  trace::ListId entry_rows_;
  trace::ListId rows_;
  trace::NodeId last_row_;
};

}  // namespace flambdascope
