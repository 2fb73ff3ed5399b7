#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ocaml/front_end.h"
#include "pipeline/options.h"
#include "support/diagnostic.h"
#include "ui/model/text_buffer.h"

// A lesson is an OCaml file with tagged comments. docs/teaching.md gives the format.
namespace flambdascope::ui {

// What a page shows beside the source.
enum class Exhibit : uint8_t { term, lambda, fexpr, graph, environment, table, output, explain, inlining };

// Names a step by what it does and where, which outlasts changes to the program and to the compiler.
struct Stop {
  Rule rule{};
  std::string fragment{};  // Of the source. This and the next two may be empty.
  std::string function{};
  std::string words{};  // Of the step's sentence.
  bool is_last = false;
};

struct LessonPage {
  // A stop with a question makes two pages: the question just before its step, and the answer at it.
  enum class Sort : uint8_t { title, stop, question, answer, exercise };
  Sort sort = Sort::title;
  uint32_t line = 0;
  std::optional<Stop> stop{};  // An exercise has that of the page before.
  Options options{};
  std::vector<Exhibit> exhibits{};
  std::vector<Section> sections{};  // Of the environment, to unfold.
  std::string text{};
  std::string question{};

  auto words() const -> std::string {
    return sort != Sort::question ? text : text.empty() ? question : text + "\n" + question;
  }
};

struct Lesson {
  std::string file;
  std::string title;
  std::vector<std::string> companions;  // The files that are linked before it.
  std::vector<LessonPage> pages;        // The first is the title's.
  std::vector<Diagnostic> problems;     // What they are about is left out.
};

// Nothing unless a comment starts with `@lesson`.
auto read_lesson(std::string_view name, std::string_view text) -> std::optional<Lesson>;
// Where the lesson's comments start, if nothing else follows them, and otherwise the text's size.
auto start_of_notes(std::string_view text) -> size_t;
// The columns of the longest line before that.
auto widest_code(const TextBuffer& buffer) -> size_t;

struct CourseEntry {
  std::string title;
  std::vector<SourceFile> files;  // In link order.
};
// The lessons among some files, in their order, each with its companions.
auto lessons_in(std::span<const SourceFile> files) -> std::vector<CourseEntry>;

}  // namespace flambdascope::ui
