#include "ui/panels/report_panel.h"

#include <array>
#include <utility>

#include "ui/model/navigator.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {
namespace {

const std::array tabs = {
    Button{.name = "report.output", .label = "Output", .help = "What a run printed and cost (T changes tab)"},
    Button{.name = "report.explain", .label = "Explain", .help = "What each line still costs, and why (E)"},
    Button{
        .name = "report.inlining", .label = "Inlining", .help = "Every call that was weighed for inlining"}};

}  // namespace

void ReportPanel::handle_keys(Context& ui) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ui.session.keys != Keys::steps || ui.session.recording() == nullptr || io.KeyCtrl || io.KeyAlt ||
      ui.navigator.mode != Navigator::Mode::none || io.WantTextInput ||
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    return;
  }
  Report& report = ui.preferences.report;
  if (ImGui::IsKeyPressed(ImGuiKey_T))
    report = static_cast<Report>((std::to_underlying(report) + 1U) % tabs.size());
  if (ImGui::IsKeyPressed(ImGuiKey_E) && std::exchange(report, Report::explain) == Report::explain)
    explain_.open_next(ui.session, !io.KeyShift);
  if (ImGui::IsKeyPressed(ImGuiKey_W)) {
    report = Report::explain;
    explain_.seek_next(ui.session);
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
