#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ocaml/front_end.h"
#include "ui/model/ocaml_tokens.h"
#include "ui/model/saved_workspace.h"
#include "ui/model/text_buffer.h"

namespace flambdascope::ui {

auto is_source_name(std::string_view name) -> bool;

// FNV-1a in hexadecimal. Autosaves hold these, so it must not change.
auto digest_of(std::string_view text) -> std::string;

class Document {
 public:
  Document(uint32_t serial, const SourceFile& file);

  auto tokens() -> const std::vector<Token>&;
  // The text is not what was last opened or saved.
  auto is_edited() const -> bool;

  uint32_t id;  // No two documents ever share one.
  std::string name;
  TextBuffer buffer;
  FileOrigin origin;
  std::string seen_stamp;  // The `file_stamp` at the last look at its file.

 private:
  mutable std::string digest_;
  mutable uint64_t digest_revision_ = 0;
  std::vector<Token> tokens_;
  uint64_t tokens_revision_ = 0;
  bool tokens_are_a_dumps_ = false;
};

// The user's files, in link order, and the library file that is on show beside them. It is never empty.
class Workspace {
 public:
  explicit Workspace(const std::vector<SourceFile>& files) { replace(files); }

  auto documents() -> std::vector<Document>& { return documents_; }
  auto library() -> Document* { return library_ ? &*library_ : nullptr; }
  auto active() -> Document&;
  auto is_read_only(const Document& document) const -> bool {
    return library_ && library_->id == document.id;
  }
  auto find(std::string_view name) -> Document*;
  auto files() const -> std::vector<SourceFile>;
  // Grows whenever `files` changes.
  auto revision() const -> uint64_t;
  // Nothing has been done to the files since `replace`.
  auto is_untouched() const -> bool { return revision() == opened_revision_; }

  void replace(const std::vector<SourceFile>& files);
  void activate(uint32_t id);
  // Under another name, if its own is taken.
  auto add(const SourceFile& file = {"untitled.ml", ""}) -> Document&;
  // Gives why it cannot be done, or else nothing.
  auto rename(size_t index, const std::string& name) -> std::string;
  void move(size_t from, size_t to);
  void close(size_t index);
  auto last_closed() const -> const Document* { return closed_.empty() ? nullptr : &closed_.back(); }
  void reopen();

  void show_library(const SourceFile& file);
  void hide_library() { library_.reset(); }

 private:
  auto free_name(const std::string& wanted) -> std::string;

  std::vector<Document> documents_;
  std::vector<Document> closed_;
  std::optional<Document> library_;
  uint32_t active_ = 0;
  bool library_is_active_ = false;
  uint32_t next_id_ = 0;
  uint64_t other_changes_ = 0;
  uint64_t opened_revision_ = 0;
};

}  // namespace flambdascope::ui
