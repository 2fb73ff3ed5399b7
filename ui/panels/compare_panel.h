#pragma once

#include <memory>

#include "ui/panels/context.h"

namespace flambdascope::ui {

// The session's configuration, on the left, against another, or against the result in a .fl file.
class ComparePanel {
 public:
  void draw(Context& ui, ImRect area);
  // What was on screen, in words.
  std::vector<std::string> shown;

 private:
  enum class Tab : uint8_t { results, constants, layouts };
  // A row of the diff, or a stretch of like rows that is left out.
  struct Line {
    size_t row = 0;
    size_t hidden = 0;
  };

  void take_keys(Context& ui);
  void draw_header(Context& ui, ImRect& header, const std::string& given);
  void go_to_parting(Context& ui, bool is_left, const Comparison::Step& step);
  void draw_given(Context& ui, ImRect area, const std::string& file, const Comparison* comparison);
  void draw_side(Context& ui, ImRect area, bool is_left, const Comparison* comparison,
                 const ServiceResponse* runs);
  void draw_parting(Context& ui, ImRect area, bool is_left, const Comparison::Side& side);
  void draw_tabs(Context& ui, ImRect bar, const Comparison& comparison);
  void fold(const Comparison& comparison);
  void draw_results(Context& ui, const ImRect& area, const Comparison& comparison);
  void draw_constants(Context& ui, const ImRect& area, const Comparison& comparison);
  void draw_layouts(Context& ui, const ImRect& area, const Comparison& comparison);

  std::optional<Options> other_;
  std::shared_ptr<const ServiceResponse> answer_;
  Tab tab_ = Tab::results;
  bool shows_all_ = false;
  bool prefers_given_ = true;
  bool shows_given_ = false;
  std::vector<Line> lines_;
  size_t difference_count_ = 0;
};

}  // namespace flambdascope::ui
