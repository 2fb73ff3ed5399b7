#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fexpr/printed_place.h"
#include "terms/terms.h"

// Terms as Fexpr, the text that OxCaml dumps. docs/fexpr.md lists where ours differs.
// Names are canonical, so the text does not depend on ids.
namespace flambdascope {

auto print_unit(const Terms& terms, const Unit& unit, std::vector<PrintedPlace>* places = nullptr)
    -> std::string;

// The unit's code for each function of this name, as the source or `print_unit` spells it. Nothing if there
// is none.
auto print_function(const Terms& terms, const Unit& unit, std::string_view name)
    -> std::optional<std::string>;

}  // namespace flambdascope
