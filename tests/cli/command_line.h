#pragma once

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "ocaml/process_front_end.h"
#include "support/files.h"

// Runs the real executable, in a folder of its own.
namespace flambdascope {

namespace fs = std::filesystem;
using nlohmann::json;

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

  // `redirect` runs in the new process, before the program does.
  template <class Redirect>
  auto start(std::vector<std::string> words, Redirect redirect) const -> pid_t {
    words.insert(words.begin(), program);
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    const pid_t child = fork();
    if (child != 0) return child;
    fs::current_path(path(""));
    redirect();
    _exit(execv(argv[0], argv.data()));
  }

  auto run(const std::vector<std::string>& words, std::string_view input = {}) const -> Outcome {
    write_file(folder_ + "/in", input);
    const pid_t child = start(words, [] {
      dup2(open("../in", O_RDONLY), STDIN_FILENO);
      dup2(creat("../out", S_IRWXU), STDOUT_FILENO);
      dup2(creat("../err", S_IRWXU), STDERR_FILENO);
    });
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

  std::string program = installed_library_folder() + "/../../bin/flambdascope";

 private:
  std::string folder_;
};

}  // namespace flambdascope
