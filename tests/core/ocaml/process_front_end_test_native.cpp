#include <gmock/gmock.h>

#include <cstdlib>

#include "ocaml/process_front_end.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;

auto translate(ProcessFrontEnd&& front_end, const std::string& source) -> FrontEndResult {
  return front_end.translate(std::vector<SourceFile>{{"m.ml", source}});
}

TEST(ProcessFrontEnd, StopsAtItsTimeLimit) {
  std::string source = "let f x = (x, x)\n";
  for (int doubling = 0; doubling < 8; ++doubling) source += "let f x = f (f x)\n";
  source += "let f x = f (f x) let f x = f (f x) let () = f 0";
  const auto result =
      translate(ProcessFrontEnd(installed_library_folder(), std::chrono::milliseconds(200)), source);
  EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr("time limit"));
}

TEST(ProcessFrontEnd, NamesAMissingRuntime) {
  const auto result = translate(ProcessFrontEnd(installed_library_folder() + "/absent"), "");
  EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr("absent/ocamlrun: No such file"));
}

TEST(ProcessFrontEnd, IgnoresTheUsersOCamlSettings) {
  setenv("OCAMLRUNPARAM", "l=1", 1);
  setenv("OCAML_COLOR", "always", 1);
  const auto result = translate(ProcessFrontEnd(installed_library_folder()), "let x = y");
  unsetenv("OCAMLRUNPARAM");
  unsetenv("OCAML_COLOR");
  EXPECT_EQ(result.diagnostics.at(0).message, "Unbound value y");
}

TEST(ProcessFrontEnd, CarriesMoreThanAPipeHolds) {
  const std::string text(2'000'000, 'x');
  const auto result = translate(ProcessFrontEnd(installed_library_folder()), "let s = \"" + text + "\"");
  EXPECT_NE(result.units.at(0).text.find(text), std::string::npos);
}

}  // namespace
}  // namespace flambdascope
