#pragma once

#include <optional>
#include <string>

#include "ui/model/provenance.h"
#include "ui/model/session.h"
#include "ui/model/step_search.h"

namespace flambdascope::ui {

// The ways of getting about a recording other than a step at a time, and the state that they keep.
class Navigator {
 public:
  // What has the keys, in place of the steps and the editor.
  enum class Mode : uint8_t { none, search, help, table, fact_filter };
  enum class Move : uint8_t { into, over, out, change, join, match, trail };

  // The part of the stops that the timeline shows, as shares of them all.
  struct Window {
    double first = 0;
    double size = 1;

    auto operator==(const Window&) const -> bool = default;
  };

  explicit Navigator(Session& session) : session_(session) {}

  // Once a frame, after the session's. It spends a few milliseconds on any search that is under way.
  void update();
  auto is_searching() const -> bool;

  // These need a recording. One that has nowhere to go leaves a notice.
  void move(Move move, bool forwards);
  void go_to_reason();
  // Picks each name that the step is about in turn.
  void select_next(bool forwards);
  void toggle_pin();
  void zoom(double factor, std::optional<double> pivot = {});
  void pan(double share);

  void open_search(std::string_view start);
  auto search() -> const StepSearch&;
  // Takes the keys back, and stops only at the steps that the query matches.
  void filter_by_query();
  void clear_filter();
  auto filter_text() const -> const std::string& { return filter_text_; }

  auto history() -> const std::vector<Event>&;
  // The step that the environment is compared with, if the user has chosen one.
  auto pin() const -> trace::StepId { return pin_; }
  auto window() const -> Window { return window_; }
  auto notice() const -> const std::string& { return notice_; }
  void tell(std::string notice);

  Mode mode = Mode::none;
  TextBuffer query;
  TextBuffer fact_filter;
  bool shows_all_facts = false;
  bool watches_type = false;  // The history lists only what was learnt.

 private:
  void follow_recording();
  auto target_of(Move move, bool forwards) -> trace::StepId;
  void go_to_match(bool forwards);
  void apply_filter();
  auto needle() const -> double;

  Session& session_;
  uint64_t generation_ = 0;
  uint32_t stops_revision_ = 0;
  trace::StepId step_;
  trace::StepId pin_;
  Window window_;
  std::string notice_;

  std::optional<StepSearch> search_;
  std::string searched_text_;
  std::optional<bool> awaited_direction_;  // Of a move to a match that the search has yet to reach.
  std::optional<StepSearch> pending_filter_;
  std::string filter_text_;
  std::string filter_file_;

  std::optional<Provenance> provenance_;
  Selection traced_;
  bool traced_type_ = false;
  std::vector<Event> history_;
};

}  // namespace flambdascope::ui
