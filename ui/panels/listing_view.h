#pragma once

#include <memory>

#include "ui/model/listing.h"
#include "ui/panels/context.h"

namespace flambdascope::ui {

// The whole program as text: the Lambda that conversion starts from, or the Fexpr that simplifying ends with.
class ListingView {
 public:
  enum class Language : uint8_t { lambda, fexpr };
  explicit ListingView(Language language) : language_(language) {}

  // Adds the lines that are on screen to `shown`.
  void draw(Context& ui, const ImRect& area, std::vector<std::string>& shown);

 private:
  auto line_to_show(Context& ui, const ImRect& area, bool is_new) -> std::optional<size_t>;
  auto draw_line(Context& ui, const Listing::Line& line, ImVec2 pen, float right) -> std::string;

  Language language_;
  std::shared_ptr<const ServiceResponse> answer_;
  Listing listing_;
  Moment moment_;
  Selection selection_;
  std::optional<size_t> focus_;
  float scroll_ = 0;
};

}  // namespace flambdascope::ui
