#pragma once

#include <imgui.h>

#include "trace/rules.h"
#include "trace/view/phrase.h"

namespace flambdascope::ui {

struct Palette {
  ImU32 backdrop, panel, raised, sunken, border;
  ImU32 text, muted, faint;
  ImU32 accent, on_accent, focus, picked;
  ImU32 added, removed, refined;
  ImU32 keyword, constant, type, continuation, symbol, string;
  ImU32 convert, down, flow, up;

  auto of(trace::Ink ink) const -> ImU32;
  auto of(Phase phase) const -> ImU32;
};
auto palette(bool dark, bool high_contrast) -> const Palette&;

auto faded(ImU32 colour, float opacity) -> ImU32;

struct Fonts {
  ImFont* regular = nullptr;
  ImFont* semibold = nullptr;
  ImFont* mono = nullptr;
  ImFont* icons = nullptr;
};
auto load_fonts() -> Fonts;

// For the few things that ImGui draws itself: scroll bars, popups and text fields.
void apply_style(const Palette& colours, float scale);

// In the font Fork Awesome.
namespace icon {
inline constexpr auto first = "\uf048";
inline constexpr auto last = "\uf051";
inline constexpr auto left = "\uf060";
inline constexpr auto right = "\uf061";
inline constexpr auto play = "\uf04b";
inline constexpr auto pause = "\uf04c";
inline constexpr auto book = "\uf02d";
inline constexpr auto full_screen = "\uf0b2";
inline constexpr auto stop = "\uf04d";
inline constexpr auto plus = "\uf067";
inline constexpr auto minus = "\uf068";
inline constexpr auto cross = "\uf00d";
inline constexpr auto tick = "\uf00c";
inline constexpr auto open = "\uf0d7";
inline constexpr auto closed = "\uf0da";
inline constexpr auto contrast = "\uf042";
inline constexpr auto enlarge = "\uf065";
inline constexpr auto shrink = "\uf066";
inline constexpr auto fit = "\uf05b";
inline constexpr auto unfold = "\uf196";
inline constexpr auto fold = "\uf147";
inline constexpr auto lock = "\uf023";
inline constexpr auto error = "\uf057";
inline constexpr auto warning = "\uf071";
inline constexpr auto keyboard = "\uf11c";
inline constexpr auto pencil = "\uf040";
inline constexpr auto loop = "\uf01e";
inline constexpr auto search = "\uf002";
inline constexpr auto filter = "\uf0b0";
inline constexpr auto pin = "\uf08d";
inline constexpr auto back = "\uf112";
inline constexpr auto forward = "\uf064";
inline constexpr auto bolt = "\uf0e7";
inline constexpr auto sliders = "\uf1de";
inline constexpr auto help = "\uf059";
inline constexpr auto wait = "\uf252";
inline constexpr auto undo = "\uf0e2";
}  // namespace icon

}  // namespace flambdascope::ui
