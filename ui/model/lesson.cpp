#include "ui/model/lesson.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "support/text.h"
#include "ui/model/lesson_options.h"
#include "ui/model/ocaml_tokens.h"

namespace flambdascope::ui {
namespace {

using Sort = LessonPage::Sort;

constexpr std::string_view blanks = " \t\r\n";
constexpr size_t most_pages = 500;
constexpr size_t most_prose = 2000;
constexpr size_t most_exhibits = 3;
constexpr auto exhibit_names = std::to_array<std::string_view>(
    {"term", "lambda", "fexpr", "graph", "environment", "table", "output", "explain", "inlining"});

auto trimmed(std::string_view text) -> std::string_view {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// Takes the first word off a trimmed text.
auto take_word(std::string_view& text) -> std::string_view {
  const auto word = text.substr(0, text.find_first_of(blanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

auto inside_of(std::string_view comment) -> std::string_view {
  comment.remove_prefix(2);
  return trimmed(comment.substr(0, comment.size() - (comment.ends_with("*)") ? 2 : 0)));
}

auto first_word_of(std::string_view comment) -> std::string_view {
  auto inside = inside_of(comment);
  return take_word(inside);
}

// The comments that start with @lesson, @stop or @try, from the first @lesson on.
auto notes_in(std::string_view text) -> std::vector<ByteRange> {
  std::vector<ByteRange> notes;
  if (!text.contains("@lesson")) return notes;
  for (const ByteRange comment : comments_in(text)) {
    const auto tag = first_word_of(text.substr(comment.begin, comment.end - comment.begin));
    if (tag == "@lesson" || (!notes.empty() && (tag == "@stop" || tag == "@try"))) notes.push_back(comment);
  }
  return notes;
}

// What stands in backquotes is one word.
auto split_words(std::string_view text) -> std::vector<std::string> {
  std::vector<std::string> words;
  while (!text.empty()) {
    if (!text.starts_with('`')) {
      words.emplace_back(take_word(text));
      continue;
    }
    const size_t close = text.find('`', 1);
    if (close == std::string_view::npos) throw std::invalid_argument("This backquote is never closed.");
    words.emplace_back(text.substr(1, close - 1));
    text = trimmed(text.substr(close + 1));
  }
  return words;
}

auto read_stop(const std::vector<std::string>& words) -> Stop {
  if (words.empty()) throw std::invalid_argument("@stop takes the name of a rule.");
  const auto rule = find_rule(words[0]);
  if (!rule)
    throw std::invalid_argument(
        fmt::format("No rule is named {}. `flambdascope rules` lists them.", words[0]));
  Stop stop{*rule};
  for (size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    std::string* field = word == "at"      ? &stop.fragment
                         : word == "in"    ? &stop.function
                         : word == "about" ? &stop.words
                                           : nullptr;
    if (word == "last") {
      stop.is_last = true;
    } else if (field == nullptr) {
      throw std::invalid_argument(
          fmt::format("Expected at, in, about or last, not {}. Put several words in backquotes.", word));
    } else if (++at == words.size()) {
      throw std::invalid_argument(fmt::format("Something must follow {}.", word));
    } else {
      *field = words[at];
    }
  }
  return stop;
}

void add_exhibit(LessonPage& page, std::string_view name) {
  const auto sections = all_sections();
  const auto section = std::ranges::find(sections, name, &SectionInfo::name);
  const auto index = static_cast<size_t>(std::ranges::find(exhibit_names, name) - exhibit_names.begin());
  if (section == sections.end() && index == exhibit_names.size()) {
    throw std::invalid_argument(fmt::format(
        "@show takes term, lambda, fexpr, graph, environment, table, output, explain, inlining or "
        "a section of an environment, not {}.",
        name));
  }
  const Exhibit exhibit = section != sections.end() ? Exhibit::environment : static_cast<Exhibit>(index);
  if (std::ranges::count(page.exhibits, exhibit) == 0) {
    if (page.exhibits.size() == most_exhibits)
      throw std::invalid_argument("A page shows at most three panels.");
    page.exhibits.push_back(exhibit);
  }
  if (section != sections.end()) page.sections.push_back(section->section);
}

// Lines are joined, and an empty one starts a paragraph.
void add_prose(std::string& text, std::string_view line, bool starts_paragraph) {
  if (text.size() + line.size() > most_prose)
    throw std::invalid_argument("A page holds at most 2,000 bytes of text. Start another @stop.");
  if (!text.empty() && !line.empty()) text += starts_paragraph ? '\n' : ' ';
  text += line;
}

class Reader {
 public:
  explicit Reader(std::string_view name) { lesson_.file = name; }

  void read_line(std::string_view line, Extent extent) {
    extent_ = extent;
    const bool follows_gap = std::exchange(is_after_gap_, line.empty());
    const bool is_tag = line.size() > 1 && line[0] == '@' && is_identifier_byte(line[1]);
    try {
      if (is_tag) {
        const auto tag = take_word(line);
        read_tag(tag, line);
      } else if (page_) {
        add_prose(answer_ ? *answer_ : is_in_question() ? page_->question : page_->text, line, follows_gap);
      }
    } catch (const std::invalid_argument& error) {
      complain(extent, error.what());
    }
  }

  auto finish() -> Lesson {
    end_page();
    return std::move(lesson_);
  }

 private:
  auto is_in_question() const -> bool { return page_ && page_->sort == Sort::question; }
  void complain(Extent extent, std::string message) {
    lesson_.problems.push_back({.file = lesson_.file, .extent = extent, .message = std::move(message)});
  }

  void read_tag(std::string_view tag, std::string_view rest) {
    if (tag == "@lesson" || tag == "@stop" || tag == "@try") return begin_page(tag, rest);
    if (!page_) return;  // Its own first line was wrong.
    if (tag == "@options") {
      page_->options = with_flags(page_->options, split_words(rest));
    } else if (tag == "@show") {
      for (const std::string& name : split_words(rest)) add_exhibit(*page_, name);
    } else if (tag == "@with") {
      std::ranges::copy(split_words(rest), std::back_inserter(lesson_.companions));
    } else if (tag == "@ask") {
      if (page_->sort != Sort::stop) throw std::invalid_argument("@ask belongs in a @stop, once.");
      page_->sort = Sort::question;
      asked_at_ = extent_;
      add_prose(page_->question, rest, false);
    } else if (tag == "@answer") {
      if (!is_in_question() || answer_) throw std::invalid_argument("@answer belongs after an @ask, once.");
      add_prose(answer_.emplace(), rest, false);
    } else {
      throw std::invalid_argument(fmt::format(
          "{} is not a tag. Use @lesson, @options, @with, @stop, @show, @ask, @answer or @try.", tag));
    }
  }

  void begin_page(std::string_view tag, std::string_view rest) {
    end_page();
    const auto& pages = lesson_.pages;
    if (pages.empty()) {
      page_ = {.line = extent_.line};
      lesson_.title = rest.empty() ? lesson_.file : rest;
      if (rest.empty()) throw std::invalid_argument("@lesson takes a title, on the same line.");
      return;
    }
    if (tag == "@lesson") throw std::invalid_argument("A file holds one lesson.");
    if (pages.size() >= most_pages) throw std::invalid_argument("A lesson has at most 500 pages.");
    LessonPage page{.sort = Sort::stop, .line = extent_.line, .options = pages.front().options};
    if (tag == "@try") {
      page.sort = Sort::exercise;
      page.stop = pages.back().stop;
      page.options = pages.back().options;
      add_prose(page.text, rest, false);
    } else {
      page.stop = read_stop(split_words(rest));
    }
    page_ = std::move(page);
  }

  void end_page() {
    const auto answer = std::exchange(answer_, std::nullopt);
    if (!page_) return;
    LessonPage page = *std::exchange(page_, std::nullopt);
    if (page.exhibits.empty() && page.sort != Sort::title)
      page.exhibits = {Exhibit::term, Exhibit::environment};
    if (page.sort == Sort::question && !answer) complain(asked_at_, "This question has no @answer.");
    lesson_.pages.push_back(page);
    if (page.sort != Sort::question) return;
    page.sort = Sort::answer;
    page.text = answer.value_or("");
    lesson_.pages.push_back(std::move(page));
  }

  Lesson lesson_;
  std::optional<LessonPage> page_;
  std::optional<std::string> answer_;
  Extent extent_;
  Extent asked_at_;
  bool is_after_gap_ = false;
};

}  // namespace

auto read_lesson(std::string_view name, std::string_view text) -> std::optional<Lesson> {
  if (notes_in(text).empty()) return std::nullopt;
  const TextBuffer buffer(text);
  const std::string_view clean = buffer.text();
  Reader reader(name);
  for (const ByteRange note : notes_in(clean)) {
    for (auto rest = inside_of(clean.substr(note.begin, note.end - note.begin)); !rest.empty();) {
      const size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
      const auto line = trimmed(rest.substr(0, length));
      const size_t index = buffer.line_of(static_cast<size_t>(rest.data() - clean.data()));
      const auto number = static_cast<uint32_t>(index + 1);
      const auto column = static_cast<uint32_t>(line.data() - &clean[buffer.line(index).begin]);
      reader.read_line(line, {number, column, number, column + static_cast<uint32_t>(line.size())});
      rest.remove_prefix(length);
    }
  }
  return reader.finish();
}

auto start_of_notes(std::string_view text) -> size_t {
  const auto notes = notes_in(text);
  size_t start = text.size();
  for (size_t index = notes.size(); index-- > 0; start = notes[index].begin) {
    if (!trimmed(text.substr(notes[index].end, start - notes[index].end)).empty()) break;
  }
  return start;
}

auto widest_code(const TextBuffer& buffer) -> size_t {
  const size_t notes = start_of_notes(buffer.text());
  size_t widest = 0;
  for (size_t line = 0; line < buffer.line_count() && buffer.line(line).begin < notes; ++line)
    widest = std::max(widest, buffer.column_of(buffer.line(line).end));
  return widest;
}

auto lessons_in(std::span<const SourceFile> files) -> std::vector<CourseEntry> {
  std::vector<CourseEntry> entries;
  for (const SourceFile& file : files) {
    const auto lesson = read_lesson(file.name, file.text);
    if (!lesson) continue;
    CourseEntry& entry = entries.emplace_back(CourseEntry{lesson->title, {}});
    for (const std::string& name : lesson->companions) {
      const auto found = std::ranges::find_if(
          files, [&](const SourceFile& other) { return &other != &file && base_name(other.name) == name; });
      if (found != files.end()) entry.files.push_back(*found);
    }
    entry.files.push_back(file);
  }
  return entries;
}

}  // namespace flambdascope::ui
