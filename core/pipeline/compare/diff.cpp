#include "pipeline/compare/diff.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <dtl/dtl.hpp>
#include <set>
#include <tuple>

#include "fexpr/tokens.h"
#include "terms/spelling.h"

namespace flambdascope {
namespace {

using trace::Ink;

// Code, a slot and a variable can all have one spelling.
enum class Space : uint8_t { local, code, function_slot, value_slot };

struct Token : fexpr::Token {
  Space space = Space::local;

  auto key() const -> std::string { return std::string(text) + static_cast<char>(space); }
};
using Tokens = std::vector<Token>;

void assign_spaces(Tokens& line) {
  std::deque<Space> expected;
  bool is_in_captures = false;
  for (Token& token : line) {
    const std::string_view text = token.text;
    is_in_captures = is_in_captures || text == "{";
    if (text == "code" || text == "closure" || text == "direct") expected = {Space::code};
    if (text == "@") expected = {Space::function_slot};
    if (is_in_captures && (text == "{" || text == ";")) expected = {Space::value_slot};
    if (text.starts_with("%project_"))
      expected = {Space::function_slot,
                  text.starts_with("%project_value") ? Space::value_slot : Space::function_slot};
    if (token.ink != Ink::variable || expected.empty()) continue;
    token.space = expected.front();
    expected.pop_front();
  }
}

auto words_of(std::string_view line, Authors authors = Authors::one) -> Tokens {
  Tokens words;
  size_t open = 0;
  bool is_in_note = false;
  for (const fexpr::Token& token : fexpr::tokens_of(line)) {
    const std::string_view text = token.text;
    const bool is_layout = text == "(" || text == ")" || text == "recursive";
    is_in_note = is_in_note || (authors == Authors::two &&
                                (text == "size" || text == "loopify" || text == "inlining_state"));
    if (!is_in_note && text != " " && !(authors == Authors::two && is_layout)) words.push_back({token});
    if (is_in_note && text == "(") ++open;
    if (is_in_note && text == ")") is_in_note = open > 0 && --open > 0;
  }
  assign_spaces(words);
  return words;
}

auto is_name(const Token& token) -> bool { return token.ink == Ink::variable || token.ink == Ink::symbol; }

// Without the `_N` that tells like names apart, which one more binding further up would change.
auto stem_of(const Token& token) -> std::string_view {
  const size_t end = token.text.find_last_not_of("0123456789");
  const bool has_suffix = is_name(token) && end + 1 < token.text.size() && token.text[end] == '_';
  return has_suffix ? token.text.substr(0, end) : token.text;
}

auto starts_handler(const Tokens& line) -> bool { return !line.empty() && line[0].text.ends_with("where"); }

// The names among a line's first so many tokens are bound there. A handler's name is used before that.
auto binder_count(const Tokens& line) -> size_t {
  if (line.empty() || (line[0].text != "let" && line[0].text != "and" && !starts_handler(line))) return 0;
  return static_cast<size_t>(std::ranges::find(line, "=", &Token::text) - line.begin());
}

// Which name of one side stands for which of the other, from the top of the texts down.
class NamePairing {
 public:
  explicit NamePairing(Authors authors) : authors_(authors) {}

  auto match(const Tokens& left, const Tokens& right) -> bool {
    const size_t binders = binder_count(left);
    if (left.size() != right.size() || binders != binder_count(right)) {
      bind_alone(left, forwards_);
      bind_alone(right, backwards_);
      return false;
    }
    const size_t handler = !starts_handler(left)
                               ? SIZE_MAX
                               : static_cast<size_t>(std::ranges::find_if(left, is_name) - left.begin());
    bool is_alike = true;
    for (size_t i = 0; i < left.size(); ++i) {
      if (!is_name(left[i]) || left[i].ink != right[i].ink) {
        is_alike = is_alike && left[i].text == right[i].text;
      } else if (i < binders && i != handler) {
        pair(left[i], right[i]);
      } else {
        is_alike = agree(left[i], right[i]) && is_alike;
      }
    }
    // The printer gives a handler's name out again, and only a loop's is used after this line.
    if (handler == 1 && handler < left.size()) {
      forwards_.erase(left[1].key());
      backwards_.erase(right[1].key());
    }
    return is_alike;
  }

 private:
  using Partners = tsl::robin_map<std::string, std::string_view>;

  static void bind_alone(const Tokens& line, Partners& partners) {
    for (const Token& token : std::span(line).first(binder_count(line))) {
      if (is_name(token)) partners.erase(token.key());
    }
  }

  void pair(const Token& left, const Token& right) {
    forwards_[left.key()] = right.text;
    backwards_[right.key()] = left.text;
  }

