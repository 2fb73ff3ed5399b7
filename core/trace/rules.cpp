#include "trace/rules.h"

#include <algorithm>
#include <array>

namespace flambdascope {
namespace {

constexpr bool optional = true;
constexpr bool always = false;

constexpr auto rules = std::to_array<RuleInfo>({
#define RULE(name, title, phase, first, last, need, explanation) \
  {Rule::name, #name, title, Phase::phase, Level::first, Level::last, need, explanation},
#include "trace/rule_table.inc"
#undef RULE
});

constexpr auto sections = std::to_array<SectionInfo>({
#define SECTION(name, env, title, link, explanation) \
  {Section::name, Env::env, #name, title, link, explanation},
#include "trace/section_table.inc"
#undef SECTION
});

}  // namespace

auto phase_name(Phase phase) -> std::string_view {
  return std::array{"convert", "down", "flow", "up"}[static_cast<size_t>(phase)];
}
auto level_name(Level level) -> std::string_view {
  return std::array{"classic", "1", "2", "3", "max"}[static_cast<size_t>(level)];
}
auto env_name(Env env) -> std::string_view {
  return std::array{"acc", "down", "up"}[static_cast<size_t>(env)];
}

auto all_rules() -> std::span<const RuleInfo> { return rules; }
auto info_of(Rule rule) -> const RuleInfo& { return rules[static_cast<size_t>(rule)]; }
auto find_rule(std::string_view name) -> std::optional<Rule> {
  const auto found = std::ranges::find(rules, name, &RuleInfo::name);
  return found == rules.end() ? std::nullopt : std::optional(found->rule);
}

auto all_sections() -> std::span<const SectionInfo> { return sections; }
auto info_of(Section section) -> const SectionInfo& { return sections[static_cast<size_t>(section)]; }

}  // namespace flambdascope
