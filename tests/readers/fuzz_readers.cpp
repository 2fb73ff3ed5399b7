// A libFuzzer target for everything that reads users' files: `fuzz_readers --reader=lambda CORPUS`.
// Any input may be refused with InputError. What is accepted must give sound terms, raw and simplified.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

#include "pipeline/run.h"
#include "terms/verifier.h"
#include "ui/model/lesson.h"
#include "ui/model/link.h"

namespace flambdascope {
namespace {

// OCaml's front end is another program, and is not under test.
class NoFrontEnd final : public FrontEnd {
  auto run_driver(std::string_view /*input*/) -> DriverRun override { return {.status = 1}; }
};

class NoLibrary final : public Library {
  auto unit_names() -> std::vector<std::string> override { return {}; }
  auto lambda_text(std::string_view /*unit*/) -> std::optional<std::string> override { return {}; }
  auto source(std::string_view /*unit*/) -> std::optional<SourceFile> override { return {}; }
};

void expect_sound(const Terms& terms, const Unit& unit) {
  const std::vector<Diagnostic> problems = verify(terms, unit);
  if (!problems.empty()) throw InternalError(problems.front().message);
}

void compile_and_run(std::span<const SourceFile> files, const Options& options) {
  NoFrontEnd front_end;
  NoLibrary library;
  Compiler compiler(front_end, library);
  const Program program = compiler.read(files);
  if (program.has_errors()) return;
  const Compilation compilation = compiler.compile(program, options);
  for (const CompiledUnit& unit : compilation.units) {
    expect_sound(compilation.terms, unit.raw);
    expect_sound(compilation.terms, unit.simplified);
  }
  constexpr eval::Limits limits{.seconds = 0.01,
                                .heap_bytes = 8 * eval::mebibyte,
                                .stack_bytes = eval::mebibyte,
                                .output_bytes = eval::mebibyte};
  run_program(compilation, RunStage::simplified, {.limits = limits});
}

// The text's length picks the options, so that an input is a file that can be opened as it is.
void compile_file(const std::string& name, std::string_view text) {
  constexpr std::array levels = {Level::o3, Level::classic, Level::max, Level::o1};
  const size_t choice = text.size();
  compile_and_run(std::array{SourceFile{name, std::string(text)}},
                  {.level = levels[choice % levels.size()], .trace = choice % 3 == 0});
}

void open(const ui::SavedWorkspace& workspace) {
  const std::string written = ui::write_workspace(workspace);
  ensure(ui::write_workspace(ui::read_workspace({"again", written})) == written,
         "a workspace changes on saving");
  compile_and_run(workspace.files, workspace.options);
}

struct Target {
  std::string_view option;
  void (*read)(std::string_view text);
};

constexpr std::array targets = std::to_array<Target>({
    {"--reader=lambda", [](std::string_view text) { compile_file("m.lambda", text); }},
    {"--reader=fexpr", [](std::string_view text) { compile_file("m.fl", text); }},
    {"--reader=workspace", [](std::string_view text) { open(ui::read_workspace({"w", std::string(text)})); }},
    {"--reader=link", [](std::string_view text) { open(ui::read_link(text)); }},
    {"--reader=lesson",
     [](std::string_view text) {
       ui::lessons_in(std::array{SourceFile{"m.ml", std::string(text)}});
       ensure(ui::start_of_notes(text) <= text.size(), "a lesson's notes start after its end");
     }},
});

auto chosen_target() -> const Target*& {
  static const Target* target = nullptr;
  return target;
}

}  // namespace
}  // namespace flambdascope

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer fixes these.
extern "C" auto LLVMFuzzerInitialize(int* count, char*** arguments) -> int {
  using namespace flambdascope;
  for (const std::string_view argument : std::span(*arguments, static_cast<size_t>(*count))) {
    for (const Target& target : targets) {
      if (target.option == argument) chosen_target() = &target;
    }
  }
  if (chosen_target() != nullptr) return 0;
  fmt::println(stderr, "Give --reader= and one of lambda, fexpr, workspace, link and lesson.");
  std::exit(2);
}

extern "C" auto LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) -> int {
  try {
    flambdascope::chosen_target()->read({reinterpret_cast<const char*>(data), size});
  } catch (const flambdascope::InputError&) {
    return 0;
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
