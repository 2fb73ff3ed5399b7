#include "convert/acc.h"

#include <fmt/format.h>

#include "terms/traverse.h"
#include "trace/closure_layouts.h"

namespace flambdascope {
namespace {

// Positions in `state_facts`.
enum State : uint8_t { machine_width, running_size, seen_function, short_names };

}  // namespace

Acc::Acc(Terms& terms, StringId unit, trace::Recorder* recorder, Types* other_units)
    : terms_(terms),
      unit_(unit),
      recorder_(recorder),
      other_units_(other_units),
      first_var_(terms.next_id<Variable>()),
      first_cont_(terms.next_id<Continuation>()),
      shareable_(terms),
      variable_uses_(first_var_),
      continuations_(first_cont_),
      variable_approximations_(first_var_) {
  if (recorder_ == nullptr) return;
  recorder_->main_env = {&version_, [this](std::vector<trace::Fact>& facts) { list_facts(facts); }};
  for (const trace::Fact& fact : state_facts()) record(fact);
}

Acc::~Acc() {
  if (recorder_ != nullptr) recorder_->main_env = {};
}

auto Acc::new_symbol(std::string_view name) -> SymbolId {
  return terms_.add(Symbol{terms_.intern(name), unit_});
}

auto Acc::new_short_symbol() -> SymbolId {
  const SymbolId symbol = new_symbol(fmt::format("s{}", short_names_++));
  if (recorder_ != nullptr) record(state_facts()[short_names]);
  return symbol;
}

auto Acc::declare(const Statement& definition) -> trace::NodeId {
  definitions_.push_back(definition);
  add_slot_constraints(definition);
  if (const auto* let = std::get_if<LetSymbol>(&definition.form)) shareable_.add(*let);
  if (recorder_ == nullptr) return {};
  record(definition_fact(definition));
  record(shareable_fact(definition));
  // Code has had its row since its body was started.
  return std::holds_alternative<LetCode>(definition.form) ? recorder_->tree.row_binding(definition)
                                                          : recorder_->define(definition);
}

void Acc::count_use(VarId var, int32_t change) {
  const uint32_t uses = variable_uses_[var] += static_cast<uint32_t>(change);
  if (recorder_ != nullptr) record(uses_fact(recorder_->words.atom(var), uses));
}

void Acc::mention(Simple operand) {
  if (!operand.is_var()) return;
  count_use(operand.var(), 1);
  if (closure_infos_.empty()) return;
  ClosureInfo& info = closure_infos_.back();
  if (info.is_purely_tailrec && operand == terms_[info.code].body.my_closure) {
    info.is_purely_tailrec = false;
    if (recorder_ != nullptr) record(closure_fact(info));
  }
}

void Acc::forget_mention(Simple operand) {
  if (operand.is_var()) count_use(operand.var(), -1);
}

void Acc::mention(ContId cont) {
  const uint32_t uses = ++continuations_[cont].uses;
  if (recorder_ != nullptr) record(uses_fact(recorder_->words.atom(cont), uses));
}

void Acc::unbind(VarId var) {
  if (const uint32_t uses = occurrences(var); uses > 0) count_use(var, -static_cast<int32_t>(uses));
  if (variable_approximations_.get(var)) set_approximation(var, {});
}

void Acc::unbind(ContId cont) {
  const ContinuationUses old = std::exchange(continuations_[cont], {});
  if (recorder_ == nullptr) return;
  if (old.uses > 0) record(uses_fact(recorder_->words.atom(cont), 0));
  if (old.application != ContinuationUses::Application::none) record(application_fact(cont));
}

void Acc::note_jump(ContId cont, Range<Simple> args) {
  ContinuationUses& uses = continuations_[cont];
  if (uses.application != ContinuationUses::Application::none) return note_untrackable(cont);
  uses.application = ContinuationUses::Application::trackable;
  uses.args = args;
  if (recorder_ != nullptr) record(application_fact(cont));
}

void Acc::note_untrackable(ContId cont) {
  constexpr auto untrackable = ContinuationUses::Application::untrackable;
  const bool is_news = std::exchange(continuations_[cont].application, untrackable) != untrackable;
  if (is_news && recorder_ != nullptr) record(application_fact(cont));
}

auto Acc::continuation_known_arguments(ContId cont) const -> std::optional<Range<Simple>> {
  const ContinuationUses uses = continuations_.get(cont);
  return uses.application == ContinuationUses::Application::trackable ? std::optional(uses.args)
                                                                      : std::nullopt;
}

void Acc::add_size(int32_t size) {
  size_ += size;
  if (size != 0 && recorder_ != nullptr) record(state_facts()[running_size]);
}

void Acc::add_slot_constraints(const Statement& statement) {
  const auto* let = std::get_if<LetPrimitive>(&statement.form);
  if (let != nullptr && let->primitive.op == Op::project_value_slot)
    slot_constraints_.projected.insert({let->primitive.index});
  const auto* closures = std::get_if<LetClosures>(&statement.form);
  if (closures == nullptr) return;
  slot_constraints_.sets.push_back(closures->set);
  if (recorder_ != nullptr) record(slots_fact(closures->set));
}

auto Acc::assign_slot_offsets() -> const std::vector<trace::Fact>& {
  if (recorder_ == nullptr) return layouts_;
  layouts_ = trace::closure_layouts(terms_, recorder_->words, slot_constraints_, Section::classic_layouts);
  for (const trace::Fact& fact : layouts_) record(fact);
  return layouts_;
}

void Acc::set_seen_a_function(bool seen) {
  if (std::exchange(seen_a_function_, seen) != seen && recorder_ != nullptr)
    record(state_facts()[seen_function]);
}

void Acc::push_closure_info(CodeId code, bool is_lone_recursive) {
  closure_infos_.push_back({code, is_lone_recursive, size_});
  if (recorder_ != nullptr) record(closure_fact(closure_infos_.back()));
  add_size(-size_);
  set_seen_a_function(false);
}

auto Acc::pop_closure_info() -> ClosureInfo {
  const ClosureInfo info = closure_infos_.back();
  closure_infos_.pop_back();
  if (recorder_ != nullptr) record({Section::closure_infos, recorder_->words.atom(info.code), {}});
  add_size(info.outer_size - size_);
  set_seen_a_function(true);
  return info;
}

auto Acc::approximation_of(Simple simple) -> ApproximationId {
  if (simple.is_var()) return variable_approximations_.get(simple.var());
  if (simple.is_const()) return approximations.store.add({.known = simple});
  const SymbolId symbol = simple.symbol();
  if (const auto found = symbol_approximations_.find(symbol); found != symbol_approximations_.end()) {
    return found->second;
  }
  const bool is_foreign = other_units_ != nullptr && terms_[symbol].unit != unit_;
  const ApproximationId loaded =
      is_foreign ? approximations.load(terms_, *other_units_, other_units_->symbols.get(symbol), symbol)
                 : ApproximationId{};
  if (!loaded) return approximations.store.add({.known = simple});
  set_approximation(symbol, loaded);
  return loaded;
}

void Acc::set_approximation(Simple name, ApproximationId approximation) {
  (name.is_var() ? variable_approximations_[name.var()] : symbol_approximations_[name.symbol()]) =
      approximation;
  if (recorder_ != nullptr) record(approximation_fact(name));
}

void Acc::export_approximations(Types& types) {
  types.export_with([&] {
    for (const auto& [symbol, known] : symbol_approximations_) {
      if (terms_[symbol].unit == unit_) types.symbols[symbol] = approximations.to_type(terms_, types, known);
    }
  });
}

auto Acc::definition_fact(const Statement& definition) const -> trace::Fact {
  auto& words = recorder_->words;
  if (const auto* let = std::get_if<LetSymbol>(&definition.form)) {
    return {Section::declared_symbols, words.atom(let->symbol), words.data(let->data)};
  }
  if (const auto* let = std::get_if<LetCode>(&definition.form)) {
    return {Section::declared_symbols, words.atom(let->code),
            words.type("code of size {0}", terms_[let->code].body.size)};
  }
  const auto& let = std::get<LetClosures>(definition.form);
  return {Section::declared_symbols, words.atom(terms_[let.names].front()),
          words.type("closure {0}", terms_[terms_[let.set].functions].front().code)};
}

auto Acc::shareable_fact(const Statement& definition) const -> trace::Fact {
  const auto* let = std::get_if<LetSymbol>(&definition.form);
  if (let == nullptr || shareable_.find(let->data) != let->symbol) return {};
  return {Section::shareable_constants, recorder_->words.atom(let->symbol), recorder_->words.data(let->data)};
}

auto Acc::uses_fact(trace::Atom name, uint32_t uses) const -> trace::Fact {
  return {Section::free_names, name, uses > 0 ? recorder_->words.count(uses, "occurrence") : trace::Atom{}};
}

auto Acc::application_fact(ContId cont) const -> trace::Fact {
  auto& words = recorder_->words;
  const ContinuationUses uses = continuations_.get(cont);
  trace::Atom value;
  if (uses.application == ContinuationUses::Application::untrackable) value = words.say("untrackable");
  if (uses.application == ContinuationUses::Application::trackable)
    value = words.say("one jump, with ({0})", uses.args);
  return {Section::continuation_applications, words.atom(cont), value};
}

auto Acc::closure_fact(const ClosureInfo& info) const -> trace::Fact {
  auto& words = recorder_->words;
  const Body& body = terms_[info.code].body;
  return {Section::closure_infos, words.atom(info.code),
          words.say(info.is_purely_tailrec ? "leaves by {0} or {1}; purely tail-recursive so far"
                                           : "leaves by {0} or {1}",
                    body.return_cont, body.exn_cont)};
}

auto Acc::slots_fact(SetId id) const -> trace::Fact {
  auto& words = recorder_->words;
  const SetOfClosures& set = terms_[id];
  const trace::Atom first = words.atom(terms_[set.functions].front().slot);
  const trace::Atom functions = words.count(set.functions.size, "function slot");
  return {Section::slot_offsets, first,
          words.say("{0} and {1} in one block", functions, words.count(set.captures.size, "value slot"))};
}

auto Acc::approximation_fact(Simple name) const -> trace::Fact {
  auto& words = recorder_->words;
  const ApproximationId known =
      name.is_var() ? variable_approximations_.get(name.var()) : symbol_approximations_.at(name.symbol());
  const bool is_foreign = name.is_symbol() && terms_[name.symbol()].unit != unit_;
  return {is_foreign ? Section::cmx_loader : Section::approximations, words.atom(name),
          known ? approximations.describe(words, known) : trace::Atom{}};
}

auto Acc::state_facts() const -> std::array<trace::Fact, 4> {
  auto& words = recorder_->words;
  return {{{Section::conversion_state, words.atom("machine width"), words.atom(width_name(terms_.width()))},
           {Section::cost_metrics, words.atom("size so far"), words.atom(size_)},
           {Section::conversion_state, words.atom("seen a function"),
            words.atom(seen_a_function_ ? "yes" : "no")},
           {Section::conversion_state, words.atom("next short name"), words.atom(short_names_)}}};
}

void Acc::record(const trace::Fact& fact) {
  if (fact.key) recorder_->change(version_, fact.section, fact.key, fact.value);
}

void Acc::list_facts(std::vector<trace::Fact>& facts) const {
  const auto add = [&](const trace::Fact& fact) {
    if (fact.value) facts.push_back(fact);
  };
  for (const Statement& definition : definitions_) {
    add(definition_fact(definition));
    add(shareable_fact(definition));
  }
  for (VarId var = first_var_; var != terms_.next_id<Variable>(); ++var.index) {
    if (occurrences(var) > 0) add(uses_fact(recorder_->words.atom(var), occurrences(var)));
    if (variable_approximations_.get(var)) add(approximation_fact(var));
  }
  for (ContId cont = first_cont_; cont != terms_.next_id<Continuation>(); ++cont.index) {
    if (occurrences(cont) > 0) add(uses_fact(recorder_->words.atom(cont), occurrences(cont)));
    if (continuations_.get(cont).application != ContinuationUses::Application::none)
      add(application_fact(cont));
  }
  for (const auto& entry : symbol_approximations_) add(approximation_fact(entry.first));
  for (const ClosureInfo& info : closure_infos_) add(closure_fact(info));
  tsl::robin_set<FunctionSlotId> seen;
  for (const SetId set : slot_constraints_.sets | std::views::reverse) {
    if (seen.insert(terms_[terms_[set].functions].front().slot).second) add(slots_fact(set));
  }
  std::ranges::for_each(layouts_, add);
  std::ranges::for_each(state_facts(), add);
}

}  // namespace flambdascope
