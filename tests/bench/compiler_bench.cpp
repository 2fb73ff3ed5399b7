// Times closure conversion and the simplifier: against OCaml's own front end as a yardstick, and as inputs
// grow.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>

#include "ocaml/process_front_end.h"
#include "pipeline/compiler.h"
#include "support/files.h"

namespace flambdascope {
namespace {

constexpr std::array stdlib_units = {"list",
                                     "array",
                                     "string",
                                     "bytes",
                                     "buffer",
                                     "map",
                                     "set",
                                     "hashtbl",
                                     "seq",
                                     "format",
                                     "scanf",
                                     "arg",
                                     "camlinternalFormat",
                                     "queue",
                                     "filename",
                                     "printexc",
                                     "dynarray"};

auto median_of(int count, const std::function<double()>& measure) -> double {
  std::vector<double> samples;
  for (int i = 0; i < count; ++i) samples.push_back(measure());
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

class Bench {
 public:
  auto read(const std::string& name, const std::string& source) -> Program {
    Program program = compiler_.read(std::array{SourceFile{name, source}});
    if (program.has_errors()) throw std::runtime_error(format_diagnostic(program.diagnostics.back()));
    return program;
  }
  auto time(const Program& program, const Options& options = {}) -> double {
    return median_of(5, [&] {
      const Timings timings = compiler_.compile(program, options).timings;
      return timings.convert + timings.simplify;
    });
  }
  void report(std::string_view what, double value, std::string_view unit, double target = 0) {
    const auto verdict =
        target > 0 ? fmt::format("   target {}: {}", target, value <= target ? "ok" : "MISSED") : "";
    fmt::print("{:<58}{:>9.3f} {}{}\n", what, value, unit, verdict);
    has_missed = has_missed || (target > 0 && value > target);
  }

  bool has_missed = false;

 private:
  ProcessFrontEnd front_end_{installed_library_folder()};
  FolderLibrary library_{installed_library_folder()};
  Compiler compiler_{front_end_, library_};
};

auto children_cpu_ms() -> double {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto ms = [](timeval time) {
    return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_usec) / 1e3);
  };
  return ms(usage.ru_utime) + ms(usage.ru_stime);
}

// The CPU time that OCaml's bytecode compiler takes to bring one file to Lambda.
auto yardstick_ms(const std::filesystem::path& file) -> double {
  setenv("TREE", FLAMBDASCOPE_OCAML_TREE, 1);
  setenv("FILE", file.c_str(), 1);
  const double before = children_cpu_ms();
  if (std::system(
          R"("$TREE/boot/ocamlrun" "$TREE/boot/ocamlc" -nostdlib -I "$TREE/boot" -w -a -g -stop-after lambda -c "$FILE")") !=
      0) {
    throw std::runtime_error("the yardstick failed");
  }
  return children_cpu_ms() - before;
}

void against_the_yardstick(Bench& bench) {
  std::string folder = std::filesystem::temp_directory_path() / "flambdascope-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("no temporary folder");
  double yardstick = 0;
  double untraced = 0;
  double traced = 0;
  for (const char* unit : stdlib_units) {
    const std::string name = fmt::format("u_{}.ml", unit);
    const auto copy = std::filesystem::path(folder) / name;
    std::filesystem::copy_file(fmt::format("{}/stdlib/{}.ml", FLAMBDASCOPE_OCAML_TREE, unit), copy);
    yardstick += median_of(3, [&] { return yardstick_ms(copy); });
    const Program program = bench.read(name, read_file(copy));
    untraced += bench.time(program);
    traced += bench.time(program, {.trace = true});
  }
  std::filesystem::remove_all(folder);
  bench.report("17 Stdlib units: the yardstick", yardstick, "ms");
  bench.report("17 Stdlib units: convert and simplify at -O3", untraced, "ms");
  bench.report("  over the yardstick", untraced / yardstick, "  ", 0.05);
  bench.report("  traced, over untraced", traced / untraced, "  ");
}

void as_inputs_grow(Bench& bench) {
  struct Shape {
    const char* name;
    int size;
    const char* start;
    const char* piece;  // Given its number and the next.
    const char* end;    // Given the count.
  };
  for (const Shape& shape : {
           Shape{"let chain", 1000, "let f x0 =", " let x{1} = x{0} * 3 + {0} in\n", " x{0}"},
           Shape{"sequential calls", 1000, "let f g =", " g {0};\n", " ()"},
           Shape{"if-joins", 500, "let f x0 =", " let x{1} = if x{0} > {0} then x{0} + 1 else x{0} * 2 in\n",
                 " x{0}"},
           Shape{"wide match", 400, "let f g x = 1 + match x with", " | {0} -> g {1}\n", " | _ -> 0"},
           Shape{"functions that each call the one before", 500, "let f0 x = x\n",
                 "let f{1} x = f{0} (x * 3) + {0}\n", ""},
       }) {
    const auto time_at = [&](int size) {
      std::string source = shape.start;
      for (int i = 0; i < size; ++i) source += fmt::format(fmt::runtime(shape.piece), i, i + 1);
      return bench.time(bench.read("m.ml", source + fmt::format(fmt::runtime(shape.end), size)));
    };
    const double small = time_at(shape.size);
    bench.report(fmt::format("ten times the size: {}", shape.name), time_at(shape.size * 10) / small,
                 "times");
  }
}

}  // namespace
}  // namespace flambdascope

auto main() -> int {
  using namespace flambdascope;
  Bench bench;
  against_the_yardstick(bench);
  for (const std::string name : {"recursion_through_wrapper.ml", "join_chain.ml"}) {
    bench.report(name,
                 bench.time(bench.read(name, read_file(FLAMBDASCOPE_SOURCE_DIR "/tests/programs/" + name))),
                 "ms", 10);
  }
  as_inputs_grow(bench);
  return bench.has_missed ? 1 : 0;
}
