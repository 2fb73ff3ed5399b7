#include "ui/panels/file_dialog.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "ui/panels/keys.h"
#include "ui/panels/overlay.h"
#include "ui/panels/prompt_views.h"

namespace flambdascope::ui {
namespace {

constexpr auto folder_icon = "\uf07b";
constexpr auto file_icon = "\uf0f6";

auto is_worth_listing(const FolderEntry& entry) -> bool {
  return entry.is_folder || is_source_name(entry.name) || is_workspace_name(entry.name) ||
         entry.name.ends_with(".html");
}

}  // namespace

void FileDialog::set_name(const std::string& name) {
  name_ = TextBuffer(name);
  name_.select({0, name_.text().size()});
}

void FileDialog::enter(const std::string& folder) {
  try {
    entries_ = list_folder(folder);
    std::erase_if(entries_, std::not_fn(is_worth_listing));
    if (folder != "/") entries_.insert(entries_.begin(), {"..", true});
    folder_ = folder;
    problem_.clear();
    to_show_ = 0;
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

void FileDialog::choose(Prompts& prompts, const Prompts::PathQuestion& question) {
  if (name_.text().empty()) return;
  std::string path = absolute_path(name_.text(), folder_);
  if (is_folder(path)) {
    enter(path);
    return set_name(question.name);
  }
  if (question.is_for_writing && extension_of(path).empty()) path += extension_of(question.name);
  if (!question.is_for_writing && file_stamp(path).empty()) {
    problem_ = "There is no such file.";
  } else if (!is_folder(path.substr(0, path.rfind('/') + 1))) {
    problem_ = "There is no such folder.";
  } else {
    is_started_ = false;
    prompts.answer_path(path);
  }
}

// The arrows go through the entries, and Tab completes the name of one.
void FileDialog::handle_keys() {
  edit_line(name_);
  auto found = std::ranges::find(entries_, name_.text(), &FolderEntry::name);
  if (entries_.empty()) return;
  if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) {
    found = found == entries_.end() ? entries_.begin() : std::min(found + 1, entries_.end() - 1);
  } else if (ImGui::IsKeyPressed(ImGuiKey_UpArrow)) {
    found = found == entries_.begin() ? found : found - 1;
  } else if (ImGui::IsKeyPressed(ImGuiKey_Tab)) {
    found = std::ranges::find_if(entries_,
                                 [&](const auto& entry) { return entry.name.starts_with(name_.text()); });
  } else {
    return;
  }
  if (found == entries_.end()) return;
  set_name(found->name);
  to_show_ = static_cast<size_t>(found - entries_.begin());
}

auto FileDialog::draw_entries(Context& ui, const ImRect& area) -> bool {
  const float height = ui.px(26);
  const auto top_of = [&](size_t index) { return static_cast<float>(index) * height; };
  fill(area, ui.colours.sunken, ui.px(5));
  const float scroll = to_show_ ? std::max(top_of(*to_show_) - area.GetHeight() / 2, 0.0F) : -1;
  to_show_.reset();
  const ScrollArea list("entries", area, {0, top_of(entries_.size())}, {-1, scroll});
  const RowSpan rows = rows_in_view(list.scroll.y, list.view.GetHeight(), height, entries_.size());
  bool is_chosen = false;
  for (size_t index = rows.first; index < rows.end; ++index) {
    const FolderEntry& entry = entries_[index];
    const float top = list.origin.y + top_of(index);
    ImRect row(list.view.Min.x, top, list.view.Max.x, top + height);
    const bool is_named = entry.name == name_.text();
    ImGui::PushID(static_cast<int>(index));
    if (claim(ui, "entry." + entry.name, row)) {
      is_chosen = entry.is_folder || is_named;
      set_name(entry.name);
    }
    ImGui::PopID();
    if (is_named || ImGui::IsItemHovered())
      fill(row, faded(ui.colours.accent, is_named ? 0.2F : 0.08F), ui.px(4));
    draw_centred(cut_left(row, ui.px(32)), ui.icons(), entry.is_folder ? ui.colours.accent : ui.colours.faint,
                 entry.is_folder ? folder_icon : file_icon);
    draw_text(row, ui.sans(), ui.colours.text, entry.name);
  }
  return is_chosen;
}

void FileDialog::draw(Context& ui, Prompts& prompts) {
  const auto question = prompts.path_question.value_or(Prompts::PathQuestion{});
  Modal modal(ui, "path", prompts.path_question.has_value(), question.title, ui.px(640, 520));
  const bool is_new = !std::exchange(is_started_, static_cast<bool>(modal));
  if (!modal) return;
  if (is_new) {
    enter(question.folder);
    set_name(question.name);
  }
  handle_keys();
  ui.show("question", question.title);
  draw_text(cut_top(modal.body, ui.px(24)), ui.mono(15), ui.colours.muted, folder_);
  draw_line_field(ui, "path", cut_bottom(modal.body, ui.px(30)), name_, "A name, or a whole path", true);
  bool is_chosen = draw_entries(ui, inset(modal.body, ui.px(0, 6))) || (!is_new && is_enter_pressed());
  if (modal.is_cancelled(ui)) return prompts.path_question.reset();
  is_chosen |= button_right(ui, modal.buttons,
                            {.name = "prompt.choose",
                             .label = question.is_for_writing ? "Save" : "Open",
                             .look = Button::Look::primary});
  draw_text(modal.buttons, ui.sans(15), ui.colours.removed, problem_);
  if (is_chosen) choose(prompts, question);
}

}  // namespace flambdascope::ui
