#include "ui/panels/file_menu.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"
#include "ui/panels/keys.h"
#include "ui/panels/option_controls.h"
#include "ui/panels/prompt_views.h"

namespace flambdascope::ui {
namespace {

constexpr auto new_icon = "\uf016";
constexpr auto open_icon = "\uf07c";
constexpr auto save_icon = "\uf0c7";
constexpr auto link_icon = "\uf0c1";
constexpr auto box_icon = "\uf187";
constexpr auto page_icon = "\uf1c9";
constexpr auto clock_icon = "\uf017";
constexpr auto bin_icon = "\uf014";

auto chosen(Menu& menu, const Button& item, std::string_view note = {}) -> bool {
  const bool is_chosen = menu.item(item, note);
  if (is_chosen) ImGui::CloseCurrentPopup();
  return is_chosen;
}

auto shortcut(std::string_view key) -> std::string {
  return fmt::format("{}+{}", ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd" : "Ctrl", key);
}

auto age_of(uint64_t time_ms) -> std::string {
  const uint64_t minutes = (std::max(now_ms(), time_ms) - time_ms) / 60'000;
  if (minutes == 0) return "just now";
  if (minutes < 60) return fmt::format("{} min ago", minutes);
  return minutes < 48 * 60 ? fmt::format("{} h ago", minutes / 60)
                           : fmt::format("{} days ago", minutes / 1440);
}

}  // namespace

void FileMenu::handle_keys() {
  if (!is_command() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  if (ImGui::IsKeyPressed(ImGuiKey_O, false)) desk.choose_to_open();
  if (ImGui::IsKeyPressed(ImGuiKey_S, false)) ImGui::GetIO().KeyShift ? desk.save_as() : desk.save();
  if (ImGui::IsKeyPressed(ImGuiKey_Q, false) && desk.has_disk()) desk.ask_to_quit();
}

void FileMenu::draw(Context& ui, ImRect& bar) {
  const Button button{.name = "files",
                      .label = "File",
                      .help = "Open, save and share",
                      .look = Button::Look::framed,
                      .opens_menu = true};
  Menu menu(ui, "files", menu_button(ui, cut_left(bar, button_width(ui, button)), button), ui.px(340));
  if (!menu) return;
  if (ImGui::IsWindowAppearing()) {
    recent_ = desk.recent();
    earlier_work_ = keeper.earlier_work();
  }
  draw_commands(ui, menu);
  draw_recent(menu);
  draw_earlier_work(ui, menu);
}

void FileMenu::draw_commands(Context& ui, Menu& menu) {
  if (chosen(menu, {.name = "files.new", .icon = new_icon, .label = "New"})) keeper.open_empty();
  if (chosen(menu, {.name = "files.open", .icon = open_icon, .label = "Open…"}, shortcut("O")))
    desk.choose_to_open();
  if (chosen(menu, {.name = "files.add", .icon = icon::plus, .label = "Add a file…"})) desk.choose_to_add();
  const char* save_label = desk.has_disk() ? "Save" : "Download this file";
  if (chosen(menu, {.name = "files.save", .icon = save_icon, .label = save_label}, shortcut("S")))
    desk.save();
  if (desk.has_disk()) {
    if (chosen(menu, {.name = "files.save_as", .label = "Save as…"}, shortcut("Shift+S"))) desk.save_as();
    const bool has_file = !ui.session.workspace.active().origin.path.empty();
    if (chosen(menu, {.name = "files.reload", .label = "Reload from disk", .is_enabled = has_file}))
      desk.ask_to_reload();
  }
  menu.heading("Share the files, options and step");
  if (chosen(menu, {.name = "files.link",
                    .icon = link_icon,
                    .label = "Copy a link",
                    .help = "Everything is in the link itself, and no server sees it"}))
    copy_link();
  if (chosen(menu, {.name = "files.workspace",
                    .icon = box_icon,
                    .label = "Save as a workspace…",
                    .help = "One file, which the app and the command line both open"}))
    desk.save_workspace();
  if (chosen(menu, {.name = "files.export",
                    .icon = page_icon,
                    .label = "Export as one web page…",
                    .help = "The whole app in one HTML file, which opens here and works offline"}))
    desk.export_page();
}

void FileMenu::copy_link() {
  keeper.prompts.attempt([&] {
    const std::string link = keeper.link();
    ImGui::SetClipboardText(link.c_str());
    const char* caveat = link.starts_with("http") ? ""
                         : desk.has_disk()
                             ? " Put the web app's address in front of it."
                             : " It leads to a file on this computer; for others, export a page.";
    keeper.prompts.tell(fmt::format("Copied a link of {} characters.{}", link.size(), caveat));
  });
}

void FileMenu::draw_recent(Menu& menu) {
  if (!recent_.empty()) menu.heading("Recent");
  for (size_t index = 0; index < recent_.size(); ++index) {
    std::string names;
    std::string paths;
    for (const std::string& path : recent_[index]) {
      names += (names.empty() ? "" : ", ") + std::string(base_name(path));
      paths += (paths.empty() ? "" : "\n") + path;
    }
    if (chosen(menu, {.name = fmt::format("files.recent.{}", index), .label = names, .help = paths}))
      desk.open_paths(recent_[index]);
  }
}

void FileMenu::draw_earlier_work(Context& ui, Menu& menu) {
  if (!earlier_work_.empty()) menu.heading("Earlier work");
  for (size_t index = 0; index < earlier_work_.size(); ++index) {
    const Autosave& autosave = earlier_work_[index];
    const bool is_sound = autosave.problem.empty();
    ImRect row = menu.next_row(ui.px(27));
    const Button forget{.name = fmt::format("files.forget.{}", index), .icon = bin_icon, .help = "Delete"};
    if (draw_button(ui, cut_right(row, ui.px(28)), forget)) {
      keeper.ask_to_forget(autosave);
      ImGui::CloseCurrentPopup();
    }
    put_right(row, ui.sans(14), ui.colours.faint, age_of(autosave.time_ms), ui.px(6));
    if (draw_button(ui, row,
                    {.name = fmt::format("files.earlier.{}", index),
                     .icon = is_sound ? clock_icon : icon::warning,
                     .label = is_sound ? std::string_view(autosave.names) : "Cannot be opened",
                     .help = is_sound ? autosave.names : autosave.problem})) {
      keeper.resume(autosave.key);
      ImGui::CloseCurrentPopup();
    }
    ui.show("earlier_work", autosave.names);
  }
}

void FileMenu::draw_prompts(Context& ui) {
  draw_notice(ui, keeper.prompts);
  draw_question(ui, keeper.prompts);
  dialog_.draw(ui, keeper.prompts);
}

}  // namespace flambdascope::ui
