#include "fuzz/campaign.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzz/generator.h"
#include "fuzz/shrink.h"

namespace flambdascope::fuzz {
namespace {

constexpr int shrunk_of_each_kind = 2;
constexpr std::string_view unlike_ocaml = "The raw terms and OCaml behave differently";

}  // namespace

void Tally::add(const Tally& other) {
  std::ranges::transform(programs, other.programs, programs.begin(), std::plus());
  against_ocaml += other.against_ocaml;
  too_long += other.too_long;
  compilations += other.compilations;
  failures += other.failures;
  std::ranges::transform(firings, other.firings, firings.begin(), std::plus());
}

auto width_for(uint64_t seed) -> Width {
  return std::array{Width::bits64, Width::bits32, Width::bits64, Width::js}[seed % 4];
}

auto Campaign::run(uint64_t first_seed, uint64_t count) -> std::vector<Failure> {
  std::map<Width, std::vector<uint64_t>> seeds;
  for (uint64_t seed = first_seed; seed != first_seed + count; ++seed) seeds[width_for(seed)].push_back(seed);
  std::vector<Failure> failures;
  for (const auto& [width, its_seeds] : seeds) run_at(width, its_seeds, failures);
  tally_.failures += failures.size();
  return failures;
}

void Campaign::run_at(Width width, const std::vector<uint64_t>& seeds, std::vector<Failure>& failures) {
  std::vector<std::vector<SourceFile>> files;
  std::vector<std::string> texts;
  for (const uint64_t seed : seeds) {
    texts.push_back(text_of(generate_program(seed, width)));
    files.push_back(files_of(texts.back(), seed));
  }
  const std::vector<Program> programs = read_each(files);

  std::vector<uint64_t> passed;
  std::vector<std::string> sources;
  std::vector<std::string> behaviours;
  for (size_t at = 0; at < seeds.size(); ++at) {
    Examination found = examiner(width).examine(programs[at], seeds[at], scope_);
    tally_.compilations += found.compilations;
    std::ranges::transform(tally_.firings, found.firings, tally_.firings.begin(), std::plus());
    if (found.is_too_long) {
      ++tally_.too_long;
    } else if (found.fault) {
      failures.push_back(report(seeds[at], *found.fault));
    } else {
      passed.push_back(seeds[at]);
      sources.push_back(std::move(texts[at]));
      behaviours.push_back(std::move(found.behaviour));
    }
  }
  tally_.programs[static_cast<size_t>(width)] += seeds.size();
  if (scope_ == Scope::only_max || !oracle_.knows(width) || passed.empty()) return;

  const std::vector<std::string> expected = oracle_.run(sources, width);
  tally_.against_ocaml += passed.size();
  for (size_t at = 0; at < passed.size(); ++at) {
    if (auto fault = compare_with_ocaml(behaviours[at], expected[at], width)) {
      failures.push_back(report(passed[at], *fault));
    }
  }
}

// No program mentions another's units, so one run of the front end does for them all.
auto Campaign::read_each(const std::vector<std::vector<SourceFile>>& programs) -> std::vector<Program> {
  std::vector<SourceFile> files;
  for (const auto& its_files : programs) files.insert(files.end(), its_files.begin(), its_files.end());
  Program all = compiler_.read(files);
  const auto error = std::ranges::find(all.diagnostics, Severity::error, &Diagnostic::severity);
  if (error != all.diagnostics.end()) throw InputError(*error);

  std::vector<Program> each;
  auto unit = all.units.begin();
  for (const auto& its_files : programs) {
    Program& program = each.emplace_back();
    while (program.units.size() < its_files.size()) program.units.push_back(std::move(*unit++));
  }
  return each;
}

auto Campaign::compare_with_ocaml(const std::string& ours, const std::string& theirs, Width width) const
    -> std::optional<Fault> {
  if (ours == theirs) return std::nullopt;
  return Fault{{.width = width, .level = Level::classic, .rewrite_limit = 0},
               std::string(unlike_ocaml),
               fmt::format("{}: {:.200?} and {:.200?}", unlike_ocaml, ours, theirs)};
}

auto Campaign::find_fault(const std::string& text, const Fault& like) -> std::optional<Fault> {
  const Width width = like.setting.width;
  const Program program = compiler_.read(files_of(text, 0));
  if (program.has_errors()) return std::nullopt;
  const Examination found = examiner(width).examine(program, like.setting);
  if (found.fault || found.is_too_long || like.kind != unlike_ocaml) return found.fault;
  return compare_with_ocaml(found.behaviour, oracle_.run({&text, 1}, width).front(), width);
}

auto Campaign::report(uint64_t seed, Fault fault) -> Failure {
  Tree program = generate_program(seed, width_for(seed));
  const bool is_shrunk = ++times_seen_[fault.kind] <= shrunk_of_each_kind;
  if (is_shrunk) {
    fmt::print(stderr, "Seed {} fails, and is being shrunk\n", seed);
    program = shrink(std::move(program), [&](const std::string& text) {
      const std::optional<Fault> found = find_fault(text, fault);
      if (!found || found->kind != fault.kind) return false;
      fault = *found;
      return true;
    });
  }
  return {seed, fault, files_of(text_of(program), seed), is_shrunk};
}

auto Campaign::examiner(Width width) -> const Examiner& {
  return examiners_.try_emplace(width, compiler_, width).first->second;
}

}  // namespace flambdascope::fuzz
