#include "support/files.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/diagnostic.h"

namespace flambdascope {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void fail(const std::string& path, std::string_view verb) {
  const int cause = errno;
  const char* const advice = cause == EISDIR && verb == "read" ? " Give the files in it, in link order." : "";
  throw InputError(
      {.file = path,
       .message = fmt::format("Cannot {} this file: {}.{}", verb, std::strerror(cause), advice)});
}

}  // namespace

auto read_file(const std::string& path) -> std::string {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail(path, "read");
  constexpr size_t chunk = 1U << 16U;
  std::string contents;
  while (std::feof(file.get()) == 0) {
    const size_t size = contents.size();
    contents.resize(size + chunk);
    contents.resize(size + std::fread(&contents[size], 1, chunk, file.get()));
    if (std::ferror(file.get()) != 0) fail(path, "read");
    if (contents.size() > file_limit_bytes) {
      throw InputError(
          {.file = path,
           .message = fmt::format("This file is over the limit of {} MB.", file_limit_bytes >> 20U)});
    }
  }
  return contents;
}

void write_file(const std::string& path, std::string_view contents) {
  const File file(std::fopen(path.c_str(), "wb"));
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fflush(file.get()) != 0) {
    fail(path, "write");
  }
}

}  // namespace flambdascope
