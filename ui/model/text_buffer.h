#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flambdascope::ui {

struct ByteRange {
  size_t begin = 0;
  size_t end = 0;

  auto empty() const -> bool { return begin == end; }
  auto contains(size_t offset) const -> bool { return begin <= offset && offset < end; }
  auto operator==(const ByteRange&) const -> bool = default;
};

enum class Motion : uint8_t {
  left,
  right,
  word_left,
  word_right,
  line_start,
  line_end,
  text_start,
  text_end
};

// A text being edited, with its caret, selection and undo history. Offsets count bytes, lines count from 0,
// and columns count the cells that a line takes on screen.
class TextBuffer {
 public:
  static constexpr size_t tab_width = 4;

  // Here and in `paste`, a byte-order mark is dropped and CRLF becomes LF.
  explicit TextBuffer(std::string_view text = {});

  auto text() const -> const std::string& { return text_; }
  auto revision() const -> uint64_t { return revision_; }
  auto line_count() const -> size_t { return line_starts_.size(); }
  auto line(size_t index) const -> ByteRange;  // Without its newline.
  auto line_of(size_t offset) const -> size_t;
  auto column_of(size_t offset) const -> size_t;
  auto offset_at(size_t line_index, size_t column) const -> size_t;
  auto next_character(size_t offset) const -> size_t;
  auto next_column(size_t offset, size_t column) const -> size_t;
  auto longest_line() const -> size_t { return longest_line_; }  // At least its columns.

  auto caret() const -> size_t { return caret_; }
  auto selection() const -> ByteRange;
  auto selected_text() const -> std::string;
  void place_caret(size_t offset, bool extend = false);
  void select(ByteRange range);
  auto word_at(size_t offset) const -> ByteRange;
  void move(Motion motion, bool extend = false);
  void move_lines(int count, bool extend = false);

  void type(std::string_view characters);
  void paste(std::string_view text);
  void new_line();
  // Erases the selection, or else as far as the motion goes.
  void erase(Motion motion);
  void indent();
  void unindent();
  void undo();
  void redo();

 private:
  struct Edit {
    size_t at = 0;
    std::string removed{};
    std::string inserted{};
    size_t anchor = 0;  // Before the edit.
    size_t caret = 0;
  };

  auto target_of(Motion motion) const -> size_t;
  auto previous_character(size_t offset) const -> size_t;
  auto indentation_end(size_t line_index) const -> size_t;
  void shift_lines(bool inwards);
  void replace(ByteRange range, std::string_view text, bool is_typing = false);
  void splice(size_t at, size_t count, std::string_view text);

  std::string text_;
  std::vector<size_t> line_starts_;
  size_t longest_line_ = 0;
  uint64_t revision_ = 0;
  size_t caret_ = 0;
  size_t anchor_ = 0;
  size_t wanted_column_ = SIZE_MAX;  // Kept while the caret moves through shorter lines.
  bool is_typing_ = false;
  std::vector<Edit> done_;
  std::vector<Edit> undone_;
};

}  // namespace flambdascope::ui
