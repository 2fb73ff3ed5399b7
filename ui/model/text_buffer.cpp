#include "ui/model/text_buffer.h"

#include <algorithm>
#include <array>

#include "support/text.h"
#include "ui/model/ocaml_tokens.h"

namespace flambdascope::ui {
namespace {

constexpr std::string_view one_indent = "  ";

auto normalised(std::string_view text) -> std::string {
  text = without_bom(text);
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") result += text[i];
  }
  return result;
}

auto continues_character(char byte) -> bool { return (byte & 0xC0) == 0x80; }

enum class Class : uint8_t { space, word, sign };
auto class_of(char c) -> Class {
  if (c == ' ' || c == '\t' || c == '\n') return Class::space;
  return is_identifier_byte(c) ? Class::word : Class::sign;
}

auto opens_a_block(std::string_view line) -> bool {
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  const auto last_word = line.substr(line.find_last_of(" \t") + 1);
  constexpr auto openers = std::to_array<std::string_view>(
      {"=", "->", "then", "else", "do", "begin", "struct", "sig", "try", "(", "[", "{"});
  return std::ranges::find(openers, last_word) != openers.end();
}

}  // namespace

TextBuffer::TextBuffer(std::string_view text) {
  splice(0, 0, normalised(text));
  place_caret(0);
}

auto TextBuffer::line(size_t index) const -> ByteRange {
  return {line_starts_[index], index + 1 < line_count() ? line_starts_[index + 1] - 1 : text_.size()};
}

auto TextBuffer::line_of(size_t offset) const -> size_t {
  return static_cast<size_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()) - 1;
}

auto TextBuffer::next_character(size_t offset) const -> size_t {
  if (offset >= text_.size()) return text_.size();
  const bool is_ascii = (text_[offset++] & 0x80) == 0;
  while (!is_ascii && offset < text_.size() && continues_character(text_[offset])) ++offset;
  return offset;
}

auto TextBuffer::previous_character(size_t offset) const -> size_t {
  if (offset == 0) return 0;
  --offset;
  while (offset > 0 && continues_character(text_[offset]) && (text_[offset - 1] & 0x80) != 0) --offset;
  return offset;
}

auto TextBuffer::next_column(size_t offset, size_t column) const -> size_t {
  return text_[offset] == '\t' ? (column / tab_width + 1) * tab_width : column + 1;
}

auto TextBuffer::column_of(size_t offset) const -> size_t {
  size_t column = 0;
  for (size_t at = line(line_of(offset)).begin; at < offset; at = next_character(at))
    column = next_column(at, column);
  return column;
}

auto TextBuffer::offset_at(size_t line_index, size_t column) const -> size_t {
  auto [at, end] = line(std::min(line_index, line_count() - 1));
  for (size_t reached = 0; at < end; at = next_character(at)) {
    const size_t next = next_column(at, reached);
    if (reached + next >= 2 * column) break;
    reached = next;
  }
  return at;
}

auto TextBuffer::indentation_end(size_t line_index) const -> size_t {
  return std::min(text_.find_first_not_of(" \t", line(line_index).begin), text_.size());
}

auto TextBuffer::selection() const -> ByteRange {
  return {std::min(anchor_, caret_), std::max(anchor_, caret_)};
}

auto TextBuffer::selected_text() const -> std::string {
  return text_.substr(selection().begin, selection().end - selection().begin);
}

void TextBuffer::place_caret(size_t offset, bool extend) {
  caret_ = std::min(offset, text_.size());
  if (!extend) anchor_ = caret_;
  wanted_column_ = SIZE_MAX;
  is_typing_ = false;
}

void TextBuffer::select(ByteRange range) {
  place_caret(range.begin);
  place_caret(range.end, true);
}

auto TextBuffer::word_at(size_t offset) const -> ByteRange {
  const ByteRange bounds = line(line_of(offset));
  if (bounds.empty()) return bounds;
  const size_t inside = std::min(offset, bounds.end - 1);
  const Class wanted = class_of(text_[inside]);
  ByteRange word{inside, inside};
  while (word.begin > bounds.begin && class_of(text_[word.begin - 1]) == wanted) --word.begin;
  while (word.end < bounds.end && class_of(text_[word.end]) == wanted) ++word.end;
  return word;
}

