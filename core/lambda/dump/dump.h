#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lambda/lambda.h"

// What other compilers print with -dlambda or -drawlambda. docs/dumps.md describes what is assumed.
namespace flambdascope::lambda {

struct DumpedUnit {
  std::string_view text;  // Its part of the dump.
  Unit unit;
};

struct SourceText {
  std::string_view name;
  std::string_view text;
};
// Gives the source file that a dump made with -g knows by this path, if it is at hand.
using FindSource = std::function<std::optional<SourceText>(std::string_view path)>;

struct Dump {
  std::string_view text;  // With whatever the compiler and the build tool said around the units.
  std::string_view file;
  std::string_view default_name;  // For a unit that nothing in the text names.
  FindSource find_source{};
};

// The units in the order in which they stand. Places are in the source if it is found, and otherwise in the
// dump. Throws InputError if there is no unit, or if one is malformed or uses what we lack.
auto read_dump(const Dump& dump) -> std::vector<DumpedUnit>;

// The paths of the source files that the dump has places in.
auto source_paths_in(std::string_view dump) -> std::vector<std::string>;

}  // namespace flambdascope::lambda
