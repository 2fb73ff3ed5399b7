// Times closure conversion and the simplifier: against OCaml's own front end as a yardstick, and as inputs
// grow.
#include <malloc.h>

#include <fstream>

#include "bench/commands.h"
#include "bench/report.h"
#include "lambda/reader.h"
#include "ocaml/process_front_end.h"
#include "pipeline/compiler.h"
#include "support/files.h"
#include "terms/cost_metrics.h"
#include "trace/view/bytes.h"

namespace flambdascope {
namespace {

// clang-format off
constexpr std::array stdlib_units = {
    "list", "array", "string", "bytes", "buffer", "map", "set", "hashtbl", "seq", "format", "scanf", "arg",
    "camlinternalFormat", "queue", "filename", "printexc", "dynarray"};
// clang-format on

// In kilobytes, from /proc.
auto memory_figure(std::string_view name) -> double {
  std::ifstream status("/proc/self/status");
  double figure = 0;
  for (std::string word; status >> word;) {
    if (word == name) status >> figure;
  }
  return figure;
}

class Bench {
 public:
  auto read(std::span<const SourceFile> files) -> Program {
    Program program = compiler_.read(files);
    if (program.has_errors()) throw std::runtime_error(format_diagnostic(program.diagnostics.back()));
    return program;
  }
  auto read(const std::string& path) -> Program {
    return read(std::array{SourceFile{path, read_file(path)}});
  }
  auto compile(const Program& program, const Options& options) -> Compilation {
    return compiler_.compile(program, options);
  }
  // The heap starts empty, as in a new process. Otherwise small inputs alone would find their pages mapped.
  auto time_once(const Program& program, const Options& options) -> double {
    malloc_trim(0);
    const Timings timings = compile(program, options).timings;
    return timings.convert + timings.simplify;
  }
  auto time(const Program& program, const Options& options = {}) -> double {
    return median_of(5, [&] { return time_once(program, options); });
  }
  // How far one compilation raises the resident size.
  auto memory(const Program& program, const Options& options) -> double {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = memory_figure("VmRSS:");
    compile(program, options);
    return memory_figure("VmHWM:") - before;
  }

  Report report;

 private:
  ProcessFrontEnd front_end_{installed_library_folder(), std::chrono::minutes(5)};
  FolderLibrary library_{installed_library_folder()};
  Compiler compiler_{front_end_, library_};
};

auto reading_ms(const std::string& text) -> double {
  return median_of(5, [&] {
    const auto start = std::chrono::steady_clock::now();
    lambda::read_unit(text, "unit.lambda");
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  });
}

// Time and size at -O3 and at -Omax.
struct Totals {
  std::array<double, 2> ms{};
  std::array<double, 2> size{};

