#include <pty.h>

#include <array>
#include <csignal>

#include "cli/command_line.h"

namespace flambdascope {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::array commands = {"show", "trace", "graph", "run", "check", "explain", "export", "rules"};

class Manners : public CommandLine {
 protected:
  // What a terminal is sent until the program ends, or until `enough` has been.
  auto on_terminal(const std::vector<std::string>& words, const char* no_colour = "",
                   std::string_view enough = {}) const -> std::string {
    int screen = 0;
    int terminal = 0;
    EXPECT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
    const pid_t child = start(words, [&] {
      setenv("TERM", "xterm", 1);
      setenv("NO_COLOR", no_colour, 1);
      dup2(terminal, STDOUT_FILENO);
      dup2(terminal, STDERR_FILENO);
    });
    close(terminal);
    std::string text;
    for (char byte = 0; (enough.empty() || !text.ends_with(enough)) && read(screen, &byte, 1) == 1;)
      text += byte;
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    close(screen);
    return text;
  }
};

TEST_F(Manners, HelpHasExamplesThatWork) {
  EXPECT_THAT(output_of({"--version"}), testing::MatchesRegex("flambdascope [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  save("a.ml", "let f x = if x > 0 then x * 2 else 1\nlet g x = f x + f 3\nlet h x = g x + g 4\n");
  save("a.fl", output_of({"show", "a.ml"}));
  for (const std::string command : commands) {
    EXPECT_THAT(output_of({"--help"}), HasSubstr("\n  flambdascope " + command + " "));
    const std::string help = output_of({command, "--help"});
    std::istringstream lines(help.substr(help.find("Examples:\n")));
    for (std::string line; std::getline(lines, line);) {
      // `export` needs the page, which a native build lacks.
      if (!line.starts_with("  flambdascope ") || command == "export") continue;
      std::istringstream example(line.substr(15, line.find("  ", 2) - 15));
      std::vector<std::string> words;
      for (std::string word; example >> word && word != ">";) words.push_back(word);
      EXPECT_EQ(run(words).status, 0) << line;
    }
  }
}

TEST_F(Manners, TheManualsNameEveryOption) {
  std::string page = read_file(FLAMBDASCOPE_SOURCE_DIR "/docs/flambdascope.1");
  std::erase(page, '\\');
  const std::string guide = read_file(FLAMBDASCOPE_SOURCE_DIR "/docs/cli.md");
  for (const std::string command : commands) {
    EXPECT_THAT(page, HasSubstr(".SS " + command));
    const std::string help = output_of({command, "--help"});
    for (size_t at = 0; (at = help.find("--", at + 1)) != std::string::npos;) {
      std::string option = help.substr(at, help.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at) - at);
      if (option.starts_with("--inline-")) option = "--inline-";
      EXPECT_TRUE(page.contains(option) && guide.contains(option)) << option;
    }
  }
}

TEST_F(Manners, ReadsTheStandardInput) {
  const std::string program = "let () = print_int (6 * 7)";
  EXPECT_EQ(run({"run", "-"}, program).out, "42");
  for (const char* stage : {"lambda", "raw", "simplified"})
    EXPECT_EQ(run({"run", "-"}, run({"show", "-", "--stage", stage}, program).out).out, "42") << stage;
  EXPECT_THAT(run({"show", "-", "--stdin-name", "b.ml"}, "let x = y").err,
              StartsWith("File \"b.ml\", line 1"));
  EXPECT_EQ(run({"run", "a.ml", "-"}, "let () = print_int (A.next 1)").out, "2");
}

TEST_F(Manners, ColoursOnlyATerminal) {
  for (const std::string command : {"show", "trace", "check", "explain"}) {
    save("b.ml", "let pair x = (x, x)");
    EXPECT_THAT(on_terminal({command, "b.ml"}), HasSubstr("\x1b[0m")) << command;
    EXPECT_THAT(on_terminal({command, "b.ml"}, "1"), Not(HasSubstr("\x1b[0m"))) << command;
    EXPECT_THAT(output_of({command, "b.ml"}), Not(HasSubstr("\x1b"))) << command;
  }
  EXPECT_THAT(on_terminal({"show", "absent.ml"}), HasSubstr("\x1b[1;31mError:\x1b[0m Cannot read"));
  EXPECT_THAT(on_terminal({"show", "a.ml", "--color", "never"}), Not(HasSubstr("\x1b[0m")));
  EXPECT_THAT(on_terminal({"explain", "b.ml", "--json"}), Not(HasSubstr("\x1b[0m")));
  EXPECT_THAT(output_of({"show", "a.ml", "--color", "always"}), HasSubstr("\x1b[35mlet\x1b[0m"));
}

TEST_F(Manners, ShowsProgressOnlyOnATerminal) {
  save("loop.ml", "let () = while true do () done");
  EXPECT_THAT(on_terminal({"run", "loop.ml"}, "", "Running... 1 s"),
              testing::EndsWith("\r\x1b[KRunning... 1 s"));
  EXPECT_THAT(run({"run", "loop.ml", "--max-time", "2"}).err, Not(HasSubstr("Running")));
}

TEST_F(Manners, AWorkspaceGivesFilesAndOptionsThatFlagsOverride) {
  save("w.json", R"({"format": "flambdascope-workspace", "version": 1, "options": {"width": "32"},
                     "files": [{"name": "p.ml", "text": "let () = print_int max_int"}]})");
  EXPECT_EQ(output_of({"run", "w.json"}), "1073741823");
  EXPECT_EQ(output_of({"run", "w.json", "--width", "js"}), "2147483647");
  EXPECT_THAT(run({"run", "w.json", "a.ml"}).err, HasSubstr("give no other file"));
  save("damaged.json", "{");
  EXPECT_THAT(run({"run", "damaged.json"}).err, StartsWith("File \"damaged.json\""));
}

TEST_F(Manners, ExportWritesThePageWithoutFoldersAndNeverOverAnInput) {
  const fs::path built = fs::path(installed_library_folder()).parent_path().parent_path();
  fs::create_directories(path("copy/tree/bin"));
  fs::copy_file(built / "bin/flambdascope", path("copy/tree/bin/flambdascope"));
  fs::create_directories(path("copy/tree/lib/flambdascope"));
  program = path("copy/tree/bin/flambdascope");
  EXPECT_THAT(run({"export", "a.ml", "-o", "a.html"}).err, HasSubstr("needs"));
  EXPECT_FALSE(fs::exists(path("a.html")));

  fs::create_directories(path("copy/tree/share/flambdascope"));
  save("copy/tree/share/flambdascope/flambdascope.html",
       R"(<script type="application/json" id="workspace"></script>)");
  save("b.ml", "let s = \"</script>\"");
  output_of({"export", path("b.ml"), "--width", "32", "-o", "a.html"});
  const std::string page = read_file(path("a.html"));
  const size_t start = page.find('{');
  const json workspace = json::parse(page.substr(start, page.find("</script>") - start));
  EXPECT_EQ(workspace["files"], json::parse(R"([{"name": "b.ml", "text": "let s = \"</script>\""}])"));
  EXPECT_EQ(workspace["options"]["width"], "32");
  EXPECT_THAT(run({"export", "a.ml", "-o", "./a.ml"}).err, HasSubstr("This is an input"));
}

}  // namespace
}  // namespace flambdascope
