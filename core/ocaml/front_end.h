#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostic.h"

namespace flambdascope {

// A file as its owner saved it. `name` is what messages and spans call it, and may have folders in it.
struct SourceFile {
  std::string name;
  std::string text;
};

// A unit in the text that `lambda::read_unit` takes.
struct LambdaText {
  std::string unit;  // The module's name.
  std::string file;  // The name of its .ml file.
  std::string text;
};

struct FrontEndResult {
  std::vector<LambdaText> units;  // One for each .ml file, in order. Empty if there is an error.
  std::vector<Diagnostic> diagnostics;
};

// The module that a file defines: `Lecture 1 (copy).ml` is `Lecture_1_copy`. It is never a Stdlib unit.
auto unit_name_of(std::string_view file) -> std::string;

// In lower case and with its dot, or empty.
auto extension_of(std::string_view file) -> std::string;

// How one run of the driver went.
struct DriverRun {
  int status = 0;
  std::string output;  // Its standard output, which is binary.
  std::string errors;  // Its standard error.
  bool timed_out = false;
};

// OCaml's own parser, type checker and translator, behind the driver in driver/.
class FrontEnd {
 public:
  static constexpr int time_limit_seconds = 30;
  static constexpr size_t source_limit_bytes = size_t{16} << 20U;

  FrontEnd() = default;
  FrontEnd(const FrontEnd&) = delete;
  auto operator=(const FrontEnd&) -> FrontEnd& = delete;
  virtual ~FrontEnd() = default;

  // Translates .ml and .mli files, the units in link order. Whatever goes wrong is a diagnostic.
  // A byte-order mark is dropped, so columns on the first line count from after it.
  auto translate(std::span<const SourceFile> files) -> FrontEndResult;

 protected:
  // Runs the driver in lib/flambdascope, with `input` on its standard input. It reads the .cmi files there
  // and writes no file.
  virtual auto run_driver(std::string_view input) -> DriverRun = 0;
};

// The Stdlib, lowered to Lambda when Flambdascope was built. Units have names like `Stdlib__List`.
class Library {
 public:
  Library() = default;
  Library(const Library&) = delete;
  auto operator=(const Library&) -> Library& = delete;
  virtual ~Library() = default;

  // Every unit, in link order. `Std_exit`, which runs after the program, is the last.
  virtual auto unit_names() -> std::vector<std::string> = 0;
  virtual auto lambda_text(std::string_view unit) -> std::optional<std::string> = 0;
  // The text that the unit's spans refer to. They name it `stdlib/list.ml` and the like.
  virtual auto source(std::string_view unit) -> std::optional<SourceFile> = 0;
};

// Reads LIB/stdlib/units.txt, and each unit's .lambda and .ml beside it.
class FolderLibrary final : public Library {
 public:
  explicit FolderLibrary(std::string library_folder) : folder_(std::move(library_folder) + "/stdlib/") {}

  auto unit_names() -> std::vector<std::string> override;
  auto lambda_text(std::string_view unit) -> std::optional<std::string> override;
  auto source(std::string_view unit) -> std::optional<SourceFile> override;

 private:
  struct Entry {
    std::string unit;
    std::string file;
  };
  auto entries() -> const std::vector<Entry>&;
  auto find(std::string_view unit) -> const Entry*;

  std::string folder_;
  std::vector<Entry> entries_;
};

}  // namespace flambdascope
