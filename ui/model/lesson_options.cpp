#include "ui/model/lesson_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "simplify/inlining/parameters.h"

namespace flambdascope::ui {
namespace {

auto level_named(std::string_view name) -> Level {
  for (const Level level : {Level::classic, Level::o1, Level::o2, Level::o3, Level::max}) {
    if (name == level_name(level)) return level;
  }
  throw std::invalid_argument("The levels are -Oclassic, -O1, -O2, -O3 and -Omax.");
}

auto width_named(std::string_view name) -> Width {
  for (const Width width : all_widths) {
    if (name == width_name(width)) return width;
  }
  throw std::invalid_argument("--width takes 64, 32 or js.");
}

auto number_for(const std::string& flag, const std::string& word, uint32_t least, uint32_t most) -> double {
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  if (!word.empty() && *end == '\0' && number >= least && number <= most) return number;
  throw std::invalid_argument(fmt::format("{} takes a number from {} to {}.", flag, least, most));
}

void add_rules(RuleSet& rules, const std::string& flag, std::string_view names) {
  if (names.empty()) throw std::invalid_argument(flag + " takes the name of a rule.");
  for (const auto part : std::views::split(names, ',')) {
    const std::string name(part.begin(), part.end());
    const auto rule = find_rule(name);
    if (!rule || !info_of(*rule).optional)
      throw std::invalid_argument(fmt::format("No optional rule is named {}.", name));
    rules.set(std::to_underlying(*rule));
  }
}

void set(Options& options, const std::string& flag, const std::string& value) {
  const auto parameters = all_inlining_parameters();
  const auto parameter = std::ranges::find_if(parameters, [&](const InliningParameterInfo& info) {
    return flag == "--inline-" + std::string(info.name);
  });
  if (flag == "--width") {
    options.width = width_named(value);
  } else if (flag == "--disable" || flag == "--enable") {
    add_rules(flag == "--enable" ? options.enabled : options.disabled, flag, value);
  } else if (flag == "--rounds") {
    options.rounds = static_cast<uint32_t>(number_for(flag, value, 1, Options::most_rounds));
  } else if (parameter != parameters.end()) {
    options.inlining_parameters.resize(parameters.size());
    options.inlining_parameters[static_cast<size_t>(parameter - parameters.begin())] =
        number_for(flag, value, 0, 1'000'000'000);
  } else {
    throw std::invalid_argument(fmt::format(
        "{} is not an option. Use -O, --width, --disable, --enable, --inline-…, --rounds or --phantom-lets.",
        flag));
  }
}

}  // namespace

auto with_flags(Options options, std::span<const std::string> words) -> Options {
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word.starts_with("-O")) {
      options.level = level_named(word.substr(2));
    } else if (word == "--phantom-lets") {
      options.phantom_lets = true;
    } else if (const size_t equals = word.find('='); equals != std::string::npos) {
      set(options, word.substr(0, equals), word.substr(equals + 1));
    } else {
      ++at;
      set(options, word, at < words.size() ? words[at] : "");
    }
  }
  return options;
}

}  // namespace flambdascope::ui
