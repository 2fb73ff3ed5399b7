#include "ui/model/source_marks.h"

namespace flambdascope::ui {
namespace {

auto map_of(const Recording& recording, const Document& document) -> SourceMap {
  const SourceFile* file = find_file(recording.files, document.name);
  if (file == nullptr) file = find_file(recording.library_files, document.name);
  return {file == nullptr ? std::string_view{} : file->text, document.buffer.text()};
}

auto problems_in(const Session& session, const Document& document) -> std::vector<SourceMarks::Problem> {
  std::vector<SourceMarks::Problem> problems;
  const SourceFile* checked = find_file(session.checked_files(), document.name);
  if (checked == nullptr || session.diagnostics().empty()) return problems;
  const SourceMap map(checked->text, document.buffer.text());
  for (size_t index = 0; index < session.diagnostics().size(); ++index) {
    const Diagnostic& diagnostic = session.diagnostics()[index];
    if (diagnostic.file != document.name) continue;
    if (const auto range = map.find(diagnostic.extent)) problems.push_back({*range, index});
  }
  return problems;
}

}  // namespace

auto marks_in(Session& session, const Document& document) -> SourceMarks {
  SourceMarks marks{.problems = problems_in(session, document)};
  const Recording* recording = session.recording();
  if (recording == nullptr) return marks;
  const SourceMap map = map_of(*recording, document);
  const auto find = [&](trace::PlaceId place) {
    return place && recording->file_of(place) == document.name ? map.find((*recording)[place].extent)
                                                               : std::nullopt;
  };
  const trace::Step& step = (*recording)[session.step_to_mark()];
  marks.step = find(step.place);
  marks.selection = find(session.selection().place());
  for (auto call = step.inlined; call; call = recording->trace.inlined[call.index].outer) {
    if (const auto range = find(recording->trace.inlined[call.index].call)) marks.calls.push_back(*range);
  }
  return marks;
}

void show_file_of_step(Session& session) {
  const Recording* recording = session.recording();
  if (recording == nullptr) return;
  const trace::Step& step = (*recording)[session.step_to_mark()];
  const auto name = recording->file_of(step.place);
  if (const Document* document = session.workspace.find(name)) {
    session.workspace.hide_library();
    session.workspace.activate(document->id);
  } else if (const SourceFile* file = find_file(recording->library_files, name)) {
    session.workspace.show_library(*file);
  } else if (!step.inlined) {
    session.workspace.hide_library();
  }
}

void go_to(Session& session, const Diagnostic& diagnostic) {
  Document* document = session.workspace.find(diagnostic.file);
  if (document == nullptr) return;
  session.workspace.activate(document->id);
  session.keys = Keys::editor;
  for (const auto& problem : problems_in(session, *document)) {
    if (&session.diagnostics()[problem.diagnostic] == &diagnostic)
      document->buffer.place_caret(problem.range.begin);
  }
}

void select_at(Session& session, const Document& document, size_t offset) {
  if (const Recording* recording = session.recording()) {
    const auto [begin, end] = document.buffer.word_at(offset);
    const auto word = std::string_view(document.buffer.text()).substr(begin, end - begin);
    session.selection() =
        Selection::at_source(*recording, document.name, map_of(*recording, document), offset, word);
  }
}

}  // namespace flambdascope::ui
