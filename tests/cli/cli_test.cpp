#include <set>

#include "cli/command_line.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(CommandLine, ShowsEachStageAndLeavesNothingBehind) {
  EXPECT_THAT(output_of({"show", "a.ml", "--stage", "lambda"}), StartsWith("(unit A \"a.ml\" 2"));
  EXPECT_THAT(output_of({"show", "a.ml", "--stage", "raw"}), HasSubstr("(1073741823, 1)"));
  EXPECT_THAT(output_of({"show", "a.ml"}), HasSubstr("1073741824"));
  EXPECT_THAT(output_of({"show", "a.ml"}), Not(HasSubstr("-1073741824")));
  EXPECT_THAT(output_of({"show", "--width", "32", "-O1", "a.ml"}), HasSubstr("-1073741824"));
  EXPECT_EQ(std::distance(fs::directory_iterator(path("")), {}), 1);
}

TEST_F(CommandLine, ShowsOneFunction) {
  for (const std::string stage : {"lambda", "raw", "simplified"}) {
    EXPECT_THAT(output_of({"show", "a.ml", "--stage", stage, "--function", "next"}),
                testing::AllOf(Not(testing::IsEmpty()), Not(HasSubstr("107374182"))));
    EXPECT_EQ(run({"show", "a.ml", "--stage", stage, "--function", "absent"}).status, 1);
  }
}

TEST_F(CommandLine, ReadsItsOwnLambda) {
  save("B.LAMBDA", output_of({"show", "a.ml", "--stage", "lambda"}));
  EXPECT_EQ(output_of({"show", "B.LAMBDA"}), output_of({"show", "a.ml"}));
}

TEST_F(CommandLine, RewritesCanBeTurnedOff) {
  std::vector<std::string> words = {"show", "a.ml"};
  for (const json& rule : json::parse(output_of({"rules", "--json"}))) {
    if (rule["optional"]) words.insert(words.begin() + 1, {"--disable", rule["name"]});
  }
  const std::string unchanged = output_of({"show", "a.ml", "--limit-rewrites", "0"});
  EXPECT_THAT(unchanged, HasSubstr("(1073741823, 1)"));
  EXPECT_EQ(output_of(words), unchanged);
}

TEST_F(CommandLine, TracesAsJsonLines) {
  const auto steps = json_lines_of({"trace", "a.ml", "--json"});
  const std::string rules = output_of({"rules"});
  std::set<std::string> environments;
  for (size_t number = 0; number < steps.size(); ++number) {
    const json& step = steps[number];
    EXPECT_EQ(step.at("step"), number);
    EXPECT_THAT(rules,
                HasSubstr(step.at("rule").get<std::string>() + "  (" + step.at("phase").get<std::string>()));
    EXPECT_NE(step.at("text"), "");
    EXPECT_LE(step.at("line"), 2);
    for (const json& change : step.at("changes")) {
      environments.insert(change.at("env"));
      EXPECT_TRUE(change.at("section").is_string() && change.at("key").is_string());
      EXPECT_FALSE(change.at("before").is_null() && change.at("after").is_null());
    }
  }
  EXPECT_THAT(environments, testing::IsSupersetOf({"acc", "down"}));

  const auto within = json_lines_of({"trace", "a.ml", "--json", "--function", "next"});
  ASSERT_FALSE(within.empty());
  for (const json& step : within) EXPECT_EQ(step, steps.at(step.at("step")));
  const std::string number = within.back().at("step").dump();
  EXPECT_THAT(output_of({"trace", "a.ml", "--step", number}),
              testing::AllOf(StartsWith("Step " + number + " "), HasSubstr("x + 1")));
  EXPECT_EQ(run({"trace", "a.ml", "--step", std::to_string(steps.size())}).status, 1);
}

TEST_F(CommandLine, WritesStatistics) {
  output_of({"show", "a.ml", "--stats", "stats.json"});
  const json stats = json::parse(read_file(path("stats.json")));
  for (const char* part : {"frontend", "read", "convert", "simplify"})
    EXPECT_GT(stats.at("ms").at(part), 0) << part;
  EXPECT_TRUE(stats.at("ms").contains("libraries"));
  EXPECT_GT(stats.at("size").at("raw"), stats.at("size").at("simplified"));
  EXPECT_FALSE(stats.at("rules").empty());
  EXPECT_THAT(run({"show", "a.ml", "--stats", "absent/stats.json"}).err, HasSubstr("Cannot write"));
}

