#include "ui/panels/theme.h"

#include <array>
#include <cmath>
#include <utility>

#include "ui/resources.h"

namespace flambdascope::ui {
namespace {

constexpr auto rgb(uint32_t hex) -> ImU32 {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU, 0xFF);
}

constexpr Palette light_palette{.backdrop = rgb(0xECEEF3),
                                .panel = rgb(0xFFFFFF),
                                .raised = rgb(0xFFFFFF),
                                .sunken = rgb(0xF4F5F9),
                                .border = rgb(0xD5D9E2),
                                .text = rgb(0x171B26),
                                .muted = rgb(0x4B5468),
                                .faint = rgb(0x6E778B),
                                .accent = rgb(0x4350D8),
                                .on_accent = rgb(0xFFFFFF),
                                .focus = rgb(0xF2AE14),
                                .picked = rgb(0x1593E0),
                                .added = rgb(0x12803C),
                                .removed = rgb(0xC8283A),
                                .refined = rgb(0xA85C00),
                                .keyword = rgb(0x8030C0),
                                .constant = rgb(0xB04A00),
                                .type = rgb(0x0A7078),
                                .continuation = rgb(0x1A56D0),
                                .symbol = rgb(0x0A7078),
                                .string = rgb(0x1E7A30),
                                .convert = rgb(0x0B8286),
                                .down = rgb(0x4350D8),
                                .flow = rgb(0xA8630A),
                                .up = rgb(0xB8337F)};

constexpr Palette dark_palette{.backdrop = rgb(0x0E1016),
                               .panel = rgb(0x181B24),
                               .raised = rgb(0x272C3A),
                               .sunken = rgb(0x13161E),
                               .border = rgb(0x2E3443),
                               .text = rgb(0xE8EBF2),
                               .muted = rgb(0xA5AEC2),
                               .faint = rgb(0x858EA5),
                               .accent = rgb(0x8F9BFF),
                               .on_accent = rgb(0x0E1016),
                               .focus = rgb(0xE0A526),
                               .picked = rgb(0x3DAEF5),
                               .added = rgb(0x5BD68A),
                               .removed = rgb(0xFF7D88),
                               .refined = rgb(0xF2B85C),
                               .keyword = rgb(0xCB9CF7),
                               .constant = rgb(0xFFAB70),
                               .type = rgb(0x62D0D0),
                               .continuation = rgb(0x7DB4FF),
                               .symbol = rgb(0x62D0D0),
                               .string = rgb(0x9AD88A),
                               .convert = rgb(0x45C4C4),
                               .down = rgb(0x8F9BFF),
                               .flow = rgb(0xE8B055),
                               .up = rgb(0xF285BF)};

// In these two, every colour of text stands at least 7 to 1 against the panels.
constexpr Palette stark_light_palette{.backdrop = rgb(0xFFFFFF),
                                      .panel = rgb(0xFFFFFF),
                                      .raised = rgb(0xFFFFFF),
                                      .sunken = rgb(0xF2F2F2),
                                      .border = rgb(0x000000),
                                      .text = rgb(0x000000),
                                      .muted = rgb(0x1A1A1A),
                                      .faint = rgb(0x333333),
                                      .accent = rgb(0x0B1FB0),
                                      .on_accent = rgb(0xFFFFFF),
                                      .focus = rgb(0xE08A00),
                                      .picked = rgb(0x00478F),
                                      .added = rgb(0x00561E),
                                      .removed = rgb(0x9C0016),
                                      .refined = rgb(0x6B3800),
                                      .keyword = rgb(0x5C0A9E),
                                      .constant = rgb(0x7A2E00),
                                      .type = rgb(0x004C54),
                                      .continuation = rgb(0x0036A8),
                                      .symbol = rgb(0x004C54),
                                      .string = rgb(0x0A5416),
                                      .convert = rgb(0x004F52),
                                      .down = rgb(0x0B1FB0),
                                      .flow = rgb(0x6B3800),
                                      .up = rgb(0x860A52)};

constexpr Palette stark_dark_palette{.backdrop = rgb(0x000000),
                                     .panel = rgb(0x000000),
                                     .raised = rgb(0x000000),
                                     .sunken = rgb(0x141414),
                                     .border = rgb(0xFFFFFF),
                                     .text = rgb(0xFFFFFF),
                                     .muted = rgb(0xEDEDED),
                                     .faint = rgb(0xD0D0D0),
                                     .accent = rgb(0xB4C0FF),
                                     .on_accent = rgb(0x000000),
                                     .focus = rgb(0xFFD000),
                                     .picked = rgb(0x6CD0FF),
                                     .added = rgb(0x70F5A0),
                                     .removed = rgb(0xFFA3AB),
                                     .refined = rgb(0xFFD27A),
                                     .keyword = rgb(0xE3BFFF),
                                     .constant = rgb(0xFFC599),
                                     .type = rgb(0x7DF0F0),
                                     .continuation = rgb(0xA3CCFF),
                                     .symbol = rgb(0x7DF0F0),
                                     .string = rgb(0xB5F2A5),
                                     .convert = rgb(0x6FE8E8),
                                     .down = rgb(0xB4C0FF),
                                     .flow = rgb(0xFFD27A),
                                     .up = rgb(0xFFA8D8)};

auto add_font(const char* name, bool merge = false) -> ImFont* {
  const std::string_view bytes = resource(name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merge;
  config.PixelSnapH = true;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                    static_cast<int>(bytes.size()), 0, &config);
}

}  // namespace

