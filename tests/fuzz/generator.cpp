#include "fuzz/generator.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>

#include "fuzz/form.h"
#include "fuzz/random.h"

namespace flambdascope::fuzz {
namespace {

using Sort = Hole::Sort;

// Roughly how many forms a program is made of.
constexpr std::array program_sizes = {20U, 30U, 40U, 60U, 80U, 100U, 140U, 240U};

// Patterns for made-up types. Their variables are made up in turn.
constexpr std::string_view type_shapes =
    "int|float|float|float|bool|bool|string|char|int32|int64|int64|nativeint|colour|colour|shape|shape|tag|"
    "vec|sum|unit|"
    "package|'a * 'b|'a * 'b|'a * 'b|int * int|'a + 'b|'a option|'a option|'a option|'a list|'a list|'d "
    "array|"
    "float array|int array|'d ref|'a box|'d cell|'a -> 'b|'a -> 'b|int -> int|'a -> 'b -> 'c|'a lazy_t";

// The forms that can have some type, apart from those that can have any: they would crowd the others out.
struct Candidates {
  std::vector<const Form*> leaves;
  std::vector<const Form*> specific;
  std::vector<const Form*> general;
};

auto candidates_for(Type type) -> const Candidates& {
  static std::map<Type, Candidates> known;
  const auto [entry, is_new] = known.try_emplace(type);
  Candidates& candidates = entry->second;
  if (!is_new) return candidates;
  for (const Form& form : all_forms()) {
    if (!Substitution().match(form.type, type)) continue;
    const bool is_general = !form.type->head && form.type->family != Family::boxed_integer;
    (is_general ? candidates.general : candidates.specific).push_back(&form);
    if (form.sort <= FormText::Sort::input) candidates.leaves.push_back(&form);
  }
  return candidates;
}

auto share_of(Sort sort) -> uint32_t {
  switch (sort) {
    case Sort::rest:
      return 8;
    case Sort::body:
      return 7;
    case Sort::sequenced:
      return 3;
    case Sort::operand:
    case Sort::pure:
    case Sort::matched:
      return 2;
    default:
      return 0;
  }
}

// Writes `$x` as `x12`.
auto with_names(std::string_view text, uint32_t id) -> std::string {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '$') {
      result += text[++at] + std::to_string(id);
    } else {
      result += text[at];
    }
  }
  return result;
}

