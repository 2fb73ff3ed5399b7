#include "ui/model/open_request.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace flambdascope::ui {
namespace {

using Json = nlohmann::ordered_json;

void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

auto spelling_of(const Json& value) -> std::string {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

auto width_of(const Json& value) -> Width {
  for (const Width width : all_widths) {
    if (spelling_of(value) == width_name(width)) return width;
  }
  throw std::invalid_argument("width must be 64, 32 or \"js\"");
}

auto level_of(const Json& value) -> Level {
  std::string spelling = spelling_of(value);
  spelling.erase(0, spelling.find_first_not_of("-O"));
  for (const Level level : offered_levels) {
    if (spelling == level_name(level)) return level;
  }
  throw std::invalid_argument("level must be \"classic\", 1, 2, 3 or \"max\"");
}

auto files_of(const Json& value) -> std::vector<SourceFile> {
  constexpr auto rule = "files must map at least one file name to its text";
  require(value.is_object() && !value.empty(), rule);
  std::vector<SourceFile> files;
  for (const auto& [name, text] : value.items()) {
    require(text.is_string(), rule);
    files.push_back({name, text.get<std::string>()});
  }
  return files;
}

auto step_of(const Json& value) -> trace::StepId {
  require(value.is_number_unsigned(), "step must be a whole number, from 0");
  return {static_cast<uint32_t>(std::min<uint64_t>(value.get<uint64_t>(), trace::StepId::none - 1))};
}

}  // namespace

void apply_open_request(Session& session, std::string_view json) {
  const Json request = Json::parse(json, nullptr, false);
  require(request.is_object(), "open takes an object");
  const auto has = [&](const char* key) { return request.contains(key) && !request[key].is_null(); };
  const auto width = has("width") ? std::optional(width_of(request["width"])) : std::nullopt;
  const auto level = has("level") ? std::optional(level_of(request["level"])) : std::nullopt;
  const auto step = has("step") ? step_of(request["step"]) : trace::StepId{0};

  if (has("files")) session.open(files_of(request["files"]));
  session.keys = Keys::steps;
  const bool only_seeks = has("step") && !has("files") && !width && !level;
  if (only_seeks && session.recording() != nullptr && !session.is_compiling())
    return session.stepper()->seek(step);
  Options options = session.options();
  options.width = width.value_or(options.width);
  options.level = level.value_or(options.level);
  session.set_options(options);
  if (has("step")) session.restart(step);
}

}  // namespace flambdascope::ui
