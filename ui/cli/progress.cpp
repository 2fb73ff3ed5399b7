#include "ui/cli/progress.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <future>
#include <utility>

#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

constexpr auto clear_line = "\r\x1b[K";

void tick(const std::string& activity, const std::future<void>& finished) {
  int seconds = 0;
  while (finished.wait_for(std::chrono::seconds(1)) == std::future_status::timeout)
    std::fprintf(stderr, "%s%s... %d s", clear_line, activity.c_str(), ++seconds);
  if (seconds > 0) std::fputs(clear_line, stderr);
}

}  // namespace

class Progress::Ticker {
 public:
  explicit Ticker(std::string activity)
      : thread_(std::async(std::launch::async, tick, std::move(activity), finished_.get_future())) {}
  Ticker(const Ticker&) = delete;
  auto operator=(const Ticker&) -> Ticker& = delete;
  ~Ticker() { finished_.set_value(); }

 private:
  std::promise<void> finished_;
  std::future<void> thread_;  // Its destructor waits.
};

Progress::Progress(std::string activity) {
  if (has_threads && is_capable_terminal(STDERR_FILENO))
    ticker_ = std::make_unique<Ticker>(std::move(activity));
}

Progress::~Progress() = default;

void Progress::finish() { ticker_.reset(); }

}  // namespace flambdascope::cli