auto module_of(Type type) -> std::string {
  std::string name = spelling(type);
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

// What is wanted of an expression.
struct Goal {
  Type type;
  uint32_t size;
  bool may_have_effects;
};

class Generator {
 public:
  Generator(uint64_t seed, Width width) : random_(seed), width_(width) {}

  auto program() -> Tree {
    // A program that keeps to a few types finds uses for its variables.
    for (int count = 0; count < 4; ++count) palette_.push_back(new_type(Family::value, 2));
    opaque_percent_ = random_.pick(std::array{0U, 10U, 20U, 40U});
    return expression({parse_type("items"), random_.pick(program_sizes), true});
  }

 private:
  struct Variable {
    std::string text;
    Type type;
    uint32_t binder;
    uint32_t uses = 0;
  };
  // One use of a form, with its types settled.
  struct Plan {
    const Form* form;
    Substitution types{};
    std::map<const Hole*, size_t> variables{};  // Their places in the scope.
  };

  auto expression(const Goal& goal) -> Tree {
    const bool is_value = goal.type->family != Family::syntax;
    if (goal.size <= 1 && is_value) return leaf(goal);
    if (goal.size <= 6 && random_.percent(25)) {
      if (auto again = repetition(goal)) return std::move(*again);
    }
    const Candidates& candidates = candidates_for(goal.type);
    if (goal.size <= 3 && !is_value) return from_forms(candidates.leaves, goal);
    // A small expression is mostly an operation, and a large one mostly control.
    const bool is_general = is_value && random_.percent(goal.size <= 4 ? 30 : goal.size <= 12 ? 55 : 80);
    Tree tree = from_forms(is_general ? candidates.general : candidates.specific, goal);
    if (!goal.may_have_effects && goal.size <= 6) repeatable_.push_back(tree);
    return tree;
  }

  auto leaf(const Goal& goal) -> Tree {
    Substitution none;
    if (random_.percent(80)) {
      if (const auto found = find_variable(goal.type, none)) return use(*found, goal.may_have_effects);
    }
    Tree tree = from_forms(candidates_for(goal.type).leaves, goal);
    if (!random_.percent(opaque_percent_)) return tree;
    Tree hidden{goal.type, goal.may_have_effects};
    hidden.append("(Sys.opaque_identity ");
    hidden.append(std::move(tree));
    hidden.append(")");
    return hidden;
  }

  // An earlier pure expression over again, for common subexpressions and tests whose answer is known.
  auto repetition(const Goal& goal) -> std::optional<Tree> {
    std::vector<const Tree*> usable;
    for (const Tree& tree : repeatable_) {
      if (tree.type == goal.type) usable.push_back(&tree);
    }
    if (usable.empty()) return std::nullopt;
    return *random_.pick(usable);
  }

  auto from_forms(const std::vector<const Form*>& forms, const Goal& goal) -> Tree {
    while (true) {
      const Form* form = random_.pick(forms, [](const Form* each) { return each->weight; });
      if (auto plan = make_plan(*form, goal)) return fill(*plan, goal);
    }
  }

  auto make_plan(const Form& form, const Goal& goal) -> std::optional<Plan> {
    const bool has_effects = form.sort == FormText::Sort::effect || form.sort == FormText::Sort::input;
    if (has_effects && !goal.may_have_effects) return std::nullopt;
    Plan plan{&form};
    plan.types.match(form.type, goal.type);
    uint32_t hole_count = 0;
    for (const auto& piece : form.pieces) {
      const auto* hole = std::get_if<Hole>(&piece);
      if (!hole) {
        if (std::get<Words>(piece).list == "wide" && width_ != Width::bits64) return std::nullopt;
        continue;
      }
      hole_count += share_of(hole->sort) > 0 ? 1 : 0;
      if (hole->sort != Sort::variable && (hole->sort != Sort::matched || random_.percent(20))) continue;
      if (const auto found = find_variable(hole->type, plan.types)) {
        plan.variables[hole] = *found;
      } else if (hole->sort == Sort::variable || random_.percent(80)) {
        return std::nullopt;
      }
    }
    // A form should fit the room that there is, and not waste it.
    if (form.sort > FormText::Sort::input && hole_count > goal.size + 1) return std::nullopt;
    const bool ends_items = form.sort == FormText::Sort::leaf && goal.type->head->name == "items";
    if (goal.size > 3 && (ends_items || (hole_count == 0 && random_.percent(90)))) return std::nullopt;
    return plan;
  }

  auto fill(Plan& plan, const Goal& goal) -> Tree {
    Tree tree{goal.type, goal.may_have_effects, ++last_id_};
    std::map<const Hole*, uint32_t> shares;
    std::vector<const Hole*> operands;
    uint32_t total = 0;
    for (const auto& piece : plan.form->pieces) {
      const auto* hole = std::get_if<Hole>(&piece);
      if (!hole || plan.variables.contains(hole)) continue;
      total += shares[hole] = share_of(hole->sort) * (1 + random_.below(4));
      if (hole->sort == Sort::operand) operands.push_back(hole);
    }
    const Hole* effectful = operands.empty() ? nullptr : random_.pick(operands);

    for (const auto& piece : plan.form->pieces) {
      const auto* hole = std::get_if<Hole>(&piece);
      if (!hole) {
        tree.append(with_names(random_.pick(std::get<Words>(piece).choices), tree.id));
      } else if (const auto variable = plan.variables.find(hole); variable != plan.variables.end()) {
        tree.append(use(variable->second, false));
      } else {
        const bool is_pure = hole->sort == Sort::pure || hole->sort == Sort::leaf ||
                             (hole->sort == Sort::operand && hole != effectful);
        const Type type = settle(hole->type, plan.types, 1);
        const uint32_t size = goal.size <= 1 ? 0 : goal.size * shares[hole] / std::max(total, 1U);
        // A probe prints wherever it stands, so the forms put none where that matters.
        const bool effects =
            hole->sort == Sort::body || type->family == Family::syntax || (goal.may_have_effects && !is_pure);
        fill_hole(tree, *hole, plan.types, {type, std::min(size, goal.size - 1), effects});
      }
    }
    return tree;
  }

  void fill_hole(Tree& tree, const Hole& hole, Substitution& types, const Goal& goal) {
    if (hole.sort == Sort::spelling) return tree.append(spelling(goal.type));
    if (hole.sort == Sort::printer) return tree.append(printer(goal.type));
    if (hole.sort == Sort::module) return tree.append(module_of(goal.type));
    const size_t outer_size = scope_.size();
    for (const Hole::Binding& binding : hole.bindings) {
      const Type type = settle(binding.type, types, 1);
      scope_.push_back({with_names(binding.text, tree.id), type, tree.id});
    }
    Tree filling = expression(goal);
    for (size_t place = outer_size; place < scope_.size(); ++place) {
      if (is_worth_printing(scope_[place], goal)) filling = after_printing(place, std::move(filling));
    }
    tree.append(std::move(filling));
    scope_.resize(outer_size);
    if (hole.bindings.empty()) return;
    std::erase_if(repeatable_,
                  [&](const Tree& each) { return std::ranges::count(outer_binders(each), tree.id) > 0; });
  }

  // A wrong value that nothing looks at is a fault missed, but dead code needs testing too.
  auto is_worth_printing(const Variable& variable, const Goal& goal) -> bool {
    return variable.uses == 0 && goal.may_have_effects && goal.type->family != Family::syntax &&
           variable.type->family != Family::syntax && random_.percent(60);
  }

  auto after_printing(size_t place, Tree rest) -> Tree {
    Tree probe{parse_type("probe"), true};
    probe.append(printer(scope_[place].type) + " ");
    probe.append(use(place, false));
    Tree tree{rest.type, true};
    tree.append("(");
    tree.append(std::move(probe));
    tree.append("; ");
    tree.append(std::move(rest));
    tree.append(")");
    return tree;
  }

  // It favours the newest variables, and those that nothing has used.
  auto find_variable(Type pattern, Substitution& types) -> std::optional<size_t> {
    std::vector<size_t> found;
    for (size_t at = 0; at < scope_.size(); ++at) {
      if (Substitution(types).match(pattern, scope_[at].type)) found.push_back(at);
    }
    if (found.empty()) return std::nullopt;
    const size_t chosen = random_.pick(found, [&](size_t at) {
      return (scope_[at].uses == 0 ? 6U : 1U) * (at + 3 >= scope_.size() ? 3U : 1U);
    });
    types.match(pattern, scope_[chosen].type);
    return chosen;
  }

  auto use(size_t place, bool may_have_effects) -> Tree {
    Variable& variable = scope_[place];
    ++variable.uses;
    return {variable.type, may_have_effects, 0, variable.binder, {variable.text}};
  }

  // Makes up types for the pattern's variables that have none.
  auto settle(Type pattern, Substitution& types, int depth) -> Type {
    while (const Type variable = types.first_unbound(pattern)) {
      types.match(variable, some_type(variable->family, depth));
    }
    return types.apply(pattern);
  }

  auto some_type(Family family, int depth) -> Type {
    static const Type integer = parse_type("int");
    const uint32_t roll = random_.below(100);
    const Type type = roll < 30                           ? integer
                      : roll < 55 && !scope_.empty()      ? random_.pick(scope_).type
                      : roll < 90 && palette_.size() == 4 ? random_.pick(palette_)
                                                          : nullptr;
    const bool is_shallow = type && (depth > 0 || type->arguments.empty());
    return is_shallow && type->family <= family ? type : new_type(family, depth);
  }

  auto new_type(Family family, int depth) -> Type {
    static const std::vector<Type> shapes = [] {
      std::vector<Type> parsed;
      for (const std::string_view shape : split(type_shapes, "|")) parsed.push_back(parse_type(shape));
      return parsed;
    }();
    while (true) {
      const Type shape = random_.pick(shapes);
      if (!shape->arguments.empty() && (depth == 0 || family < Family::data)) continue;
      Substitution types;
      const Type type = settle(shape, types, depth - 1);
      if (type->family <= family) return type;
    }
  }

  Random random_;
  Width width_;
  uint32_t opaque_percent_ = 0;
  uint32_t last_id_ = 0;
  std::vector<Type> palette_;
  std::vector<Variable> scope_;
  std::vector<Tree> repeatable_;  // All of whose variables are in scope.
};

}  // namespace

auto generate_program(uint64_t seed, Width width) -> Tree { return Generator(seed, width).program(); }

}  // namespace flambdascope::fuzz
