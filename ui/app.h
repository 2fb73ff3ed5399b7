#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "ui/platform.h"

namespace flambdascope::ui {

class Desk;
class Keeper;

// The whole graphical app. It needs an ImGui context, into which it loads its fonts, and opens on
// assets/example.ml, compiled under that name.
class App {
 public:
  explicit App(Platform& platform);
  App(const App&) = delete;
  auto operator=(const App&) -> App& = delete;
  ~App();

  // Between `ImGui::NewFrame` and `ImGui::Render`.
  void frame();
  // After a frame: how many seconds may pass before the next one. Nothing means that only input or the end
  // of a job calls for one.
  auto next_frame_in() const -> std::optional<double>;

  auto keeper() -> Keeper&;
  auto desk() -> Desk&;
  // Takes `{"files": {"a.ml": "..."}, "width": 64, "level": 3, "step": 0}`, in which everything is optional
  // and the files are in link order. Throws std::invalid_argument, having changed nothing, if it is wrong.
  // It is on screen after the first frame at which `busy` is false.
  void open(std::string_view json);
  auto busy() const -> bool;
  // What a screen reader should say: the error, or else the lesson's words or the step's.
  auto announcement() const -> std::string;
  // As JSON; docs/app.md lists the fields.
  auto state() const -> std::string;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace flambdascope::ui
