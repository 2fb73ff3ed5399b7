#pragma once

#include "ui/model/prompts.h"
#include "ui/panels/widgets.h"

namespace flambdascope::ui {

// While it lives and tests true, drawing goes into a titled card that takes all keys and clicks.
class Modal {
 public:
  // It is there in each frame in which `is_wanted`. The size is in pixels, and shrinks to fit the window.
  Modal(Context& ui, const char* name, bool is_wanted, std::string_view title, ImVec2 size);
  Modal(const Modal&) = delete;
  auto operator=(const Modal&) -> Modal& = delete;
  ~Modal();

  explicit operator bool() const { return is_shown_; }
  // Draws Cancel at the right of `buttons`. Gives whether that or Esc was pressed.
  auto is_cancelled(Context& ui) -> bool;

  ImRect body;
  ImRect buttons;

 private:
  bool is_open_ = false;
  bool is_shown_ = false;
};

void draw_notice(Context& ui, Prompts& prompts);
void draw_question(Context& ui, Prompts& prompts);

}  // namespace flambdascope::ui
