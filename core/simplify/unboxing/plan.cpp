#include "simplify/unboxing/plan.h"

#include <algorithm>

#include "types/provers.h"

namespace flambdascope {
namespace {

using Form = Unboxing::Form;

constexpr uint32_t deepest_unboxing = 3;

class Planner {
 public:
  Planner(Simplifier& s, bool is_loop) : s_(s), is_loop_(is_loop) {}

  void plan(Unboxing& value, uint32_t depth) {
    if (s_.typing().simple_for(value.type) && depth > 0) return;
    const Head head = s_.typing().head(value.type);
    const auto* variant = std::get_if<Variant>(&head);
    if (variant != nullptr && variant->cases.empty()) {
      plan_number(value, {.op = Op::untag_imm}, variant->immediates);
    } else if (const auto* boxed = std::get_if<BoxedNumber>(&head)) {
      plan_number(value, {.op = Op::unbox_number, .kind = boxed->kind}, boxed->content);
    } else if (depth < deepest_unboxing && variant != nullptr) {
      plan_variant(value, *variant, depth);
    } else if (const auto* closure = std::get_if<Closure>(&head);
               closure != nullptr && depth < deepest_unboxing && !is_loop_) {
      plan_closure(value, *closure, depth);
    }
  }

 private:
  static void plan_number(Unboxing& value, const Primitive& access, Type content) {
    value.form = Form::number;
    value.parts.push_back({.access = access, .type = content});
  }

  void add_part(Unboxing& value, const Unboxing& part, uint32_t depth) {
    value.parts.push_back(part);
    if (result_kind(part.access) == Kind::value) plan(value.parts.back(), depth + 1);
  }

  void plan_variant(Unboxing& value, const Variant& variant, uint32_t depth) {
    const auto cases = s_.types[variant.cases];
    const auto is_vague = [](const BlockCase& block) {
      return block.tag == BlockCase::any_tag || !block.has_exact_size;
    };
    const bool is_one_block = cases.size() == 1 && variant.immediates.is_bottom();
    if (std::ranges::any_of(cases, is_vague) || (is_loop_ && !is_one_block)) return;

    value.form = is_one_block ? Form::block : Form::variant;
    if (!variant.immediates.is_bottom()) {
      value.parts.push_back({.access = {.op = Op::is_int}});
      value.parts.push_back({.access = {.op = Op::untag_imm}, .type = variant.immediates});
    }
    if (cases.size() > 1) value.parts.push_back({.access = {.op = Op::get_tag}});
    for (const BlockCase& block : cases) {
      for (uint32_t i = 0; i < block.fields.size; ++i) {
        add_part(value,
                 {.access = {.op = Op::block_load, .kind = block.kind, .index = i},
                  .tag = block.tag,
                  .type = s_.types[block.fields][i]},
                 depth);
      }
    }
  }

  void plan_closure(Unboxing& value, const Closure& closure, uint32_t depth) {
    value.form = Form::closure;
    const FunctionSlotId from = s_.terms[closure.functions][closure.position].slot;
    for (const CaptureType& capture : s_.types[closure.captures]) {
      add_part(value,
               {.access = {.op = Op::project_value_slot, .index = capture.slot.index, .from = from},
                .type = capture.type},
               depth);
    }
  }

  Simplifier& s_;
  bool is_loop_;
};

auto is_field(const Unboxing& part) -> bool {
  return part.access.op == Op::block_load || part.access.op == Op::project_value_slot;
}

// A variant can be taken apart only where it is known which case it is.
auto knows_case(const TypingEnv& env, Simple whole) -> bool {
  const auto is_int = whole ? prove_is_int(env, whole) : std::nullopt;
  if (!is_int) return false;
  const auto tags = possible_tags(env, whole);
  return *is_int || (tags && tags->size() == 1);
}

// Notes what one use has at hand, and gives up on what it cannot supply.
void survey(const TypingEnv& env, Simple whole, Unboxing& value) {
  if (value.form == Form::variant && !knows_case(env, whole)) {
    value.form = Form::whole;
    value.parts.clear();
  }
  for (Unboxing& part : value.parts) {
    const Part found = find_part(env, whole, value, part);
    part.is_at_hand = part.is_at_hand || found.state != Part::State::to_load;
    if (found.state != Part::State::absent) survey(env, found.simple, part);
  }
}

void keep_what_pays(Unboxing& value) {
  std::ranges::for_each(value.parts, keep_what_pays);
  // At worst, untagging costs a shift.
  const auto pays = [&](const Unboxing& part) {
    return value.form == Form::number ? part.is_at_hand || part.access.op == Op::untag_imm
                                      : part.is_at_hand && is_field(part);
  };
  if (std::ranges::any_of(value.parts, pays)) return;
  value.form = Form::whole;
  value.parts.clear();
}

}  // namespace

auto find_part(const TypingEnv& env, Simple whole, const Unboxing& owner, const Unboxing& part) -> Part {
  if (!whole) return {};
  const Op op = part.access.op;
  if (owner.form == Form::variant) {
    const bool is_int = prove_is_int(env, whole).value_or(false);
    if (op == Op::is_int) return {Part::State::at_hand, env.terms().naked(is_int ? 1 : 0)};
    if (is_int != (op == Op::untag_imm)) return {Part::State::absent};
    const int64_t tag = is_int ? 0 : possible_tags(env, whole).value_or(std::vector<int64_t>{0}).front();
    if (op == Op::get_tag) return {Part::State::at_hand, env.terms().naked(tag)};
    if (op == Op::block_load && tag != part.tag) return {Part::State::absent};
  }
  const Type type = project(env, whole, part.access);
  if (env.expand(type).is_bottom()) return {Part::State::absent};
  const Simple simple = env.simple_for(type);
  return {simple ? Part::State::at_hand : Part::State::to_load, simple};
}

auto plan_unboxing(Simplifier& s, const Label& label, uint32_t position) -> Unboxing {
  const VarId param = label.params[position];
  Unboxing value{.type = Simple(param), .var = param, .position = position};
  if (s.terms[param].kind != Kind::value || s.typing().simple_for(value.type) != Simple(param)) return value;
  Planner(s, label.recursive).plan(value, 0);

  // In a loop the turns matter more than the entry, and they have not been seen.
  if (label.recursive) return value;
  for (const Use* use : label.uses) {
    if (value.form != Form::whole)
      survey(use->env.typing, position < use->arriving ? Simple{} : use->args[position], value);
  }
  keep_what_pays(value);
  return value;
}

}  // namespace flambdascope
