#include "ui/model/desk.h"

#include <filesystem>
#include <random>

#include "app_driver.h"
#include "support/files.h"
#include "ui/model/disk.h"
#include "ui/model/folder_store.h"

namespace flambdascope::ui {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class OnDisk : public AppTest {
 protected:
  OnDisk() {
    platform.uses_disk = true;
    fs::create_directories(folder + "/sub %s");
    write_file(path, "let a = 1\n");
    app->desk().open_paths({path});
    settle();
  }
  ~OnDisk() override { fs::remove_all(folder); }

  void write(const char* text) {
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type(text);
  }
  void change_on_disk(const std::string& text) {
    write_file(path, text);
    app->desk().watch_files();
    settle();
  }
  void enter_path(const std::string& text) {
    type(text.c_str());
    press(ImGuiKey_Enter);
  }
  void choose(const std::string& item) {
    click("files");
    click(item);
  }

  std::string folder = absolute_path(testing::TempDir() + "desk-" + std::to_string(std::random_device()()));
  std::string path = folder + "/a.ml";
};

TEST_F(OnDisk, SavingKeepsLineEndsMarkPermissionsAndLinks) {
  fs::rename(path, folder + "/real.ml");
  fs::create_symlink("real.ml", path);
  fs::permissions(path, fs::perms::owner_all);
  change_on_disk("\xEF\xBB\xBFlet a = 1\r\n");
  press(ImGuiKey_Enter);
  type("(**)");
  press(ImGuiKey_S, ImGuiMod_Ctrl);
  EXPECT_EQ(read_file(folder + "/real.ml"), "\xEF\xBB\xBF(**)let a = 1\r\n");
  EXPECT_TRUE(fs::is_symlink(path));
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 3);
}

TEST_F(OnDisk, AWriteReplacesTheFileWhole) {
  fs::create_hard_link(path, folder + "/old.ml");
  write_atomically(path, "new");
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(read_file(folder + "/old.ml"), "let a = 1\n");
  EXPECT_THROW(write_atomically(folder + "/absent/a.ml", ""), InputError);
}

TEST_F(OnDisk, AnotherEditorsChangeIsLoaded) {
  change_on_disk("let changed = 2");
  EXPECT_EQ(state["text"], "let changed = 2");
  change_on_disk("");
  EXPECT_EQ(state["text"], "");
}

TEST_F(OnDisk, AnotherEditorsChangeAndUnsavedEditsBothSurvive) {
  write("let mine = 1");
  change_on_disk("let theirs = 22");
  EXPECT_EQ(state["text"], "let mine = 1");
  EXPECT_THAT(strings("notice"), ElementsAre(HasSubstr("changed on disk")));
  press(ImGuiKey_S, ImGuiMod_Ctrl);
  EXPECT_THAT(strings("question"), ElementsAre("Replace the other changes?"));
  EXPECT_EQ(read_file(path), "let theirs = 22");
  click("prompt.replace");
  EXPECT_EQ(read_file(path), "let mine = 1");
}

TEST_F(OnDisk, AnAutosaveRemembersItsFileAndWhatWasInIt) {
  write("let mine = 1");
  app->keeper().autosaver.flush();
  app.emplace(platform);
  app->keeper().resume_last();
  change_on_disk("let theirs = 22");
  EXPECT_EQ(state["text"], "let mine = 1");
  choose("files.reload");
  click("prompt.reload");
  EXPECT_EQ(state["text"], "let theirs = 22");
}

TEST_F(OnDisk, QuittingAsksAboutUnsavedEdits) {
  write("let mine = 1");
  press(ImGuiKey_Q, ImGuiMod_Ctrl);
  press(ImGuiKey_Escape);
  EXPECT_FALSE(app->desk().has_quit());
  press(ImGuiKey_Q, ImGuiMod_Ctrl);
  press(ImGuiKey_Enter);
  EXPECT_TRUE(app->desk().has_quit());
  EXPECT_EQ(read_file(path), "let mine = 1");
}

TEST_F(OnDisk, QuittingWithNoEditsAsksNothing) {
  press(ImGuiKey_Q, ImGuiMod_Ctrl);
  EXPECT_TRUE(app->desk().has_quit());
}

TEST_F(OnDisk, TheDialogOpensAFileWhichBecomesRecent) {
  write_file(folder + "/sub %s/b##.ml", "let b = 2");
  press(ImGuiKey_O, ImGuiMod_Ctrl);
  enter_path("absent.ml");
  click("entry.sub %s");
  click("entry.b##.ml");
  click("prompt.choose");
  EXPECT_EQ(state["text"], "let b = 2");
  choose("files.recent.1");
  EXPECT_EQ(state["file"], "a.ml");
}

TEST_F(OnDisk, TheDialogWorksByKeysAlone) {
  write_file(folder + "/sub %s/b.ml", "let b = 2");
  press(ImGuiKey_O, ImGuiMod_Ctrl);
  type("su");
  for (const ImGuiKey key :
       {ImGuiKey_Tab, ImGuiKey_Enter, ImGuiKey_DownArrow, ImGuiKey_DownArrow, ImGuiKey_Enter})
    press(key);
  EXPECT_EQ(state["text"], "let b = 2");
}

TEST_F(OnDisk, SaveAsAsksBeforeReplacingAndThenFollowsTheNewFile) {
  write_file(folder + "/b.ml", "let b = 2");
  choose("files.save_as");
  enter_path("b");
  press(ImGuiKey_Enter);
  EXPECT_EQ(read_file(folder + "/b.ml"), "let b = 2");
  click("prompt.replace");
  write("let c = 3");
  press(ImGuiKey_S, ImGuiMod_Ctrl);
  EXPECT_EQ(read_file(folder + "/b.ml"), "let c = 3");
  EXPECT_EQ(read_file(path), "let a = 1\n");
}

TEST_F(OnDisk, AWorkspaceNeitherTellsNorChoosesPaths) {
  choose("files.workspace");
  press(ImGuiKey_Enter);
  EXPECT_THAT(read_file(folder + "/a.flambdascope"), testing::Not(HasSubstr(folder)));

  const AutosaveNotes notes{.origins = {{path, digest_of("let a = 1\n")}}};
  write_file(folder + "/w.json", write_workspace({.files = {{path, "let other = 1"}}, .autosave = notes}));
  app->desk().open_paths({folder + "/w.json"});
  settle();
  press(ImGuiKey_S, ImGuiMod_Ctrl);
  EXPECT_THAT(strings("question"), ElementsAre("Save a.ml"));
  EXPECT_EQ(read_file(path), "let a = 1\n");
}

TEST_F(OnDisk, AFolderStoreIsPrivate) {
  FolderStore store(folder + "/state/ours");
  EXPECT_TRUE(store.keys().empty());
  store.write("one", "1");
  store.write("two", "2");
  store.erase("one");
  EXPECT_THAT(store.keys(), ElementsAre("two"));
  EXPECT_EQ(store.read("two"), "2");
  EXPECT_EQ(store.read("one"), std::nullopt);
  EXPECT_EQ(fs::status(folder + "/state/ours").permissions(), fs::perms::owner_all);
}

}  // namespace
}  // namespace flambdascope::ui