TEST_F(CommandLine, RunsSeveralUnits) {
  save("a.mli", "val next : int -> int");
  save("Lecture 1 (copy).ml", "let () = print_int (A.next 41); exit 7");
  const Outcome outcome = run({"run", "a.mli", "a.ml", "Lecture 1 (copy).ml"});
  EXPECT_EQ(outcome.out, "42");
  EXPECT_EQ(outcome.status, 7);
}

TEST_F(CommandLine, BadInputIsStatus1WithItsPlace) {
  save("-x.ml", "let x =\n  1 + true");
  save("wide.ml", "let x = 0x1_0000_0000");
  const Outcome outcome = run({"show", "-x.ml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, StartsWith("File \"./-x.ml\", line 2, characters 6-10:\nError: "));
  EXPECT_THAT(run({"show", "wide.ml", "--width", "32"}).err,
              StartsWith("File \"wide.ml\", line 1, characters 8-21:"));
  EXPECT_THAT(run({"show", "absent.ml"}).err, HasSubstr("No such file"));
  EXPECT_THAT(run({"show", "."}).err, HasSubstr("Is a directory"));
}

TEST_F(CommandLine, ExplainGivesEachCostALineAReasonAndAStep) {
  save("half.ml", "let one = 1\nlet half x = x /. 2.0\n");
  EXPECT_THAT(output_of({"explain", "half.ml"}), HasSubstr("File \"half.ml\", line 2:\n  box "));
  const auto costs = nlohmann::json::parse(output_of({"explain", "--json", "half.ml"}));
  ASSERT_EQ(costs.size(), 1U);
  EXPECT_EQ(costs[0]["file"], "half.ml");
  EXPECT_EQ(costs[0]["line"], 2);
  EXPECT_EQ(costs[0]["kind"], "allocation");
  EXPECT_THAT(costs[0]["reason"].get<std::string>(), HasSubstr("returned from `half`"));
  EXPECT_THAT(output_of({"trace", "half.ml", "--step", costs[0]["step"].dump()}), HasSubstr("in half"));
}

TEST_F(CommandLine, BadUsageIsStatus2) {
  for (const auto& words :
       std::vector<std::vector<std::string>>{{},
                                             {"frobnicate"},
                                             {"show"},
                                             {"show", "a.ml", "--width", "16"},
                                             {"show", "a.ml", "-O4"},
                                             {"show", "a.ml", "--disable", "absent"},
                                             {"show", "a.ml", "--disable", "start_unit"},
                                             {"show", "a.ml", "--enable", "inline_call"},
                                             {"show", "-", "-"},
                                             {"export", "a.ml"},
                                             {"show", "a.ml", "--limit-rewrites", "-1"}}) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2) << testing::PrintToString(words);
    EXPECT_NE(outcome.err, "");
  }
  EXPECT_THAT(output_of({"--help"}), HasSubstr("trace"));
}

TEST_F(CommandLine, UserTextCannotControlTheTerminal) {
  const std::string name = "\x1b[2J\xff.ml";
  save(name, "let s = \"\x1b[31m\xc2\x9b\" [@ppwarning \"\x1b[31m\xc2\x9b\"]");
  for (const std::string command : {"show", "trace"}) {
    const Outcome outcome = run({command, name});
    EXPECT_THAT(outcome.err, HasSubstr("\\027[31m\\194\\155"));
    EXPECT_EQ((outcome.out + outcome.err).find_first_of("\x1b\x9b"), std::string::npos);
  }
  EXPECT_FALSE(json_lines_of({"trace", "--json", name}).empty());
}

