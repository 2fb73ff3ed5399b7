#include "pipeline/compare/layouts.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pipeline/compiler.h"
#include "terms/slot_offsets.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using Cells = std::vector<LayoutPair::Cell>;

auto linked_units(const Compilation& compilation) -> std::vector<Unit> {
  std::vector<Unit> units = compilation.library;
  for (const CompiledUnit& unit : compilation.units) units.push_back(unit.simplified);
  return units;
}

class Surveyor {
 public:
  explicit Surveyor(const Compilation& compilation)
      : terms_(compilation.terms),
        offsets_(terms_, linked_units(compilation)),
        word_(static_cast<uint32_t>(word_bits(terms_.width()) / 8)) {
    for (const CompiledUnit& unit : compilation.units) pending_.push_back(unit.simplified.body.expr);
    while (!pending_.empty()) {
      const ExprId root = pending_.back();
      pending_.pop_back();
      for_each_expr(terms_, root, [&](const Expr& expr) {
        for (const Statement& statement : terms_[expr.statements]) survey(statement);
      });
    }
  }

  std::map<std::string, Cells> layouts;

 private:
  void survey(const Statement& statement) {
    if (const auto* code = std::get_if<LetCode>(&statement.form))
      pending_.push_back(terms_[code->code].body.expr);
    if (const auto* let = std::get_if<LetClosures>(&statement.form)) add_closure(terms_[let->set]);
    if (const auto* let = std::get_if<LetPrimitive>(&statement.form)) {
      if (let->primitive.op == Op::make_block) add_block("Block", let->primitive.kind, let->args.size);
      if (let->primitive.op == Op::make_array) add_block("Array", let->primitive.kind, let->args.size);
      if (let->primitive.op == Op::box_number) add_box(let->primitive.kind);
    }
    if (const auto* let = std::get_if<LetSymbol>(&statement.form)) {
      const StaticData& data = let->data;
      if (data.form == StaticData::Form::block) add_block("Block", data.kind, data.fields.size);
      if (data.form == StaticData::Form::array) add_block("Array", data.kind, data.fields.size);
      if (data.form == StaticData::Form::boxed_number) add_box(data.kind);
    }
  }

  void add_block(std::string_view noun, Kind kind, uint32_t count) {
    const bool is_flat = kind == Kind::float64;
    Cells cells{{"header", word_}};
    for (uint32_t field = 0; field < count; ++field)
      cells.push_back({fmt::format("[{}]", field), is_flat ? 8 : word_});
    layouts[fmt::format("{} of {} {}{}", noun, count, is_flat ? "float" : "field", count == 1 ? "" : "s")] =
        cells;
  }

  void add_box(Kind kind) {
    if (kind == Kind::float64) {
      layouts["Boxed float"] = {{"header", word_}, {"float", 8}};
      return;
    }
    const std::string name = kind == Kind::int32 ? "int32" : kind == Kind::int64 ? "int64" : "nativeint";
    layouts["Boxed " + name] = {{"header", word_}, {"ops", word_}, {name, kind == Kind::int64 ? 8 : word_}};
  }

  void add_closure(const SetOfClosures& set) {
    Cells cells(offsets_.words_in(terms_, set) + 1, {"unused", word_});
    cells[0].label = "header";
    std::string names;
    for (const ClosureFunction& function : terms_[set.functions]) {
      names.append(names.empty() ? "" : ", ").append(terms_[terms_[function.slot].name]);
      const uint32_t at = offsets_.offset(function.slot).value() + 1;
      const bool is_curried = function_slot_words(terms_[function.code]) > 2;
      if (at > 1) cells[at - 1].label = "infix";
      cells[at].label = is_curried ? "curry" : "code";
      cells[at + 1].label = "arity";
      if (is_curried) cells[at + 2].label = "code";
    }
    std::vector<std::string_view> held;
    for (const Capture& capture : terms_[set.captures]) {
      if (const auto offset = offsets_.offset(capture.slot))
        cells[*offset + 1].label = held.emplace_back(terms_[terms_[capture.slot].name]);
    }
    std::ranges::sort(held);
    for (size_t i = 0; i < held.size(); ++i) names.append(i == 0 ? " over " : ", ").append(held[i]);
    // Two functions may have one name.
    const SpanId span = terms_[terms_[set.functions].front().code].span;
    layouts[fmt::format("Closure of {} (line {})", names, span ? terms_[span].extent.line : 0)] = cells;
  }

  const Terms& terms_;
  SlotOffsets offsets_;
  uint32_t word_;
  std::vector<ExprId> pending_;
};

}  // namespace

auto paired_layouts(const Compilation& left, const Compilation& right) -> std::vector<LayoutPair> {
  Surveyor on_left(left);
  Surveyor on_right(right);
  for (const auto& layout : on_right.layouts) on_left.layouts.try_emplace(layout.first);
  std::vector<LayoutPair> pairs;
  for (const auto& [what, cells] : on_left.layouts) pairs.push_back({what, cells, on_right.layouts[what]});
  return pairs;
}

}  // namespace flambdascope
