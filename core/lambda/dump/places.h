#pragma once

#include "lambda/dump/dump.h"
#include "lambda/dump/tokens.h"

namespace flambdascope::lambda {

// The lines of a text, for turning offsets into places.
class Lines {
 public:
  explicit Lines(std::string_view text);
  auto text() const -> std::string_view { return text_; }
  auto extent(size_t start, size_t end) const -> Extent;

 private:
  std::string_view text_;
  std::vector<size_t> starts_;
};

// Where each part of a unit stands: in the dump, and under which event. It is known only at the end whether
// the events' source is at hand.
class Places {
 public:
  auto add(Scanner::Mark start, Scanner::Mark end) -> PlaceId;
  void enter(const Event& event);
  void leave() { open_.pop_back(); }
  // A function has no event of its own, but its body has.
  void share_event(PlaceId from, PlaceId to);

  // The unit whose code the events are in, if there are any.
  auto unit_name() const -> std::string_view;
  void write_to(Unit& unit, const Dump& dump, const Lines& dump_lines) const;

 private:
  struct Entry {
    Scanner::Mark start = nullptr;
    Scanner::Mark end = nullptr;
    Id<Event> event{};
  };

  auto write_source_places(Unit& unit, const FindSource& find_source) const -> bool;

  std::vector<Entry> entries_;
  std::vector<Event> events_;
  std::vector<Id<Event>> open_{{}};
};

}  // namespace flambdascope::lambda
