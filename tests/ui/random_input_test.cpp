#include <cstdlib>
#include <random>

#include "app_driver.h"
#include "ui/model/keeper.h"
#include "ui/panels/lesson_menu.h"

// Keys, clicks, drags and resizes in a seeded order. ImGui's assertions and the sanitizers watch the drawing.
// UI_SEEDS in the environment asks for a longer run.
namespace flambdascope::ui {
namespace {

constexpr int actions = 150;

auto seed_count() -> unsigned {
  const char* wanted = std::getenv("UI_SEEDS");
  return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 4;
}

class RandomInputTest : public AppTest, public testing::WithParamInterface<unsigned> {
 protected:
  auto below(size_t limit) -> size_t { return random_() % limit; }
  auto any_of(const auto& choices) { return choices[below(choices.size())]; }
  auto any_point() -> ImVec2 {
    return io().DisplaySize * ImVec2(static_cast<float>(below(100)), static_cast<float>(below(100))) / 100;
  }
  auto any_widget() -> ImVec2 {
    const Json widgets = state.value("widgets", Json::object());
    if (widgets.empty()) return any_point();
    return centre_of(std::next(widgets.begin(), static_cast<ptrdiff_t>(below(widgets.size()))).key());
  }

  void press_any_key() {
    constexpr std::array keys = {
        ImGuiKey_RightArrow, ImGuiKey_LeftArrow, ImGuiKey_DownArrow, ImGuiKey_UpArrow,
        ImGuiKey_PageDown,   ImGuiKey_PageDown,  ImGuiKey_PageUp,    ImGuiKey_Home,
        ImGuiKey_End,        ImGuiKey_Escape,    ImGuiKey_Escape,    ImGuiKey_Enter,
        ImGuiKey_Backspace,  ImGuiKey_Space,     ImGuiKey_Tab,       ImGuiKey_Period};
    press(any_of(keys), any_of(std::array{ImGuiKey_None, ImGuiKey_None, ImGuiMod_Shift}));
  }
  void type_any_letter() {
    const auto index = static_cast<int>(below(36));
    const bool is_digit = index < 10;
    io().AddInputCharacter(static_cast<unsigned>(is_digit ? '0' + index : 'a' + index - 10));
    press(static_cast<ImGuiKey>(is_digit ? ImGuiKey_0 + index : ImGuiKey_A + index - 10));
  }
  void act() {
    const size_t choice = below(40);
    if (choice < 12) return press_any_key();
    if (choice < 19) return type_any_letter();
    if (choice < 20) return type(any_of(std::array{"%s%n", "##", "(*", "*)", "\"", "@stop ", "`", "é→"}));
    if (choice < 21)
      return press(any_of(std::array{ImGuiKey_Z, ImGuiKey_A, ImGuiKey_X, ImGuiKey_V}), ImGuiMod_Ctrl);
    const ImVec2 widget = any_widget();
    if (choice < 35) return drag(widget, widget);
    if (choice < 37) return drag(widget, any_point());
    if (choice < 38) io().AddMouseWheelEvent(0, below(2) == 0 ? 3 : -3);
    if (choice == 38)
      io().DisplaySize = any_of(std::array<ImVec2, 4>{{{1280, 720}, {1920, 1080}, {640, 400}, {90, 70}}});
    if (choice == 39) app->keeper().open_files(any_of(built_in_lessons()).files);
    settle();
  }

 private:
  std::mt19937 random_{GetParam()};
};

TEST_P(RandomInputTest, LeavesTheAppWorking) {
  if (GetParam() % 2 == 0) app->keeper().open_files(any_of(built_in_lessons()).files);
  for (int action = 0; action < actions; ++action) {
    act();
    ASSERT_TRUE(state["steps"] == 0 || state["step"] < state["steps"]) << action;
    ASSERT_THAT(state["error"].dump(), testing::Not(testing::HasSubstr("nternal"))) << action;
  }
  open({{"files", {{"a.ml", "let x = 1"}}}});
  EXPECT_EQ(state["error"], nullptr);
  EXPECT_EQ(state["text"], "let x = 1");
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomInputTest, testing::Range(0U, seed_count()));

}  // namespace
}  // namespace flambdascope::ui
