#include <cmath>

#include "app_driver.h"
#include "ui/panels/settings.h"

namespace flambdascope::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class PresentingTest : public AppTest {
 protected:
  auto shows(const char* widget) -> bool { return state["widgets"].contains(widget); }
  auto box_of(const char* widget) -> ImRect {
    const auto [x, y, width, height] = state["widgets"].at(widget).get<std::array<float, 4>>();
    return {x, y, x + width, y + height};
  }
  void wait(double seconds) {
    for (const double end = ImGui::GetTime() + seconds; ImGui::GetTime() < end;) settle();
  }
  // Side by side or one above the other, and all on screen.
  void expect_apart(std::initializer_list<const char*> widgets) {
    for (const char* one : widgets) {
      EXPECT_TRUE(ImRect({0, 0}, io().DisplaySize).Contains(box_of(one))) << one;
      for (const char* other : widgets)
        EXPECT_TRUE(one == other || !box_of(one).Overlaps(box_of(other))) << one << " and " << other;
    }
  }
};

// As WCAG 2 defines it.
auto contrast(ImU32 one, ImU32 other) -> double {
  const auto luminance = [](ImU32 colour) {
    const auto linear = [](double part) {
      return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    return 0.2126 * linear(parts.x) + 0.7152 * linear(parts.y) + 0.0722 * linear(parts.z) + 0.05;
  };
  return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

TEST(Theme, TextStandsOutFromItsPanel) {
  for (const bool is_high : {false, true}) {
    for (const bool is_dark : {false, true}) {
      const Palette& p = palette(is_dark, is_high);
      const double least = is_high ? 7 : 4.4;
      for (const ImU32 ink :
           {p.text, p.muted, p.faint, p.accent, p.added, p.removed, p.refined, p.keyword, p.constant, p.type,
            p.continuation, p.symbol, p.string, p.convert, p.down, p.flow, p.up})
        EXPECT_GE(contrast(ink, p.panel), least) << std::hex << ink;
      EXPECT_GE(contrast(p.on_accent, p.accent), least);
    }
  }
}

TEST_F(PresentingTest, EveryTextSizeLeavesTheControlsAndTheTermInReach) {
  ASSERT_TRUE(step_until("rule", "fold_constant"));
  for (int turn = 0; turn < 3; ++turn) press(ImGuiKey_Z, ImGuiMod_Shift);
  for (const int size : text_sizes) {
    ASSERT_EQ(state["text_size"], size);
    SCOPED_TRACE(size);
    expect_apart({"lessons", "width.64", "level.max", "rules", "settings", "compare", "function", "view",
                  "tree", "next"});
    EXPECT_THAT(strings("rows"), testing::Contains(HasSubstr("1073741824")));
    press(ImGuiKey_Z);
  }
  EXPECT_EQ(state["text_size"], 300);
}

TEST_F(PresentingTest, TheToolbarFitsAnyWindow) {
  for (int width = 640; width <= 1600; width += 20) {
    io().DisplaySize.x = static_cast<float>(width);
    settle();
    SCOPED_TRACE(width);
    expect_apart({"lessons", "width.64", "level.max", "settings", "compare", "function", "view", "help"});
    if (shows("detail.plain")) expect_apart({"function", "detail.plain"});
  }
}

TEST_F(PresentingTest, TheExampleNeedsNoSidewaysScrolling) {
  click("run");
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    if (!window->Active || !std::string_view(window->Name).contains("/editor")) continue;
    EXPECT_EQ(window->ScrollMax.x, 0);
    return;
  }
  FAIL() << "There is no editor.";
}

TEST_F(PresentingTest, AnyPanelCanBeShownAlone) {
  const std::array panels = {"source", "tree", "graph", "environment", "output"};
  for (int key = ImGuiKey_1; const char* wanted : panels) {
    press(static_cast<ImGuiKey>(key++));
    for (const char* panel : panels) EXPECT_EQ(shows(panel), panel == wanted) << panel;
  }
  press(ImGuiKey_5);
  for (const char* panel : panels) EXPECT_TRUE(shows(panel)) << panel;
  click("view");
  click("alone.card");
  EXPECT_GT(box_of("card").GetHeight(), 600);
}

TEST_F(PresentingTest, TypingSetsOffNoShortcut) {
  press(ImGuiKey_Enter);
  for (const ImGuiKey key : {ImGuiKey_2, ImGuiKey_Z, ImGuiKey_Space, ImGuiKey_Period, ImGuiKey_D}) press(key);
  EXPECT_TRUE(shows("source"));
  EXPECT_FALSE(shows("lesson.1"));
  EXPECT_EQ(state["text_size"], 100);
  EXPECT_EQ(state["playing"], false);
}

TEST_F(PresentingTest, FullScreenAndABlankScreenComeAndGo) {
  click("full_screen");
  EXPECT_TRUE(platform.full_screen);
  press(ImGuiKey_F11);
  EXPECT_FALSE(platform.full_screen);
  for (const ImGuiKey key : {ImGuiKey_Period, ImGuiKey_PageDown}) {
    press(ImGuiKey_Period);
    EXPECT_FALSE(shows("tree"));
    press(key);
    EXPECT_TRUE(shows("tree"));
    EXPECT_EQ(state["step"], 0);
  }
}

TEST_F(PresentingTest, AutoplayKeepsItsPaceAndRestsAtTheEnd) {
  const auto moves_in = [&](double seconds) {
    int moves = 0;
    for (const double end = ImGui::GetTime() + seconds; ImGui::GetTime() < end;) {
      const Json before = state["step"];
      settle();
      moves += state["step"] != before ? 1 : 0;
    }
    return moves;
  };
  press(ImGuiKey_Space);
  EXPECT_NEAR(moves_in(6), 6, 1);
  EXPECT_LE(app->next_frame_in().value(), 1);
  click("view");
  click("pace.more");
  press(ImGuiKey_Escape);
  EXPECT_NEAR(moves_in(6), 12, 2);
  click("play");
  EXPECT_EQ(moves_in(2), 0);

  press(ImGuiKey_End);
  press(ImGuiKey_LeftArrow);
  press(ImGuiKey_LeftArrow);
  press(ImGuiKey_Space);
  wait(2);
  EXPECT_EQ(state["playing"], false);
  EXPECT_EQ(app->next_frame_in(), std::nullopt);
}

TEST_F(PresentingTest, ATransitionAsksForFramesOnlyWhileItLasts) {
  press(ImGuiKey_RightArrow);
  EXPECT_EQ(app->next_frame_in(), 0);
  wait(0.25);
  EXPECT_EQ(app->next_frame_in(), std::nullopt);
  click("view");
  click("motion");
  press(ImGuiKey_Escape);
  wait(3);
  press(ImGuiKey_RightArrow);
  EXPECT_NE(app->next_frame_in(), 0);
}

TEST_F(PresentingTest, ATermIsExplainedWhenThePointerRestsOnIt) {
  const auto rest_on_the_first_word_of = [&](const std::string& text) {
    open({{"files", {{"a.ml", "(* @lesson T\n@try " + text + " *)"}}}});
    press(ImGuiKey_PageDown);
    for (const float across : {31.0F, 30.0F}) {
      const ImVec2 point = box_of("lesson").Min + ImVec2(across, 62);
      io().AddMousePosEvent(point.x, point.y);
      wait(0.5);
    }
  };
  rest_on_the_first_word_of("Tail calls are cheap.");
  EXPECT_THAT(strings("tooltip"), ElementsAre(HasSubstr("Tail call\nA call that is the last thing")));
  rest_on_the_first_word_of("Tall tales are cheap.");
  EXPECT_THAT(strings("tooltip"), IsEmpty());
}

TEST_F(PresentingTest, ARemovedSwitchShowsItsArms) {
  open({{"files", {{"a.ml", "let f b = if b then false else true"}}}});
  ASSERT_TRUE(step_until("rule", "negation_switch"));
  EXPECT_THAT(strings("rows"), testing::Contains(testing::StartsWith("−   | 0")));
  press(ImGuiKey_RightArrow);
  EXPECT_THAT(strings("rows"), Not(testing::Contains(HasSubstr("| 0"))));
}

TEST(Settings, ComeBackAndSurviveDamage) {
  Screen screen;
  screen.shares["divider.tree"] = 0.25F;
  const std::string json =
      settings_json({.dark = true, .high_contrast = true, .zoom = 1.5F, .pace = 4}, screen);
  Preferences preferences;
  Screen other;
  apply_settings(json, preferences, other);
  EXPECT_EQ(settings_json(preferences, other), json);
  for (const char* damaged : {"", "[1]", R"({"zoom": 0, "pace": -1, "dark": 3, "dividers": [1]})",
                              R"({"zoom": "x", "dividers": {"divider.tree": 7}})"}) {
    apply_settings(damaged, preferences, other);
    EXPECT_EQ(settings_json(preferences, other), json) << damaged;
  }
}

}  // namespace
}  // namespace flambdascope::ui
