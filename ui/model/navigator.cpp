#include "ui/model/navigator.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "trace/view/phrase.h"
#include "ui/model/nesting.h"
#include "ui/model/outline.h"

namespace flambdascope::ui {
namespace {

using trace::StepId;

constexpr double fewest_stops_shown = 12;

// The step of the nearest item on one side of a step. The items are in order of step.
template <class Items, class StepOf>
auto nearest(const Items& items, StepId step, bool forwards, StepOf step_of) -> StepId {
  const auto found = forwards ? std::ranges::upper_bound(items, step, {}, step_of)
                              : std::ranges::lower_bound(items, step, {}, step_of);
  if (found == (forwards ? items.end() : items.begin())) return {};
  return std::invoke(step_of, forwards ? *found : *std::prev(found));
}

void scan_for_a_while(std::optional<StepSearch>& search) {
  const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
  while (search && !search->is_done() && std::chrono::steady_clock::now() < until) search->scan(512);
}

}  // namespace

void Navigator::update() {
  Stepper* stepper = session_.stepper();
  if (stepper == nullptr) return;
  follow_recording();
  scan_for_a_while(search_);
  if (awaited_direction_) go_to_match(*awaited_direction_);
  scan_for_a_while(pending_filter_);
  if (pending_filter_ && pending_filter_->is_done()) apply_filter();
  if (!pending_filter_ && !stepper->is_confined()) filter_text_.clear();

  if (std::exchange(stops_revision_, stepper->revision()) != stepper->revision()) window_ = {};
  if (std::exchange(step_, stepper->step()) == stepper->step()) return;
  notice_.clear();
  if (needle() < window_.first || needle() > window_.first + window_.size)
    pan((needle() - window_.first) / window_.size - 0.5);
}

void Navigator::follow_recording() {
  if (std::exchange(generation_, session_.generation()) == session_.generation()) return;
  pin_ = {};
  window_ = {};
  notice_.clear();
  search_.reset();
  awaited_direction_.reset();
  provenance_.reset();
  traced_ = {};
  history_.clear();
  if (!filter_text_.empty()) pending_filter_.emplace(*session_.recording(), filter_text_, filter_file_);
}

auto Navigator::is_searching() const -> bool {
  return (search_ && !search_->is_done()) || pending_filter_ || awaited_direction_;
}

void Navigator::tell(std::string notice) {
  step_ = session_.stepper()->step();
  notice_ = std::move(notice);
}

auto Navigator::target_of(Move move, bool forwards) -> StepId {
  const Recording& recording = *session_.recording();
  const Stepper& stepper = *session_.stepper();
  if (move == Move::into) return step_into(recording, stepper, forwards);
  if (move == Move::over) return step_over(recording, stepper, forwards);
  if (move == Move::out) return step_out(recording, stepper, forwards);
  if (move == Move::change) return nearest(history(), stepper.step(), forwards, &Event::step);
  return nearest(recording.trace.join_edges, stepper.step(), forwards, &trace::JoinEdge::step);
}

void Navigator::move(Move move, bool forwards) {
  Stepper& stepper = *session_.stepper();
  if (move == Move::match) return go_to_match(forwards);
  if (move == Move::trail) return stepper.retrace(forwards);
  if (move == Move::change && session_.selection() == Selection{})
    return tell("Select a name or a row first: click it, or press S");
  if (const StepId target = target_of(move, forwards)) return stepper.seek(target);
  constexpr std::array sought = {"inlined body or trial", "step at this depth", "step outside this",
                                 "change to the selection", "join"};
  tell(std::string(forwards ? "No later " : "No earlier ") + sought[std::to_underlying(move)]);
}

// It goes round from one end of the trace to the other.
void Navigator::go_to_match(bool forwards) {
  Stepper& stepper = *session_.stepper();
  const StepSearch& found = search();
  StepId target = nearest(found.matches(), stepper.step(), forwards, std::identity{});
  const bool is_settled = found.is_done() || (target && found.scanned() > stepper.step().index);
  awaited_direction_ = is_settled ? std::nullopt : std::optional(forwards);
  if (!is_settled) return;
  if (found.matches().empty())
    return tell(query.text().empty() ? "Press / to search first" : "No step matches");
  if (!target) target = forwards ? found.matches().front() : found.matches().back();
  stepper.seek(target);
}

void Navigator::go_to_reason() {
  const Recording& recording = *session_.recording();
  const auto reasons = recording.history.reasons(session_.stepper()->step());
  if (reasons.empty()) return tell("This step rests on no earlier fact");
  session_.stepper()->seek(recording[reasons.front()].step);
}

void Navigator::select_next(bool forwards) {
  const Recording& recording = *session_.recording();
  const StepId step = session_.stepper()->step();
  const auto row = focused_row(recording, step);
  std::vector<Selection> choices;
  for (const trace::Atom phrase : {recording[step].sentence, row ? recording[row].label : trace::Atom{}}) {
    for (const trace::Run& run : trace::runs_of(recording.trace, phrase, trace::Detail::plain)) {
      if (!run.name) continue;
      const auto choice = Selection::of_name(recording, run.name);
      if (std::ranges::find(choices, choice) == choices.end()) choices.push_back(choice);
    }
  }
  if (row) choices.push_back(Selection::of_node(recording, row));
  if (choices.empty()) return tell("This step is about no name or row");
  if (!forwards) std::ranges::reverse(choices);
  const auto current = std::ranges::find(choices, session_.selection());
  session_.selection() = choices.end() - current > 1 ? *std::next(current) : choices.front();
}

void Navigator::toggle_pin() { pin_ = pin_ ? StepId{} : session_.stepper()->step(); }

auto Navigator::needle() const -> double {
  return (session_.stepper()->position() + 0.5) / size_of(session_.stepper()->stops());
}

void Navigator::zoom(double factor, std::optional<double> pivot) {
  const double least = std::min(fewest_stops_shown / size_of(session_.stepper()->stops()), 1.0);
  const double size = std::clamp(window_.size / factor, least, 1.0);
  const double fixed = pivot.value_or(needle());
  window_ = {fixed - (fixed - window_.first) * size / window_.size, size};
  pan(0);
}

void Navigator::pan(double share) {
  window_.first = std::clamp(window_.first + share * window_.size, 0.0, 1 - window_.size);
}

// With nothing to start from, the last query stays, selected so that typing replaces it.
void Navigator::open_search(std::string_view start) {
  mode = Mode::search;
  search_.reset();
  query.select({0, query.text().size()});
  if (!start.empty()) query.paste(start);
}

auto Navigator::search() -> const StepSearch& {
  follow_recording();
  if (!search_ || searched_text_ != query.text()) {
    searched_text_ = query.text();
    search_.emplace(*session_.recording(), searched_text_, session_.workspace.active().name);
    scan_for_a_while(search_);
  }
  return *search_;
}

void Navigator::filter_by_query() {
  mode = Mode::none;
  if (words_of(query.text()).empty()) return clear_filter();
  pending_filter_ = search();
  filter_text_ = query.text().substr(0, query.text().find_last_not_of(' ') + 1);
  filter_file_ = session_.workspace.active().name;
}

void Navigator::apply_filter() {
  Stepper& stepper = *session_.stepper();
  stepper.confine(pending_filter_->matches());
  pending_filter_.reset();
  if (!stepper.is_confined()) return tell("No step matches " + filter_text_);
  const auto next = std::ranges::lower_bound(stepper.stops(), stepper.step());
  stepper.seek(next == stepper.stops().end() ? stepper.stops().front() : *next);
}

void Navigator::clear_filter() {
  filter_text_.clear();
  pending_filter_.reset();
  session_.stepper()->confine({});
}

auto Navigator::history() -> const std::vector<Event>& {
  follow_recording();
  if (traced_ == session_.selection() && traced_type_ == watches_type) return history_;
  traced_ = session_.selection();
  traced_type_ = watches_type;
  if (!provenance_) provenance_.emplace(*session_.recording());
  history_ = provenance_->history(traced_);
  if (watches_type && traced_.name()) std::erase_if(history_, [](const Event& event) { return !event.fact; });
  return history_;
}

}  // namespace flambdascope::ui
