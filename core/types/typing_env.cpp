#include "types/typing_env.h"

#include <tsl/robin_set.h>

#include <algorithm>

#include "types/describe.h"

namespace flambdascope {

auto ChangeLog::keys_since(Position start, Position end) const -> std::vector<uint32_t> {
  std::vector<uint32_t> keys;
  for (; end > start; end = entries_[end].previous) keys.push_back(entries_[end].key);
  std::ranges::reverse(keys);
  if (keys.size() > 1) {
    tsl::robin_set<uint32_t, MixedHash> seen;
    std::erase_if(keys, [&](uint32_t key) { return !seen.insert(key).second; });
  }
  return keys;
}

TypingStore::TypingStore(Terms& terms, Types& types, StringId unit, trace::Recorder* recorder)
    : terms(terms), types(types), unit(unit), recorder(recorder), definitions(terms.next_id<Variable>()) {}

void TypingEnv::define(VarId var, Type type) {
  if (type.is_alias()) type = canonical(type.alias());
  store_->definitions[var] = {.type = type, .time = store_->clock++};
  if (type.is_alias()) note_stand_in(var, type.alias());
  if (store_->recorder != nullptr) record(var);
}

void TypingEnv::define(SymbolId symbol, Type type) {
  types().symbols[symbol] = type;
  if (store_->recorder != nullptr) record(symbol);
}

void TypingEnv::refine(Simple name, Type type) {
  if (name.is_var()) store_->definitions[name.var()].was_refined = true;
  store_->maps.set(refinements_, name.bits(), type.bits());
  store_->log.add(log_, name.bits());
  if (type.is_alias() && name.is_var()) {
    if (const Simple usable =
            is_in_scope(name)
                ? name
                : Simple::from_bits(store_->maps.find(stand_ins_, name.bits()).value_or(VarId::none))) {
      note_stand_in(usable.var(), type.alias());
    }
  }
  if (store_->recorder != nullptr) record(name);
}

void TypingEnv::note_stand_in(VarId var, Simple canonical_name) {
  if (!simple_for(canonical_name)) store_->maps.set(stand_ins_, canonical_name.bits(), var.index);
}

auto TypingEnv::type_of(Simple name) const -> Type {
  if (name.is_const()) return name;
  Type first;
  if (name.is_var()) {
    const TypingStore::Definition definition = store_->definitions.get(name.var());
    if (!definition.was_refined) return definition.type;
    first = definition.type;
  } else {
    first = types().symbols.get(name.symbol());
  }
  return Type::from_bits(store_->maps.find(refinements_, name.bits()).value_or(first.bits()));
}

auto TypingEnv::canonical(Simple name) const -> Simple {
  while (name.is_var()) {
    const Type type = type_of(name);
    if (!type.is_alias()) break;
    name = type.alias();
  }
  return name;
}

auto TypingEnv::expand(Type type) const -> Type {
  while (type.is_alias() && !type.alias().is_const()) type = type_of(type.alias());
  return type;
}

auto TypingEnv::head(Type type) const -> Head {
  type = expand(type);
  if (type.is_head()) return types()[type];
  if (type.is_bottom()) return Bottom{};
  if (type.is_unknown() || terms().kind_of(type.alias()) != Kind::value) return Unknown{};
  return Variant{.immediates = terms().naked(terms().value_of(type.alias()))};
}

auto TypingEnv::precedes(Simple first, Simple second) const -> bool {
  if (first.is_var() && second.is_var()) {
    return store_->definitions.get(first.var()).time < store_->definitions.get(second.var()).time;
  }
  return first.is_const() || second.is_var();
}

auto TypingEnv::simple_for(Type type) const -> Simple {
  Simple name;
  for (; type.is_alias(); type = type_of(name)) {
    name = type.alias();
    if (!name.is_var()) return name;
  }

  // An integer is known as soon as its untagged number is.
  if (const auto* variant = type.is_head() ? std::get_if<Variant>(&types()[type]) : nullptr;
      variant != nullptr && variant->cases.empty()) {
    const Type number = expand(variant->immediates);
    if (number.is_alias()) return terms().tagged(terms().value_of(number.alias()));
  }

  if (!name || is_in_scope(name)) return name;
  const auto stand_in = store_->maps.find(stand_ins_, name.bits());
  return stand_in && is_in_scope(VarId{*stand_in}) ? VarId{*stand_in} : Simple{};
}

auto TypingEnv::is_in_scope(Simple simple) const -> bool {
  if (!simple.is_var()) return true;
  const uint32_t time = store_->definitions.get(simple.var()).time;
  if (time <= function_start_) return false;
  const auto& spans = store_->hidden;
  uint32_t span = hidden_;
  while (time < spans[span].start) {
    span = time < spans[spans[span].much_earlier].start ? spans[span].much_earlier : spans[span].earlier;
  }
  return time >= spans[span].end;
}

void TypingEnv::hide_since(const TypingEnv& fork, uint32_t fork_time) {
  hidden_ = fork.hidden_;
  if (fork_time == now()) return;
  auto& spans = store_->hidden;
  const TypingStore::HiddenSpan earlier = spans[hidden_];
  const TypingStore::HiddenSpan skipped = spans[earlier.much_earlier];
  const bool skips_twice = earlier.count - skipped.count == skipped.count - spans[skipped.much_earlier].count;
  spans.push_back(
      {fork_time, now(), hidden_, skips_twice ? skipped.much_earlier : hidden_, earlier.count + 1});
  hidden_ = size_of(spans) - 1;
}

void TypingEnv::enter_function() {
  function_start_ = store_->clock++;
  hidden_ = 0;
  stand_ins_ = {};
}

auto TypingEnv::refined_since(const TypingEnv& fork) const -> std::vector<uint32_t> {
  return store_->log.keys_since(fork.log_, log_);
}

auto TypingEnv::fact_about(Simple name) const -> trace::Fact {
  trace::Phrasebook& words = store_->recorder->words;
  const trace::Atom key = words.atom(name);
  const Type type = type_of(name);
  const bool is_foreign = name.is_symbol() && terms()[name.symbol()].unit != store_->unit;
  // Names are numbered apart within a function only, so this one may read just like its key.
  const bool is_outer_alias = name.is_var() && type.is_alias() && type.alias().is_var() &&
                              words.function_of(type.alias().var()) != words.function_of(name.var());
  return {is_foreign ? Section::resolver : Section::types, key,
          is_outer_alias ? words.type("= outer {0}", type.alias()) : describe(*store_, type)};
}

void TypingEnv::record(Simple name) {
  if (!store_->maps.find(shown_, name.bits())) store_->maps.set(shown_, name.bits(), 0);
  const trace::Fact fact = fact_about(name);
  store_->recorder->change(version, fact.section, fact.key, fact.value);
}

void TypingEnv::show(SymbolId symbol) {
  if (!store_->maps.find(shown_, Simple(symbol).bits())) record(symbol);
}

void TypingEnv::list_facts(std::vector<trace::Fact>& facts) const {
  store_->maps.for_each(
      shown_, [&](uint32_t name, uint32_t) { facts.push_back(fact_about(Simple::from_bits(name))); });
}

}  // namespace flambdascope
