#include "ui/panels/source_panel.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "support/text.h"
#include "ui/panels/file_menu.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

auto tab_width(const Context& ui, const Document& document) -> float {
  return std::ceil(text_width(ui.bold(), base_name(document.name))) + ui.px(32);
}

// Gives whether it was pressed.
auto draw_tab(Context& ui, const ImRect& tab, const Document& document, std::string_view help) -> bool {
  Workspace& workspace = ui.session.workspace;
  const bool is_active = workspace.active().id == document.id;
  const bool is_library = workspace.is_read_only(document);
  ImGui::PushID(static_cast<int>(document.id));
  const bool is_pressed = claim(ui, "tab." + document.name, tab);
  ImGui::PopID();
  if (ImGui::IsItemHovered()) {
    fill(tab, faded(ui.colours.text, 0.06F), ui.px(6));
    ui.explain((document.origin.path.empty() ? document.name : document.origin.path) + "\n" +
               std::string(help));
  }
  ImRect inside = inset(tab, ui.px(7, 0));
  if (is_active)
    fill({inside.Min.x, tab.Max.y + ui.px(2), inside.Max.x, tab.Max.y + ui.px(4)}, ui.colours.accent);
  const Diagnostic* error = ui.session.first_error();
  if (error != nullptr && error->file == document.name) {
    put_right(inside, ui.icons(12), ui.colours.removed, icon::error);
  } else if (!document.origin.path.empty() && document.is_edited()) {
    put_right(inside, ui.icons(12), ui.colours.refined, icon::pencil);
  } else if (is_library || is_active) {
    put_right(inside, ui.icons(12), ui.colours.faint, is_library ? icon::lock : icon::open);
  }
  draw_text(inside, is_active ? ui.bold() : ui.sans(), is_active ? ui.colours.text : ui.colours.muted,
            base_name(document.name));
  return is_pressed;
}

auto describe_place(const Diagnostic& diagnostic) -> std::string {
  const char* sort = diagnostic.severity == Severity::error ? "Error" : "Warning";
  if (diagnostic.file.empty()) return sort;
  if (diagnostic.extent.line == 0) return fmt::format("{} in {}", sort, base_name(diagnostic.file));
  return fmt::format("{} in {}, line {}", sort, base_name(diagnostic.file), diagnostic.extent.line);
}

// The first error in full, or else the start of the first warning.
void draw_problem(Context& ui, ImRect& area) {
  const auto& all = ui.session.diagnostics();
  if (all.empty()) return;
  const Diagnostic* error = ui.session.first_error();
  const Diagnostic& shown = error != nullptr ? *error : all.front();
  const ImU32 colour = error != nullptr ? ui.colours.removed : ui.colours.refined;
  // A warning starts with its number and name, which its tooltip has.
  const size_t label_end = error == nullptr ? shown.message.find("]: ") : std::string::npos;
  const trace::Runs message{{shown.message.substr(label_end == std::string::npos ? 0 : label_end + 3)}};
  const int room = std::max(1, static_cast<int>(area.GetHeight() * 0.35F / ui.px(19)));
  const RunStyle style{
      .code = ui.mono(16), .line_height = ui.px(19), .max_lines = error != nullptr ? room : 1};
  const float width = area.GetWidth() - ui.px(32);
  const ImRect box =
      inset(cut_bottom(area, measure_runs(message, width, style).size.y + ui.px(42)), ui.px(6, 3));
  fill(box, faded(colour, 0.1F), ui.px(6));
  if (claim(ui, "problem", box)) go_to(ui.session, shown);
  ImRect body = inset(box, ui.px(10, 6));
  ImRect title = cut_top(body, ui.px(22));
  put_left(title, ui.icons(), colour, error != nullptr ? icon::error : icon::warning, ui.px(7));
  if (all.size() > 1)
    put_right(title, ui.sans(14), ui.colours.muted, fmt::format("and {} more", all.size() - 1), ui.px(6));
  draw_text(title, ui.bold(15), colour, describe_place(shown));
  draw_runs(ui, message, body.Min, width, style);
}

void draw_status(Context& ui, ImRect bar) {
  Session& session = ui.session;
  const bool is_editing = session.keys == Keys::editor;
  const ImU32 colour = is_editing ? ui.colours.accent : ui.colours.faint;
  if (session.is_compiling()) put_right(bar, ui.sans(14), ui.colours.faint, "Compiling…", ui.px(8));
  put_left(bar, ui.icons(12), colour, is_editing ? icon::pencil : icon::keyboard, ui.px(7));
  const bool is_library = session.workspace.is_read_only(session.workspace.active());
  draw_text(bar, ui.sans(14), colour,
            is_library   ? "From the standard library: read only"
            : is_editing ? "Editing. Press Esc to step with the arrows"
                         : "Arrows step. Click to edit, or paste a program");
}

}  // namespace

