#include "ui/model/saved_workspace.h"

#include <gmock/gmock.h>

#include <random>

#include "simplify/inlining/parameters.h"
#include "support/files.h"
#include "ui/model/base64.h"
#include "ui/model/link.h"
#include "ui/model/page_export.h"

namespace flambdascope::ui {
namespace {

using testing::HasSubstr;

// These files stand for what users have stored. Never change them: add others for a later version.
auto frozen(const std::string& name) -> std::string {
  return read_file(FLAMBDASCOPE_SOURCE_DIR "/tests/ui/frozen/" + name);
}

template <class Action>
auto complaint_of(Action action) -> std::string {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no complaint";
}

auto complaint(const std::string& json) -> std::string {
  return complaint_of([&] { read_workspace({"w.json", json}); });
}

auto with(const std::string& members) -> std::string {
  return R"({"format": "flambdascope-workspace", "version": 1, "files": [{"name": "a.ml", "text": ""}], )" +
         members + "}";
}

void expect_the_sample(const SavedWorkspace& workspace) {
  ASSERT_EQ(workspace.files.size(), 2U);
  EXPECT_EQ(workspace.files[0].name, "a.ml");
  EXPECT_EQ(workspace.files[0].text, "(* caf\xE9 *)\nlet twice x = x + x\n");
  EXPECT_EQ(workspace.files[1].text, "(* λ *)\nlet f y =\n  let four = 2 + 2 in\n  A.twice four + y\n");
  EXPECT_EQ(workspace.active_file, "b.ml");
  const Options& options = workspace.options;
  EXPECT_EQ(options.width, Width::bits32);
  EXPECT_EQ(options.level, Level::o2);
  EXPECT_EQ(options.disabled.count(), 1U);
  EXPECT_TRUE(options.disabled[static_cast<size_t>(find_rule("reuse_expression").value())]);
  EXPECT_EQ(options.rewrite_limit, 500U);
  for (size_t index = 0; const InliningParameterInfo& info : all_inlining_parameters()) {
    EXPECT_EQ(options.inlining_parameters.at(index++),
              info.name == "threshold" ? std::optional(12.5) : std::nullopt);
  }
  EXPECT_EQ(options.rounds, 2U);
  EXPECT_TRUE(options.phantom_lets);
  const Bookmark bookmark = workspace.bookmark.value();
  EXPECT_EQ(bookmark.at.extent, (Extent{3, 13, 3, 18}));
  EXPECT_EQ(bookmark.picked, Bookmark::Picked::name);
  EXPECT_EQ(bookmark.selection.what, "y");
  EXPECT_TRUE(bookmark.shows_minor);
}

TEST(SavedWorkspace, Version1StillOpens) {
  expect_the_sample(read_workspace({"", frozen("version_1.json")}));
  expect_the_sample(read_link(frozen("version_1.link")));
}

TEST(SavedWorkspace, ReadsBackWhatItWrites) {
  const SavedWorkspace sample = read_workspace({"", frozen("version_1.json")});
  expect_the_sample(read_workspace({"", write_workspace(sample)}));
  expect_the_sample(read_link("https://example.org/f.html" + link_fragment(sample) + ")."));
}

TEST(SavedWorkspace, KeepsEveryRuleThatIsSwitchedOffOrOn) {
  Options options;
  for (const RuleInfo& info : all_rules()) {
    RuleSet& rules = info.first_level == Level::max ? options.enabled : options.disabled;
    rules[static_cast<size_t>(info.rule)] = info.optional;
  }
  const Options kept = read_workspace({"", write_workspace({{{"a.ml", ""}}, options})}).options;
  EXPECT_EQ(kept.disabled, options.disabled);
  EXPECT_EQ(kept.enabled, options.enabled);
}

TEST(SavedWorkspace, KeepsAnyBytes) {
  std::mt19937 random(1);
  for (size_t size = 0; size < 200; ++size) {
    std::string bytes;
    while (bytes.size() < size) bytes += static_cast<char>(random() % (size % 2 == 0 ? 128 : 256));
    const SourceFile file = read_link(link_fragment({.files = {{"a" + bytes, bytes}}})).files.at(0);
    EXPECT_EQ(file.name, "a" + bytes);
    EXPECT_EQ(file.text, bytes);
  }
}

TEST(SavedWorkspace, TakesAByteOrderMarkAndWhatItDoesNotKnow) {
  const std::string json = with(R"("later": [1], "options": {"width": 32, "disabled": ["no_such_rule"]})");
  const SavedWorkspace workspace = read_workspace({"", "\xEF\xBB\xBF" + json + "\r\n"});
  EXPECT_EQ(workspace.options.width, Width::bits32);
  EXPECT_TRUE(workspace.options.disabled.none());
  EXPECT_FALSE(workspace.bookmark);
}

TEST(SavedWorkspace, SaysWhatIsWrong) {
  EXPECT_THAT(complaint(""), HasSubstr("cut short"));
  EXPECT_THAT(complaint(frozen("version_1.json").substr(0, 200)), HasSubstr("cut short"));
  EXPECT_THAT(complaint("{\n\n  oops }"), HasSubstr("line 3 is not JSON"));
  EXPECT_THAT(complaint("[1]"), HasSubstr("not a Flambdascope workspace"));
  EXPECT_THAT(complaint(R"({"format": "flambdascope-workspace", "version": 2, "files": 7})"),
              HasSubstr("from a newer Flambdascope"));
  EXPECT_THAT(complaint(R"({"format": "flambdascope-workspace", "version": 1})"), HasSubstr("files must be"));
  EXPECT_THAT(complaint(with(R"("course": [{"name": "b.ml"}])")),
              HasSubstr("course[0].text must be a string"));
  EXPECT_THAT(complaint(with(R"("options": {"width": 16})")), HasSubstr("options.width must be one of"));
  EXPECT_THAT(complaint(with(R"("options": {"rounds": 99})")), HasSubstr("from 1 to 10"));
  EXPECT_THAT(complaint(with(R"("step": {"number": -1})")), HasSubstr("step.number must be"));
  EXPECT_THAT(complaint(with(R"("step": 1e999)")), HasSubstr("too large"));
  EXPECT_THAT(complaint(std::string(100'000, '[')), HasSubstr("nested too deeply"));
}

TEST(Link, IsRefusedWhereverItIsCutOrChanged) {
  const std::string link = link_fragment({.files = {{"a.ml", "let x = 1"}}});
  for (size_t size = 3; size < link.size(); ++size) {
    EXPECT_THAT(complaint_of([&] { read_link(link.substr(0, size)); }), HasSubstr("damaged or cut short"));
  }
  std::string changed = link;
  changed[link.size() / 2] ^= 1;
  EXPECT_THAT(complaint_of([&] { read_link(changed); }), HasSubstr("damaged"));
}

TEST(Link, DoesNotUnpackWithoutLimit) {
  // A zlib header, then a deflate block with fixed codes: the letter A, and copies of 258 bytes for ever.
  std::string packed = "\x78\x9C";
  size_t count = 0;
  const auto put = [&](std::string_view bits) {
    for (const char bit : bits) {
      if (count % 8 == 0) packed += '\0';
      packed.back() = static_cast<char>(packed.back() | ((bit - '0') << (count++ % 8)));
    }
  };
  put("11001110001");
  for (size_t size = 0; size < 2 * workspace_limit_bytes; size += 258) put("1100010100000");
  EXPECT_THAT(complaint_of([&] { read_link("#w=" + to_base64(packed)); }), HasSubstr("limit of 32 MB"));
}

TEST(PageExport, KeepsMarkupAsTextAndReplacesAnEarlierExport) {
  const std::string head = R"(<p><script type="application/json" id="workspace">)";
  const std::string tail = "</script><script>start()</script>";
  const SourceFile file{"<b>.ml", "(* </script><!-- <SCRIPT> \\u003c *)"};
  const std::string page =
      export_page(export_page(head + tail, {.files = {{"old.ml", ""}}}), {.files = {file}});
  ASSERT_TRUE(page.starts_with(head) && page.ends_with(tail));
  const std::string json = page.substr(head.size(), page.size() - head.size() - tail.size());
  EXPECT_EQ(json.find('<'), std::string::npos);
  EXPECT_EQ(read_workspace({"", json}).files.at(0).text, file.text);
  EXPECT_THAT(complaint_of([&] { export_page("<html>", {.files = {file}}); }),
              HasSubstr("not Flambdascope's"));
}

}  // namespace
}  // namespace flambdascope::ui
