#pragma once

#include "ui/panels/context.h"

namespace flambdascope::ui {

// These two need a page of a lesson. The card has its words, and the buttons that turn it.
void draw_lesson_card(Context& ui, ImRect area);
void draw_title_page(Context& ui, ImRect area);

// What to do first, for someone who has just arrived.
void draw_welcome(Context& ui, ImRect area);

}  // namespace flambdascope::ui
