#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ocaml/front_end.h"
#include "pipeline/options.h"

// What users keep: in files, links, autosaves and exported pages. docs/workspaces.md gives the format, and
// every release must go on reading what any earlier one wrote.
namespace flambdascope::ui {

inline constexpr uint32_t workspace_version = 1;
inline constexpr size_t workspace_limit_bytes = size_t{32} << 20U;

// Something in a trace, told by what it is, because its number changes whenever the compiler does.
struct Landmark {
  std::string what{};  // A step's rule, a name's spelling, or nothing for a row or a stretch of source.
  std::string file{};
  Extent extent{};
  uint32_t rank = 0;  // Among those that are alike in all of that.
};

// Where the user is in a trace.
struct Bookmark {
  enum class Picked : uint8_t { nothing, name, row, source };

  uint32_t step = 0;  // Stands in for `at`, if there is no such step.
  Landmark at{};
  Picked picked = Picked::nothing;
  Landmark selection{};
  bool shows_minor = false;
  bool follows_one_function = false;  // That of the step.
  uint32_t lesson_page = 0;
};

// Where a file came from. `digest` is that of its text when it was last opened or saved.
struct FileOrigin {
  std::string path{};
  std::string digest{};
};

// What only an autosave has. It names paths of this machine, so it is never shared.
struct AutosaveNotes {
  uint64_t time_ms = 0;
  std::string continues{};  // The digest of the autosaved files from which this work went on.
  std::vector<FileOrigin> origins{};
};

struct SavedWorkspace {
  std::vector<SourceFile> files{};
  Options options{};
  std::string active_file{};
  std::optional<Bookmark> bookmark{};
  std::vector<SourceFile> course{};
  std::optional<AutosaveNotes> autosave{};
};

auto is_workspace_name(std::string_view path) -> bool;
// Throws InputError rather than write what is too large to read back.
auto write_workspace(const SavedWorkspace& workspace) -> std::string;
// Throws InputError, naming the file, if it is damaged or from a newer release.
auto read_workspace(const SourceFile& file) -> SavedWorkspace;

}  // namespace flambdascope::ui
