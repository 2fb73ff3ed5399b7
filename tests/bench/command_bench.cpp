// Times the command line as a whole process, and its evaluator against OCaml's runtime.
#include "bench/commands.h"
#include "bench/report.h"

namespace flambdascope {
namespace {

auto flambdascope(std::vector<std::string> arguments) -> Cost {
  arguments.insert(arguments.begin(),
                   std::filesystem::read_symlink("/proc/self/exe").replace_filename("flambdascope"));
  return cost_of(std::move(arguments));
}

void evaluator_against_ocamlrun(Report& report, const Scratch& scratch) {
  const std::string primitives = FLAMBDASCOPE_OCAML_TREE "/runtime/primitives";
  double worst = 0;
  for (const std::string name : {"bdd", "boyer", "hamming", "nucleic", "sorts", "takc", "taku"}) {
    const std::string file = scratch.copy("testsuite/tests/misc/" + name + ".ml");
    cost_of(ocamlc({"-use-prims", primitives, file, "-o", file + ".byte"}));
    const double theirs = median_of(3, [&] { return cost_of({ocamlrun, file + ".byte"}).cpu_ms; });
    const double ours = median_of(
        3, [&] { return flambdascope({"run", file}).cpu_ms - flambdascope({"show", file}).cpu_ms; });
    Report::figure("  misc/" + name + ".ml, over ocamlrun", ours / theirs, "times");
    worst = std::max(worst, ours / theirs);
  }
  report.at_most(2, "evaluator on misc/, at worst", worst, "times");
}

auto run() -> int {
  Report report;
  const Scratch scratch;
  const std::string formats = scratch.copy("stdlib/camlinternalFormat.ml");
  report.at_most(60, "peak memory on camlinternalFormat.ml", flambdascope({"show", formats}).peak_mb, "MB");
  report.at_most(200, "  traced", flambdascope({"trace", "--step", "1", formats}).peak_mb, "MB");
  const std::string forty_lines = FLAMBDASCOPE_SOURCE_DIR "/tests/bench/forty_lines.ml";
  for (const std::string command : {"show", "run"}) {
    const auto time = [&] { return flambdascope({command, forty_lines}).wall_ms; };
    report.at_most(120, command + " on 40 lines, whole process", median_of(9, time), "ms");
  }
  evaluator_against_ocamlrun(report, scratch);
  return report.status();
}

}  // namespace
}  // namespace flambdascope

auto main() -> int { return flambdascope::run(); }
