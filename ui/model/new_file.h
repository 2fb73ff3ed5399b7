#pragma once

#include <string>

namespace flambdascope::ui {

// Writes `a.svg`, or if something of that name is there `a-2.svg`, and so on. Gives the path that it took.
// Throws InputError, naming the file and the cause.
auto write_new_file(const std::string& path, std::string_view contents) -> std::string;

}  // namespace flambdascope::ui
