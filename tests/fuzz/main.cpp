// Checks the compiler on generated programs. docs/testing.md describes it, and ./dev fuzz runs it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "fuzz/campaign.h"
#include "fuzz/generator.h"
#include "fuzz/process.h"
#include "ocaml/process_front_end.h"

namespace flambdascope::fuzz {
namespace {

constexpr uint64_t largest_batch = 200;
constexpr unsigned most_jobs = 1024;

struct Arguments {
  uint64_t count = 1000;
  uint64_t seed = 0;
  unsigned jobs = 1;
  std::string runtime32;
  std::string failures = std::filesystem::temp_directory_path() / "flambdascope-fuzz";
  bool only_max = false;
  bool only_prints = false;
};

// What the processes of one run share.
struct Board {
  std::atomic<uint64_t> handed_out = 0;
  std::atomic<uint64_t> done = 0;
  std::atomic<uint64_t> failed = 0;
  std::array<Tally, most_jobs> tallies{};
};

auto listing(const std::vector<SourceFile>& files) -> std::string {
  std::string text;
  for (const SourceFile& file : files) text += fmt::format("(* {} *)\n{}", file.name, file.text);
  return text;
}

void save(const Failure& failure, const std::string& folder) {
  const Options options = options_of(failure.fault.setting);
  std::string command =
      fmt::format("flambdascope {} {}", options.trace ? "trace" : "check", flags_for(options));
  std::filesystem::create_directories(folder);
  for (const SourceFile& file : failure.files) {
    const std::string path = folder + "/" + file.name;
    if (!(std::ofstream(path) << file.text)) throw std::runtime_error("cannot write " + path);
    command += " " + path;
  }
  fmt::print("Seed {}: {}\n  {}\n{}\n", failure.seed, failure.fault.detail, command,
             failure.is_shrunk ? listing(failure.files) : "");
}

void summarise(const Tally& tally) {
  fmt::print("Programs at widths 64, 32 and js: {}. Compared with OCaml: {}. Too long to run: {}.\n",
             fmt::join(tally.programs, ", "), tally.against_ocaml, tally.too_long);
  fmt::print("Compilations: {}. Failures: {}.\n", tally.compilations, tally.failures);
  std::vector<std::string_view> never;
  std::multimap<uint64_t, std::string_view> fired;
  for (const RuleInfo& info : all_rules()) {
    const uint64_t count = tally.firings[static_cast<size_t>(info.rule)];
    if (count == 0) never.push_back(info.name);
    if (count > 0) fired.emplace(count, info.name);
  }
  fmt::print("Rules that fired least:");
  for (int shown = 0; const auto& [count, name] : fired) {
    if (++shown <= 8) fmt::print(" {} ({})", name, count);
  }
  fmt::print("\nRules that never fired: {}\n",
             never.empty() ? "none" : fmt::to_string(fmt::join(never, " ")));
}

auto take_batches(const Arguments& arguments, Board& board) -> Tally {
  const auto start = std::chrono::steady_clock::now();
  ProcessFrontEnd front_end(installed_library_folder(), std::chrono::minutes(10));
  FolderLibrary library(installed_library_folder());
  const Oracle oracle(FLAMBDASCOPE_OCAML_TREE, arguments.runtime32);
  Campaign campaign(front_end, library, oracle, arguments.only_max ? Scope::only_max : Scope::everything);
  const uint64_t batch = std::min(largest_batch, (arguments.count + arguments.jobs - 1) / arguments.jobs);
  for (uint64_t first = 0; (first = board.handed_out.fetch_add(batch)) < arguments.count;) {
    const uint64_t count = std::min(batch, arguments.count - first);
    const std::vector<Failure> failures = campaign.run(arguments.seed + first, count);
    for (const Failure& failure : failures) save(failure, arguments.failures);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    fmt::print("{} of {} programs, {} failed, {:.0f} s\n", board.done += count, arguments.count,
               board.failed += failures.size(), elapsed.count());
    std::fflush(stdout);
  }
  return campaign.tally();
}

auto fuzz(const Arguments& arguments) -> bool {
  const Shared<Board> board;
  const bool has_finished = run_in_parallel(arguments.jobs, [&](unsigned job) {
    try {
      board->tallies[job] = take_batches(arguments, *board);
    } catch (const InputError& error) {
      throw std::runtime_error(format_diagnostic(error.diagnostic()));
    }
  });
  Tally total;
  for (const Tally& tally : board->tallies) total.add(tally);
  if (has_finished) summarise(total);
  if (!has_finished) fmt::print(stderr, "\nfuzz: stopped before every program was checked\n");
  return has_finished && total.failures == 0;
}

auto run(int count, char** words) -> int {
  Arguments arguments;
  CLI::App app("Checks Flambdascope on generated programs.");
  app.add_option("count", arguments.count, "How many programs")->check(CLI::PositiveNumber);
  app.add_option("seed", arguments.seed, "The first one's seed; the others follow")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--jobs", arguments.jobs, "How many processes")->check(CLI::Range(1U, most_jobs));
  app.add_option("--runtime32", arguments.runtime32, "OCaml's 32-bit runtime, for node")
      ->check(CLI::ExistingFile);
  app.add_option("--failures", arguments.failures, "The folder for programs that fail");
  app.add_flag("--only-max", arguments.only_max, "Check only -Omax, and only against the raw terms");
  app.add_flag("--print", arguments.only_prints, "Print the programs, and check nothing");
  try {
    app.parse(count, words);
    if (!arguments.only_prints) return fuzz(arguments) ? 0 : 1;
    for (uint64_t seed = arguments.seed; seed != arguments.seed + arguments.count; ++seed) {
      fmt::print("{}", listing(files_of(text_of(generate_program(seed, width_for(seed))), seed)));
    }
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "fuzz: {}\n", error.what());
  }
  return 1;
}

}  // namespace
}  // namespace flambdascope::fuzz

auto main(int count, char** words) -> int { return flambdascope::fuzz::run(count, words); }
