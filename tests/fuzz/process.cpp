#include "fuzz/process.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <system_error>

namespace flambdascope::fuzz {
namespace {

[[noreturn]] void fail(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

auto start(const std::function<void()>& work) -> pid_t {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) fail("cannot start a process");
  if (child > 0) return child;
  int status = 0;
  try {
    work();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    status = 1;
  }
  std::fflush(nullptr);
  _exit(status);
}

// Gives how it failed, if it did.
auto wait_for(pid_t child) -> std::string {
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) return strsignal(WTERMSIG(status));
  return WEXITSTATUS(status) == 0 ? "" : "Exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace

auto map_shared(size_t size) -> void* {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) fail("cannot share memory");
  return memory;
}

void unmap_shared(void* memory, size_t size) { munmap(memory, size); }

auto run_isolated(unsigned seconds, const std::function<void()>& work) -> ProcessResult {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) fail("cannot make a pipe");
  const pid_t child = start([&] {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    const rlimit time{seconds, seconds + 1};
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CORE, &no_core);
    work();
  });
  close(ends[1]);

  ProcessResult result;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
    result.output.append(buffer.data(), static_cast<size_t>(count));
  }
  close(ends[0]);
  result.failure = wait_for(child);
  return result;
}

auto run_command(unsigned seconds, std::vector<std::string> arguments) -> ProcessResult {
  return run_isolated(seconds, [&] {
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    execvp(pointers[0], pointers.data());
    fail(arguments[0]);
  });
}

auto run_in_parallel(unsigned count, const std::function<void(unsigned)>& work) -> bool {
  std::vector<pid_t> children;
  for (unsigned number = 0; number < count; ++number) children.push_back(start([&] { work(number); }));
  bool all_well = true;
  for (const pid_t child : children) all_well &= wait_for(child).empty();
  return all_well;
}

}  // namespace flambdascope::fuzz
