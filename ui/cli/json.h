#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace flambdascope::cli {

using Json = nlohmann::ordered_json;

// ASCII, and valid whatever bytes its strings hold. With no indent it is one line.
inline auto json_text(const Json& value, int indent = -1) -> std::string {
  return value.dump(indent, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace flambdascope::cli
