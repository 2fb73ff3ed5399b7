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
  // The comment is long enough to put the limit of work out of reach.
  std::string source = "(*" + std::string(1'000'000, ' ') + "*) let f x = (x, x)\n";
  for (int doubling = 0; doubling < 8; ++doubling) source += "let f x = f (f x)\n";
  source += "let f x = f (f x) let f x = f (f x) let () = f 0";
  const auto result =
      translate(ProcessFrontEnd(installed_library_folder(), std::chrono::milliseconds(200)), source);
  EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr("time limit"));
}

TEST(ProcessFrontEnd, RefusesTypesThatDoubleByTheWorkThatTheyTake) {
  std::string source = "let f x = (x, x)\n";
  for (int doubling = 0; doubling < 8; ++doubling) source += "let f x = f (f x)\n";
  const auto result = translate(ProcessFrontEnd(installed_library_folder(), std::chrono::minutes(5)), source);
  EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr("limit of work"));
  EXPECT_EQ(result.diagnostics.at(0).file, "m.ml");
}

TEST(ProcessFrontEnd, NamesAMissingDriver) {
  const auto result = translate(ProcessFrontEnd(installed_library_folder() + "/absent"), "");
  EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr("absent/driver: No such file"));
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
