#pragma once

#include <optional>
#include <vector>

#include "ui/model/lesson.h"
#include "ui/model/recording.h"

namespace flambdascope::ui {

class Session;

// Leads a session through the lesson that its files hold, if they hold one. The lesson is read from the text
// being edited, and the page follows the step, so a saved workspace needs to know nothing of either.
class Guide {
 public:
  // At the end of each of the session's updates.
  void update(Session& session);
  // The files are new ones.
  void start_again();

  auto lesson() const -> const Lesson* { return lesson_ ? &*lesson_ : nullptr; }
  // Null if there is no lesson, or the user has put it away.
  auto page() const -> const LessonPage*;
  auto page_number() const -> size_t { return page_; }
  // Of the page on show. Nothing if the program or the options have changed so that it does not happen.
  auto step() const -> trace::StepId;
  auto is_on_page(Session& session) const -> bool;
  // The page is waiting for a compilation.
  auto is_turning() const -> bool { return is_turning_; }
  // The step that a question is about, while its answer is hidden.
  auto step_in_question(Session& session) const -> trace::StepId;

  // Options that the user has changed last until a page has others of its own.
  void turn_to(Session& session, size_t page);
  // Goes back to the page's own options and step.
  void restore(Session& session);

  bool is_put_away = false;

 private:
  void read(Session& session);
  void resolve(const Recording& recording);
  void follow_step(Session& session);

  std::optional<Lesson> lesson_;
  std::vector<trace::StepId> steps_;  // By page.
  size_t page_ = 0;
  bool is_turning_ = false;
  std::optional<uint64_t> read_revision_;
  uint64_t resolved_generation_ = 0;
  trace::StepId seen_step_;
};

}  // namespace flambdascope::ui
