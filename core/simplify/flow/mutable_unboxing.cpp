// A mutable block that never escapes becomes one parameter per field, wherever it is still to be read.
//
//   let r = mutable block (0) … set field 0 r v … field 0 r        the load becomes v, and r is never
//   allocated
#include <fmt/format.h>

#include <tsl/robin_set.h>

#include "simplify/flow/flow.h"
#include "terms/traverse.h"
#include "types/provers.h"

namespace flambdascope {
namespace {

struct Access {
  Block* block = nullptr;
  Item* item = nullptr;
};

struct Candidate {
  Access allocation;
  LetPrimitive let;
  std::vector<Access> accesses{};  // In the order of the blocks.
  bool escapes = false;
};

class EscapeAnalysis {
 public:
  explicit EscapeAnalysis(Simplifier& s) : s_(s) {}

  auto run() -> std::vector<Candidate> {
    for (Block& block : s_.draft->blocks) {
      for (Item& item : block.items) look_at(block, item);
      look_at_terminator(block);
    }
    return std::move(candidates_);
  }

 private:
  auto candidate_of(Simple operand) -> Candidate* {
    const auto found = positions_.find(root_of(s_, operand).bits());
    return found == positions_.end() ? nullptr : &candidates_[found->second];
  }
  void escape(Simple operand) {
    if (Candidate* candidate = candidate_of(operand)) candidate->escapes = true;
  }
  auto is_live(const Statement& statement) -> bool {
    return !is_phantom(statement) &&
           !is_removable(s_.terms, statement, [&](VarId var) { return s_.variables[var].is_live; });
  }

  static auto fits(const Primitive& access, const LetPrimitive& allocation) -> bool {
    if (access.op == Op::is_int || access.op == Op::get_tag) return true;
    return (access.op == Op::block_load || access.op == Op::block_set) &&
           access.kind == allocation.primitive.kind && access.index < allocation.args.size;
  }

  void look_at(Block& block, Item& item) {
    if (!is_live(item.statement)) return;
    const auto* let = std::get_if<LetPrimitive>(&item.statement.form);
    Candidate* subject =
        let != nullptr && !let->args.empty() ? candidate_of(s_.terms[let->args][0]) : nullptr;
    bool skips_subject = subject != nullptr && fits(let->primitive, subject->let);
    if (skips_subject) subject->accesses.push_back({&block, &item});
    for_each_operand(s_.terms, item.statement, [&](Simple operand) {
      if (!std::exchange(skips_subject, false)) escape(operand);
    });
    if (let != nullptr && let->primitive.op == Op::make_block &&
        let->primitive.mutability == Mutability::mutable_) {
      positions_[let->var.index] = candidates_.size();
      candidates_.push_back({{&block, &item}, *let});
    }
  }

  void look_at_terminator(const Block& block) {
    if (const auto* apply = std::get_if<Apply>(&block.terminator)) {
      if (apply->callee) escape(apply->callee);
      for (const Simple arg : s_.terms[apply->args]) escape(arg);
    }
    for (const Use* use : block.uses) {
      for (const Statement& let : use->lets) {
        if (is_live(let)) for_each_operand(s_.terms, let, [this](Simple operand) { escape(operand); });
      }
      // Passing it on is harmless only to a parameter that is always this block.
      for (size_t i = 0; i < use->args.size(); ++i) {
        const Simple arg = use->args[i];
        if (!arg) continue;
        const VariableState* param = use->target->is_exit ? nullptr : &s_.variables[use->target->params[i]];
        if (param == nullptr || (param->is_live && param->root != root_of(s_, arg))) escape(arg);
      }
    }
  }

  Simplifier& s_;
  std::vector<Candidate> candidates_;
  tsl::robin_map<uint32_t, size_t, MixedHash> positions_;
};

class BlockUnboxer {
 public:
  BlockUnboxer(Simplifier& s, const Candidate& candidate) : s_(s), candidate_(candidate) {}

  void run() {
    const std::vector<Block*> region = find_region();
    const std::vector<SubkindId> subkinds = field_subkinds();
    for (Block* block : region) {
      if (block != candidate_.allocation.block) add_parameters(*block->label, subkinds);
    }
    auto access = candidate_.accesses.begin();
    for (Block* block : region) {
      std::vector<Simple> fields = fields_at_entry(*block);
      for (; access != candidate_.accesses.end() && access->block == block; ++access)
        rewrite(*access->item, fields);
      for (Use* use : block->uses) {
        if (needing_.contains(use->target)) use->args.insert(use->args.end(), fields.begin(), fields.end());
      }
    }
  }

