// Unboxing of continuation parameters.
//
//   jump k (box x) … where k (p) = unbox p    becomes    jump k (box x, x) … where k (p, p_unboxed) =
//   p_unboxed
#include "simplify/unboxing/unboxing.h"

#include <fmt/format.h>

#include <algorithm>

#include "simplify/unboxing/plan.h"

namespace flambdascope {
namespace {

using Form = Unboxing::Form;
using trace::Phrasebook;

// The value's type, with each part that has a variable saying so.
auto type_with_parts(Simplifier& s, const Unboxing& value) -> Type {
  const auto type_of = [](const Unboxing& part) { return part.var ? Type(Simple(part.var)) : part.type; };
  const Head head = s.typing().head(Simple(value.var));
  if (const auto* boxed = std::get_if<BoxedNumber>(&head))
    return s.types.add(BoxedNumber{boxed->kind, type_of(value.parts[0])});
  if (const auto* old = std::get_if<Closure>(&head)) {
    std::vector<CaptureType> captures;
    for (const Unboxing& part : value.parts) captures.push_back({{part.access.index}, type_of(part)});
    return s.types.add(Closure{old->functions, old->position, old->siblings, s.types.list(captures)});
  }

  Variant variant = std::get<Variant>(head);
  std::vector<BlockCase> cases(s.types[variant.cases].begin(), s.types[variant.cases].end());
  auto part = value.parts.begin();
  for (; part != value.parts.end() && part->access.op != Op::block_load; ++part) {
    if (part->access.op == Op::untag_imm) variant.immediates = type_of(*part);
  }
  for (BlockCase& block : cases) {
    std::vector<Type> fields;
    while (fields.size() < block.fields.size) fields.push_back(type_of(*part++));
    block.fields = s.types.list(fields);
  }
  return s.types.add(Variant{variant.immediates, s.types.list(cases)});
}

void define_parts(Simplifier& s, Label& label, Unboxing& value) {
  TypingEnv& env = s.typing();
  const Simple whole = value.var;
  for (Unboxing& part : value.parts) {
    if (env.simple_for(part.type)) {
      part.form = Form::whole;
      part.parts.clear();
      continue;
    }
    const std::string name = name_of_part(s.terms, s.terms[s.terms[value.var].name], part.access);
    part.var = s.new_variable(name, result_kind(part.access), {.span = s.terms[value.var].span});
    label.params.push_back(part.var);
    const bool is_test = part.access.op == Op::is_int || part.access.op == Op::get_tag;
    // It gets a head and no alias: where its case does not hold it is a dummy, so it must stand in for
    // nothing.
    env.define(part.var, is_test ? s.types.add(Relation{part.access.op, whole}) : env.expand(part.type));
    if (is_test) s.env.add_cse(s.store.intern(part.access, {&whole, 1}), part.var);
    if (part.form != Form::whole) define_parts(s, label, part);
  }
  env.refine(env.canonical(whole), type_with_parts(s, value));
}

void add_arguments(Simplifier& s, const Unboxing& value, Part whole, Use& use) {
  for (const Unboxing& part : value.parts) {
    if (!part.var) continue;
    Part found = whole;
    if (whole.state != Part::State::absent) {
      found = find_part(use.env.typing, whole.state == Part::State::at_hand ? whole.simple : Simple{}, value,
                        part);
    }
    if (found.state == Part::State::absent) {
      found.simple = s.terms.constant(s.terms[part.var].kind, 0);
    } else if (found.state == Part::State::to_load) {
      const VarId loaded = s.terms.add(s.terms[part.var]);
      use.lets.push_back(
          {LetPrimitive{loaded, part.access, s.terms.list({whole.simple})}, use.block->origin});
      found.simple = loaded;
    }
    use.args.push_back(found.simple);
    add_arguments(s, part, found, use);
  }
}

void note_unboxing(Simplifier& s, Label& label, const Unboxing& value, size_t first_new) {
  if (s.recorder != nullptr) s.redraw(label, s.terms.list(label.params));
  const bool only_untags = value.parts[0].access.op == Op::untag_imm && value.form == Form::number;
  s.record(Rule::unbox_parameter,
           {.focus = label.row, .origin = label.origin, .because = {value.var}, .is_minor = only_untags},
           [&](Phrasebook& words) {
             const char* const what = only_untags ? "an integer"
                                                  : std::array{"", "a boxed number", "a block", "a variant",
                                                               "a closure"}[static_cast<size_t>(value.form)];
             return words.say(
                 "{0} is always {1}, so {2} also takes its contents: {3}. Whichever is not read will go.",
                 value.var, what, label.handler.cont,
                 std::span<const VarId>(label.params).subspan(first_new));
           });
}

}  // namespace

auto name_of_part(const Terms& terms, std::string_view owner, const Primitive& access) -> std::string {
  switch (access.op) {
    case Op::untag_imm:
      return fmt::format("{}_untagged", owner);
    case Op::unbox_number:
      return fmt::format("{}_unboxed", owner);
    case Op::is_int:
      return fmt::format("{}_is_int", owner);
    case Op::get_tag:
      return fmt::format("{}_tag", owner);
    case Op::project_value_slot:
      return std::string(terms[terms[ValueSlotId{access.index}].name]);
    default:
      return fmt::format("{}_field{}", owner, access.index);
  }
}

void add_unboxed_arguments(Simplifier& s, const Unboxing& unboxing, Use& use) {
  Simple& arg = use.args[unboxing.position];
  const bool is_result = unboxing.position < use.arriving;
  if (!arg) arg = s.new_variable("result", Kind::value, use.block->origin);
  add_arguments(s, unboxing, {is_result ? Part::State::to_load : Part::State::at_hand, arg}, use);
}

void unbox_parameters(Simplifier& s, Label& label) {
  // What a call returns is never at hand in pieces.
  if (!label.recursive && std::ranges::all_of(label.uses, &Use::is_call)) return;
  for (uint32_t position = 0; position < label.handler.params.size; ++position) {
    Unboxing value = plan_unboxing(s, label, position);
    const auto is_new = [&](const Unboxing& part) { return !s.typing().simple_for(part.type); };
    if (std::ranges::none_of(value.parts, is_new) || !s.gate.allow(Rule::unbox_parameter)) continue;

    const size_t first_new = label.params.size();
    define_parts(s, label, value);
    for (Use* use : label.uses) add_unboxed_arguments(s, value, *use);
    note_unboxing(s, label, value, first_new);
    if (label.recursive) label.unboxings.push_back(std::move(value));
  }
}

}  // namespace flambdascope
