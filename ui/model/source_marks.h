#pragma once

#include "ui/model/session.h"

namespace flambdascope::ui {

// What to draw over one document's text.
struct SourceMarks {
  struct Problem {
    ByteRange range{};
    size_t diagnostic = 0;
  };
  std::optional<ByteRange> step{};
  std::vector<ByteRange> calls{};  // The inlined calls that the step is inside.
  std::optional<ByteRange> selection{};
  std::vector<Problem> problems{};
};

auto marks_in(Session& session, const Document& document) -> SourceMarks;

// Brings forward the file that the current step is in, which may be the library's.
void show_file_of_step(Session& session);
// Puts the caret on a diagnostic, and gives the editor the keys.
void go_to(Session& session, const Diagnostic& diagnostic);
void select_at(Session& session, const Document& document, size_t offset);

}  // namespace flambdascope::ui