auto TextBuffer::target_of(Motion motion) const -> size_t {
  const size_t row = line_of(caret_);
  size_t at = caret_;
  switch (motion) {
    case Motion::left:
      return previous_character(at);
    case Motion::right:
      return next_character(at);
    case Motion::word_left:
      while (at > 0 && class_of(text_[at - 1]) == Class::space) --at;
      return at == 0 ? 0 : word_at(at - 1).begin;
    case Motion::word_right:
      while (at < text_.size() && class_of(text_[at]) == Class::space) ++at;
      return at == text_.size() ? at : word_at(at).end;
    case Motion::line_start:
      return at == indentation_end(row) ? line(row).begin : indentation_end(row);
    case Motion::line_end:
      return line(row).end;
    case Motion::text_start:
      return 0;
    case Motion::text_end:
      break;
  }
  return text_.size();
}

void TextBuffer::move(Motion motion, bool extend) {
  const bool collapses =
      !extend && !selection().empty() && (motion == Motion::left || motion == Motion::right);
  if (collapses) return place_caret(motion == Motion::left ? selection().begin : selection().end);
  place_caret(target_of(motion), extend);
}

void TextBuffer::move_lines(int count, bool extend) {
  const size_t column = wanted_column_ == SIZE_MAX ? column_of(caret_) : wanted_column_;
  const int64_t row = static_cast<int64_t>(line_of(caret_)) + count;
  if (row < 0) return place_caret(0, extend);
  const auto index = static_cast<size_t>(row);
  place_caret(index < line_count() ? offset_at(index, column) : text_.size(), extend);
  wanted_column_ = column;
}

void TextBuffer::type(std::string_view characters) { replace(selection(), characters, true); }
void TextBuffer::paste(std::string_view text) { replace(selection(), normalised(text)); }

void TextBuffer::new_line() {
  const size_t row = line_of(selection().begin);
  const auto before = std::string_view(text_).substr(line(row).begin, selection().begin - line(row).begin);
  std::string inserted = "\n";
  inserted += before.substr(0, indentation_end(row) - line(row).begin);
  if (opens_a_block(before)) inserted += one_indent;
  replace(selection(), inserted);
}

void TextBuffer::erase(Motion motion) {
  const size_t other = selection().empty() ? target_of(motion) : anchor_;
  replace({std::min(caret_, other), std::max(caret_, other)}, "");
}

void TextBuffer::indent() {
  if (selection().empty()) return type(one_indent);
  shift_lines(true);
}

void TextBuffer::unindent() { shift_lines(false); }

void TextBuffer::shift_lines(bool inwards) {
  const ByteRange selected = selection();
  const size_t first = line_of(selected.begin);
  const size_t last = line_of(selected.empty() ? selected.end : selected.end - 1);
  std::string shifted;
  for (size_t row = first; row <= last; ++row) {
    auto [begin, end] = line(row);
    if (inwards && begin < end) shifted += one_indent;
    if (!inwards)
      begin += text_[begin] == '\t' ? 1 : std::min(one_indent.size(), indentation_end(row) - begin);
    shifted.append(text_, begin, end - begin);
    if (row < last) shifted += '\n';
  }
  const ByteRange lines{line(first).begin, line(last).end};
  const size_t after_caret = std::min(lines.end - std::min(caret_, lines.end), shifted.size());
  replace(lines, shifted);
  const size_t end = lines.begin + shifted.size();
  select(selected.empty() ? ByteRange{end - after_caret, end - after_caret} : ByteRange{lines.begin, end});
}

// Typing undoes a word at a time.
void TextBuffer::replace(ByteRange range, std::string_view text, bool is_typing) {
  Edit edit{range.begin, text_.substr(range.begin, range.end - range.begin), std::string(text), anchor_,
            caret_};
  if (edit.removed == edit.inserted) return place_caret(range.end);
  if (is_typing && is_typing_ && (text.starts_with(' ') || !done_.back().inserted.ends_with(' '))) {
    done_.back().inserted += text;
  } else {
    done_.push_back(edit);
  }
  undone_.clear();
  splice(edit.at, edit.removed.size(), text);
  is_typing_ = is_typing;
}

void TextBuffer::undo() {
  if (done_.empty()) return;
  const Edit& edit = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  splice(edit.at, edit.inserted.size(), edit.removed);
  select({edit.anchor, edit.caret});
}

void TextBuffer::redo() {
  if (undone_.empty()) return;
  const Edit& edit = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  splice(edit.at, edit.removed.size(), edit.inserted);
}

void TextBuffer::splice(size_t at, size_t count, std::string_view text) {
  text_.replace(at, count, text);
  ++revision_;
  line_starts_.assign(1, 0);
  longest_line_ = 0;
  size_t columns = 0;
  for (size_t i = 0; i < text_.size(); ++i) {
    columns = text_[i] == '\n' ? 0 : next_column(i, columns);
    longest_line_ = std::max(longest_line_, columns);
    if (text_[i] == '\n') line_starts_.push_back(i + 1);
  }
  place_caret(at + text.size());
}

}  // namespace flambdascope::ui
