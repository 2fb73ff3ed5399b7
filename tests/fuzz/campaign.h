#pragma once

#include <map>

#include "fuzz/examiner.h"
#include "fuzz/oracle.h"
#include "fuzz/tree.h"

namespace flambdascope::fuzz {

struct Failure {
  uint64_t seed = 0;
  Fault fault;
  std::vector<SourceFile> files;
  bool is_shrunk = false;  // Only the first few of each kind are.
};

struct Tally {
  std::array<uint64_t, all_widths.size()> programs{};  // By width.
  uint64_t against_ocaml = 0;
  uint64_t too_long = 0;
  uint64_t compilations = 0;
  uint64_t failures = 0;
  std::array<uint64_t, RuleSet().size()> firings{};

  void add(const Tally& other);
};

// Half of the seeds have the 64-bit width, and a quarter each of the others.
auto width_for(uint64_t seed) -> Width;

// Generates the program of each seed, checks it, and shrinks it if it fails.
class Campaign {
 public:
  Campaign(FrontEnd& front_end, Library& library, const Oracle& oracle, Scope scope = Scope::everything)
      : compiler_(front_end, library), oracle_(oracle), scope_(scope) {}

  // Each width's programs share one start of OCaml, so a few hundred at a time is best.
  auto run(uint64_t first_seed, uint64_t count) -> std::vector<Failure>;
  auto tally() const -> const Tally& { return tally_; }

 private:
  void run_at(Width width, const std::vector<uint64_t>& seeds, std::vector<Failure>& failures);
  auto read_each(const std::vector<std::vector<SourceFile>>& programs) -> std::vector<Program>;
  auto compare_with_ocaml(const std::string& ours, const std::string& theirs, Width width) const
      -> std::optional<Fault>;
  auto find_fault(const std::string& text, const Fault& like) -> std::optional<Fault>;
  auto report(uint64_t seed, Fault fault) -> Failure;
  auto examiner(Width width) -> const Examiner&;

  Compiler compiler_;
  const Oracle& oracle_;
  Scope scope_;
  std::map<Width, Examiner> examiners_;
  std::map<std::string, int> times_seen_;  // By kind of fault.
  Tally tally_;
};

}  // namespace flambdascope::fuzz