// Fexpr can put any byte but a backquote or a line feed in a name.
TEST_F(CommandLine, AnyNameStaysTextInEveryOutput) {
  const std::string name = "</svg>\"\\N%s{0}##&\x1b[2J\x07\xc2\x9b\xff";
  const std::string q = "`" + name + "`";
  save("a.fl", "let code " + q + " (" + q + ") env -> k * h =\n let b = %block.[0] (" + q + ") in cont " + q +
                   " (b)\n where " + q + " (x) = cont k (x) in let $f = closure " + q +
                   " in let $m = Block 0 ($f) in cont done ($m)");
  const auto harmless = [&](std::vector<std::string> words) {
    words.emplace_back("a.fl");
    std::string text = output_of(words);
    EXPECT_EQ(text.find_first_of("\x1b\x07\x9b"), std::string::npos) << words[0];
    return text;
  };
  for (const char* command : {"show", "trace", "explain"})
    EXPECT_THAT(harmless({command}), HasSubstr("</svg>\"\\N%s{0}##&\\027[2J\\007\\194\\155")) << command;
  EXPECT_THAT(json::parse(harmless({"explain", "--json"})).at(0).at("reason").get<std::string>(),
              HasSubstr(name.substr(0, name.size() - 1) + "\uFFFD"));
  EXPECT_FALSE(json_lines_of({"trace", "--json", "a.fl"}).empty());
  for (const char* view : {"--full", "--tree"}) {
    const std::string svg = harmless({"graph", view, "--function", name});
    EXPECT_THAT(svg, HasSubstr("&lt;/svg&gt;\"\\N%s{0}##&amp;\uFFFD[2J\uFFFD\uFFFD\uFFFD"));
    EXPECT_EQ(svg.find("</svg>"), svg.rfind("</svg>"));
    EXPECT_THAT(harmless({"graph", view, "--function", name, "--format", "dot"}),
                StartsWith("digraph \"</svg>\\\"\\\\N%s{0}##&amp;\uFFFD"));
  }
}

TEST_F(CommandLine, ReadsItsOwnFexprAtTheWidthThatItNames) {
  save("p.ml", "let () = print_int max_int");
  save("p.fl", output_of({"show", "p.ml", "--width", "32"}));
  EXPECT_EQ(output_of({"run", "p.fl"}), "1073741823");
  EXPECT_THAT(run({"run", "p.fl", "--width", "64"}).err, HasSubstr("is for width 32"));
  EXPECT_THAT(output_of({"check", "p.fl"}),
              testing::AllOf(HasSubstr("Width 64: left out"), HasSubstr("Width 32: same")));
  EXPECT_THAT(run({"show", "p.fl", "--stage", "lambda"}).err, HasSubstr("Fexpr has no Lambda"));
  EXPECT_THAT(run({"run", "p.ml", "p.fl"}).err, HasSubstr("[not-linked]"));
}

TEST_F(CommandLine, AGraphShowsLoopsRaisesAndFlowMarks) {
  save("b.ml", "let f g n = let rec go i unused = if i < n then (g i; go (i + 1) unused) in go 0 n");
  std::string last_flow;
  for (const json& step : json_lines_of({"trace", "b.ml", "--json", "--function", "go"})) {
    if (step["rule"] == "find_live" && last_flow.empty()) last_flow = step["step"].dump();
  }
  const std::string svg = output_of({"graph", "b.ml", "--function", "go", "--step", last_flow});
  for (const char* mark : {"<title>A loop</title>", "<title>It may raise</title>", " live</text>"})
    EXPECT_THAT(svg, HasSubstr(mark));
  EXPECT_THAT(output_of({"graph", "b.ml", "--function", "go", "--step", last_flow, "--format", "dot"}),
              HasSubstr("[loop, "));
}

TEST_F(CommandLine, GraphDrawsAFunctionAtAStep) {
  save("b.ml", "let a = 1\nlet ( <& ) x y = if x > 0 then y ^ \"</svg>\" else y\n");
  const Outcome svg = run({"graph", "b.ml", "--function", "<&"});
  EXPECT_THAT(svg.out, StartsWith("<svg"));
  EXPECT_THAT(svg.out, HasSubstr("<title>&lt;&amp; after step"));
  EXPECT_THAT(run({"graph", "b.ml", "--function", "<&", "--format", "dot"}).out, HasSubstr("n0 -> n1"));
  EXPECT_THAT(run({"graph", "b.ml", "--function", "<&", "--step", "0"}).err,
              HasSubstr("is not there until step"));
  EXPECT_THAT(run({"graph", "b.ml", "--function", "g"}).err, HasSubstr("There is no function g."));
  EXPECT_EQ(run({"graph", "b.ml"}).status, 2);
}

}  // namespace
}  // namespace flambdascope
