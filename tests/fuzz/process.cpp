#include "fuzz/process.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace flambdascope::fuzz {
namespace {

[[noreturn]] void be_child(int output, unsigned seconds, const std::function<void()>& work) {
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  const rlimit time{seconds, seconds + 1};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_core);
  int status = 0;
  try {
    work();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stdout);
    status = 1;
  }
  std::fflush(stdout);
  _exit(status);
}

}  // namespace

auto run_isolated(unsigned seconds, const std::function<void()>& work) -> ProcessResult {
  std::fflush(nullptr);
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) be_child(ends[1], seconds, work);
  close(ends[1]);

  ProcessResult result;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
    result.output.append(buffer.data(), static_cast<size_t>(count));
  }
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) result.failure = strsignal(WTERMSIG(status));
  if (WIFEXITED(status) && WEXITSTATUS(status) != 0) {
    result.failure = "Exit status " + std::to_string(WEXITSTATUS(status));
  }
  return result;
}

auto run_command(unsigned seconds, std::vector<std::string> arguments) -> ProcessResult {
  return run_isolated(seconds, [&] {
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    execvp(pointers[0], pointers.data());
    throw std::system_error(errno, std::generic_category(), arguments[0]);
  });
}

}  // namespace flambdascope::fuzz