  auto agree(const Token& left, const Token& right) -> bool {
    const auto forward = forwards_.find(left.key());
    const auto backward = backwards_.find(right.key());
    if (forward != forwards_.end() || backward != backwards_.end())
      return forward != forwards_.end() && forward->second == right.text && backward != backwards_.end() &&
             backward->second == left.text;
    if (authors_ == Authors::one && stem_of(left) != stem_of(right)) return false;
    pair(left, right);
    return true;
  }

  Authors authors_;
  Partners forwards_;
  Partners backwards_;
};

class Differ {
 public:
  Differ(std::string_view left, std::string_view right, Authors authors)
      : authors_(authors), left_(fexpr::lines_of(left)), right_(fexpr::lines_of(right)), pairing_(authors) {}

  auto rows() && -> std::vector<DiffRow> {
    dtl::Diff<uint32_t> diff(keys_of(left_), keys_of(right_));
    diff.compose();
    size_t left_end = 0;
    size_t right_end = 0;
    for (const auto& edit : diff.getSes().getSequence()) {
      if (edit.second.type == dtl::SES_COMMON) add_rows(left_end, right_end);
      left_end += edit.second.type != dtl::SES_ADD ? 1 : 0;
      right_end += edit.second.type != dtl::SES_DELETE ? 1 : 0;
      if (edit.second.type == dtl::SES_COMMON) add_rows(left_end, right_end);
    }
    add_rows(left_.size(), right_.size());
    return std::move(rows_);
  }

 private:
  auto keys_of(const std::vector<std::string_view>& lines) -> std::vector<uint32_t> {
    std::vector<uint32_t> keys;
    for (const std::string_view line : lines) {
      std::string shape;
      for (const Token& token : words_of(line, authors_))
        shape.append(authors_ == Authors::two && is_name(token) ? "_" : stem_of(token)).append(" ");
      keys.push_back(keys_.try_emplace(shape, size_of(keys_)).first->second);
    }
    return keys;
  }

  void add_rows(size_t left_end, size_t right_end) {
    while (left_at_ < left_end || right_at_ < right_end) {
      const bool has_left = left_at_ < left_end;
      const bool has_right = right_at_ < right_end;
      const std::string_view left = has_left ? left_[left_at_++] : "";
      const std::string_view right = has_right ? right_[right_at_++] : "";
      const bool is_alike = pairing_.match(words_of(left, authors_), words_of(right, authors_));
      rows_.push_back({std::string(left), std::string(right), has_left ? left_at_ : 0,
                       has_right ? right_at_ : 0, !is_alike});
    }
  }

  Authors authors_;
  std::vector<std::string_view> left_;
  std::vector<std::string_view> right_;
  uint32_t left_at_ = 0;
  uint32_t right_at_ = 0;
  tsl::robin_map<std::string, uint32_t> keys_;
  NamePairing pairing_;
  std::vector<DiffRow> rows_;
};

auto integer_in(std::string_view word) -> std::optional<std::pair<int64_t, Kind>> {
  int64_t value = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc()) return std::nullopt;
  for (const Kind kind : {Kind::value, Kind::immediate, Kind::int32, Kind::int64, Kind::nativeint}) {
    if (fexpr_constant({kind, value}) == word) return std::pair(value, kind);
  }
  return std::nullopt;
}

}  // namespace

auto diff_up_to_renaming(std::string_view left, std::string_view right, Authors authors)
    -> std::vector<DiffRow> {
  return Differ(left, right, authors).rows();
}

auto differing_constants(std::span<const DiffRow> rows) -> std::vector<ConstantPair> {
  std::vector<ConstantPair> pairs;
  std::set<std::tuple<int64_t, int64_t, Kind>> seen;
  for (const DiffRow& row : rows) {
    if (!row.differs) continue;
    const Tokens left = words_of(row.left);
    const Tokens right = words_of(row.right);
    const auto is_same_sort = [](const Token& a, const Token& b) {
      return a.ink == b.ink && (a.ink != Ink::keyword || a.text == b.text);
    };
    if (!std::ranges::equal(left, right, is_same_sort)) continue;
    // A number among the binders is a size or a tag, and no constant of the program.
    for (size_t i = binder_count(left); i < left.size(); ++i) {
      const auto a = integer_in(left[i].text);
      const auto b = integer_in(right[i].text);
      if (a && b && *a != *b && a->second == b->second && seen.emplace(a->first, b->first, a->second).second)
        pairs.push_back({a->first, b->first, row.left_line, a->second});
    }
  }
  return pairs;
}

}  // namespace flambdascope
