#include "fuzz/oracle.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "fuzz/form.h"
#include "fuzz/prelude.h"
#include "fuzz/process.h"

namespace flambdascope::fuzz {
namespace {

constexpr unsigned ocaml_limit_seconds = 120;
constexpr std::string_view separator = "\n-- next program --\n";

// A program calls `exit` only as its last item, where no handler is in the way. The programs share one
// prelude, whose only state is `dice`.
constexpr std::string_view harness = R"(exception Exited of int
let exit status = raise (Exited status)
let run program =
  dice := 0;
  let status = try program (); 0 with Exited status -> status | _ -> 2 in
  print_string ("\nexit " ^ string_of_int status ^ "\n-- next program --\n")
)";

auto output_of(std::vector<std::string> command) -> std::string {
  ProcessResult result = run_command(ocaml_limit_seconds, std::move(command));
  if (result.failure.empty()) return std::move(result.output);
  throw std::runtime_error(fmt::format("OCaml failed: {}\n{}", result.failure, result.output));
}

}  // namespace

auto behaviour(std::string_view output, int status) -> std::string {
  return fmt::format("{}\nexit {}", output, status);
}

Oracle::Oracle(std::string ocaml_tree, std::string runtime32)
    : tree_(std::move(ocaml_tree)),
      runtime32_(std::move(runtime32)),
      scratch_(std::filesystem::temp_directory_path() / "flambdascope-oracle-XXXXXX") {
  if (!mkdtemp(scratch_.data())) throw std::system_error(errno, std::generic_category(), scratch_);
}

Oracle::~Oracle() {
  std::error_code ignored;
  std::filesystem::remove_all(scratch_, ignored);
}

auto Oracle::knows(Width width) const -> bool {
  return width == Width::bits64 || (width == Width::bits32 && !runtime32_.empty());
}

auto Oracle::run(std::span<const std::string> programs, Width width) const -> std::vector<std::string> {
  const std::string source = scratch_ + "/all.ml";
  const std::string program = scratch_ + "/all.byte";
  const std::string runtime = tree_ + "/boot/ocamlrun";
  std::string all(harness);
  for (const std::string& text : programs) {
    all += fmt::format("let () = run (fun () -> let module _ = struct\n{}end in ())\n", text);
  }
  std::ofstream(source) << with_prelude(all);
  std::vector<std::string> compile = {"env",
                                      "OCAMLRUNPARAM=s=512k,o=200",
                                      runtime,
                                      tree_ + "/boot/ocamlc",
                                      "-nostdlib",
                                      "-I",
                                      tree_ + "/boot",
                                      "-use-prims",
                                      tree_ + "/runtime/primitives",
                                      "-w",
                                      "-a",
                                      source,
                                      "-o",
                                      program};
  if (width == Width::bits32) compile.emplace_back("-compat-32");
  output_of(compile);

  const std::string output =
      width == Width::bits32 ? output_of({"node", runtime32_, program}) : output_of({runtime, program});
  const std::vector<std::string_view> parts = split(output, separator);
  if (parts.size() != programs.size() + 1) throw std::runtime_error("OCaml did not run every program");
  return {parts.begin(), parts.end() - 1};
}

}  // namespace flambdascope::fuzz
