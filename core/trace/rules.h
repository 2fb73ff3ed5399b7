#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace flambdascope {

enum class Phase : uint8_t { convert, down, flow, up };
auto phase_name(Phase phase) -> std::string_view;

enum class Level : uint8_t { classic, o1, o2, o3, max };
// As `-O` spells it: "classic", "1" and so on.
auto level_name(Level level) -> std::string_view;

// Every kind of step. The rows are in rule_table.inc.
enum class Rule : uint8_t {
#define RULE(name, ...) name,
#include "trace/rule_table.inc"
#undef RULE
};
using RuleSet = std::bitset<256>;

struct RuleInfo {
  Rule rule;
  std::string_view name;  // As `--disable` takes it.
  std::string_view title;
  Phase phase;
  Level first_level;  // It runs at the levels from this one to the next.
  Level last_level;
  bool optional;  // It asks the gate, and the result is valid without it.
  std::string_view explanation;
};
auto all_rules() -> std::span<const RuleInfo>;
auto info_of(Rule rule) -> const RuleInfo&;
auto find_rule(std::string_view name) -> std::optional<Rule>;

enum class Env : uint8_t { acc, down, up };
auto env_name(Env env) -> std::string_view;

// The parts of the three environments. The rows are in section_table.inc.
enum class Section : uint8_t {
#define SECTION(name, ...) name,
#include "trace/section_table.inc"
#undef SECTION
};

struct SectionInfo {
  Section section;
  Env env;
  std::string_view name;
  std::string_view title;
  std::string_view link;  // What stands between a key and its value.
  std::string_view explanation;
};
auto all_sections() -> std::span<const SectionInfo>;
auto info_of(Section section) -> const SectionInfo&;

}  // namespace flambdascope
