#include "ui/model/guide.h"

#include <algorithm>
#include <utility>

#include "ui/model/configuration.h"
#include "ui/model/lesson_stop.h"
#include "ui/model/session.h"

namespace flambdascope::ui {
namespace {

using Sort = LessonPage::Sort;

auto are_alike(const Options& a, const Options& b) -> bool {
  return describe(a) == describe(b) && a.enabled == b.enabled;
}

}  // namespace

void Guide::update(Session& session) {
  if (std::exchange(read_revision_, session.workspace.revision()) != session.workspace.revision())
    read(session);
  if (!lesson_ || session.is_compiling()) return;
  if (session.recording() == nullptr) {
    is_turning_ = false;
    return;
  }
  if (std::exchange(resolved_generation_, session.generation()) != session.generation())
    resolve(*session.recording());
  Stepper& stepper = *session.stepper();
  if (std::exchange(is_turning_, false) && step()) {
    if (stepper.filter().family) stepper.set_filter({stepper.filter().shows_minor});
    stepper.seek(step());
  }
  if (std::exchange(seen_step_, stepper.step()) != stepper.step()) follow_step(session);
}

void Guide::start_again() { *this = {}; }

void Guide::read(Session& session) {
  lesson_.reset();
  for (const Document& document : session.workspace.documents()) {
    if (!lesson_) lesson_ = read_lesson(document.name, document.buffer.text());
  }
  if (!lesson_) return;
  page_ = std::min(page_, lesson_->pages.size() - 1);
  steps_.resize(lesson_->pages.size());
  resolved_generation_ = 0;
}

void Guide::resolve(const Recording& recording) {
  for (size_t index = 0; index < steps_.size(); ++index) {
    const LessonPage& page = lesson_->pages[index];
    const auto step = page.stop ? find_step(recording, *page.stop) : trace::StepId{0};
    steps_[index] = page.sort == Sort::question && step && step.index > 0 ? trace::step_before(step) : step;
  }
}

// Stepping on to a stop brings up its page. An exercise stays, since it asks the user to look around.
void Guide::follow_step(Session& session) {
  if (step() == seen_step_ || lesson_->pages[page_].sort == Sort::exercise) return;
  for (size_t index = 0; index < steps_.size(); ++index) {
    if (steps_[index] != seen_step_ || !are_alike(lesson_->pages[index].options, session.options())) continue;
    page_ = index;
    return;
  }
}

auto Guide::page() const -> const LessonPage* {
  return lesson_ && !is_put_away ? &lesson_->pages[page_] : nullptr;
}

auto Guide::step() const -> trace::StepId { return lesson_ ? steps_[page_] : trace::StepId{}; }

auto Guide::is_on_page(Session& session) const -> bool {
  return page() != nullptr && session.stepper() != nullptr && session.stepper()->step() == step();
}

auto Guide::step_in_question(Session& session) const -> trace::StepId {
  if (!is_on_page(session) || page()->sort != Sort::question || resolved_generation_ != session.generation())
    return {};
  return steps_[page_ + 1];
}

void Guide::turn_to(Session& session, size_t page) {
  if (!lesson_ || page >= lesson_->pages.size()) return;
  const Options& wanted = lesson_->pages[page].options;
  if (!are_alike(wanted, lesson_->pages[page_].options)) session.set_options(wanted);
  page_ = page;
  is_turning_ = true;
  is_put_away = false;
  session.keys = Keys::steps;
  session.selection() = {};
  update(session);
}

void Guide::restore(Session& session) {
  if (!lesson_) return;
  if (!are_alike(lesson_->pages[page_].options, session.options()))
    session.set_options(lesson_->pages[page_].options);
  turn_to(session, page_);
}

}  // namespace flambdascope::ui
