#include "backend/sink.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <deque>

#include "terms/body.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

auto is_movable(const Statement& statement) -> bool {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  // On the stack, it could land in an inner region and be freed with that.
  if (let == nullptr || let->primitive.mutability != Mutability::immutable || let->region) return false;
  return let->primitive.op == Op::make_block || let->primitive.op == Op::box_number ||
         let->primitive.op == Op::make_array;
}

struct Block;

// The scope of a loop's binder.
struct LoopScope {
  Block* binder = nullptr;
  const LoopScope* outer = nullptr;
  uint32_t depth = 0;
};

struct Block {
  ExprId expr{};
  ContId cont{};  // The entry has none.
  uint32_t depth = 0;
  // The nearest block, this one or one around it, that is more than a call's return. Moving further saves
  // nothing.
  Block* branch = nullptr;
  const LoopScope* loops = nullptr;   // Around its start.
  std::vector<Statement> arrivals{};  // Last first.
  std::vector<Statement> arm_handlers{};
};

struct Place {
  static constexpr uint32_t no_arm = UINT32_MAX;
  Block* block = nullptr;
  const LoopScope* loops = nullptr;
  uint32_t arm = no_arm;
};

struct Uses {
  uint32_t count = 0;
  Place last{};
};

class Sinker {
 public:
  Sinker(Terms& terms, Body& body, CodeId code, Gate& gate, trace::Recorder* recorder)
      : terms_(terms),
        body_(body),
        code_(code),
        gate_(gate),
        recorder_(recorder),
        uses_(body.variables.size),
        is_branch_(body.continuations.size) {}

  void run() {
    survey();
    // Users first, so that the parts of a block follow it.
    for (const auto& [statement, home] : allocations_ | std::views::reverse) move(statement, home);
    if (moved_.empty()) return;
    for (const Block& block : blocks_) rewrite(block);
    finish_body_keeping_size(terms_, body_);
  }

 private:
  void note(Simple operand, const Place& place, uint32_t count = 1) {
    if (!operand.is_var()) return;
    Uses& uses = uses_[terms_[operand.var()].local];
    uses = {uses.count + count, place};
  }

  void survey() {
    for_each_expr(terms_, body_.expr, [&](const Expr& expr) {
      const auto* apply = std::get_if<Apply>(&expr.terminator);
      for_each_continuation(terms_, expr.terminator, [&](ContId cont) {
        if (apply == nullptr || cont != apply->return_cont) is_branch_[terms_[cont].local] = true;
      });
    });
    Block& entry = blocks_.emplace_back(Block{.expr = body_.expr});
    entry.branch = &entry;
    // NOLINTNEXTLINE(modernize-loop-convert): surveying a block adds its handlers.
    for (size_t next = 0; next < blocks_.size(); ++next) survey(blocks_[next]);
  }

  void survey(Block& block) {
    const Expr& expr = terms_[block.expr];
    Place place{&block, block.loops};
    for (const Statement& statement : terms_[expr.statements]) {
      for_each_operand(terms_, statement, [&](Simple operand) { note(operand, place); });
      if (is_movable(statement)) allocations_.emplace_back(statement, place);
      // What a phantom speaks of must stay in its scope.
      if (const auto* phantom = std::get_if<LetPhantom>(&statement.form)) {
        for (const Simple operand : terms_[phantom->args]) note(operand, place, 2);
      }
      const auto* let = std::get_if<LetCont>(&statement.form);
      if (let == nullptr) continue;
      if (let->recursive)
        place.loops = &loops_.emplace_back(LoopScope{&block, place.loops, depth_of(place.loops) + 1});
      for (const Handler& handler : terms_[let->handlers]) {
        Block& inner = blocks_.emplace_back(
            Block{handler.body, handler.cont, block.depth + 1, block.branch, place.loops});
        if (is_branch_[terms_[handler.cont].local]) inner.branch = &inner;
      }
    }
    const auto* term = std::get_if<Switch>(&expr.terminator);
    if (term == nullptr)
      return for_each_operand(terms_, expr.terminator, [&](Simple operand) { note(operand, place); });
    for (place.arm = 0; place.arm < term->arms.size; ++place.arm) {
      for (const Simple arg : terms_[terms_[term->arms][place.arm].jump.args]) note(arg, place);
    }
  }

  static auto depth_of(const LoopScope* loops) -> uint32_t { return loops != nullptr ? loops->depth : 0; }

