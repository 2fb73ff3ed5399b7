#pragma once

#include <map>

#include "ui/model/source_marks.h"
#include "ui/panels/cost_gutter.h"

namespace flambdascope::ui {

// Shows and edits the active document.
class Editor {
 public:
  void draw(Context& ui, const ImRect& area);

 private:
  // What the marks were worked out from.
  struct MarksKey {
    Moment moment{};
    Selection selection{};
    uint32_t document = 0;
    uint64_t revision = 0;
    uint64_t checks = 0;
    float scale = 0;

    auto operator==(const MarksKey&) const -> bool = default;
  };
  class Page;

  auto fold_notes(const Context& ui, const Document& document) -> size_t;
  auto range_to_show(Context& ui, const Document& document) -> std::optional<ByteRange>;
  void follow_mouse(Context& ui, Document& document, const Page& page);

  MarksKey key_;
  SourceMarks marks_;
  CostGutter costs_;
  size_t caret_ = 0;
  std::pair<uint32_t, uint64_t> surveyed_;  // The document and revision that the next two are about.
  size_t notes_ = 0;                        // Where a lesson's notes start.
  size_t widest_code_ = 0;
  std::map<uint32_t, ImVec2> scrolls_;  // By document.
};

}  // namespace flambdascope::ui
