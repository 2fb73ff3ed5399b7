#include "ui/panels/canvas.h"

#include <algorithm>

#include "ui/panels/keys.h"

namespace flambdascope::ui {
namespace {

constexpr float smallest_zoom = 0.02F;
constexpr auto download_icon = "\uf019";

}  // namespace

auto Canvas::draw_buttons(Context& ui, ImRect& header, ImVec2 size, ImVec2 view) -> bool {
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) notice_.clear();
  if (button_right(ui, header,
                   {.name = prefix_ + "fit",
                    .icon = icon::fit,
                    .help = "Fit the whole picture (8). Drag to pan, and scroll to zoom."}) ||
      is_shortcut(ui, ImGuiKey_8)) {
    frame(size, view, smallest_zoom, 1.5F);
    is_steered = false;
  }
  if (header.GetWidth() > ui.px(84)) {
    if (button_right(ui, header, {.name = prefix_ + "zoom_in", .icon = icon::plus, .help = "Zoom in"}))
      zoom_about(view / 2, 1.25F);
    if (button_right(ui, header, {.name = prefix_ + "zoom_out", .icon = icon::minus, .help = "Zoom out"}))
      zoom_about(view / 2, 0.8F);
  }
  const bool is_pressed =
      header.GetWidth() > ui.px(24) &&
      button_right(ui, header, {.name = prefix_ + "svg", .icon = download_icon, .help = "Save as SVG"});
  return is_pressed || is_shortcut(ui, prefix_.empty() ? ImGuiKey_6 : ImGuiKey_7);
}

void Canvas::save(Context& ui, const std::string& name, const std::string& contents) {
  notice_ = ui.session.platform().save_file(name, contents);
}

void Canvas::steer(Context& ui, const std::string& name, const ImRect& area) {
  claim(ui, name, area);
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
    offset += io.MouseDelta / ui.scale;
    is_steered = true;
  }
  if (ImGui::IsItemHovered()) {
    // A wheel zooms, and so does a pinch, which the page sends only to an owner of the wheel. Two fingers
    // pan.
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
    const bool zooms = io.KeyCtrl || io.MouseSource == ImGuiMouseSource_Mouse;
    if (zooms && io.MouseWheel != 0)
      zoom_about((io.MousePos - area.Min) / ui.scale, std::pow(1.15F, io.MouseWheel));
    const ImVec2 pan(io.MouseWheelH, zooms ? 0 : io.MouseWheel);
    offset += pan * 30;
    is_steered = is_steered || pan.x != 0 || pan.y != 0;
  }
}

void Canvas::draw_overlays(Context& ui, const ImRect& area, const GraphLayout& layout,
                           std::optional<uint32_t> focus) {
  // A picture that only just overflows is better left uncovered.
  const ImVec2 shown = vec(layout.size) * zoom * ui.scale;
  if (shown.x > 1.3F * area.GetWidth() || shown.y > 1.3F * area.GetHeight())
    draw_overview(ui, area, layout, focus);
  if (notice_.empty()) return;
  const RunStyle style{
      .code = ui.sans(15), .line_height = ui.row_height(), .max_lines = 5, .colour = ui.colours.on_accent};
  const float width = area.GetWidth() - ui.px(20);
  fill({area.Min, {area.Max.x, area.Min.y + measure_runs({{notice_}}, width, style).size.y + ui.px(8)}},
       ui.colours.accent);
  draw_runs(ui, {{notice_}}, area.Min + ui.px(10, 4), width, style);
}

void Canvas::draw_overview(Context& ui, const ImRect& area, const GraphLayout& layout,
                           std::optional<uint32_t> focus) {
  const ImVec2 size = vec(layout.size);
  const ImVec2 most = ImMin(ui.px(130, 150), area.GetSize() / 3);
  // A very long picture is stretched across, so that its map can be seen and hit.
  const ImVec2 map_size = ImFloor(ImMax(size * std::min(most.x / size.x, most.y / size.y), most / 3));
  const ImRect card(area.Max - ui.px(14, 14) - map_size, area.Max - ui.px(6, 6));
  const ImRect map = inset(card, ui.px(4, 4));
  const ImVec2 scale = map_size / size;
  const ScrollArea window("overview", card, {}, {-1, -1},
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  claim(ui, prefix_ + "overview", card);
  const ImVec2 view = area.GetSize() / ui.scale;
  if (ImGui::IsItemActive()) {
    offset = view / 2 - (ImClamp(ImGui::GetMousePos(), map.Min, map.Max) - map.Min) / scale * zoom;
    is_steered = true;
  }
  fill(card, ui.colours.sunken, ui.px(4));
  outline(card, ui.colours.border, ui.px(4));
  const auto draw_box = [&](const Box& box, ImU32 colour, float least) {
    const ImVec2 corner = ImFloor(map.Min + vec(box.corner) * scale);
    fill({corner, corner + ImMax(ImFloor(vec(box.size) * scale), {least, least})}, colour);
  };
  for (const Box& box : layout.boxes) draw_box(box, faded(ui.colours.faint, 0.55F), 1);
  if (focus) draw_box(layout.boxes[*focus], ui.colours.focus, ui.px(4));
  ImRect seen(map.Min - offset / zoom * scale, map.Min + (view - offset) / zoom * scale);
  seen.ClipWithFull(card);
  fill(seen, faded(ui.colours.accent, 0.1F));
  outline(seen, ui.colours.accent);
}

void Canvas::frame(ImVec2 size, ImVec2 view, float least_zoom, float most_zoom) {
  const ImVec2 room = (view - ImVec2(2 * margin, 2 * margin)) / size;
  zoom = std::max(std::min({room.x, room.y, most_zoom}), least_zoom);
  // Pictures grow down and to the right, so spare room is left there.
  offset = {std::max(margin, (view.x - size.x * zoom) / 4), margin};
}

void Canvas::bring_into_view(const Box& box, ImVec2 view) {
  const ImVec2 low = ImVec2(margin, margin) - vec(box.corner) * zoom;
  const ImVec2 high = view - ImVec2(margin, margin) - ImVec2(box.right(), box.bottom()) * zoom;
  offset = ImMax(ImMin(offset, high), low);
}

void Canvas::zoom_about(ImVec2 pivot, float factor) {
  const float wanted = std::clamp(zoom * factor, smallest_zoom, 3.0F);
  offset = pivot - (pivot - offset) * (wanted / zoom);
  zoom = wanted;
  is_steered = true;
}

}  // namespace flambdascope::ui
