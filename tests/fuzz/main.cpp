// Checks the compiler on generated programs. docs/testing.md describes it, and ./dev fuzz runs it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "fuzz/campaign.h"
#include "fuzz/generator.h"
#include "ocaml/process_front_end.h"

namespace flambdascope::fuzz {
namespace {

constexpr uint64_t batch_size = 200;

struct Arguments {
  uint64_t count = 1000;
  uint64_t seed = 0;
  std::string runtime32;
  std::string failures = std::filesystem::temp_directory_path() / "flambdascope-fuzz";
  bool only_prints = false;
};

void save(const Failure& failure, const std::string& folder) {
  std::filesystem::create_directories(folder);
  const std::string path = fmt::format("{}/seed_{}.ml", folder, failure.seed);
  const Options& options = failure.fault.options;
  const std::string command =
      fmt::format("flambdascope {} {} {}", options.trace ? "trace" : "check", flags_for(options), path);
  if (!(std::ofstream(path) << failure.source << "(* " << command << " *)\n")) {
    throw std::runtime_error("cannot write " + path);
  }
  fmt::print("Seed {}: {}\n  {}\n{}\n", failure.seed, failure.fault.detail, command,
             failure.is_shrunk ? failure.source : "");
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
  fmt::print("\nRules that never fired: {}\n", never.empty() ? "none" : fmt::to_string(fmt::join(never, " ")));
}

auto fuzz(const Arguments& arguments) -> bool {
  ProcessFrontEnd front_end(installed_library_folder(), std::chrono::minutes(10));
  FolderLibrary library(installed_library_folder());
  const Oracle oracle(FLAMBDASCOPE_OCAML_TREE, arguments.runtime32);
  Campaign campaign(front_end, library, oracle);
  const auto start = std::chrono::steady_clock::now();
  for (uint64_t done = 0; done < arguments.count;) {
    const uint64_t count = std::min(batch_size, arguments.count - done);
    for (const Failure& failure : campaign.run(arguments.seed + done, count)) save(failure, arguments.failures);
    done += count;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    fmt::print("{} of {} programs, {} failed, {:.0f} s\n", done, arguments.count, campaign.tally().failures,
               elapsed.count());
    std::fflush(stdout);
  }
  summarise(campaign.tally());
  return campaign.tally().failures == 0;
}

auto run(int count, char** words) -> int {
  Arguments arguments;
  CLI::App app("Checks Flambdascope on generated programs.");
  app.add_option("count", arguments.count, "How many programs")->check(CLI::PositiveNumber);
  app.add_option("seed", arguments.seed, "The first one's seed; the others follow")->check(CLI::NonNegativeNumber);
  app.add_option("--runtime32", arguments.runtime32, "OCaml's 32-bit runtime, for node")->check(CLI::ExistingFile);
  app.add_option("--failures", arguments.failures, "The folder for programs that fail");
  app.add_flag("--print", arguments.only_prints, "Print the programs, and check nothing");
  try {
    app.parse(count, words);
    if (!arguments.only_prints) return fuzz(arguments) ? 0 : 1;
    for (uint64_t seed = arguments.seed; seed != arguments.seed + arguments.count; ++seed) {
      fmt::print("{}", source_of(generate_program(seed, width_for(seed))));
    }
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const InputError& error) {
    fmt::print(stderr, "{}\n", format_diagnostic(error.diagnostic()));
  } catch (const std::exception& error) {
    fmt::print(stderr, "fuzz: {}\n", error.what());
  }
  return 1;
}

}  // namespace
}  // namespace flambdascope::fuzz

auto main(int count, char** words) -> int { return flambdascope::fuzz::run(count, words); }