  void move(const Statement& statement, const Place& home) {
    const VarId var = std::get<LetPrimitive>(statement.form).var;
    const Uses uses = uses_[terms_[var].local];
    if (uses.count != 1) return;
    Place target = uses.last;
    while (depth_of(target.loops) > depth_of(home.loops))
      target = {target.loops->binder, target.loops->outer};
    const bool is_for_arm = target.arm != Place::no_arm;
    if ((!is_for_arm && target.block->branch->depth <= home.block->depth) ||
        !gate_.allow(Rule::sink_allocation))
      return;

    Block& destination = is_for_arm ? handler_for_arm(target) : *target.block->branch;
    destination.arrivals.push_back(statement);
    moved_.insert(var);
    for_each_operand(terms_, statement,
                     [&](Simple operand) { note(operand, {&destination, destination.loops}, 0); });
    if (recorder_ == nullptr) return;
    trace::WorkingTree& tree = recorder_->tree;
    tree.remove(tree.row_binding(recorder_->words.atom(var)));
    const trace::NodeId row = tree.prepend(rows_of(destination), tree.row(statement));
    const trace::Atom sentence = recorder_->words.say(
        "{0} is used only in {1}, so it is allocated there and not on the other ways, as OxCaml's back end "
        "would have it.",
        var, destination.cont);
    recorder_->step(Rule::sink_allocation,
                    {.focus = row, .origin = statement.origin, .sentence = sentence, .code = code_});
  }

  auto rows_of(const Block& block) -> trace::ListId {
    trace::WorkingTree& tree = recorder_->tree;
    return block.cont ? tree[tree.row_binding(recorder_->words.atom(block.cont))].children
                      : recorder_->rows_of(code_);
  }

  // An arm holds no lets, so it gets a handler that makes its jump.
  auto handler_for_arm(const Place& place) -> Block& {
    Block*& known = arm_handlers_[pair_key(place.block->expr.index, place.arm)];
    if (known != nullptr) return *known;
    const Expr& expr = terms_[place.block->expr];
    Jump& jump = terms_.edit(std::get<Switch>(expr.terminator).arms)[place.arm].jump;
    const Handler handler{.cont = terms_.add(Continuation{terms_.intern("case")}),
                          .body = terms_.add(Expr{{}, jump, expr.origin})};
    jump = {handler.cont};
    place.block->arm_handlers.push_back({LetCont{terms_.list({handler})}, expr.origin});
    known = &blocks_.emplace_back(
        Block{handler.body, handler.cont, place.block->depth + 1, nullptr, place.loops});
    known->branch = known;
    if (recorder_ != nullptr) {
      trace::WorkingTree& tree = recorder_->tree;
      const trace::NodeId branch = tree.terminator_of(rows_of(*place.block));
      tree.insert_before(branch, tree.row(handler, false, expr.origin, tree.copy(handler.body, nullptr)));
      tree.replace(branch, tree.row(expr.terminator, expr.origin));
    }
    return *known;
  }

  void rewrite(const Block& block) {
    Expr& expr = terms_[block.expr];
    std::vector<Statement> statements(block.arrivals.rbegin(), block.arrivals.rend());
    std::ranges::copy_if(
        terms_[expr.statements], std::back_inserter(statements), [&](const Statement& statement) {
          return !is_movable(statement) || !moved_.contains(std::get<LetPrimitive>(statement.form).var);
        });
    std::ranges::copy(block.arm_handlers, std::back_inserter(statements));
    if (statements.size() != expr.statements.size || !block.arrivals.empty() || !block.arm_handlers.empty()) {
      expr.statements = terms_.list(statements);
    }
  }

  Terms& terms_;
  Body& body_;
  CodeId code_;
  Gate& gate_;
  trace::Recorder* recorder_;
  std::vector<Uses> uses_;
  std::vector<bool> is_branch_;
  std::deque<Block> blocks_;
  std::deque<LoopScope> loops_;
  std::vector<std::pair<Statement, Place>> allocations_;
  tsl::robin_map<uint64_t, Block*, MixedHash> arm_handlers_;
  tsl::robin_set<VarId> moved_;
};

void sink_in(Terms& terms, Body& body, CodeId code, Gate& gate, trace::Recorder* recorder) {
  // Its two exits are all that a body without branches has.
  if (body.continuations.size == 2 && !std::holds_alternative<Switch>(terms[body.expr].terminator)) return;
  if (recorder != nullptr) recorder->name_within(code);
  Sinker(terms, body, code, gate, recorder).run();
}

}  // namespace

void sink_allocations(Terms& terms, std::span<const Statement> definitions, Body& toplevel, Gate& gate,
                      trace::Recorder* recorder) {
  if (!gate.enables(Rule::sink_allocation)) return;
  for (const Statement& definition : definitions) {
    if (const auto* let = std::get_if<LetCode>(&definition.form))
      sink_in(terms, terms[let->code].body, let->code, gate, recorder);
  }
  sink_in(terms, toplevel, {}, gate, recorder);
  if (recorder != nullptr) recorder->name_within({});
}

}  // namespace flambdascope
