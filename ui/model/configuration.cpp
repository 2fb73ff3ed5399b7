#include "ui/model/configuration.h"

#include <fmt/core.h>

#include "simplify/inlining/parameters.h"

namespace flambdascope::ui {

auto describe(const Options& options) -> std::string {
  std::string text =
      options.width == Width::js ? "JavaScript" : fmt::format("{}-bit", word_bits(options.width));
  text += fmt::format(", -O{}", level_name(options.level));
  for (size_t i = 0; i < options.inlining_parameters.size(); ++i) {
    if (const auto value = options.inlining_parameters[i])
      text += fmt::format(", {} {}", all_inlining_parameters()[i].name, *value);
  }
  if (options.rounds != 1) text += fmt::format(", {} rounds", options.rounds);
  if (options.phantom_lets) text += ", phantom lets";
  for (const RuleInfo& rule : all_rules()) {
    if (options.disabled[static_cast<size_t>(rule.rule)]) text += fmt::format(", {} off", rule.name);
    if (options.enabled[static_cast<size_t>(rule.rule)]) text += fmt::format(", {} on", rule.name);
  }
  return text;
}

auto bits_of(int64_t value, Kind kind, Width width) -> Bits {
  const int count = integer_bits(kind, width);
  const bool has_tag = kind == Kind::value && count < word_bits(width);
  const std::string all = fmt::format("{:064b}", static_cast<uint64_t>(value));
  return {all.substr(static_cast<size_t>(64 - count)) + (has_tag ? "1" : ""), has_tag};
}

}  // namespace flambdascope::ui
