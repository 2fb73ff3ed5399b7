#include <unistd.h>

#include "app_driver.h"
#include "support/files.h"
#include "ui/layout/tree_layout.h"
#include "ui/model/listing.h"
#include "ui/model/new_file.h"
#include "ui/model/picture.h"

namespace flambdascope::ui {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(TreeLayout, NoBoxesOverlapAndChildrenAreBelow) {
  std::vector<Point> sizes{{50, 20}};
  std::vector<Link> links;
  for (uint32_t box = 1; box < 60; ++box) {
    sizes.push_back({static_cast<float>(40 + box * 37 % 200), static_cast<float>(20 + box * 53 % 90)});
    links.push_back({(box - 1) / 3, box});
  }
  const auto boxes = lay_out_tree(sizes, links).boxes;
  for (const Link& link : links) EXPECT_LT(boxes[link.from].bottom(), boxes[link.to].corner.y);
  for (size_t i = 0; i < boxes.size(); ++i) {
    for (const Box& other : std::span(boxes).first(i)) {
      EXPECT_TRUE(other.right() < boxes[i].corner.x || boxes[i].right() < other.corner.x ||
                  other.bottom() < boxes[i].corner.y || boxes[i].bottom() < other.corner.y);
    }
  }
}

TEST(Export, TextStaysText) {
  const std::string text = "</text>&\"\\N\x01\xff";
  const Picture picture{.title = text,
                        .shapes = {{.lines = {{{{text}}}}, .detail = text}},
                        .layout = {.boxes = {{{}, {400, 30}}}}};
  EXPECT_THAT(svg_of(picture), HasSubstr(">&lt;/text&gt;&amp;\"\\N\uFFFD\uFFFD</tspan>"));
  EXPECT_THAT(svg_of(picture), Not(HasSubstr("</text>&")));
  EXPECT_THAT(dot_of(picture), HasSubstr("label=\"</text>&amp;\\\"\\\\N\uFFFD\uFFFD\\l\""));
}

TEST(Export, NeverOverwrites) {
  std::string folder = testing::TempDir() + "pictures-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const std::string first = write_new_file(folder + "/a.svg", "one");
  const std::string second = write_new_file(folder + "/a.svg", "two");
  EXPECT_EQ(second, folder + "/a-2.svg");
  EXPECT_EQ(read_file(first) + read_file(second), "onetwo");
  EXPECT_THROW(write_new_file(folder + "/missing/a.svg", ""), InputError);
  for (const std::string& path : {first, second, folder}) std::remove(path.c_str());
}

TEST(Listing, LambdaGivesItsPlacesToItsPieces) {
  const std::vector<SourceFile> units{
      {"a.ml", "(unit A \"a.ml\" 1\n (let x/1@1:4-5::int = \"@1:2-3\"@1:8-2:3\n in (+@3:0-9 x/1 2@3:8-9)))"}};
  const Listing listing = lambda_listing(units);
  std::string text;
  for (const auto& piece : listing.lines[1].pieces) text += piece.text;
  EXPECT_EQ(text, " (let x/1::int = \"@1:2-3\"");
  EXPECT_EQ(listing.lines[1].pieces.back().extent, (Extent{1, 8, 2, 3}));
  EXPECT_EQ(std::ranges::find(listing.lines[2].pieces, "x/1", &Listing::Piece::text)->extent,
            (Extent{1, 4, 1, 5}));
  EXPECT_EQ(listing.line_at("a.ml", {3, 1, 3, 2}), 2);
  EXPECT_EQ(listing.line_at("b.ml", {3, 1, 3, 2}), std::nullopt);
}

class ViewsTest : public AppTest {
 protected:
  void open_at_the_end_of_f(const std::string& program) {
    open({{"files", {{"a.ml", program}}}});
    click("function");
    click("function.f");
    press(ImGuiKey_End);
  }
  void show(const std::string& view) {
    click("term_view");
    click("term_view." + view);
    settle();
  }
};

TEST_F(ViewsTest, ShowsTheTermFourWaysAndSavesPictures) {
  open_at_the_end_of_f("let f count = if count > 0 then count * 7 else 1");
  show("tree");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("switch")));
  click("tree.svg");
  EXPECT_THAT(platform.saved.name, testing::StartsWith("f-tree-"));
  EXPECT_THAT(platform.saved.text, HasSubstr(">switch<"));
  click("svg");
  EXPECT_THAT(platform.saved.name, testing::StartsWith("f-graph-"));
  EXPECT_THAT(platform.saved.text, HasSubstr(">entry<"));

  show("fexpr");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("let code")));
  click("fexpr.count");
  EXPECT_EQ(state["selection"], "count");
  press(ImGuiKey_Escape);
  show("lambda");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("(function (count/2")));
  click("lambda.count/2");
  EXPECT_EQ(state["selection"], "count");
}

TEST_F(ViewsTest, KeysChooseScrollAndSaveTheViews) {
  std::string program = "let f g =\n";
  for (int call = 1000; call < 1060; ++call) program += "g " + std::to_string(call) + ";\n";
  open_at_the_end_of_f(program + "()");
  press(ImGuiKey_6);
  EXPECT_THAT(platform.saved.name, testing::StartsWith("f-graph-"));
  press(ImGuiKey_Y);
  press(ImGuiKey_7);
  EXPECT_THAT(platform.saved.name, testing::StartsWith("f-tree-"));
  press(ImGuiKey_8);
  EXPECT_TRUE(strings("rows").empty());
  press(ImGuiKey_Y);
  press(ImGuiKey_Y);
  settle();
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("let code")));
  const Json step = state["step"];
  press(ImGuiKey_DownArrow, ImGuiMod_Ctrl);
  EXPECT_THAT(strings("rows"), Not(Contains(HasSubstr("let code"))));
  EXPECT_EQ(state["step"], step);
}

TEST_F(ViewsTest, FexprIsSteppedThroughAndItsErrorsHavePlaces) {
  open({{"files", {{"a.fl", "let x = %int_barith.add (3, 4) in\nlet $m = Block 0 (x) in cont done ($m)"}}}});
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("3 + 4")));
  EXPECT_TRUE(step_until("rule", "fold_constant"));
  EXPECT_EQ(state["line"], 1);
  show("lambda");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("has no Lambda")));
  open({{"files", {{"a.fl", "cont done (y)"}}}});
  EXPECT_EQ(state["error"], "File \"a.fl\", line 1, characters 11-12:\nError: Unbound variable y\n");
}

TEST_F(ViewsTest, TheOverviewMovesThroughALargePicture) {
  std::string program = "let f g =\n";
  for (int call = 1000; call < 1060; ++call) program += "g " + std::to_string(call) + ";\n";
  open_at_the_end_of_f(program + "()");
  EXPECT_TRUE(state["widgets"].contains("overview"));
  show("tree");
  EXPECT_THAT(strings("rows"), Not(Contains(HasSubstr("1030"))));
  click("tree.overview");
  EXPECT_THAT(strings("rows"), Contains(HasSubstr("1030")));
  EXPECT_LT(strings("rows").size(), 30);
  click("tree.fit");
  EXPECT_TRUE(strings("rows").empty());
}

}  // namespace
}  // namespace flambdascope::ui
