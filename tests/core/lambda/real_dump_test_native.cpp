// What OCaml's own printer writes for the test programs, as opposed to dumps written by hand.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "pipeline/inputs.h"
#include "support/files.h"
#include "support/programs.h"
#include "terms/verifier.h"

namespace flambdascope {
namespace {

class RealDump : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    folder_ = testing::TempDir() + "flambdascope-dump-XXXXXX";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  // One dump of them all, with their sources beside it.
  auto read_dump_of(const std::vector<SourceFile>& sources) -> Program {
    std::string names;
    for (const SourceFile& source : sources) {
      write_file(folder_ + "/" + source.name, source.text);
      names += " " + source.name;
    }
    const auto command = fmt::format(
        "cd '{0}' && '{1}/boot/ocamlrun' '{1}/boot/ocamlc' -nostdlib -I '{1}/boot' -c {2}{3} 2> all.lambda",
        folder_, FLAMBDASCOPE_OCAML_TREE, GetParam(), names);
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(cert-env33-c): the test wrote every word of it.
    std::vector<SourceFile> files{{folder_ + "/all.lambda", read_file(folder_ + "/all.lambda")}};
    add_sources_of_dumps(files);
    return shared_compiler().read(files);
  }

  std::string folder_;
};

TEST_P(RealDump, OfEveryTestProgramGivesSoundTerms) {
  std::vector<SourceFile> sources;
  for (const std::string& name : test_program_names())
    sources.push_back({name + ".ml", read_test_program_file(name + ".ml").value()});
  const Program program = read_dump_of(sources);
  ASSERT_TRUE(program.diagnostics.empty()) << format_diagnostic(program.diagnostics[0]);
  ASSERT_EQ(program.units.size(), sources.size());
  const Compilation compilation = shared_compiler().compile(program, {});
  for (const CompiledUnit& unit : compilation.units) {
    EXPECT_TRUE(verify(compilation.terms, unit.raw).empty());
    EXPECT_TRUE(verify(compilation.terms, unit.simplified).empty());
  }
}

TEST_P(RealDump, OfTwoUnitsRunsAndHasPlacesInTheirSources) {
  const Program program = read_dump_of({
      {"shapes.ml",
       "type t = Dot | Line of int | Box of int * int | Blob\n"
       "let size = function Line n -> n | Box (w, h) -> w * h | Dot -> 1\n"
       "let rec ( +! ) total = function [] -> total | s :: rest -> (total + size s) +! rest\n"},
      {"main.ml",
       "external stop : int -> unit = \"no_such_function\"\n"
       "let () = if Shapes.(0 +! [Dot; Line 2; Box (3, 4)]) = 15 then\n"
       "  stop 0\n"},
  });
  ASSERT_TRUE(program.diagnostics.empty()) << format_diagnostic(program.diagnostics[0]);
  const Diagnostic stop =
      run_capturing(shared_compiler().compile(program, {}), RunStage::simplified).result.problem;
  EXPECT_EQ(stop.message, "The evaluator does not provide the external no_such_function.");
  const bool has_places = GetParam().starts_with("-g");
  EXPECT_EQ(stop.file, folder_ + (has_places ? "/main.ml" : "/all.lambda"));
  EXPECT_EQ(stop.extent == (Extent{3, 2, 3, 8}), has_places);
}

INSTANTIATE_TEST_SUITE_P(Flags, RealDump, testing::Values("-dlambda", "-g -drawlambda"),
                         [](const auto& each) { return each.index == 0 ? "plain" : "raw_with_places"; });

}  // namespace
}  // namespace flambdascope
