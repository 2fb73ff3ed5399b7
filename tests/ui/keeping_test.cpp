#include "app_driver.h"
#include "support/files.h"
#include "ui/model/keeper.h"
#include "ui/model/link.h"

namespace flambdascope::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Keeping : public AppTest {
 protected:
  // A new run of the app, on the same store. The last one is given no chance to save, as in a crash.
  void start_again(const std::string& key = "") {
    app.emplace(platform);
    app->keeper().resume_last(key);
    settle();
  }
  void wait_for_autosave() {
    while (app->keeper().autosaver.wake_time()) settle();
  }
  void write(const char* text) {
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type(text);
    wait_for_autosave();
  }
  auto stored_texts() -> std::vector<std::string> {
    std::vector<std::string> texts;
    for (const Autosave& autosave : list_autosaves(platform.memory))
      texts.push_back(read_autosave(platform.memory, autosave.key).files.at(0).text);
    return texts;
  }
  void choose(const std::string& item) {
    click("files");
    click(item);
  }
  auto notice() -> std::string { return strings("notice").at(0); }
};

TEST_F(Keeping, EditsStepAndOptionsSurviveACrash) {
  write("let x = 1 + 2");
  open({{"width", 32}, {"step", 5}});
  wait_for_autosave();
  start_again();
  EXPECT_EQ(state["text"], "let x = 1 + 2");
  EXPECT_EQ(state["width"], 32);
  EXPECT_EQ(state["step"], 5);
}

TEST_F(Keeping, TextThatDoesNotCompileSurvivesToo) {
  write("let x = ");
  start_again();
  EXPECT_EQ(state["text"], "let x = ");
}

TEST_F(Keeping, TypingWithoutAPauseIsSavedButSteppingIsNot) {
  press(ImGuiKey_A, ImGuiMod_Ctrl);
  type("let x = 1 + 2");
  for (int key = 0; key < 10; ++key) type(" ");
  EXPECT_THAT(stored_texts(), ElementsAre(HasSubstr("let x = 1 + 2 ")));

  press(ImGuiKey_Escape);
  wait_for_autosave();
  const auto stored = platform.memory.texts;
  for (int key = 0; key < 10; ++key) press(key % 2 == 0 ? ImGuiKey_End : ImGuiKey_Home);
  EXPECT_EQ(platform.memory.texts, stored);
}

TEST_F(Keeping, LookingStoresNothing) {
  press(ImGuiKey_RightArrow);
  open({{"files", {{"a.ml", "let a = 1"}}}});
  app->keeper().autosaver.flush();
  EXPECT_TRUE(stored_texts().empty());

  write("let mine = 1");
  const auto stored = platform.memory.texts;
  start_again();
  wait_for_autosave();
  EXPECT_EQ(platform.memory.texts, stored);
}

TEST_F(Keeping, OpeningSomethingElseKeepsEvenTheLastKeystroke) {
  write("let mine = 1");
  io().AddInputCharacter('2');
  begin_frame();
  app->frame();
  ImGui::Render();
  app->keeper().open_link(link_fragment({.files = {{"theirs.ml", "let theirs = 1"}}}));
  settle();
  EXPECT_THAT(notice(), HasSubstr("Earlier work"));
  write("let theirs = 2");
  EXPECT_THAT(stored_texts(), ElementsAre("let theirs = 2", "let mine = 12"));
  choose("files.earlier.0");
  EXPECT_EQ(state["text"], "let mine = 12");
}

TEST_F(Keeping, PastingANewProgramKeepsTheOldOne) {
  write("let mine = 1");
  press(ImGuiKey_Escape);
  paste("let pasted = 2");
  wait_for_autosave();
  EXPECT_THAT(stored_texts(), ElementsAre("let pasted = 2", "let mine = 1"));
}

TEST_F(Keeping, ASecondWindowLeavesTheFirstOnesWork) {
  write("let first = 1");
  const std::string first = platform.autosave;
  start_again();
  write("let second = 2");
  start_again(first);
  EXPECT_EQ(state["text"], "let first = 1");
  write("let first = 3");
  EXPECT_THAT(stored_texts(), ElementsAre("let first = 3", "let second = 2", "let first = 1"));
}

TEST_F(Keeping, OnlyAutosavesThatWereCarriedOnAreErased) {
  write("let oldest = 1");
  choose("files.new");
  for (int visit = 0; visit < 14; ++visit) {
    write(("let visit = " + std::to_string(visit)).c_str());
    start_again();
  }
  const auto texts = stored_texts();
  ASSERT_EQ(texts.size(), 12U);
  EXPECT_EQ(texts.front(), "let visit = 13");
  EXPECT_EQ(texts.back(), "let oldest = 1");
}

TEST_F(Keeping, AFullStoreIsReportedAndLosesNothing) {
  write("let kept = 1");
  platform.memory.room = platform.memory.texts.size();
  choose("files.new");
  write("let more = 2");
  EXPECT_THAT(notice(), HasSubstr("not being autosaved"));
  EXPECT_THAT(stored_texts(), ElementsAre("let kept = 1"));
  choose("files.forget.0");
  click("prompt.delete");
  write("let more = 3");
  EXPECT_THAT(stored_texts(), ElementsAre("let more = 3"));
}

