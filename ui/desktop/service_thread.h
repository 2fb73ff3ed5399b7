#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "ui/platform.h"

namespace flambdascope::ui {

// A `Service` on a thread of its own, with the job semantics of `Platform`.
class ServiceThread {
 public:
  // `on_result` is called on that thread when a result is ready to take.
  explicit ServiceThread(std::function<void()> on_result);
  ServiceThread(const ServiceThread&) = delete;
  auto operator=(const ServiceThread&) -> ServiceThread& = delete;
  // Does not wait for a job, so that the window closes at once.
  ~ServiceThread();

  void start(std::string request);
  auto take_result() -> std::optional<JobResult>;
  void cancel();

 private:
  struct Mailbox;
  std::shared_ptr<Mailbox> mailbox_;
};

}  // namespace flambdascope::ui
