#include "lambda/dump/places.h"

#include <algorithm>

#include "support/text.h"

namespace flambdascope::lambda {

Lines::Lines(std::string_view text) : text_(without_bom(text)), starts_{0} {
  for (size_t at = text_.find('\n'); at != std::string_view::npos; at = text_.find('\n', at + 1))
    starts_.push_back(at + 1);
}

auto Lines::extent(size_t start, size_t end) const -> Extent {
  const auto line_of = [&](size_t offset) {
    return static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
  };
  const uint32_t first = line_of(start);
  const uint32_t last = line_of(end);
  return {first, static_cast<uint32_t>(start - starts_[first - 1]), last,
          static_cast<uint32_t>(end - starts_[last - 1])};
}

auto Places::add(Scanner::Mark start, Scanner::Mark end) -> PlaceId {
  entries_.push_back({start, end, open_.back()});
  return {size_of(entries_) - 1};
}

void Places::enter(const Event& event) {
  const bool is_known =
      !event.path.empty() && event.line > 0 && event.start <= event.end && event.end <= INT32_MAX;
  open_.push_back(is_known ? Id<Event>{size_of(events_)} : open_.back());
  if (is_known) events_.push_back(event);
}

void Places::share_event(PlaceId from, PlaceId to) {
  if (from && to) entries_[to.index].event = entries_[from.index].event;
}

auto Places::unit_name() const -> std::string_view {
  for (const Event& event : events_) {
    const std::string_view name = event.scope.substr(0, event.scope.find('.'));
    if (is_c_identifier(name)) return name;
  }
  return {};
}

auto Places::write_source_places(Unit& unit, const FindSource& find_source) const -> bool {
  std::string_view path;
  std::optional<SourceText> source;
  for (auto event = events_.begin(); !source && event != events_.end(); ++event) {
    if (std::exchange(path, event->path) != event->path) source = find_source(path);
  }
  if (!source) return false;

  // A source that has been edited since would put every later place wrong.
  const Lines lines(source->text);
  std::vector<Extent> extents;
  for (const Event& event : events_) {
    extents.push_back(event.path == path ? lines.extent(event.start, event.end) : Extent{});
    if (event.path == path && (event.end > lines.text().size() || extents.back().line != event.line))
      return false;
  }
  unit.file = source->name;
  for (const Entry& entry : entries_) unit.places.add(entry.event ? extents[entry.event.index] : Extent{});
  const auto drop_if_unknown = [&](PlaceId& place) {
    if (place && unit.places[place].line == 0) place = {};
  };
  for (uint32_t i = 0; i < unit.nodes.size(); ++i) drop_if_unknown(unit.nodes[{i}].place);
  for (uint32_t i = 0; i < unit.idents.size(); ++i) drop_if_unknown(unit.idents[{i}].place);
  return true;
}

void Places::write_to(Unit& unit, const Dump& dump, const Lines& dump_lines) const {
  if (dump.find_source && write_source_places(unit, dump.find_source)) return;
  unit.file = dump.file;
  const auto offset = [&](Scanner::Mark mark) {
    return static_cast<size_t>(mark - dump_lines.text().data());
  };
  for (const Entry& entry : entries_)
    unit.places.add(dump_lines.extent(offset(entry.start), offset(entry.end)));
}

}  // namespace flambdascope::lambda
