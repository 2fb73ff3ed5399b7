#include "ui/panels/report_panel.h"

#include <array>
#include <utility>

#include "ui/panels/keys.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

const std::array tabs = {
    Button{.name = "report.output", .label = "Output", .help = "What a run printed and cost (T changes tab)"},
    Button{.name = "report.explain", .label = "Explain", .help = "What each line still costs, and why (E)"},
    Button{.name = "report.inlining",
           .label = "Inlining",
           .help = "Every call that was weighed for inlining (Q)"}};

}  // namespace

void ReportPanel::handle_keys(Context& ui) {
  const bool is_shifted = ImGui::GetIO().KeyShift;
  Pane& enlarged = ui.preferences.enlarged;
  if (is_shortcut(ui, ImGuiKey_K) && !is_shifted)
    enlarged = enlarged == Pane::compare ? Pane::none : Pane::compare;
  // Compare gives these keys its own meanings.
  if (ui.session.recording() == nullptr || enlarged == Pane::compare) return;
  Report& report = ui.preferences.report;
  if (is_shortcut(ui, ImGuiKey_T))
    report = static_cast<Report>((std::to_underlying(report) + 1U) % tabs.size());
  if (is_shortcut(ui, ImGuiKey_E) && std::exchange(report, Report::explain) == Report::explain)
    explain_.open_next(ui.session, !is_shifted);
  if (is_shortcut(ui, ImGuiKey_W)) {
    report = Report::explain;
    explain_.seek_next(ui.session);
  }
  if (is_shortcut(ui, ImGuiKey_Q)) {
    report = Report::inlining;
    inlining_.seek_next(ui.session, !is_shifted);
  }
}

auto ReportPanel::usual_height(const Context& ui) -> std::optional<float> {
  if (ui.preferences.report != Report::output) return 230.0F;
  return RunPanel::has_contents(ui.session) ? std::optional(210.0F) : std::nullopt;
}

void ReportPanel::draw(Context& ui, ImRect area) {
  shown_.clear();
  ImRect header = panel_header(ui, area, Pane::run, "");
  run_.draw_button(ui, header);
  header.Min.x += ui.px(8);
  const Report report = ui.preferences.report;
  if (const auto pressed = segments(ui, header, tabs, std::to_underlying(report)))
    ui.preferences.report = static_cast<Report>(*pressed);
  if (area.GetHeight() < ui.px(12)) return;
  if (report == Report::output) return run_.draw(ui, area);
  if (ui.session.recording() == nullptr) return draw_placeholder(ui, area, "Nothing has been compiled yet.");
  if (report == Report::explain) explain_.draw(ui, area, shown_);
  if (report == Report::inlining) inlining_.draw(ui, area, shown_);
}

}  // namespace flambdascope::ui
