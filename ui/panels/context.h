#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ui/model/session.h"
#include "ui/panels/theme.h"

namespace flambdascope::ui {

class FileMenu;
class Navigator;

enum class Pane : uint8_t { none, source, tree, graph, environment, run, compare, card };
// The tabs of the panel under the source.
enum class Report : uint8_t { output, explain, inlining };

// How the user likes things shown.
struct Preferences {
  std::optional<bool> dark{};  // Nothing follows the platform.
  bool high_contrast = false;
  bool has_motion = true;
  float zoom = 1;
  float pace = 1;  // Of autoplay, in steps a second.
  bool is_playing = false;
  trace::Detail detail = trace::Detail::plain;
  Pane enlarged = Pane::none;
  std::string function_search{};
  std::string last_lesson{};  // Its title.
  Report report = Report::output;
  std::optional<size_t> cost_to_show{};  // The gutter asks, and the Explain tab answers.
};

struct Font {
  ImFont* face = nullptr;
  float size = 0;
};

// What a panel's cached contents were worked out from.
struct Moment {
  uint64_t generation = 0;
  trace::StepId step{};
  trace::StepId previous{};
  trace::Detail detail{};
  trace::StepId in_question{};  // The next step, while a lesson asks about it.

  auto operator==(const Moment&) const -> bool = default;
};

// What every panel is given for one frame.
struct Context {
  Session& session;
  Navigator& navigator;
  FileMenu& files;
  Preferences& preferences;
  const Palette& colours;
  const Fonts& fonts;
  float scale = 1;
  bool is_dark = false;
  trace::Runs tooltip{};
  std::vector<std::pair<std::string, ImRect>> widgets{};     // For tests, and for pages that drive the app.
  std::vector<std::pair<const char*, std::string>> shown{};  // Likewise: lines of text, by their list.
  std::vector<ImRect> cleared{};                             // What the backdrop is to leave.
  std::optional<double> wake_in{};                           // Seconds until a panel wants another frame.

  auto px(float length) const -> float { return std::round(length * scale); }
  auto px(float x, float y) const -> ImVec2 { return {px(x), px(y)}; }
  auto sans(float size = 16) const -> Font { return {fonts.regular, px(size)}; }
  auto bold(float size = 16) const -> Font { return {fonts.semibold, px(size)}; }
  auto mono(float size = 17) const -> Font { return {fonts.mono, px(size)}; }
  auto icons(float size = 13) const -> Font { return {fonts.icons, px(size)}; }
  auto row_height() const -> float { return px(21); }
  // Toolbars and buttons grow with the text only while the window has room for them.
  auto chrome_scale() const -> float {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    return std::min(scale, std::max(session.platform().scale(), std::min(window.x / 1120, window.y / 630)));
  }
  // The text is so large that panels do without their headers.
  auto is_cramped() const -> bool { return preferences.zoom > 1 && ImGui::GetIO().DisplaySize.y < px(380); }
  void wake_within(double seconds) { wake_in = std::min(wake_in.value_or(seconds), seconds); }

  auto moment() const -> Moment {
    const Stepper* stepper = session.stepper();
    if (stepper == nullptr) return {};
    return {session.generation(), stepper->step(), stepper->previous(), preferences.detail,
            session.guide.step_in_question(session)};
  }
  auto runs(trace::Atom atom) const -> trace::Runs {
    return trace::runs_of(session.recording()->trace, atom, preferences.detail);
  }
  void show(const char* list, std::string line) { shown.emplace_back(list, std::move(line)); }
  void explain(std::string_view text) { tooltip = {{std::string(text)}}; }
};

// While it lives, everything is drawn at another scale.
class Rescale {
 public:
  Rescale(Context& ui, float scale) : ui_(ui), old_(std::exchange(ui.scale, scale)) {}
  Rescale(const Rescale&) = delete;
  auto operator=(const Rescale&) -> Rescale& = delete;
  ~Rescale() { ui_.scale = old_; }

 private:
  Context& ui_;
  float old_;
};

// Each of these takes a strip off a rectangle, and gives the strip.
inline auto cut_top(ImRect& area, float size) -> ImRect {
  area.Min.y += size;
  return {area.Min.x, area.Min.y - size, area.Max.x, area.Min.y};
}
inline auto cut_bottom(ImRect& area, float size) -> ImRect {
  area.Max.y -= size;
  return {area.Min.x, area.Max.y, area.Max.x, area.Max.y + size};
}
inline auto cut_left(ImRect& area, float size) -> ImRect {
  area.Min.x += size;
  return {area.Min.x - size, area.Min.y, area.Min.x, area.Max.y};
}
inline auto cut_right(ImRect& area, float size) -> ImRect {
  area.Max.x -= size;
  return {area.Max.x, area.Min.y, area.Max.x + size, area.Max.y};
}
inline auto inset(const ImRect& area, ImVec2 margin) -> ImRect {
  return {area.Min + margin, area.Max - margin};
}

}  // namespace flambdascope::ui