  void add(Bench& bench, const Program& program) {
    for (size_t i = 0; const Level level : {Level::o3, Level::max}) {
      const Compilation result = bench.compile(program, {.level = level});
      size[i] += static_cast<double>(size_of_unit(result.terms, result.units[0].simplified));
      ms[i++] += bench.time(program, {.level = level});
    }
  }
};

void on_the_stdlib(Bench& bench) {
  const Scratch scratch;
  Totals totals;
  double yardstick = 0;
  double traced = 0;
  double reading = 0;
  size_t text_bytes = 0;
  size_t trace_bytes = 0;
  size_t steps = 0;
  for (const char* unit : stdlib_units) {
    const std::string copy = scratch.copy(fmt::format("stdlib/{}.ml", unit));
    yardstick +=
        median_of(3, [&] { return cost_of(ocamlc({"-g", "-stop-after", "lambda", "-c", copy})).cpu_ms; });
    const Program program = bench.read(copy);
    totals.add(bench, program);
    traced += bench.time(program, {.trace = true});
    reading += reading_ms(program.units[0].text);
    text_bytes += program.units[0].text.size();
    const trace::Trace trace = bench.compile(program, {.trace = true}).trace;
    trace_bytes += to_bytes(trace).size();
    steps += trace.steps.size();
  }
  Report& report = bench.report;
  Report::figure("17 Stdlib units: the yardstick", yardstick, "ms");
  Report::figure("17 Stdlib units: convert and simplify at -O3", totals.ms[0], "ms");
  report.at_most(0.05, "  over the yardstick", totals.ms[0] / yardstick, "     ");
  report.at_least(100, "  reading their Lambda", static_cast<double>(text_bytes) / reading / 1e3, "MB/s ");
  report.at_most(2.5, "  traced, over untraced", traced / totals.ms[0], "times");
  report.at_most(200, "  a step", static_cast<double>(trace_bytes) / static_cast<double>(steps), "bytes");

  std::ifstream table(FLAMBDASCOPE_SOURCE_DIR "/tests/programs/words.tsv");
  std::string rest;
  std::getline(table, rest);
  for (std::string name; table >> name; std::getline(table, rest))
    totals.add(bench, bench.read(FLAMBDASCOPE_SOURCE_DIR "/tests/programs/" + name + ".ml"));
  report.at_most(3, "-Omax over -O3, on those and 24 programs: time", totals.ms[1] / totals.ms[0], "times");
  report.at_most(1.5, "  size", totals.size[1] / totals.size[0], "times");
}

struct Shape {
  const char* name;
  int size;
  const char* start;
  const char* piece;        // Given its number and the next.
  const char* end;          // Given the count.
  const char* closer = "";  // One for each piece.
  bool has_unit_for_each_piece = false;
};

auto files_of(const Shape& shape, int size) -> std::vector<SourceFile> {
  std::vector<SourceFile> files{{"m0.ml", shape.start}};
  for (int i = 0; i < size; ++i) {
    if (shape.has_unit_for_each_piece) files.push_back({fmt::format("m{}.ml", i + 1), ""});
    files.back().text += fmt::format(fmt::runtime(shape.piece), i, i + 1);
  }
  files.back().text += fmt::format(fmt::runtime(shape.end), size);
  for (int i = 0; i < size; ++i) files.back().text += shape.closer;
  return files;
}

void as_inputs_grow(Bench& bench) {
  for (const Shape& shape : {
           Shape{"let chain", 1000, "let f x0 =", " let x{1} = x{0} * 3 + {0} in\n", " x{0}"},
           Shape{"sequential calls", 1000, "let f g =", " g {0};\n", " ()"},
           Shape{"if-joins", 500, "let f x0 =", " let x{1} = if x{0} > {0} then x{0} + 1 else x{0} * 2 in\n",
                 " x{0}"},
           Shape{"wide match", 400, "let f g x = 1 + match x with", " | {0} -> g {1}\n", " | _ -> 0"},
           Shape{"chain of functions", 500, "let f0 x = x\n", "let f{1} x = f{0} (x * 3) + {0}\n", ""},
           Shape{"nested closures", 24, "let f g x0 =", " g (fun y -> let x{1} = x{0} + y in\n", " x{0}",
                 ")"},
           Shape{"big constant", 1000, "let table = [", " ({0}, \"{1}\");\n", "]"},
           Shape{"many units", 50, "let f x = x\n", "let f x = M{0}.f (x * 3) + {0}\n", "", "", true},
       }) {
    const Program small = bench.read(files_of(shape, shape.size));
    const Program large = bench.read(files_of(shape, shape.size * 10));
    double time = 0;
    double memory = 0;
    for (const Level level : {Level::classic, Level::o1, Level::o2, Level::o3, Level::max}) {
      const Options options{.level = level};
      const auto ratio = [&] { return bench.time_once(large, options) / bench.time_once(small, options); };
      time = std::max(time, median_of(7, ratio));
      memory = std::max(memory, bench.memory(large, options) / bench.memory(small, options));
    }
    bench.report.at_most(13, fmt::format("ten times the size, worst level: {}, time", shape.name), time,
                         "times");
    bench.report.at_most(13, "  memory", memory, "times");
  }
}

auto run() -> int {
  Bench bench;
  on_the_stdlib(bench);
  for (const std::string name : {"recursion_through_wrapper.ml", "join_chain.ml"})
    bench.report.at_most(10, name, bench.time(bench.read(FLAMBDASCOPE_SOURCE_DIR "/tests/programs/" + name)),
                         "ms");
  as_inputs_grow(bench);
  return bench.report.status();
}

}  // namespace
}  // namespace flambdascope

auto main() -> int { return flambdascope::run(); }
