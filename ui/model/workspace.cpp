#include "ui/model/workspace.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/model/dump_tokens.h"

namespace flambdascope::ui {

auto is_source_name(std::string_view name) -> bool {
  const std::string extension = extension_of(name);
  return extension == ".ml" || extension == ".mli" || extension == ".lambda" || extension == ".fl";
}

auto digest_of(std::string_view text) -> std::string {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : text) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

Document::Document(uint32_t serial, const SourceFile& file)
    : id(serial), name(file.name), buffer(file.text), origin{.digest = digest_of(buffer.text())} {}

auto Document::is_edited() const -> bool {
  if (digest_revision_ != buffer.revision()) digest_ = digest_of(buffer.text());
  digest_revision_ = buffer.revision();
  return digest_ != origin.digest;
}

auto Document::tokens() -> const std::vector<Token>& {
  const bool is_dump = extension_of(name) == ".fl" || extension_of(name) == ".lambda";
  if (tokens_revision_ != buffer.revision() || tokens_are_a_dumps_ != is_dump)
    tokens_ = is_dump ? classify_dump(buffer.text()) : classify_ocaml(buffer.text());
  tokens_revision_ = buffer.revision();
  tokens_are_a_dumps_ = is_dump;
  return tokens_;
}

auto Workspace::active() -> Document& {
  if (library_ && library_is_active_) return *library_;
  const auto found = std::ranges::find(documents_, active_, &Document::id);
  return found == documents_.end() ? documents_.back() : *found;
}

auto Workspace::find(std::string_view name) -> Document* {
  const auto found = std::ranges::find(documents_, name, &Document::name);
  return found == documents_.end() ? nullptr : &*found;
}

auto Workspace::files() const -> std::vector<SourceFile> {
  std::vector<SourceFile> files;
  for (const Document& document : documents_) files.push_back({document.name, document.buffer.text()});
  return files;
}

auto Workspace::revision() const -> uint64_t {
  uint64_t sum = other_changes_;
  for (const Document& document : documents_) sum += document.buffer.revision();
  return sum;
}

// What was open can be reopened, so that opening files loses no edit.
void Workspace::replace(const std::vector<SourceFile>& files) {
  other_changes_ = revision();
  for (Document& document : documents_) {
    if (document.buffer.revision() > 1) closed_.push_back(std::move(document));
  }
  documents_.clear();
  library_.reset();
  for (const SourceFile& file : files) documents_.emplace_back(next_id_++, file);
  if (documents_.empty()) add();
  opened_revision_ = revision();
}

void Workspace::activate(uint32_t id) {
  library_is_active_ = library_ && library_->id == id;
  if (!library_is_active_) active_ = id;
}

auto Workspace::free_name(const std::string& wanted) -> std::string {
  const size_t dot = std::min(wanted.rfind('.'), wanted.size());
  std::string name = wanted;
  for (int number = 2; find(name) != nullptr; ++number) {
    name = wanted.substr(0, dot) + std::to_string(number) + wanted.substr(dot);
  }
  return name;
}

auto Workspace::add(const SourceFile& file) -> Document& {
  activate(documents_.emplace_back(next_id_++, SourceFile{free_name(file.name), file.text}).id);
  return documents_.back();
}

auto Workspace::rename(size_t index, const std::string& name) -> std::string {
  if (name == documents_[index].name) return {};
  if (name.starts_with('.') || !is_source_name(name)) {
    return "A file's name is a module's name followed by .ml, .mli, .lambda or .fl.";
  }
  if (find(name) != nullptr) return "Another file has that name.";
  documents_[index].name = name;
  documents_[index].origin.path.clear();  // Saving it must not write to a file of the old name.
  ++other_changes_;
  return {};
}

void Workspace::move(size_t from, size_t to) {
  active_ = library_is_active_ && library_ ? active_ : active().id;
  for (; from < to; ++from) std::swap(documents_[from], documents_[from + 1]);
  for (; from > to; --from) std::swap(documents_[from], documents_[from - 1]);
  ++other_changes_;
}

void Workspace::close(size_t index) {
  other_changes_ += documents_[index].buffer.revision() + 1;
  closed_.push_back(std::move(documents_[index]));
  documents_.erase(documents_.begin() + static_cast<ptrdiff_t>(index));
  if (documents_.empty()) add();
}

void Workspace::reopen() {
  if (closed_.empty()) return;
  closed_.back().name = free_name(closed_.back().name);
  activate(documents_.emplace_back(std::move(closed_.back())).id);
  closed_.pop_back();
}

void Workspace::show_library(const SourceFile& file) {
  if (!library_ || library_->name != file.name) library_.emplace(next_id_++, file);
  library_is_active_ = true;
}

}  // namespace flambdascope::ui
