#include "ui/model/lesson_stop.h"

#include <algorithm>
#include <map>

#include "trace/view/phrase.h"
#include "ui/model/ocaml_tokens.h"
#include "ui/model/source_map.h"

namespace flambdascope::ui {
namespace {

auto apart(size_t a, size_t b) -> size_t { return std::max(a, b) - std::min(a, b); }

// Where a fragment stands in the code of the user's files.
class Occurrences {
 public:
  Occurrences(const Recording& recording, std::string_view fragment) : recording_(recording) {
    if (fragment.empty()) return;
    for (const SourceFile& file : recording.files) {
      const auto tokens = classify_ocaml(file.text);
      Found found{file.text, SourceMap(file.text, file.text), {}};
      for (size_t at = 0; (at = file.text.find(fragment, at)) != std::string::npos; at += fragment.size()) {
        if (tokens[at] != Token::comment) found.ranges.push_back({at, at + fragment.size()});
      }
      files_.emplace(file.name, std::move(found));
    }
  }

  // How far the ends of a place are from those of a fragment that it overlaps, and whose line it starts on.
  auto distance_to(trace::PlaceId place) const -> size_t {
    const auto file = files_.find(recording_.file_of(place));
    if (file == files_.end()) return SIZE_MAX;
    const auto& [text, map, ranges] = file->second;
    const auto span = map.find(recording_[place].extent);
    if (!span) return SIZE_MAX;
    size_t least = SIZE_MAX;
    for (auto range = std::ranges::upper_bound(ranges, span->begin, {}, &ByteRange::end);
         range != ranges.end() && range->begin < span->end; ++range) {
      const size_t gap = apart(range->begin, span->begin);
      if (text.substr(std::min(range->begin, span->begin), gap).contains('\n')) break;
      least = std::min(least, gap + apart(range->end, span->end));
    }
    return least;
  }

  // A step inside inlined code is also at each call that brought it there.
  auto distance_to(const trace::Step& step) const -> size_t {
    size_t least = distance_to(step.place);
    for (auto call = step.inlined; call; call = recording_.trace.inlined[call.index].outer)
      least = std::min(least, distance_to(recording_.trace.inlined[call.index].call));
    return least;
  }

 private:
  struct Found {
    std::string_view text;
    SourceMap map;
    std::vector<ByteRange> ranges;
  };

  const Recording& recording_;
  std::map<std::string_view, Found> files_;
};

}  // namespace

auto find_step(const Recording& recording, const Stop& stop) -> trace::StepId {
  const Occurrences occurrences(recording, stop.fragment);
  trace::StepId best;
  size_t best_distance = SIZE_MAX;
  for (trace::StepId id{0}; id.index < recording.trace.steps.size(); ++id.index) {
    const trace::Step& step = recording[id];
    if (step.rule != stop.rule) continue;
    if (!stop.function.empty() && recording.name_of(step.function) != stop.function) continue;
    const size_t distance = stop.fragment.empty() ? 0 : occurrences.distance_to(step);
    if (distance == SIZE_MAX || distance > best_distance || (distance == best_distance && !stop.is_last))
      continue;
    if (!stop.words.empty() &&
        !trace::text_of(recording.trace, step.sentence, trace::Detail::plain).contains(stop.words))
      continue;
    best = id;
    best_distance = distance;
  }
  return best;
}

auto describe(const Stop& stop) -> std::string {
  std::string text(info_of(stop.rule).name);
  if (!stop.fragment.empty()) text += " at `" + stop.fragment + "`";
  if (!stop.function.empty()) text += " in `" + stop.function + "`";
  if (!stop.words.empty()) text += " about `" + stop.words + "`";
  return text;
}

}  // namespace flambdascope::ui
