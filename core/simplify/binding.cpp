#include "simplify/binding.h"

#include "types/describe.h"

namespace flambdascope {

using trace::Atom;
using trace::Phrasebook;

Binding::Binding(Simplifier& simplifier, const Item& item) : s(simplifier), item_(item) {
  const auto& let = std::get<LetPrimitive>(item.statement.form);
  var = let.var;
  primitive = let.primitive;
  args = s.terms[let.args];
  if (s.recorder != nullptr) written_args_.assign(args.begin(), args.end());
  for (Simple& arg : s.terms.edit(let.args)) {
    const Simple best = s.canonical(arg);
    has_substitutions_ = has_substitutions_ || best != arg;
    arg = best;
  }
  if (let.region && s.canonical(let.region) != let.region) {
    std::get<LetPrimitive>(item_.statement.form).region = s.canonical(let.region);
    s.redraw(item_);
  }
}

auto Binding::operation() -> OperationId {
  if (!operation_) operation_ = s.store.intern(primitive, args);
  return operation_;
}

auto Binding::written(Phrasebook& words) const -> Atom { return words.operation(primitive, written_args_); }

auto Binding::because() const -> Because {
  Because names;
  for (size_t count = 0; const Simple arg : written_args_) {
    if (!arg.is_const() && count < names.size() && arg != names[0]) names[count++] = arg;
  }
  return names;
}

auto Binding::substitutions(Phrasebook& words) const -> Atom {
  std::vector<Atom> clauses;
  for (size_t i = 0; i < args.size() && clauses.size() < 3; ++i) {
    const bool is_repeat = i > 0 && written_args_[i] == written_args_[i - 1];
    if (written_args_[i] != args[i] && !is_repeat)
      clauses.push_back(words.say("{0} is {1}", written_args_[i], args[i]));
  }
  return clauses.empty() ? Atom{} : words.say(", because {0}", words.join("{0* and }", clauses));
}

auto Binding::bind_to(Simple value) -> trace::NodeId {
  if (s.recorder != nullptr && value.is_symbol()) s.typing().show(value.symbol());
  s.typing().define(var, value);
  Item& item = s.append({LetSimple{var, value}, origin()}, item_.row);
  s.redraw(item);
  return item.row;
}

void Binding::replace_by(const Primitive& replacement, std::initializer_list<Simple> operands) {
  const LetPrimitive let{var, replacement, s.terms.list(operands)};
  item_.statement.form = let;
  primitive = replacement;
  args = s.terms[let.args];
  if (s.recorder != nullptr) written_args_.assign(args.begin(), args.end());
  operation_ = {};
  has_substitutions_ = false;
  s.redraw(item_);
}

auto Binding::become_invalid() -> bool {
  if (!s.gate.allow(Rule::find_unreachable)) return false;
  make_invalid(s, item_.row, origin(), "impossible operand");
  is_unreachable_ = true;
  s.step(
      Rule::find_unreachable, s.block->row, origin(),
      [&](Phrasebook& words) {
        return words.say("{0} is impossible, since {1} has no such part, so this code can never run.",
                         written(words), written_args_[0]);
      },
      because());
  return true;
}

void Binding::finish_staying() {
  Item& item = s.append(item_.statement, item_.row);
  if (has_substitutions_) {
    s.redraw(item);
    return s.step(
        Rule::substitute, item.row, origin(),
        [&](Phrasebook& words) {
          return words.say("{0} becomes {1}{2}.", written(words), words.operation(primitive, args),
                           substitutions(words));
        },
        because());
  }
  s.minor_step(Rule::keep_binding, item.row, origin(), [&](Phrasebook& words) {
    const Type type = s.typing().type_of(var);
    if (type.is_unknown())
      return words.say("{0} stays, and nothing is known about {1}.", written(words), var);
    return words.say("{0} stays, and {1} gets the type: {2}.", written(words), var,
                     describe(s.store.typing, type));
  });
}

}  // namespace flambdascope
