#include "ui/model/listing.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "fexpr/tokens.h"

namespace flambdascope::ui {
namespace {

using trace::Ink;
using Pieces = std::vector<Listing::Piece>;

// Takes a sign and the number after it off the front of the text, if they are there.
auto take_number(std::string_view& text, char sign, uint32_t& number) -> bool {
  if (text.size() < 2 || text[0] != sign || !is_digit(text[1])) return false;
  text.remove_prefix(static_cast<size_t>(
      std::from_chars(text.data() + 1, text.data() + text.size(), number).ptr - text.data()));
  return true;
}

// `@LINE:COLUMN-COLUMN` or `@LINE:COLUMN-LINE:COLUMN`.
auto take_place(std::string_view& text) -> std::optional<Extent> {
  std::string_view rest = text;
  Extent extent;
  if (!take_number(rest, '@', extent.line) || !take_number(rest, ':', extent.column) ||
      !take_number(rest, '-', extent.end_line))
    return std::nullopt;
  if (!take_number(rest, ':', extent.end_column))
    extent.end_column = std::exchange(extent.end_line, extent.line);
  text = rest;
  return extent;
}

auto word_length(std::string_view text) -> size_t {
  const auto ends_at = [&](size_t at) {
    std::string_view rest = text.substr(at);
    return std::string_view(" ()[]\"").contains(rest[0]) || rest.starts_with("::") || take_place(rest);
  };
  size_t size = text.starts_with("::") ? 2 : 1;
  while (size < text.size() && !ends_at(size)) ++size;
  return size;
}

auto ink_of(std::string_view word, bool is_head) -> Ink {
  const size_t stamp = word.find_last_not_of("0123456789");
  if (word.starts_with("::")) return Ink::type;
  if (word.starts_with('#')) return Ink::symbol;
  if (is_digit(word[0]) || (word.size() > 1 && word[0] == '-' && is_digit(word[1]))) return Ink::constant;
  if (stamp + 1 < word.size() && word[stamp] == '/') return Ink::variable;
  return is_head || word == "in" || word == "with" ? Ink::keyword : Ink::punctuation;
}

auto lambda_pieces(std::string_view line) -> Pieces {
  Pieces pieces;
  while (!line.empty()) {
    if (const auto extent = pieces.empty() ? std::nullopt : take_place(line)) {
      pieces.back().extent = *extent;
      continue;
    }
    const bool is_string = line[0] == '"';
    const bool is_sign = std::string_view(" ()[]").contains(line[0]);
    const auto text = line.substr(0, is_string ? fexpr::quoted_length(line)
                                     : is_sign ? 1
                                               : word_length(line));
    const bool is_head = !pieces.empty() && pieces.back().text == "(";
    pieces.push_back({std::string(text), is_string ? Ink::constant
                                         : is_sign ? Ink::punctuation
                                                   : ink_of(text, is_head)});
    line.remove_prefix(text.size());
  }
  return pieces;
}

void give_uses_their_bindings(std::span<Listing::Line> lines) {
  std::map<std::string_view, Extent> bindings;
  for (const Listing::Line& line : lines) {
    for (const Listing::Piece& piece : line.pieces) {
      if (piece.ink == Ink::variable && piece.extent.line != 0) bindings.emplace(piece.text, piece.extent);
    }
  }
  for (Listing::Line& line : lines) {
    for (Listing::Piece& piece : line.pieces) {
      if (piece.ink == Ink::variable && piece.extent.line == 0) piece.extent = bindings[piece.text];
    }
  }
}

void add_line(Listing& listing, Pieces pieces) {
  size_t columns = 0;
  for (const Listing::Piece& piece : pieces) columns += piece.text.size();
  listing.columns = std::max(listing.columns, columns);
  listing.lines.push_back({std::move(pieces)});
}

auto holds(const Extent& outer, const Extent& inner) -> bool {
  return std::pair(outer.line, outer.column) <= std::pair(inner.line, inner.column) &&
         std::pair(inner.end_line, inner.end_column) <= std::pair(outer.end_line, outer.end_column);
}

auto file_number(Listing& listing, const std::string& file) -> uint32_t {
  const auto position = static_cast<uint32_t>(std::ranges::find(listing.files, file) - listing.files.begin());
  if (position == listing.files.size()) listing.files.push_back(file);
  return position;
}

// A line's own place goes to its first keyword.
void give_place(Listing& listing, Pieces& pieces, const PrintedPlace& place) {
  for (Listing::Piece& piece : pieces) {
    if (place.name.empty() ? piece.ink != Ink::keyword : piece.text != place.name) continue;
    piece.extent = place.extent;
    piece.file = file_number(listing, place.file);
    if (place.name.empty()) return;
  }
}

}  // namespace

auto Listing::line_at(std::string_view file, const Extent& extent) const -> std::optional<size_t> {
  std::optional<size_t> found;
  Extent best;
  for (size_t index = 0; index < lines.size(); ++index) {
    for (const Piece& piece : lines[index].pieces) {
      if (piece.extent.line == 0 || !holds(piece.extent, extent) || (found && holds(piece.extent, best)) ||
          files[piece.file] != file)
        continue;
      found = index;
      best = piece.extent;
    }
  }
  return found;
}

auto Listing::line_of_code(std::string_view name) const -> std::optional<size_t> {
  for (size_t index = lines.size(); index-- > 0;) {
    const Pieces& pieces = lines[index].pieces;
    const auto code = std::ranges::find(pieces, "code", &Piece::text);
    const auto named = std::ranges::find(code, pieces.end(), Ink::variable, &Piece::ink);
    if (named != pieces.end() && named->text == name) return index;
  }
  return std::nullopt;
}

auto lambda_listing(std::span<const SourceFile> units) -> Listing {
  Listing listing;
  for (const SourceFile& unit : units) {
    const size_t first = listing.lines.size();
    const uint32_t file = file_number(listing, unit.name);
    for (const std::string_view line : fexpr::lines_of(unit.text)) {
      add_line(listing, lambda_pieces(line));
      for (Listing::Piece& piece : listing.lines.back().pieces) piece.file = file;
    }
    give_uses_their_bindings(std::span(listing.lines).subspan(first));
  }
  return listing;
}

auto fexpr_listing(std::span<const PrintedUnit> units) -> Listing {
  Listing listing;
  for (const PrintedUnit& unit : units) {
    if (!listing.lines.empty()) add_line(listing, {});
    const size_t first = listing.lines.size();
    for (const std::string_view line : fexpr::lines_of(unit.text)) {
      Pieces pieces;
      for (const fexpr::Token& token : fexpr::tokens_of(line))
        pieces.push_back({std::string(token.text), token.ink});
      add_line(listing, std::move(pieces));
    }
    for (const PrintedPlace& place : unit.places)
      give_place(listing, listing.lines[first + place.line].pieces, place);
  }
  return listing;
}

}  // namespace flambdascope::ui
