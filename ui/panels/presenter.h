#pragma once

#include <array>

#include "ui/panels/context.h"

namespace flambdascope::ui {

inline constexpr std::array text_sizes = {75, 90, 100, 115, 130, 150, 175, 200, 250, 300};  // Per cent.
inline constexpr float slowest_pace = 0.25F;
inline constexpr float fastest_pace = 16;
// In the order of their keys, from 1.
inline constexpr std::array numbered_panes = {Pane::source, Pane::tree, Pane::graph, Pane::environment,
                                              Pane::run};

void change_text_size(Preferences& preferences, bool larger);
void toggle_enlarged(Preferences& preferences, Pane pane);
void toggle_playing(Context& ui);

// Autoplay, the blank screen, and the keys of someone at a lectern.
class Presenter {
 public:
  // Before anything is drawn.
  void update(Context& ui);
  auto is_blank() const -> bool { return is_blank_; }

 private:
  void play(Context& ui);

  std::optional<double> stepped_at_;
  size_t page_ = 0;
  bool is_blank_ = false;
};

}  // namespace flambdascope::ui
