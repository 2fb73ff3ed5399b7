#include "ui/model/disk_documents.h"

#include <algorithm>

#include "support/files.h"
#include "support/text.h"
#include "ui/model/disk.h"

namespace flambdascope::ui {
namespace {

auto in_the_style_of(std::string_view old, std::string_view text) -> std::string {
  std::string styled(old.substr(0, old.size() - without_bom(old).size()));
  const bool has_crlf =
      old.find('\n') != std::string_view::npos && old.substr(0, old.find('\n')).ends_with('\r');
  for (const char c : text) {
    if (c == '\n' && has_crlf) styled += '\r';
    styled += c;
  }
  return styled;
}

}  // namespace

void tie_to_file(Document& document, const std::string& path) {
  document.origin = {absolute_path(path), digest_of(document.buffer.text())};
  document.seen_stamp.clear();
}

auto file_has_changed(const Document& document) -> bool {
  const std::string& path = document.origin.path;
  return !file_stamp(path).empty() && digest_of(TextBuffer(read_file(path)).text()) != document.origin.digest;
}

void reload(Document& document) {
  const std::string text = read_file(document.origin.path);
  TextBuffer& buffer = document.buffer;
  const size_t line = buffer.line_of(buffer.caret());
  const size_t column = buffer.column_of(buffer.caret());
  buffer.select({0, buffer.text().size()});
  buffer.paste(text);
  buffer.place_caret(buffer.offset_at(std::min(line, buffer.line_count() - 1), column));
  document.origin.digest = digest_of(buffer.text());
}

void save_document(Document& document, const std::string& path) {
  const std::string old = file_stamp(path).empty() ? "" : read_file(path);
  write_atomically(path, in_the_style_of(old, document.buffer.text()));
  tie_to_file(document, path);
}

}  // namespace flambdascope::ui
