#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "ui/model/picture.h"

namespace flambdascope::ui {
namespace {

constexpr float margin = 14;
constexpr std::array ink_colours = {"#4b5468", "#8030c0", "#4b5468", "#b04a00",
                                    "#0a7078", "#171b26", "#1a56d0", "#0a7078"};
constexpr auto plain_edge = "#6e778b";
constexpr auto loop_edge = "#4350d8";
constexpr auto exception_edge = "#c8283a";

// Bytes that are not UTF-8 become U+FFFD.
auto as_utf8(std::string_view bytes) -> std::string {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

using Escapes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// XML has no way to write most control characters, or U+FFFE and U+FFFF. A terminal would obey the rest.
auto escaped(std::string_view bytes, Escapes escapes) -> std::string {
  const std::string text = as_utf8(bytes);
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const auto escape =
        std::ranges::find_if(escapes, [&](const auto& entry) { return rest.starts_with(entry.first); });
    const bool is_high_control =
        rest.size() > 1 && rest[0] == '\xC2' && static_cast<unsigned char>(rest[1]) < 0xA0;
    const bool is_no_character = rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF");
    if (escape != escapes.end()) {
      result += escape->second;
    } else if (is_no_character || is_high_control || rest[0] == '\x7F' ||
               (rest[0] != '\n' && static_cast<unsigned char>(rest[0]) < ' ')) {
      result += "\uFFFD";
    } else {
      result += rest[0];
    }
    rest.remove_prefix(is_no_character ? 3 : is_high_control ? 2 : 1);
  }
  return result;
}

auto xml(std::string_view text) -> std::string {
  return escaped(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

// Graphviz reads entities even in a quoted string.
auto dot(std::string_view text) -> std::string {
  return escaped(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\n"}});
}

// Cut with an ellipsis, if it is too wide.
auto fitted(trace::Runs runs, float width) -> trace::Runs {
  if (code_width(trace::text_of(runs)) <= width) return runs;
  while (!runs.empty() && code_width(trace::text_of(runs)) + character_width > width) {
    std::string& text = runs.back().text;
    while (!text.empty() && (text.back() & 0xC0) == 0x80) text.pop_back();
    if (!text.empty()) text.pop_back();
    if (text.empty()) runs.pop_back();
  }
  runs.push_back({"…", trace::Ink::punctuation});
  return runs;
}

auto colour_of(const Picture::Connector& connector, const Route& route) -> std::string_view {
  return connector.is_exception ? exception_edge : route.loops_back ? loop_edge : plain_edge;
}

auto svg_connector(const Picture::Connector& connector, const Route& route, bool has_arrow) -> std::string {
  const auto colour = colour_of(connector, route);
  std::string points;
  for (const Point point : route.points) points += fmt::format("{},{} ", point.x, point.y);
  std::string svg =
      fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='{}'{}/>\n", points, colour,
                  route.loops_back ? 2.4 : 1.4, connector.is_exception ? " stroke-dasharray='5 3'" : "");
  if (has_arrow) {
    svg += fmt::format("<path d='M{},{} {}z' fill='{}'/>\n", route.points.back().x, route.points.back().y,
                       route.loops_back ? "m-2,0 l11,-6 v12" : "m0,1 l-4.5,-8 h9", colour);
  }
  if (!connector.label.empty()) {
    svg += fmt::format("<text x='{}' y='{}' fill='{}'>{}</text>\n", route.points[0].x + 5,
                       route.points[0].y + 14, colour,
                       xml(trace::text_of(fitted({{connector.label}}, port_spacing - 6))));
  }
  return svg;
}

// The app's icons come from a font, which whoever opens the file may lack.
auto svg_icons(const Picture::Shape& shape, const Box& box) -> std::string {
  std::string svg;
  float left = box.right() - Picture::padding.x / 2;
  const auto add = [&](std::string_view title, std::string_view path, std::string_view paint,
                       std::string_view colour) {
    left -= Picture::icon_width;
    svg += fmt::format("<path d='M{},{} {}' {}='{}'><title>{}</title></path>\n", left, box.bottom() - 17,
                       path, paint, colour, title);
  };
  if (shape.is_loop)
    add("A loop", "m9,3 a4.4,4.4 0 1 0 1,4 m0,-7 v3.5 h-3.5", "fill='none' stroke-width='1.5' stroke",
        loop_edge);
  if (shape.may_raise) add("It may raise", "m7,0 l-6,7 h3.5 l-1.5,5 l6,-7 h-3.5z", "fill", exception_edge);
  return svg;
}

auto svg_tags(const Picture::Shape& shape, const Box& box) -> std::string {
  constexpr std::array colours = {"#14783c", exception_edge, "#9a5b00"};
  std::string svg;
  float left = box.corner.x + Picture::padding.x / 2;
  for (const auto& [sort, whole] : shape.tags) {
    const std::string text = trace::text_of(fitted({{whole}}, (box.right() - left - 8) / 0.75F));
    svg += fmt::format(
        "<rect x='{0}' y='{1}' width='{2}' height='15' rx='3' fill='{3}' opacity='0.16'/>"
        "<text x='{4}' y='{5}' font-size='10' fill='{3}'>{6}</text>\n",
        left, box.bottom() - 19, Picture::tag_width(text) - 3, colours[std::to_underlying(sort)], left + 3,
        box.bottom() - 8, xml(text));
    left += Picture::tag_width(text);
    if (left + Picture::icon_width > box.right()) break;
  }
  return svg;
}

auto dot_label(const Picture::Shape& shape, const Box& box) -> std::string {
  // DOT's letters are 6 wide.
  const float room = (box.size.x - Picture::padding.x) * character_width / 6;
  std::string label;
  for (const Picture::Line& line : shape.lines) label += dot(trace::text_of(fitted(line.runs, room))) + "\\l";
  std::vector<std::string> notes;
  if (shape.is_loop) notes.emplace_back("loop");
  if (shape.may_raise) notes.emplace_back("may raise");
  for (const auto& [sort, text] : shape.tags) notes.push_back(text);
  if (notes.empty()) return label;
  return label + dot(trace::text_of(fitted({{fmt::format("[{}]", fmt::join(notes, ", "))}}, room))) + "\\l";
}

// Graphviz counts upwards, and takes a route as cubic curves that stop short of the arrow's head.
auto dot_route(const Route& route, float height, bool has_arrow) -> std::string {
  const auto at = [&](Point point) { return fmt::format("{},{}", point.x, height - point.y); };
  std::vector<Point> points = route.points;
  std::string text = has_arrow ? "e," + at(points.back()) + " " : "";
  if (has_arrow) (route.loops_back ? points.back().x : points.back().y) += route.loops_back ? 7 : -7;
  text += at(points[0]);
  for (size_t i = 1; i < points.size(); ++i)
    text += fmt::format(" {0} {1} {1}", at(points[i - 1]), at(points[i]));
  return fmt::format("pos=\"{}\", lp=\"{}\"", text, at({points[0].x + 16, points[0].y + 9}));
}

auto svg_shape(const Picture::Shape& shape, const Box& box) -> std::string {
  std::string svg = shape.detail.empty() ? "<g>\n" : fmt::format("<g><title>{}</title>\n", xml(shape.detail));
  svg += fmt::format("<rect x='{}' y='{}' width='{}' height='{}' rx='{}' fill='{}' stroke='#9aa0ae'{}/>\n",
                     box.corner.x, box.corner.y, box.size.x, box.size.y, shape.is_round ? 13 : 6,
                     shape.is_round ? "#f4f5f9" : "#fff", shape.is_dashed ? " stroke-dasharray='5 3'" : "");
  float baseline = box.corner.y + Picture::padding.y + 14;
  for (const Picture::Line& line :
       std::span(shape.lines).first(shape.tags.empty() ? shape.lines.size() : 1)) {
    svg +=
        fmt::format("<text x='{}' y='{}' xml:space='preserve'>", box.corner.x + Picture::padding.x, baseline);
    const bool is_prose = line.runs.size() == 1 && line.runs[0].ink == trace::Ink::prose;
    for (const trace::Run& run :
         is_prose ? line.runs : fitted(line.runs, box.size.x - 2 * Picture::padding.x)) {
      svg += fmt::format("<tspan fill='{}'{}>{}</tspan>", ink_colours[std::to_underlying(run.ink)],
                         is_prose ? " font-family='Inter, sans-serif' font-size='11'" : "", xml(run.text));
    }
    svg += "</text>\n";
    baseline += Picture::line_height;
  }
  return svg + svg_tags(shape, box) + svg_icons(shape, box) + "</g>\n";
}

}  // namespace

auto svg_of(const Picture& picture) -> std::string {
  const GraphLayout& layout = picture.layout;
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='JetBrains Mono, DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='13'>\n"
      "<title>{2}</title>\n<rect width='100%' height='100%' fill='#fff'/>\n<g transform='translate({3} "
      "{3})'>\n",
      layout.size.x + 2 * margin, layout.size.y + 2 * margin, xml(picture.title), margin);
  for (size_t i = 0; i < picture.shapes.size(); ++i) svg += svg_shape(picture.shapes[i], layout.boxes[i]);
  for (size_t i = 0; i < picture.connectors.size(); ++i)
    svg += svg_connector(picture.connectors[i], layout.routes[i], picture.has_arrows);
  return svg + "</g>\n</svg>\n";
}

auto dot_of(const Picture& picture) -> std::string {
  constexpr float points_per_inch = 72;
  std::string text = fmt::format(
      "digraph \"{}\" {{\n  node [shape=box, style=rounded, fontname=monospace, fontsize=10, "
      "margin=\"0.07,0\"];\n"
      "  edge [fontname=monospace, fontsize=10, arrowsize=0.7];\n",
      dot(picture.title));
  for (size_t i = 0; i < picture.shapes.size(); ++i) {
    const Picture::Shape& shape = picture.shapes[i];
    const Box& box = picture.layout.boxes[i];
    text += fmt::format("  n{} [label=\"{}\", pos=\"{},{}\", width={:.2f}, height={:.2f}{}];\n", i,
                        dot_label(shape, box), box.corner.x + box.size.x / 2,
                        picture.layout.size.y - box.corner.y - box.size.y / 2, box.size.x / points_per_inch,
                        box.size.y / points_per_inch, shape.is_dashed ? ", style=\"rounded,dashed\"" : "");
  }
  for (size_t i = 0; i < picture.connectors.size(); ++i) {
    const Picture::Connector& connector = picture.connectors[i];
    text +=
        fmt::format("  n{} -> n{} [label=\"{}\", color=\"{}\", {}{}{}];\n", connector.link.from,
                    connector.link.to, dot(connector.label), colour_of(connector, picture.layout.routes[i]),
                    dot_route(picture.layout.routes[i], picture.layout.size.y, picture.has_arrows),
                    connector.is_exception ? ", style=dashed" : "", picture.has_arrows ? "" : ", dir=none");
  }
  return text + "}\n";
}

}  // namespace flambdascope::ui
