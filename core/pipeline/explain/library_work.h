#pragma once

#include <bitset>

#include "pipeline/cost.h"
#include "pipeline/explain/survey.h"

namespace flambdascope::explaining {

// What happens inside the library functions that the user's code reaches without inlining them. They may be
// the library's own, or copies made here, as a functor's are.
class LibraryWork {
 public:
  using Sorts = std::bitset<Cost::sort_count>;

  // A place in the user's code that calls a library function, or lets its closure go.
  struct Entry {
    Site site{};
    CodeId code{};
    bool is_call = false;
    Sorts sorts{};  // Of what it and the library code that it reaches can do, other than to raise.
  };

  explicit LibraryWork(const Survey& survey);

  auto entries() const -> const std::vector<Entry>& { return entries_; }
  // False for a copy that nothing leads to.
  auto can_run(CodeId owner) const -> bool { return !survey_.is_library(owner) || bodies_.contains(owner); }

 private:
  struct Facts {
    Sorts sorts{};
    std::vector<CodeId> reached{};
  };

  void enter(const Site& site, CodeId code, bool is_call);
  void enter_closures(const Site& site, Simple value);
  auto facts_of(CodeId code) const -> Facts;
  auto sorts_from(CodeId root) -> Sorts;

  const Survey& survey_;
  std::vector<Entry> entries_;
  tsl::robin_map<CodeId, Facts> bodies_;
  tsl::robin_map<CodeId, Sorts> roots_;
};

}  // namespace flambdascope::explaining
