#pragma once

#include <string>
#include <string_view>

namespace flambdascope {

inline constexpr size_t file_limit_bytes = size_t{256} << 20U;

// These throw InputError, naming the file and the cause.
auto read_file(const std::string& path) -> std::string;
void write_file(const std::string& path, std::string_view contents);

}  // namespace flambdascope
