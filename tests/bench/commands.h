#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

// Timing other processes.
namespace flambdascope {

struct Cost {
  double wall_ms = 0;
  double cpu_ms = 0;
  double peak_mb = 0;  // Of the largest process, which is at least this one as it is now.
};

inline auto cost_of(std::vector<std::string> command) -> Cost {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  rusage usage{};
  if (status == 0) wait4(child, &status, 0, &usage);
  if (status != 0) throw std::runtime_error(command[0] + " failed on " + command.back());
  const auto ms = [](timeval time) {
    return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_usec) / 1e3);
  };
  return {std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(),
          ms(usage.ru_utime) + ms(usage.ru_stime), static_cast<double>(usage.ru_maxrss) / 1024};
}

// OCaml's bootstrap compiler, and the runtime that it runs on.
inline constexpr const char* ocamlrun = FLAMBDASCOPE_OCAML_TREE "/boot/ocamlrun";
inline auto ocamlc(const std::vector<std::string>& arguments) -> std::vector<std::string> {
  const std::string boot = FLAMBDASCOPE_OCAML_TREE "/boot";
  std::vector<std::string> command{ocamlrun, boot + "/ocamlc", "-nostdlib", "-I", boot, "-w", "-a"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

// A temporary folder for copies of files in OCaml's source, since OCaml writes beside what it compiles.
class Scratch {
 public:
  Scratch() {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("no temporary folder");
  }
  Scratch(const Scratch&) = delete;
  auto operator=(const Scratch&) -> Scratch& = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  // Under another name, so that it does not stand for a unit of the Stdlib.
  auto copy(const std::filesystem::path& in_tree) const -> std::string {
    const std::string path = folder_ + "/u_" + in_tree.filename().string();
    std::filesystem::copy_file(FLAMBDASCOPE_OCAML_TREE / in_tree, path);
    return path;
  }

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "flambdascope-XXXXXX";
};

}  // namespace flambdascope
