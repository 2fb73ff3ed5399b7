#include "simplify/downwards_env.h"

#include <algorithm>

#include "simplify/inlining/verdict.h"

namespace flambdascope {

using trace::Atom;
using trace::Fact;

auto DownwardsStore::intern(const Primitive& primitive, std::span<const Simple> args) -> OperationId {
  uint64_t key = primitive.key();
  for (const Simple arg : args) key = mix_bits(key) + arg.bits();
  // Operations whose hashes collide take the following keys.
  for (;; ++key) {
    const auto [entry, is_new] = by_hash_.try_emplace(key, operations_.next_id());
    if (is_new) return operations_.add({primitive, typing.terms.list(args)});
    const Operation& known = operations_[entry->second];
    if (known.primitive == primitive && std::ranges::equal(typing.terms[known.args], args))
      return entry->second;
  }
}

auto DownwardsStore::atom(OperationId id) -> Atom {
  Atom& known = atoms_[id];
  if (!known)
    known = typing.recorder->words.operation(operations_[id].primitive, typing.terms[operations_[id].args]);
  return known;
}

DownwardsEnv::DownwardsEnv(DownwardsStore& store, const Context& context)
    : typing(store.typing), store_(&store), context_(context) {
  if (recorder() != nullptr) show_context();
}

void DownwardsEnv::show_context() {
  record(level_fact());
  for (const Fact& fact : context_facts()) {
    if (fact.value) record(fact);
  }
}

void DownwardsEnv::add(PersistentMap& map, Section section, uint32_t key, uint32_t value) {
  store_->typing.maps.set(map, key, value);
  if (recorder() != nullptr) record(fact(section, key, value));
}

void DownwardsEnv::clear(PersistentMap& map, Section section) {
  if (recorder() != nullptr) {
    // The trie's order follows ids, which depend on what else has been compiled.
    std::vector<std::pair<uint32_t, uint32_t>> entries;
    store_->typing.maps.for_each(map,
                                 [&](uint32_t key, uint32_t value) { entries.emplace_back(key, value); });
    std::ranges::sort(entries);
    for (const auto& [key, value] : entries) record({section, fact(section, key, value).key, {}});
  }
  map = {};
}

auto DownwardsEnv::find(PersistentMap map, Simple simple) const -> OperationId {
  return {store_->typing.maps.find(map, simple.bits()).value_or(OperationId::none)};
}

void DownwardsEnv::add_cse(OperationId operation, Simple value) {
  store_->typing.log.add(cse_log_, operation.index);
  add(cse_, Section::cse, operation.index, value.bits());
}

auto DownwardsEnv::find_cse(OperationId operation) const -> Simple {
  const auto value = store_->typing.maps.find(cse_, operation.index);
  return value ? typing.simple_for(Simple::from_bits(*value)) : Simple{};
}

auto DownwardsEnv::cse_since(const DownwardsEnv& fork) const -> std::vector<uint32_t> {
  return store_->typing.log.keys_since(fork.cse_log_, cse_log_);
}

void DownwardsEnv::add_comparison_result(VarId var, OperationId comparison) {
  add(comparisons_, Section::comparison_results, var.index, comparison.index);
}

void DownwardsEnv::add_symbol_projection(VarId var, OperationId projection) {
  add(projections_, Section::symbol_projections, var.index, projection.index);
}

void DownwardsEnv::define_code(CodeId code) {
  if (recorder() != nullptr && !store_->typing.maps.find(shown_code_, code.index))
    add(shown_code_, Section::code, code.index, 0);
}

void DownwardsEnv::redefine_code(CodeId code) {
  if (recorder() != nullptr) add(shown_code_, Section::code, code.index, 0);
}

void DownwardsEnv::set_context(const Context& context) {
  if (recorder() == nullptr || context == context_) {
    context_ = context;
    return;
  }
  const Context old = std::exchange(context_, context);
  for (const Fact& fact : context_facts(&old)) record(fact);
}

void DownwardsEnv::set_level(uint32_t level) {
  if (level == typing.level()) return;
  typing.set_level(level);
  if (recorder() != nullptr) record(level_fact());
}

void DownwardsEnv::enter_function(const Context& context) {
  typing.enter_function();
  clear(cse_, Section::cse);
  clear(comparisons_, Section::comparison_results);
  clear(projections_, Section::symbol_projections);
  set_context(context);
  set_level(typing.level() + 1);
}

auto DownwardsEnv::fact(Section section, uint32_t key, uint32_t value) const -> Fact {
  trace::Phrasebook& words = recorder()->words;
  if (section == Section::cse) return {section, store_->atom({key}), words.atom(Simple::from_bits(value))};
  if (section != Section::code) return {section, words.atom(VarId{key}), store_->atom({value})};

  const Code& code = store_->typing.terms[CodeId{key}];
  const bool is_own = code.unit == store_->typing.unit;
  const Atom name = words.atom(CodeId{key});
  const Atom summary = words.type("size {0}, {1}", code.body.size, verdict_name(code.verdict));
  return {is_own ? section : Section::resolver, name,
          is_own && code.newer_version_of
              ? words.type("{0}; newer version of {1}", summary, code.newer_version_of)
              : summary};
}

auto DownwardsEnv::level_fact() const -> Fact {
  return {Section::context, recorder()->words.atom("scope level"), recorder()->words.atom(typing.level())};
}

auto DownwardsEnv::context_facts(const Context* old) const -> std::vector<Fact> {
  trace::Phrasebook& words = recorder()->words;
  const Terms& terms = store_->typing.terms;
  std::vector<Fact> facts;
  const auto about = [&](auto member, Section section, const char* key, auto describe) {
    if (old == nullptr || old->*member != context_.*member)
      facts.push_back({section, words.atom(key), describe(context_.*member)});
  };
  const auto name = [&](auto id) { return id ? words.atom(id) : Atom{}; };
  const auto number = [&](uint32_t value) { return words.atom(value); };
  const auto yes_or_no = [&](bool value) { return words.atom(value ? "yes" : "no"); };

  if (old == nullptr)
    facts.push_back({Section::context, words.atom("machine width"), words.atom(width_name(terms.width()))});
  about(&Context::function, Section::context, "in function", name);
  about(&Context::self_loop, Section::context, "self tail calls jump to", name);
  about(&Context::at_unit_toplevel, Section::context, "at unit toplevel", yes_or_no);
  about(&Context::round, Section::context, "round", number);
  about(&Context::propagates_float_constants, Section::context, "float constants", yes_or_no);
  about(&Context::wants_phantom_lets, Section::context, "phantom lets", yes_or_no);
  about(&Context::rebuilds_terms, Section::inlining_state, "rebuilding terms", yes_or_no);
  about(&Context::inlining_depth, Section::inlining_state, "depth", number);
  about(&Context::inlining, Section::inlining_state, "inlining", [&](Context::Inlining mode) {
    return words.atom(std::array{"allowed", "off in a stub", "no nested trials"}[static_cast<size_t>(mode)]);
  });
  about(&Context::unrolls_left, Section::inlining_state, "unrolls left",
        [&](uint32_t count) { return count > 0 ? number(count) : Atom{}; });
  about(&Context::inlining_history, Section::inlining_state, "inlined from", [&](InliningId link) {
    std::vector<StringId> callees;
    for (; link; link = terms[link].call.inlining) callees.push_back(terms[terms[link].callee].name);
    return callees.empty()
               ? Atom{}
               : words.each("{0* ← }", callees, [&](StringId callee) { return words.atom(callee); });
  });
  return facts;
}

void DownwardsEnv::list_facts(std::vector<Fact>& facts) const {
  typing.list_facts(facts);
  for (const auto& part : {std::pair{cse_, Section::cse},
                           {comparisons_, Section::comparison_results},
                           {projections_, Section::symbol_projections},
                           {shown_code_, Section::code}}) {
    store_->typing.maps.for_each(
        part.first, [&](uint32_t key, uint32_t value) { facts.push_back(fact(part.second, key, value)); });
  }
  facts.push_back(level_fact());
  facts.insert(facts.end(), store_->deciding.begin(), store_->deciding.end());
  std::ranges::copy_if(context_facts(), std::back_inserter(facts),
                       [](const Fact& fact) { return static_cast<bool>(fact.value); });
}

}  // namespace flambdascope