void SourcePanel::draw(Context& ui, ImRect area) {
  const ImRect whole = area;
  if (std::exchange(followed_, ui.moment()) != ui.moment() && ui.session.keys == Keys::steps)
    show_file_of_step(ui.session);
  draw_tabs(ui, panel_header(ui, area, Pane::source, ""));
  draw_status(ui, inset(cut_bottom(area, ui.px(22)), ui.px(11, 0)));
  draw_problem(ui, area);
  editor_.draw(ui, area);
  if (ui.session.keys == Keys::editor) outline(whole, ui.colours.accent, ui.px(8), ui.px(2));
}

void SourcePanel::draw_tabs(Context& ui, ImRect bar) {
  Workspace& workspace = ui.session.workspace;
  auto& documents = workspace.documents();
  float wanted = workspace.library() != nullptr ? tab_width(ui, *workspace.library()) : 0;
  for (const Document& document : documents) wanted += tab_width(ui, document);
  const float squeeze = std::min(1.0F, (bar.GetWidth() - ui.px(28)) / wanted);
  const ImRect anchor = bar;

  std::optional<std::pair<size_t, size_t>> dragged;
  for (size_t index = 0; index < documents.size(); ++index) {
    const Document& document = documents[index];
    const ImRect tab = cut_left(bar, std::floor(tab_width(ui, document) * squeeze));
    const bool is_pressed =
        draw_tab(ui, tab, document, "Files are linked from left to right. Drag to reorder.");
    const bool is_dragging = ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) ||
        (is_pressed && !is_dragging && workspace.active().id == document.id)) {
      menu_file_ = index;
      new_name_ = document.name;
      name_problem_.clear();
      ImGui::OpenPopup("file");
    }
    if (is_pressed) workspace.activate(document.id);
    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) continue;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseDelta.x < 0 && io.MousePos.x < tab.Min.x && index > 0) dragged = {index, index - 1};
    if (io.MouseDelta.x > 0 && io.MousePos.x > tab.Max.x && index + 1 < documents.size())
      dragged = {index, index + 1};
  }
  if (dragged) workspace.move(dragged->first, dragged->second);
  if (const Document* library = workspace.library()) {
    const ImRect tab = cut_left(bar, std::floor(tab_width(ui, *library) * squeeze));
    if (draw_tab(ui, tab, *library, "This step is in code from the standard library."))
      workspace.activate(library->id);
  }
  if (button_left(ui, bar, {.name = "add_file", .icon = icon::plus, .help = "Add a file"})) {
    workspace.add();
    ui.session.keys = Keys::editor;
  }
  draw_file_menu(ui, anchor);
}

void SourcePanel::draw_file_menu(Context& ui, const ImRect& anchor) {
  Workspace& workspace = ui.session.workspace;
  Menu menu(ui, "file", anchor, ui.px(300));
  const size_t count = workspace.documents().size();
  if (!menu || menu_file_ >= count) return;
  menu.heading("Name (Enter to rename)");
  if (ImGui::IsWindowAppearing() || (!name_problem_.empty() && !ImGui::IsAnyItemActive()))
    ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  bool is_done = false;
  if (ImGui::InputText("##name", &new_name_,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    name_problem_ = workspace.rename(menu_file_, new_name_);
    is_done = name_problem_.empty();
  }
  const ImRect note = inset(menu.next_row(ui.px(name_problem_.empty() ? 6 : 44)), ui.px(10, 4));
  draw_runs(ui, {{name_problem_}}, note.Min, note.GetWidth(),
            {.code = ui.sans(14), .line_height = ui.px(18), .max_lines = 2, .colour = ui.colours.removed});

  const auto chosen = [&](const Button& item) {
    const bool is_chosen = menu.item(item);
    is_done = is_done || is_chosen;
    return is_chosen;
  };
  if (chosen({.name = "file.earlier",
              .icon = icon::left,
              .label = "Link earlier",
              .is_enabled = menu_file_ > 0}))
    workspace.move(menu_file_, menu_file_ - 1);
  if (chosen({.name = "file.later",
              .icon = icon::right,
              .label = "Link later",
              .is_enabled = menu_file_ + 1 < count}))
    workspace.move(menu_file_, menu_file_ + 1);
  if (const Document* closed = workspace.last_closed()) {
    const std::string label = "Reopen " + closed->name;
    if (chosen({.name = "file.reopen", .icon = icon::undo, .label = label})) workspace.reopen();
  }
  if (chosen({.name = "file.close", .icon = icon::cross, .label = "Close"}))
    ui.files.keeper.close_file(menu_file_);
  if (is_done) ImGui::CloseCurrentPopup();
}

}  // namespace flambdascope::ui
