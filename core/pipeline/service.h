#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "ocaml/front_end.h"

namespace flambdascope {

// The compiler as the app sees it from another thread or worker: bytes in and bytes out, as in messages.h.
// It keeps the last program, so a change of width or level skips the front end.
class Service {
 public:
  Service(FrontEnd& front_end, Library& library);
  Service(const Service&) = delete;
  auto operator=(const Service&) -> Service& = delete;
  ~Service();

  // Bad input and faults come back as diagnostics, never as exceptions. Another thread may set `cancelled`
  // to end a run early.
  auto answer(std::string_view request, const std::atomic<bool>* cancelled = nullptr) -> std::string;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace flambdascope
