#include "ui/desktop/service_thread.h"

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <utility>

#include "ocaml/process_front_end.h"
#include "pipeline/service.h"

namespace flambdascope::ui {
namespace {

// Address space only: pages are committed as they are touched.
constexpr size_t stack_bytes = size_t{512} << 20U;

// std::thread cannot set the size of its stack.
void detach_with_big_stack(std::function<void()> work) {
  using Work = std::function<void()>;
  const auto entry = [](void* argument) -> void* {
    (*std::unique_ptr<Work>(static_cast<Work*>(argument)))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, entry, new Work(std::move(work)));
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start the compiler's thread");
}

}  // namespace

struct ServiceThread::Mailbox {
  std::mutex mutex;
  std::condition_variable changed;
  std::optional<std::string> request;
  std::string response;
  std::string_view untaken;  // Of `response`.
  std::function<void()> on_result;
  std::atomic<bool> cancelled = false;  // Of the job that is running.
  bool closed = false;

  void drop_response() {
    untaken = {};
    std::string().swap(response);
  }

  void serve(const std::string& folder) {
    ProcessFrontEnd front_end(folder);
    FolderLibrary library(folder);
    Service service(front_end, library);

    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return closed || request; });
      if (closed) return;
      const std::string job = *std::exchange(request, std::nullopt);
      cancelled = false;

      lock.unlock();
      std::string answer = service.answer(job, &cancelled);
      lock.lock();

      if (cancelled) continue;
      untaken = response = std::move(answer);
      on_result();
    }
  }
};

ServiceThread::ServiceThread(std::function<void()> on_result) : mailbox_(std::make_shared<Mailbox>()) {
  mailbox_->on_result = std::move(on_result);
  detach_with_big_stack(
      [mailbox = mailbox_, folder = installed_library_folder()] { mailbox->serve(folder); });
}

ServiceThread::~ServiceThread() {
  const std::scoped_lock lock(mailbox_->mutex);
  mailbox_->cancelled = true;
  mailbox_->closed = true;
  mailbox_->changed.notify_one();
}

void ServiceThread::start(std::string request) {
  const std::scoped_lock lock(mailbox_->mutex);
  mailbox_->request = std::move(request);
  mailbox_->changed.notify_one();
}

auto ServiceThread::take_result() -> std::optional<JobResult> {
  const std::scoped_lock lock(mailbox_->mutex);
  std::string_view& untaken = mailbox_->untaken;
  if (untaken.empty()) return std::nullopt;
  JobResult result{std::string(untaken.substr(0, JobResult::part_bytes))};
  untaken.remove_prefix(result.response.size());
  untaken.empty() ? mailbox_->drop_response() : mailbox_->on_result();
  return result;
}

void ServiceThread::cancel() {
  const std::scoped_lock lock(mailbox_->mutex);
  mailbox_->cancelled = true;
  mailbox_->request.reset();
  mailbox_->drop_response();
}

}  // namespace flambdascope::ui
