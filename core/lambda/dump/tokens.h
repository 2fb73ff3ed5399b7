#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lambda/scanner.h"

// The words of a dump. An operator's name can hold brackets, so each kind of word has its own rule.
namespace flambdascope::lambda {

struct Stamped {
  std::string_view name;
  uint32_t stamp = 0;
};
// Reads `name/stamp`, if that comes next.
auto accept_stamped(Scanner& scanner) -> std::optional<Stamped>;

// Reads up to white space or a closing bracket that it did not open.
auto read_token(Scanner& scanner) -> std::string_view;

// `array.get[gen(local)]` has the name `array.get` and the options `gen` and `local`.
struct Head {
  Scanner::Mark start = nullptr;
  std::string_view text{};
  std::string name{};
  std::vector<std::string_view> options{};

  auto has(std::string_view option) const -> bool;
  auto is_local() const -> bool { return has("L") || has("local"); }
};
auto read_head(Scanner& scanner) -> Head;

auto starts_constant(std::string_view text) -> bool;
auto is_c_identifier(std::string_view text) -> bool;

// What follows `before` and the like: `Demo.f demo.ml(3):41-52`. The offsets count from the file's start.
struct Event {
  std::string_view scope{};
  std::string_view path{};
  uint32_t line = 0;
  uint32_t start = 0;
  uint32_t end = 0;
  size_t length = 0;  // Of this text.
};
auto is_event(std::string_view head) -> bool;
auto parse_event(std::string_view text) -> std::optional<Event>;

}  // namespace flambdascope::lambda