TEST_F(Keeping, ANewerAutosaveIsReportedAndLeftAlone) {
  const std::string newer = R"({"format": "flambdascope-workspace", "version": 9})";
  platform.memory.texts["autosave-1-0"] = newer;
  start_again();
  EXPECT_THAT(notice(), HasSubstr("from a newer Flambdascope"));
  write("let x = 1");
  EXPECT_EQ(platform.memory.texts["autosave-1-0"], newer);
}

TEST_F(Keeping, WhatCannotBeOpenedChangesNothing) {
  write("let mine = 1");
  Keeper& keeper = app->keeper();
  const auto expect_refusal = [&](bool is_open, const char* reason) {
    settle();
    EXPECT_FALSE(is_open);
    EXPECT_THAT(notice(), HasSubstr(reason));
    EXPECT_EQ(state["text"], "let mine = 1");
  };
  expect_refusal(keeper.open_link("#w=eJwL"), "cut short");
  expect_refusal(keeper.open_files({{"w.json", "{"}}), "w.json: This workspace is damaged");
  expect_refusal(keeper.open_files({{"a.ml", ""}, {"cat.png", ""}}), "cat.png: Only .ml");
  expect_refusal(keeper.open_files({{"a.ml", ""}, {"a.ml", ""}}), "Two of the files");
  expect_refusal(keeper.add_files({{"example.ml", ""}}), "open already");
}

TEST_F(Keeping, TheFrozenLinkOpensOnItsStepAndSelection) {
  app->keeper().open_link(read_file(FLAMBDASCOPE_SOURCE_DIR "/tests/ui/frozen/version_1.link"));
  settle();
  EXPECT_EQ(state["file"], "b.ml");
  EXPECT_EQ(state["rule"], "fold_constant");
  EXPECT_EQ(state["line"], 3);
  EXPECT_EQ(state["selection"], "y");
}

TEST_F(Keeping, AStepIsFoundByItsRuleAndPlaceBeforeItsNumber) {
  open({{"files", {{"a.ml", "let f y = (2 + 2) * y"}}}});
  ASSERT_TRUE(step_until("rule", "fold_constant"));
  const Json step = state["step"];
  SavedWorkspace saved = app->keeper().autosaver.snapshot();
  saved.bookmark.value().step = 1;
  app->keeper().open_link(link_fragment(saved));
  settle();
  EXPECT_EQ(state["step"], step);
  saved.bookmark.value().at.what = "a_rule_since_removed";
  app->keeper().open_link(link_fragment(saved));
  settle();
  EXPECT_EQ(state["step"], 1);
}

TEST_F(Keeping, EveryRowCanBeSelectedThroughALink) {
  open({{"files", {{"a.ml", "let f c = if c then 1 else 2"}}}});
  Session& session = app->keeper().session;
  for (trace::NodeId node{0}; node.index < session.recording()->trace.nodes.size(); node.index += 7) {
    session.selection() = Selection::of_node(*session.recording(), node);
    const trace::NodeId selected = session.selection().node();
    app->keeper().open_link(app->keeper().link());
    settle();
    EXPECT_EQ(session.selection().node(), selected);
  }
}

TEST_F(Keeping, ALinkToALessonKeepsItsPageAndTheReadersOptions) {
  click("welcome.lesson");
  click("lesson.next");
  open({{"width", 32}});
  const Json before = state;
  const std::string link = app->keeper().link();
  choose("files.new");
  app->keeper().open_link(link);
  settle();
  for (const char* field : {"lesson", "step", "width", "text"})
    EXPECT_EQ(state[field], before[field]) << field;
}

TEST_F(Keeping, ADumpIsColouredAsOne) {
  open({{"files", {{"a.ml", "(* 1\n2"}}}});
  Workspace& workspace = app->keeper().session.workspace;
  EXPECT_EQ(workspace.active().tokens().back(), Token::comment);
  ASSERT_EQ(workspace.rename(0, "a.lambda"), "");
  EXPECT_EQ(workspace.active().tokens().size(), 6U);
  EXPECT_EQ(workspace.active().tokens().back(), Token::number);
}

TEST_F(Keeping, TheMenuGivesALinkAndAWorkspaceWithNoAutosaveNotes) {
  write("let shared = 1");
  choose("files.link");
  EXPECT_EQ(read_link(ImGui::GetClipboardText()).files.at(0).text, "let shared = 1");
  choose("files.workspace");
  EXPECT_EQ(platform.saved.name, "example.flambdascope");
  EXPECT_FALSE(read_workspace(platform.saved).autosave);
}

TEST_F(Keeping, TheLayoutIsRemembered) {
  const ImVec2 divider = centre_of("divider.source");
  for (const auto& [offset, is_down] : {std::pair(0.0F, true), {60.0F, true}, {60.0F, false}}) {
    io().AddMousePosEvent(divider.x + offset, divider.y);
    io().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
    settle();
  }
  const float moved = centre_of("divider.source").x;
  ASSERT_GT(moved, divider.x);
  start_again();
  EXPECT_EQ(centre_of("divider.source").x, moved);
}

}  // namespace
}  // namespace flambdascope::ui
