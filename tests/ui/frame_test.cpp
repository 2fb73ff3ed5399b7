#include "app_driver.h"

// In each of these, all the input arrives between two frames, as it does on a busy machine.
namespace flambdascope::ui {
namespace {

using Events = std::initializer_list<std::pair<ImGuiKey, bool>>;

class SlowFrame : public AppTest {
 protected:
  SlowFrame() {
    open({{"files", {{"a.ml", "let x = 1 + 2"}}}});
    ImGui::SetClipboardText("");
  }
  static void queue(Events events) {
    for (const auto& [key, is_down] : events) io().AddKeyEvent(key, is_down);
  }
};

TEST_F(SlowFrame, KeepsAShortcutWhoseModifierIsReleasedFirst) {
  queue({{ImGuiMod_Ctrl, true}});
  settle();
  queue({{ImGuiKey_A, true}, {ImGuiMod_Ctrl, false}, {ImGuiKey_A, false}});
  settle();
  EXPECT_EQ(state["keys"], "editor");
}

TEST_F(SlowFrame, DoesNotApplyALaterModifierToAKey) {
  queue({{ImGuiKey_A, true}, {ImGuiMod_Ctrl, true}});
  settle();
  EXPECT_EQ(state["keys"], "steps");
}

TEST_F(SlowFrame, DoesNotApplyALaterModifierToText) {
  io().AddInputCharactersUTF8("?");
  queue({{ImGuiMod_Ctrl, true}});
  settle();
  EXPECT_EQ(state["navigation"]["mode"], "help");
}

TEST_F(SlowFrame, TakesOverlappingKeysInOrder) {
  queue({{ImGuiMod_Ctrl, true}, {ImGuiKey_C, true}, {ImGuiKey_A, true}});
  settle();
  EXPECT_STREQ(ImGui::GetClipboardText(), "");
}

}  // namespace
}  // namespace flambdascope::ui