 private:
  // The blocks on the way from the allocation to an access, in order.
  auto find_region() -> std::vector<Block*> {
    std::vector<Block*> region{candidate_.allocation.block};
    const auto include = [&](Block* block) {
      if (block != region[0] && needing_.insert(block->label).second) region.push_back(block);
    };
    for (const Access& access : candidate_.accesses) include(access.block);
    for (size_t i = 1; i < region.size(); ++i) {
      for (const Use* use : region[i]->label->uses) include(use->block);
    }
    std::ranges::sort(region, {}, &Block::position);
    return region;
  }

  // A field that only ever holds one kind of number says so, which lets a second pass unbox it.
  auto field_subkinds() -> std::vector<SubkindId> {
    const TypingEnv first_types(s_.store.typing);
    const auto subkind_of = [&](Simple value) {
      const auto kind =
          s_.terms.kind_of(value) == Kind::value ? prove_number_kind(first_types, value) : std::nullopt;
      return kind ? Terms::number_subkind(*kind) : SubkindId{};
    };
    std::vector<SubkindId> subkinds;
    for (const Simple value : s_.terms[candidate_.let.args]) subkinds.push_back(subkind_of(value));
    for (const Access& access : candidate_.accesses) {
      const auto& let = std::get<LetPrimitive>(access.item->statement.form);
      if (let.primitive.op == Op::block_set &&
          subkinds[let.primitive.index] != subkind_of(s_.terms[let.args][1])) {
        subkinds[let.primitive.index] = {};
      }
    }
    return subkinds;
  }

  void add_parameters(Label& label, const std::vector<SubkindId>& subkinds) {
    const Variable& block = s_.terms[candidate_.let.var];
    for (size_t i = 0; i < subkinds.size(); ++i) {
      const VarId param = s_.new_variable(fmt::format("{}_field{}", s_.terms[block.name], i),
                                          candidate_.let.primitive.kind, {.span = block.span});
      s_.terms[param].subkind = subkinds[i];
      s_.store.typing.definitions[param].time = label.entry_time;
      label.params.push_back(param);
    }
    if (s_.recorder != nullptr) s_.redraw(label, s_.terms.list(label.params));
  }

  auto fields_at_entry(const Block& block) -> std::vector<Simple> {
    const auto initial = s_.terms[candidate_.let.args];
    if (&block == candidate_.allocation.block) return {initial.begin(), initial.end()};
    const auto params = std::span(block.label->params).last(initial.size());
    return {params.begin(), params.end()};
  }

  void rewrite(Item& item, std::vector<Simple>& fields) {
    const LetPrimitive let = std::get<LetPrimitive>(item.statement.form);
    const Op op = let.primitive.op;
    if (op == Op::block_set) fields[let.primitive.index] = s_.terms[let.args][1];
    const bool of_floats = candidate_.let.primitive.kind == Kind::float64;
    const Simple value = op == Op::block_load  ? fields[let.primitive.index]
                         : op == Op::block_set ? s_.terms.tagged(0)
                         : op == Op::is_int    ? s_.terms.naked(0)
                                               : s_.terms.naked(of_floats ? BlockCase::float_tag
                                                                          : candidate_.let.primitive.index);
    ++s_.draft->removed.primitives;
    item.statement.form = LetSimple{let.var, value};
    s_.variables[let.var].substitute = value;
    s_.redraw(item);
  }

  Simplifier& s_;
  const Candidate& candidate_;
  tsl::robin_set<const Label*> needing_;
};

}  // namespace

void unbox_mutable_blocks(Simplifier& s) {
  if (!s.gate.enables(Rule::unbox_mutable)) return;
  find_roots(s, false);
  for (const Candidate& candidate : EscapeAnalysis(s).run()) {
    if (candidate.escapes || !s.gate.allow(Rule::unbox_mutable)) continue;
    BlockUnboxer(s, candidate).run();
    s.draft->has_substitutes = true;
    s.draft->wants_second_pass = true;
    const Item& item = *candidate.allocation.item;
    s.step(Rule::unbox_mutable, item.row, item.statement.origin, [&](trace::Phrasebook& words) {
      return words.say(
          "{0} is only ever read and written here, so its fields are passed along as variables and it need "
          "not exist.",
          candidate.let.var);
    });
  }
}

}  // namespace flambdascope
