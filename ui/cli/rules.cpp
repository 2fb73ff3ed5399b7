#include <fmt/format.h>

#include "ui/cli/arguments.h"
#include "ui/cli/json.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

auto as_json(const RuleInfo& rule) -> Json {
  Json levels = Json::array();
  for (auto level = static_cast<int>(rule.first_level); level <= static_cast<int>(rule.last_level); ++level) {
    levels.push_back(level_name(static_cast<Level>(level)));
  }
  return {{"name", rule.name}, {"title", rule.title},       {"phase", phase_name(rule.phase)},
          {"levels", levels},  {"optional", rule.optional}, {"explanation", rule.explanation}};
}

auto as_text(const RuleInfo& rule) -> std::string {
  std::string levels = fmt::format("-O{}", level_name(rule.first_level));
  if (rule.last_level != rule.first_level) levels += fmt::format(" to -O{}", level_name(rule.last_level));
  return fmt::format("{}  ({}, {}{})\n    {}\n", rule.name, phase_name(rule.phase), levels,
                     rule.optional ? ", optional" : "", rule.explanation);
}

}  // namespace

auto rules_command(const Arguments& arguments) -> int {
  if (arguments.json) {
    Json rules = Json::array();
    for (const RuleInfo& rule : all_rules()) rules.push_back(as_json(rule));
    print(json_text(rules, 2));
  } else {
    for (const RuleInfo& rule : all_rules()) print(as_text(rule));
  }
  return exit_success;
}

}  // namespace flambdascope::cli
