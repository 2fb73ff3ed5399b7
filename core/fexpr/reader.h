#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fexpr/lexer.h"
#include "terms/terms.h"

// Reads Fexpr: ours, OxCaml's, and what people write by hand. docs/fexpr.md describes it.
namespace flambdascope::fexpr {

// One unit of a file. Its syntax is right, but its names and kinds have not been looked at.
struct Source {
  std::string name{};
  std::string file{};
  Width width = Width::bits64;
  bool is_oxcamls = false;
  bool links_stdlib = false;           // The other units that it names may be the bundled ones.
  std::vector<std::string> imports{};  // Those units.
  std::shared_ptr<const std::vector<Lexeme>> lexemes{};
  size_t start = 0;
};

// A unit whose module block does not name it is called `default_name`. Throws InputError.
auto read_sources(std::string_view text, const std::string& file, const std::string& default_name)
    -> std::vector<Source>;

// The unit names the insides of a Stdlib that was simplified in another way than the one in the terms.
class OtherStdlib : public InputError {
 public:
  using InputError::InputError;
};

// Gives a unit that verifies, or throws InputError. The terms must have the units that it imports.
auto build_unit(Terms& terms, const Source& source) -> Unit;

}  // namespace flambdascope::fexpr