auto Palette::of(trace::Ink ink) const -> ImU32 {
  return std::array{
      text, keyword, muted, constant, type, text, continuation, symbol}[std::to_underlying(ink)];
}

auto Palette::of(Phase phase) const -> ImU32 {
  return std::array{convert, down, flow, up}[std::to_underlying(phase)];
}

auto palette(bool dark, bool high_contrast) -> const Palette& {
  if (high_contrast) return dark ? stark_dark_palette : stark_light_palette;
  return dark ? dark_palette : light_palette;
}

auto faded(ImU32 colour, float opacity) -> ImU32 {
  const auto alpha = static_cast<ImU32>(static_cast<float>(colour >> IM_COL32_A_SHIFT) * opacity);
  return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

// Each text font falls back on another for the signs that it lacks.
auto load_fonts() -> Fonts {
  Fonts fonts;
  fonts.regular = add_font("fonts/regular");
  add_font("fonts/mono", true);
  fonts.semibold = add_font("fonts/semibold");
  fonts.mono = add_font("fonts/mono");
  add_font("fonts/regular", true);
  fonts.icons = add_font("fonts/icons");
  return fonts;
}

void apply_style(const Palette& colours, float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = std::round(16 * scale);
  style.AntiAliasedLinesUseTex = false;  // SDL's software renderer cannot filter textures.
  style.WindowPadding = style.ItemSpacing = {0, 0};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.PopupBorderSize = style.FrameBorderSize = 1;
  style.PopupRounding = 8 * scale;
  style.FrameRounding = 5 * scale;
  style.FramePadding = ImVec2(8, 6) * scale;
  style.ScrollbarSize = std::round(11 * scale);
  style.ScrollbarRounding = 6 * scale;
  const auto set = [&](ImGuiCol role, ImU32 colour) {
    style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(ImGuiCol_WindowBg, colours.panel);  // The window is cleared to it.
  set(ImGuiCol_PopupBg, colours.raised);
  set(ImGuiCol_Border, colours.border);
  set(ImGuiCol_Text, colours.text);
  set(ImGuiCol_InputTextCursor, colours.text);
  set(ImGuiCol_FrameBg, colours.sunken);
  set(ImGuiCol_TextSelectedBg, faded(colours.accent, 0.3F));
  set(ImGuiCol_NavCursor, 0);
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, faded(colours.faint, 0.35F));
  set(ImGuiCol_ScrollbarGrabHovered, faded(colours.faint, 0.6F));
  set(ImGuiCol_ScrollbarGrabActive, colours.faint);
}

}  // namespace flambdascope::ui
