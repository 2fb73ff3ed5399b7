#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "ocaml/process_front_end.h"
#include "support/files.h"

// Runs the real executable, in a folder of its own.
namespace flambdascope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class CommandLine : public testing::Test {
 protected:
  struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
  };

  void SetUp() override {
    folder_ = fs::temp_directory_path() / "flambdascope-test-XXXXXX";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    fs::create_directory(path(""));
    save("a.ml", "let top = 0x3fffffff + 1\nlet next x = x + 1\n");
  }
  void TearDown() override { fs::remove_all(folder_); }

  auto path(const std::string& name) const -> std::string { return folder_ + "/files/" + name; }
  void save(const std::string& name, std::string_view text) const { write_file(path(name), text); }

  auto run(std::vector<std::string> words) const -> Outcome {
    words.insert(words.begin(), installed_library_folder() + "/../../bin/flambdascope");
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const pid_t child = fork();
    if (child == 0) {
      fs::current_path(path(""));
      dup2(creat("../out", S_IRWXU), STDOUT_FILENO);
      dup2(creat("../err", S_IRWXU), STDERR_FILENO);
      _exit(execv(argv[0], argv.data()));
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder_ + "/out"),
            read_file(folder_ + "/err")};
  }

  auto output_of(const std::vector<std::string>& words) const -> std::string {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  auto json_lines_of(const std::vector<std::string>& words) const -> std::vector<json> {
    std::vector<json> objects;
    std::istringstream lines(output_of(words));
    for (std::string line; std::getline(lines, line);) objects.push_back(json::parse(line));
    return objects;
  }

 private:
  std::string folder_;
};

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
