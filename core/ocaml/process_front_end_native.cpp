#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "ocaml/process_front_end.h"

namespace flambdascope {
namespace {

using Clock = std::chrono::steady_clock;

[[noreturn]] void fail(std::string_view what, int error) {
  throw InputError(
      {.message = fmt::format("Cannot run OCaml's front end: {}: {}.", what, std::strerror(error))});
}

// A socket and not a pipe, because writing to a socket can be told not to raise SIGPIPE.
class Channel {
 public:
  Channel() {
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0) fail("socketpair", errno);
  }
  Channel(const Channel&) = delete;
  auto operator=(const Channel&) -> Channel& = delete;
  ~Channel() {
    close_ours();
    close_theirs();
  }

  // Negative once closed, which `poll` skips.
  auto ours() const -> int { return ends_[0]; }
  auto theirs() const -> int { return ends_[1]; }
  void close_ours() { close_end(ends_[0]); }
  void close_theirs() { close_end(ends_[1]); }

  void send_some(std::string_view& rest) {
    const ssize_t sent = send(ours(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent > 0) rest.remove_prefix(static_cast<size_t>(sent));
    if (rest.empty() || has_failed(sent)) close_ours();
  }
  void receive_some(std::string& received) {
    std::array<char, 1U << 16U> buffer;
    const ssize_t count = recv(ours(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count > 0) received.append(buffer.data(), static_cast<size_t>(count));
    if (count == 0 || has_failed(count)) close_ours();
  }

 private:
  static auto has_failed(ssize_t count) -> bool { return count < 0 && errno != EAGAIN && errno != EINTR; }
  static void close_end(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }

  std::array<int, 2> ends_{-1, -1};
};

// The child's standard input, output and error.
using Channels = std::array<Channel, 3>;

auto spawn(const std::string& folder, Channels& channels) -> pid_t {
  std::string driver = folder + "/driver";
  std::string stdlib = folder + "/stdlib";
  // One domain, and a minor heap that a short program never fills.
  std::string parameters = "OCAMLRUNPARAM=d=1,s=1M";
  const std::array<char*, 3> arguments = {driver.data(), stdlib.data(), nullptr};
  const std::array<char*, 2> environment = {parameters.data(), nullptr};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; const Channel& channel : channels) {
    posix_spawn_file_actions_adddup2(&actions, channel.theirs(), stream++);
  }
  pid_t child = 0;
  const int error =
      posix_spawn(&child, driver.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(driver, error);
  for (Channel& channel : channels) channel.close_theirs();
  return child;
}

// False if the deadline comes first.
auto converse(Channels& channels, std::string_view input, DriverRun& run, Clock::time_point deadline)
    -> bool {
  auto& [in, out, err] = channels;
  while (out.ours() >= 0 || err.ours() >= 0) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) return false;
    std::array<pollfd, 3> ready = {
        {{in.ours(), POLLOUT, 0}, {out.ours(), POLLIN, 0}, {err.ours(), POLLIN, 0}}};
    poll(ready.data(), ready.size(), static_cast<int>(left));
    if (ready[0].revents != 0) in.send_some(input);
    if (ready[1].revents != 0) out.receive_some(run.output);
    if (ready[2].revents != 0) err.receive_some(run.errors);
  }
  return true;
}

// As a shell reports it.
auto wait_for(pid_t child) -> int {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

auto installed_library_folder() -> std::string {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib" / "flambdascope";
}

auto ProcessFrontEnd::run_driver(std::string_view input) -> DriverRun {
  Channels channels;
  const pid_t child = spawn(folder_, channels);
  DriverRun run;
  run.timed_out = !converse(channels, input, run, Clock::now() + time_limit_);
  if (run.timed_out) kill(child, SIGKILL);
  run.status = wait_for(child);
  return run;
}

}  // namespace flambdascope
