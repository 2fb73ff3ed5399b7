#include "lambda/dump/tokens.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace flambdascope::lambda {
namespace {

// Bounds each search ahead, so that no text takes quadratic time.
constexpr size_t longest_word = 4096;

auto is_letter(char c) -> bool { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
auto opens(char c) -> bool { return c == '(' || c == '['; }
auto closes(char c) -> bool { return c == ')' || c == ']'; }

auto skip(std::string_view& text, std::string_view prefix) -> bool {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// A place that a preprocessor made up may be negative.
auto skip_number(std::string_view& text, uint32_t& number) -> bool {
  int32_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(static_cast<size_t>(stop - text.data()));
  number = static_cast<uint32_t>(value);
  return error == std::errc();
}

}  // namespace

auto accept_stamped(Scanner& scanner) -> std::optional<Stamped> {
  const auto start = scanner.mark();
  const std::string_view text = scanner.rest().substr(0, longest_word);
  if (text.empty() || opens(text[0]) || closes(text[0]) || starts_constant(text)) return std::nullopt;
  // Classes have the one name with a space in it.
  constexpr std::string_view spaced = "*dummy method*";
  for (size_t i = text.starts_with(spaced) ? spaced.size() : 1;
       i + 1 < text.size() && !Scanner::is_space(text[i]); ++i) {
    if (text[i] != '/' || !is_digit(text[i + 1])) continue;
    scanner.return_to(start + i + 1);
    return Stamped{text.substr(0, i), scanner.adjacent_natural()};
  }
  return std::nullopt;
}

auto read_token(Scanner& scanner) -> std::string_view {
  const auto start = scanner.mark();
  const std::string_view text = scanner.rest().substr(0, longest_word);
  size_t length = 0;
  for (int depth = 0; length < text.size(); ++length) {
    const char c = text[length];
    if (depth == 0 && (Scanner::is_space(c) || closes(c))) break;
    depth += static_cast<int>(opens(c)) - static_cast<int>(closes(c));
  }
  scanner.return_to(start + length);
  return text.substr(0, length);
}

auto Head::has(std::string_view option) const -> bool {
  return std::ranges::find(options, option) != options.end();
}

auto read_head(Scanner& scanner) -> Head {
  Head head{.start = scanner.mark(), .text = read_token(scanner)};
  int depth = 0;
  size_t word = 0;
  for (size_t i = 0; i < head.text.size(); ++i) {
    const char c = head.text[i];
    if (depth == 0 && !opens(c)) head.name += c;
    if (!opens(c) && !closes(c) && c != ',' && !Scanner::is_space(c)) continue;
    if (depth > 0 && word < i) head.options.push_back(head.text.substr(word, i - word));
    word = i + 1;
    depth += static_cast<int>(opens(c)) - static_cast<int>(closes(c));
  }
  // As in `makelocalblock` and `floatfieldlocal`.
  constexpr std::string_view local = "local";
  const size_t at = head.name.find(local);
  if (at != std::string::npos &&
      (head.name.starts_with("makelocal") || head.name.starts_with("floatfield"))) {
    head.name.erase(at, local.size());
    head.options.push_back(local);
  }
  return head;
}

auto starts_constant(std::string_view text) -> bool {
  if (text.starts_with("<null>") || text.starts_with('[')) return true;
  skip(text, "-");
  skip(text, "#");
  return !text.empty() && (is_digit(text[0]) || text[0] == '"' || text[0] == '\'');
}

auto is_c_identifier(std::string_view text) -> bool {
  return !text.empty() && is_letter(text[0]) &&
         std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c); });
}

auto is_event(std::string_view head) -> bool {
  return head == "before" || head == "after" || head == "funct-body" || head == "pseudo" ||
         head == "module-defn";
}

auto parse_event(std::string_view text) -> std::optional<Event> {
  constexpr std::string_view unknown = "<unknown location>";
  if (text.starts_with(unknown)) return Event{.length = unknown.size()};
  text = text.substr(0, longest_word);
  text = text.substr(0, text.find('\n'));
  // The scope and the path can both hold brackets, and the path can hold spaces.
  const size_t space = text.find(' ');
  for (size_t open = text.find('(', space); open != std::string_view::npos; open = text.find('(', open + 1)) {
    Event event{.scope = text.substr(0, space), .path = text.substr(space + 1, open - space - 1)};
    std::string_view rest = text.substr(open + 1);
    if (!skip_number(rest, event.line) || !skip(rest, ")")) continue;
    skip(rest, "<ghost>");
    if (!skip(rest, ":") || !skip_number(rest, event.start) || !skip(rest, "-") ||
        !skip_number(rest, event.end))
      continue;
    event.length = text.size() - rest.size();
    return event;
  }
  return std::nullopt;
}

}  // namespace flambdascope::lambda
