#include "ui/panels/prompt_views.h"

#include <algorithm>

#include "ui/panels/backdrop.h"
#include "ui/panels/keys.h"

namespace flambdascope::ui {
namespace {

constexpr ImGuiWindowFlags card_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                        ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBackground |
                                        ImGuiWindowFlags_NoScrollWithMouse;

auto prose(const Context& ui) -> RunStyle {
  return {.code = ui.sans(), .line_height = ui.px(22), .max_lines = 8, .colour = ui.colours.text};
}

}  // namespace

Modal::Modal(Context& ui, const char* name, bool is_wanted, std::string_view title, ImVec2 size) {
  if (is_wanted && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  size = ImMin(size, screen - ui.px(16, 16));
  const ImVec2 corner = ImFloor((screen - size) * ImVec2(0.5F, 0.35F));
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleColor(ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 80));
  is_open_ = ImGui::BeginPopupModal(name, nullptr, card_flags);
  ImGui::PopStyleColor();
  if (is_open_ && !is_wanted) ImGui::CloseCurrentPopup();
  is_shown_ = is_open_ && is_wanted;
  if (!is_shown_) return;
  // The backdrop would otherwise fade in, over frames that an idle app does not draw.
  ImGui::GetCurrentContext()->DimBgRatio = 1;
  draw_floating_card(ui, {corner, corner + size});
  body = inset({corner, corner + size}, ui.px(18, 14));
  draw_text(cut_top(body, ui.px(28)), ui.bold(18), ui.colours.text, title);
  buttons = cut_bottom(body, ui.px(30));
  body = inset(body, ui.px(0, 8));
}

Modal::~Modal() {
  if (is_open_) ImGui::EndPopup();
}

auto Modal::is_cancelled(Context& ui) -> bool {
  const bool is_pressed =
      button_right(ui, buttons, {.name = "prompt.cancel", .label = "Cancel", .look = Button::Look::framed});
  buttons.Max.x -= ui.px(8);
  return is_pressed || ImGui::IsKeyPressed(ImGuiKey_Escape, false);
}

void draw_notice(Context& ui, Prompts& prompts) {
  if (!prompts.notice) return;
  const Prompts::Notice& notice = *prompts.notice;
  ui.show("notice", notice.text);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 frame = ui.px(84, 20);
  const float width = std::min(ui.px(620), screen.x - ui.px(16) - frame.x);
  const ImVec2 size = measure_runs({{notice.text}}, width, prose(ui)).size + frame;
  const ImVec2 corner = ImFloor({(screen.x - size.x) / 2, ui.px(46)});
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("notice", nullptr, card_flags | ImGuiWindowFlags_NoFocusOnAppearing);
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  const ImU32 colour = notice.is_problem ? ui.colours.removed : ui.colours.accent;
  fill({corner, corner + size}, ui.colours.raised, ui.px(8));
  outline({corner, corner + size}, colour, ui.px(8), ui.px(2));
  ImRect line = inset({corner, corner + ImVec2(size.x, ui.px(42))}, ui.px(8, 8));
  draw_centred(cut_left(line, ui.px(30)), ui.icons(15), colour,
               notice.is_problem ? icon::warning : icon::tick);
  draw_runs(ui, {{notice.text}}, line.Min + ui.px(2, 2), width, prose(ui));
  if (draw_button(ui, cut_right(line, ui.px(26)), {.name = "notice.close", .icon = icon::cross}))
    prompts.notice.reset();
  ImGui::End();
}

void draw_question(Context& ui, Prompts& prompts) {
  const Prompts::Question question = prompts.question.value_or(Prompts::Question{});
  const float width = std::min(ui.px(540), ImGui::GetIO().DisplaySize.x - ui.px(52));
  const float height = measure_runs({{question.text}}, width, prose(ui)).size.y;
  Modal modal(ui, "question", prompts.question.has_value(), question.title,
              ImVec2(width, height) + ui.px(36, 112));
  if (!modal) return;
  ui.show("question", question.title);
  draw_runs(ui, {{question.text}}, modal.body.Min, width, prose(ui));
  if (modal.is_cancelled(ui)) return prompts.question.reset();
  for (size_t index = question.choices.size(); index-- > 0;) {
    const Prompts::Choice& choice = question.choices[index];
    // Enter takes the first of several, which is the safe one. A choice that stands alone is not safe.
    const bool is_usual = index == 0 && question.choices.size() > 1;
    const Button button{.name = "prompt." + choice.name,
                        .label = choice.label,
                        .look = is_usual ? Button::Look::primary : Button::Look::framed};
    const bool is_entered = is_usual && !ImGui::IsWindowAppearing() && is_enter_pressed();
    if (button_right(ui, modal.buttons, button) || is_entered) return prompts.answer(index);
    modal.buttons.Max.x -= ui.px(8);
  }
}

}  // namespace flambdascope::ui
