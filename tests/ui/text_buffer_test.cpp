#include "ui/model/text_buffer.h"

#include <gtest/gtest.h>

#include <random>

#include "ui/model/ocaml_tokens.h"
#include "ui/model/source_map.h"

namespace flambdascope::ui {
namespace {

TEST(TextBuffer, ReadsAWindowsFileAsAnyOther) {
  EXPECT_EQ(TextBuffer("\xEF\xBB\xBFlet x =\r\n\t1\r\n").text(), "let x =\n\t1\n");
}

TEST(TextBuffer, MovesByCharactersAndCountsTabs) {
  TextBuffer buffer("é→x\n\tb\nabcdefg");
  buffer.move(Motion::right);
  buffer.move(Motion::right);
  EXPECT_EQ(buffer.caret(), 5U);
  buffer.erase(Motion::left);
  EXPECT_EQ(buffer.text(), "éx\n\tb\nabcdefg");
  buffer.move_lines(1);
  buffer.move(Motion::line_end);
  buffer.move_lines(-1);
  buffer.move_lines(2);
  EXPECT_EQ(buffer.column_of(buffer.caret()), 5U);
}

TEST(TextBuffer, SelectsByWords) {
  TextBuffer buffer("let f' = x->y");
  buffer.move(Motion::word_right);
  buffer.move(Motion::word_right, true);
  EXPECT_EQ(buffer.selected_text(), " f'");
  buffer.move(Motion::text_end);
  buffer.move(Motion::word_left, true);
  buffer.move(Motion::word_left, true);
  EXPECT_EQ(buffer.selected_text(), "->y");
}

TEST(TextBuffer, Indents) {
  TextBuffer buffer;
  buffer.type("let f x =");
  buffer.new_line();
  buffer.type("g;");
  buffer.new_line();
  buffer.type("h");
  EXPECT_EQ(buffer.text(), "let f x =\n  g;\n  h");
  buffer.select({0, 12});
  buffer.indent();
  EXPECT_EQ(buffer.text(), "  let f x =\n    g;\n  h");
  buffer.select({0, buffer.text().size()});
  buffer.unindent();
  EXPECT_EQ(buffer.text(), "let f x =\n  g;\nh");
}

TEST(TextBuffer, UndoesTypingAWordAtATime) {
  TextBuffer buffer;
  for (const char c : std::string("let x")) buffer.type(std::string(1, c));
  buffer.undo();
  EXPECT_EQ(buffer.text(), "let ");
}

TEST(TextBuffer, UndoesAndRedoesAnyEdits) {
  std::mt19937 random(3);
  const std::string start = "let é =\n\t1 \xE9\x80\n";
  TextBuffer buffer(start);
  for (int i = 0; i < 2000; ++i) {
    const auto motion = static_cast<Motion>(random() % 8);
    switch (random() % 9) {
      case 0:
        buffer.type("λ ");
        break;
      case 1:
        buffer.paste("a\r\n b");
        break;
      case 2:
        buffer.new_line();
        break;
      case 3:
        buffer.erase(motion);
        break;
      case 4:
        buffer.indent();
        break;
      case 5:
        buffer.unindent();
        break;
      case 6:
        buffer.move_lines(static_cast<int>(random() % 5) - 2, true);
        break;
      default:
        buffer.move(motion, random() % 2 == 0);
    }
  }
  const std::string end = buffer.text();
  for (int i = 0; i < 2000; ++i) buffer.undo();
  EXPECT_EQ(buffer.text(), start);
  for (int i = 0; i < 2000; ++i) buffer.redo();
  EXPECT_EQ(buffer.text(), end);
}

auto colours_of(std::string_view text) -> std::string {
  std::string letters;
  for (const Token token : classify_ocaml(text)) letters += "pkCnsc.a"[static_cast<int>(token)];
  return letters;
}

TEST(OcamlTokens, KnowsTheAwkwardCases) {
  EXPECT_EQ(colours_of(R"ml((*(**)"*)"*)x)ml"), "ccccccccccccp");
  EXPECT_EQ(colours_of(R"('"' 'a '\'' x')"), "sss.pp.ssss.pp");
  EXPECT_EQ(colours_of("[@a b] [@c \"d\"]"), "aaaaaa.aaa.sss.");
  EXPECT_EQ(colours_of("{a||}|a} 1e-3 0xe-3"), "ssssssss.nnnn.nnn.n");
  EXPECT_EQ(colours_of("let[@inline] M \"open\\"), "kkkaaaaaaaaa.C.ssssss");
}

TEST(SourceMap, FollowsAnEdit) {
  const std::string compiled = "let a = 1\nlet b = 2\n";
  const SourceMap map(compiled, "let a = 100 + 5\nlet b = 2\n");
  EXPECT_EQ(map.find({1, 4, 1, 5}), (ByteRange{4, 5}));
  EXPECT_EQ(map.find({2, 8, 2, 9}), (ByteRange{24, 25}));
  EXPECT_EQ(SourceMap(compiled, "open M").find({1, 4, 1, 5}), std::nullopt);
  EXPECT_EQ(map.find({}), std::nullopt);
}

}  // namespace
}  // namespace flambdascope::ui
