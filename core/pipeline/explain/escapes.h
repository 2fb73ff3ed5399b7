#pragma once

#include "pipeline/explain/survey.h"

namespace flambdascope::explaining {

// For each value, the shortest way to a use that needs it whole. It is found for all of them at once, by
// searching backwards from those uses.
class Escapes {
 public:
  struct Way {
    const Use* first = nullptr;  // Both are null if nothing needs the value.
    const Use* last = nullptr;
  };

  explicit Escapes(const Survey& survey);
  auto way_of(Simple value) const -> Way;

 private:
  void spread(const std::vector<const Use*>& ends);

  tsl::robin_map<uint32_t, std::vector<const Use*>, MixedHash> sources_;  // By their holder's bits.
  tsl::robin_map<uint32_t, Way, MixedHash> ways_;
};

}  // namespace flambdascope::explaining
