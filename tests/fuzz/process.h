#pragma once

#include <functional>
#include <string>
#include <vector>

namespace flambdascope::fuzz {

auto map_shared(size_t size) -> void*;
void unmap_shared(void* memory, size_t size);

// A plain value that this process shares with the copies that it goes on to make.
template <class T>
class Shared {
 public:
  Shared() : value_(new(map_shared(sizeof(T))) T) {}
  Shared(const Shared&) = delete;
  auto operator=(const Shared&) -> Shared& = delete;
  ~Shared() { unmap_shared(value_, sizeof(T)); }

  auto operator*() const -> T& { return *value_; }
  auto operator->() const -> T* { return value_; }

 private:
  T* value_;
};

struct ProcessResult {
  std::string output;   // Its standard output and error.
  std::string failure;  // How it ended, unless that was with status 0.
};

// Does some work in a copy of this process, so that a crash or a hang is only a result. The limit is on
// processor time, which a busy machine does not change.
auto run_isolated(unsigned seconds, const std::function<void()>& work) -> ProcessResult;
auto run_command(unsigned seconds, std::vector<std::string> arguments) -> ProcessResult;
// Does the work in several copies at once, giving each its number. Says whether none crashed or threw.
auto run_in_parallel(unsigned count, const std::function<void(unsigned)>& work) -> bool;

}  // namespace flambdascope::fuzz
