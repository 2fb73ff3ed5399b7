#pragma once

#include <vector>

#include "support/persistent_map.h"
#include "trace/recorder.h"
#include "types/types.h"

namespace flambdascope {

// A list of what was added to an environment, newest first, whose tails are shared like the environments.
// Joins walk it back to the fork.
class ChangeLog {
 public:
  using Position = uint32_t;  // 0 is the empty log.

  void add(Position& end, uint32_t key) {
    entries_.push_back({key, end, entries_[end].length + 1});
    end = size_of(entries_) - 1;
  }
  auto length(Position end) const -> uint32_t { return entries_[end].length; }
  // Each key once, oldest first.
  auto keys_since(Position start, Position end) const -> std::vector<uint32_t>;

  auto mark() const -> size_t { return entries_.size(); }
  void release(size_t mark) { entries_.resize(mark); }

 private:
  struct Entry {
    uint32_t key = 0;
    Position previous = 0;
    uint32_t length = 0;
  };
  std::vector<Entry> entries_{Entry{}};
};

// What all the typing environments of one unit share.
struct TypingStore {
  TypingStore(Terms& terms, Types& types, StringId unit, trace::Recorder* recorder);

  // A variable is defined once, so its first type needs no versions.
  struct Definition {
    Type type{};
    uint32_t time : 31 = 0;
    bool was_refined : 1 = false;  // In some environment.
  };
  // The variables defined from `start` up to `end` are out of scope.
  struct HiddenSpan {
    uint32_t start = 0;
    uint32_t end = 0;
    uint32_t earlier = 0;
    uint32_t much_earlier = 0;  // A skip link, which makes a search logarithmic.
    uint32_t count = 0;
  };

  Terms& terms;
  Types& types;
  StringId unit;
  trace::Recorder* recorder;
  SideTable<VarId, Definition> definitions;
  uint32_t clock = 1;
  MapArena maps;
  ChangeLog log;
  std::vector<HiddenSpan> hidden{HiddenSpan{}};
  tsl::robin_map<uint64_t, trace::Atom, MixedHash> descriptions;
};

// What is known about names at one point. It is a small value: a copy is a snapshot, and shares the rest.
//
// Aliases form classes. The canonical member, which alone has a head, is a constant, else a symbol, else the
// variable defined first. A variable that has gone out of scope may still be mentioned by types.
class TypingEnv {
 public:
  TypingEnv() = default;
  explicit TypingEnv(TypingStore& store) : store_(&store) {}

  auto store() const -> TypingStore& { return *store_; }
  auto terms() const -> Terms& { return store_->terms; }
  auto types() const -> Types& { return store_->types; }

  void define(VarId var, Type type);
  void define(SymbolId symbol, Type type);
  // Gives a canonical name a type that says at least as much as its old one.
  void refine(Simple name, Type type);

  // The type that a name has itself. A constant's is the constant.
  auto type_of(Simple name) const -> Type;
  auto canonical(Simple name) const -> Simple;
  // With aliases followed: a head, unknown, bottom, or a constant.
  auto expand(Type type) const -> Type;
  // A tagged constant is a variant here. A naked one has no head, and is unknown.
  auto head(Type type) const -> Head;
  // Of two canonical names, whether the first would be the canonical one if they were equal.
  auto precedes(Simple first, Simple second) const -> bool;

  // The best simple in scope that has this type's value, if there is one.
  auto simple_for(Type type) const -> Simple;
  auto is_in_scope(Simple simple) const -> bool;

  // Scoped levels. Each continuation's body is one level deeper than the point where it is bound.
  auto now() const -> uint32_t { return store_->clock; }
  auto level() const -> uint32_t { return level_; }
  void set_level(uint32_t level) { level_ = level; }
  // Puts out of scope what was defined since `fork` was current, at time `fork_time`.
  void hide_since(const TypingEnv& fork, uint32_t fork_time);
  // Inside a function, every variable so far is out of scope.
  void enter_function();
  auto refined_since(const TypingEnv& fork) const -> std::vector<uint32_t>;
  auto refinement_count() const -> uint32_t { return store_->log.length(log_); }

  // The version in the trace of the whole downwards environment, of which this is a part.
  trace::VersionId version{};
  // Has the trace show a symbol's type, which the store has all along.
  void show(SymbolId symbol);
  void list_facts(std::vector<trace::Fact>& facts) const;

 private:
  void note_stand_in(VarId var, Simple canonical_name);
  auto fact_about(Simple name) const -> trace::Fact;
  void record(Simple name);

  TypingStore* store_ = nullptr;
  PersistentMap refinements_;
  PersistentMap stand_ins_;  // For a canonical variable that is out of scope, an alias of it that is not.
  PersistentMap shown_;      // The names that the trace has.
  ChangeLog::Position log_ = 0;
  uint32_t hidden_ = 0;
  uint32_t function_start_ = 0;
  uint32_t level_ = 0;
};

}  // namespace flambdascope
