#pragma once

#include <optional>

#include "simplify/specialise/flow_graph.h"

namespace flambdascope::specialise {

// Proves inequalities between integers, on demand: from the tests on the way to a node, from how the integers
// were worked out, and by induction over loops. It reasons about true integers, so it looks through an
// addition or a conversion only where it can prove that nothing wraps round.
class RangeProver {
 public:
  explicit RangeProver(const FlowGraph& graph);

  // The outcome of a comparison in this node, if it can have only one.
  auto decide(const LetPrimitive& comparison, const Node& node) -> std::optional<bool>;

 private:
  __extension__ using Wide = __int128;
  using NumberId = uint32_t;
  static constexpr NumberId zero = 0;

  // A number plus a constant.
  struct Term {
    NumberId base = zero;
    Wide offset = 0;
    auto operator+(Wide more) const -> Term { return {base, offset + more}; }
    auto operator==(const Term&) const -> bool = default;
  };
  struct Number {
    const Node* home = nullptr;
    Wide least = 0;  // By its kind or the primitive that makes it.
    Wide most = 0;
    std::optional<size_t> parameter{};
    const LetPrimitive* definition = nullptr;
    bool was_unfolded = false;
    std::optional<Term> unfolded{};
  };
  struct Fact {
    Term lesser;
    Term greater;
    bool only_differs = false;
    const Node* within = nullptr;  // If it is the hypothesis of an induction.
  };
  using Facts = std::vector<Fact>;

  void find_dominators();
  auto dominates(const Node& first, const Node& second) const -> bool;
  void define(const Node& node, const LetPrimitive& let);
  auto add_number(const Node& home, Kind kind) -> NumberId;
  auto written_term(Simple operand) -> Term;
  auto term_of(Simple operand) -> Term;

  void add_facts(const Edge& edge, Facts& facts);
  auto facts_at(const Node& node) -> Facts;

  struct Place {
    const Node& node;
    mutable std::optional<Facts> facts;  // They are gathered when first needed.
  };
  auto facts_of(const Place& place) -> const Facts&;
  auto at_most(Term a, Term b, const Place& place, uint32_t depth) -> bool;
  auto unfold(Term term, const Place& place, uint32_t depth) -> std::optional<Term>;
  auto by_definition(Term a, Term b, const Place& place, uint32_t depth) -> bool;
  auto by_facts(Term a, Term b, const Place& place, uint32_t depth) -> bool;
  auto by_induction(Term a, Term b, uint32_t depth) -> bool;
  auto prove(Term a, Term b, const Place& place) -> bool;

  const FlowGraph& graph_;
  Terms& terms_;
  std::deque<Number> numbers_;
  tsl::robin_map<VarId, Term> terms_by_name_;
  tsl::robin_map<VarId, const LetPrimitive*> tests_;
  tsl::robin_map<uint64_t, std::pair<Primitive, NumberId>, MixedHash> lengths_;  // By what has that length.
  std::vector<const Node*> dominators_;                                          // The nearest, by node.
  Facts hypotheses_;
  int32_t fuel_ = 0;
  uint32_t unfolding_ = 0;
};

auto is_integer_test(const Primitive& primitive) -> bool;

}  // namespace flambdascope::specialise
