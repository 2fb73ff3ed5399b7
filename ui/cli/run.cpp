#include "pipeline/run.h"

#include <fmt/format.h>

#include <cstdio>
#include <ranges>

#include "ui/cli/job.h"
#include "ui/cli/progress.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

// A program's output is its own, so it goes out byte for byte.
void write_output(eval::Stream stream, std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), stream == eval::Stream::out ? stdout : stderr);
  finish_printing();
}

// No more than a line, so that a program can answer each as it is typed.
auto read_input() -> std::string {
  constexpr size_t longest = 65536;
  std::string line;
  for (int byte = 0; !line.ends_with('\n') && line.size() < longest && (byte = std::getchar()) != EOF;) {
    line += static_cast<char>(byte);
  }
  return line;
}

void print_counts(const eval::RunResult& result) {
  const auto is_shown = [&](const eval::CounterInfo& counter) {
    return counter.member == &eval::Counts::words || result.counts.*counter.member > 0;
  };
  const auto row = [&](const auto& cell, std::string_view place) {
    for (const eval::CounterInfo& counter : eval::all_counters | std::views::filter(is_shown))
      complain(fmt::format("{:>14} ", cell(counter)));
    complain(fmt::format(" {}\n", place));
  };
  const auto counts_row = [&](const eval::Counts& counts, std::string_view place) {
    row([&](const eval::CounterInfo& counter) { return counts.*counter.member; }, place);
  };
  row([](const eval::CounterInfo& counter) { return counter.key; }, "line");
  for (const auto& [file, line, counts] : result.lines)
    counts_row(counts, line == 0 ? "no line" : fmt::format("{}:{}", file, line));
  counts_row(result.counts, "in all");
}

}  // namespace

auto run_command(const Arguments& arguments) -> int {
  Job job(arguments);
  const Compilation compilation = job.compile();
  // Once the program has used the terminal, it is the program's.
  Progress progress("Running");
  const auto output = [&](eval::Stream stream, std::string_view bytes) {
    progress.finish();
    write_output(stream, bytes);
  };
  const auto input = [&] {
    progress.finish();
    return read_input();
  };
  const eval::RunResult result =
      run_program(compilation, arguments.stage == Stage::raw ? RunStage::raw : RunStage::simplified,
                  {.limits = arguments.limits, .output = output, .input = input});
  progress.finish();
  if (arguments.counts) print_counts(result);
  write_stats(arguments, compilation, &result.counts);
  if (result.ending != eval::Ending::exited) throw InputError(result.problem);
  return result.status;
}

}  // namespace flambdascope::cli
