#include "ui/model/saved_workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "simplify/inlining/parameters.h"
#include "ui/model/base64.h"

namespace flambdascope::ui {
namespace {

using Json = nlohmann::ordered_json;

constexpr auto format_name = "flambdascope-workspace";
constexpr std::array levels = {Level::classic, Level::o1, Level::o2, Level::o3, Level::max};
constexpr std::array picks = {Bookmark::Picked::name, Bookmark::Picked::row, Bookmark::Picked::source};
constexpr int deepest_nesting = 16;
constexpr size_t most_members = 1000;
constexpr double largest_parameter = 1e9;

auto pick_name(Bookmark::Picked picked) -> std::string_view {
  return std::array{"", "name", "row", "source"}[std::to_underlying(picked)];
}

auto is_utf8(const std::string& text) -> bool {
  const Json string = text;
  return string.dump(-1, ' ', false, Json::error_handler_t::ignore).size() ==
         string.dump(-1, ' ', false, Json::error_handler_t::replace).size();
}

// JSON's strings are Unicode, and an OCaml source in Latin-1 is not.
void put_bytes(Json& object, const std::string& key, const std::string& bytes) {
  if (is_utf8(bytes)) {
    object[key] = bytes;
  } else {
    object[key + "_base64"] = to_base64(bytes);
  }
}

auto json_of(const std::vector<SourceFile>& files) -> Json {
  Json list = Json::array();
  for (const SourceFile& file : files) {
    Json& entry = list.emplace_back();
    put_bytes(entry, "name", file.name);
    put_bytes(entry, "text", file.text);
  }
  return list;
}

auto json_of(const Options& options) -> Json {
  Json json;
  json["width"] = width_name(options.width);
  json["level"] = level_name(options.level);
  for (const RuleInfo& info : all_rules()) {
    if (options.disabled[std::to_underlying(info.rule)]) json["disabled"].push_back(info.name);
    if (options.enabled[std::to_underlying(info.rule)]) json["enabled"].push_back(info.name);
  }
  if (options.rewrite_limit) json["rewrite_limit"] = *options.rewrite_limit;
  for (size_t index = 0; const std::optional<double>& value : options.inlining_parameters) {
    if (value) json["inlining"][all_inlining_parameters()[index].name] = *value;
    ++index;
  }
  json["rounds"] = options.rounds;
  json["phantom_lets"] = options.phantom_lets;
  return json;
}

void put_landmark(Json& json, const char* what, const Landmark& landmark) {
  if (!landmark.what.empty()) json[what] = landmark.what;
  if (!landmark.file.empty()) {
    json["file"] = landmark.file;
    json["line"] = landmark.extent.line;
    json["column"] = landmark.extent.column;
    json["end_line"] = landmark.extent.end_line;
    json["end_column"] = landmark.extent.end_column;
  }
  json["rank"] = landmark.rank;
}

void put_bookmark(Json& json, const Bookmark& bookmark) {
  Json& step = json["step"];
  step["number"] = bookmark.step;
  put_landmark(step, "rule", bookmark.at);
  step["minor_steps"] = bookmark.shows_minor;
  step["one_function"] = bookmark.follows_one_function;
  if (bookmark.lesson_page > 0) step["lesson_page"] = bookmark.lesson_page;
  if (bookmark.picked == Bookmark::Picked::nothing) return;
  json["selection"]["kind"] = pick_name(bookmark.picked);
  put_landmark(json["selection"], "name", bookmark.selection);
}

auto json_of(const AutosaveNotes& notes) -> Json {
  Json json;
  json["time_ms"] = notes.time_ms;
  json["continues"] = notes.continues;
  for (const FileOrigin& origin : notes.origins) {
    Json& entry = json["origins"].emplace_back();
    put_bytes(entry, "path", origin.path);
    entry["digest"] = origin.digest;
  }
  return json;
}

[[noreturn]] void refuse(std::string message) { throw InputError({.message = std::move(message)}); }
[[noreturn]] void damaged(std::string_view fault) {
  refuse(fmt::format("This workspace is damaged: {}.", fault));
}

// A part of the JSON, which may be absent, and its path for messages.
class Field {
 public:
  Field(const Json* value, std::string path) : value_(value), path_(std::move(path)) {}

  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
  void require(bool holds, std::string_view wanted) const {
    if (!holds) damaged(fmt::format("{} must be {}", path_, wanted));
  }

  auto operator[](std::string_view key) const -> Field {
    std::string path = path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
    if (!*this) return {nullptr, std::move(path)};
    require(value_->is_object(), "an object");
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, std::move(path)};
  }
  auto items() const -> std::vector<Field> {
    std::vector<Field> items;
    if (!*this) return items;
    require(value_->is_array(), "a list");
    for (const Json& item : *value_) items.emplace_back(&item, fmt::format("{}[{}]", path_, items.size()));
    return items;
  }
  auto text() const -> std::string {
    if (!*this) return {};
    require(value_->is_string(), "a string");
    return value_->get<std::string>();
  }
  auto bytes(const std::string& key) const -> std::string {
    const Field coded = (*this)[key + "_base64"];
    if (!coded) {
      (*this)[key].require(static_cast<bool>((*this)[key]), "a string");
      return (*this)[key].text();
    }
    const auto decoded = from_base64(coded.text());
    coded.require(decoded.has_value(), "base64");
    return decoded.value_or("");
  }
  auto flag() const -> bool {
    require(!*this || value_->is_boolean(), "true or false");
    return *this && value_->get<bool>();
  }
  auto whole(uint64_t least, uint64_t most) const -> uint64_t {
    if (!*this) return least;
    require(
        value_->is_number_unsigned() && value_->get<uint64_t>() >= least && value_->get<uint64_t>() <= most,
        fmt::format("a whole number from {} to {}", least, most));
    return value_->get<uint64_t>();
  }
  auto count() const -> uint32_t { return static_cast<uint32_t>(whole(0, INT32_MAX)); }
  auto parameter() const -> std::optional<double> {
    if (!*this) return std::nullopt;
    require(value_->is_number() && value_->get<double>() >= 0 && value_->get<double>() <= largest_parameter,
            "a number from 0 to 1000000000");
    return value_->get<double>();
  }
  template <class Choices, class NameOf>
  auto choice(const Choices& choices, NameOf name_of) const {
    const std::string word = *this && value_->is_number() ? value_->dump() : text();
    std::string names;
    for (const auto each : choices)
      names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", name_of(each));
    const auto found = std::ranges::find(choices, word, name_of);
    require(found != choices.end(), "one of " + names);
    return *found;
  }

 private:
  const Json* value_;
  std::string path_;
};

auto read_files(const Field& list) -> std::vector<SourceFile> {
  std::vector<SourceFile> files;
  for (const Field& entry : list.items()) {
    files.push_back({entry.bytes("name"), entry.bytes("text")});
    entry["name"].require(!files.back().name.empty(), "a file's name");
  }
  return files;
}

// A rule that this release does not have is passed over.
auto read_rules(const Field& names) -> RuleSet {
  RuleSet rules;
  for (const Field& name : names.items()) {
    const auto rule = find_rule(name.text());
    if (rule && info_of(*rule).optional) rules.set(std::to_underlying(*rule));
  }
  return rules;
}

auto read_options(const Field& json) -> Options {
  Options options;
  if (json["width"]) options.width = json["width"].choice(all_widths, width_name);
  if (json["level"]) options.level = json["level"].choice(levels, level_name);
  options.disabled = read_rules(json["disabled"]);
  options.enabled = read_rules(json["enabled"]);
  if (json["rewrite_limit"]) options.rewrite_limit = json["rewrite_limit"].whole(0, UINT64_MAX);
  if (json["inlining"]) {
    for (const InliningParameterInfo& info : all_inlining_parameters())
      options.inlining_parameters.push_back(json["inlining"][info.name].parameter());
  }
  options.rounds = static_cast<uint32_t>(json["rounds"].whole(1, Options::most_rounds));
  options.phantom_lets = json["phantom_lets"].flag();
  return options;
}

auto read_landmark(const Field& json, const char* what) -> Landmark {
  return {
      json[what].text(),
      json["file"].text(),
      {json["line"].count(), json["column"].count(), json["end_line"].count(), json["end_column"].count()},
      json["rank"].count()};
}

auto read_bookmark(const Field& step, const Field& selection) -> Bookmark {
  return {.step = step["number"].count(),
          .at = read_landmark(step, "rule"),
          .picked = selection ? selection["kind"].choice(picks, pick_name) : Bookmark::Picked::nothing,
          .selection = read_landmark(selection, "name"),
          .shows_minor = step["minor_steps"].flag(),
          .follows_one_function = step["one_function"].flag(),
          .lesson_page = step["lesson_page"].count()};
}

auto read_notes(const Field& json) -> AutosaveNotes {
  AutosaveNotes notes{json["time_ms"].whole(0, INT64_MAX), json["continues"].text()};
  for (const Field& entry : json["origins"].items())
    notes.origins.push_back({entry.bytes("path"), entry["digest"].text()});
  return notes;
}

// Copying a deep value would overflow the stack, and finding a key among very many takes quadratic time.
auto parse(const std::string& text) -> Json {
  std::array<size_t, deepest_nesting + 1> members{};
  const auto watch = [&](int depth, Json::parse_event_t event, const Json&) {
    if (depth >= deepest_nesting) damaged("it is nested too deeply");
    const auto level = static_cast<size_t>(depth);
    if (event == Json::parse_event_t::key || event == Json::parse_event_t::object_end) {
      if (++members[level] > 2 * most_members) damaged("it has too many parts");
    }
    if (event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start)
      members[level + 1] = 0;
    return true;
  };
  try {
    return Json::parse(text, watch);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) damaged("it is cut short");
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    damaged(fmt::format("line {} is not JSON", std::ranges::count(before, '\n') + 1));
  } catch (const Json::out_of_range&) {
    damaged("a number in it is too large");
  }
}

auto read(const std::string& text) -> SavedWorkspace {
  if (text.size() > workspace_limit_bytes)
    refuse(fmt::format("This workspace is over the limit of {} MB.", workspace_limit_bytes >> 20U));
  const Json parsed = parse(text);
  if (!parsed.contains("format") || parsed["format"] != format_name)
    refuse("This is JSON, but not a Flambdascope workspace.");
  const Field json(&parsed, "");
  json["version"].require(static_cast<bool>(json["version"]), "given");
  if (const uint64_t version = json["version"].whole(1, INT32_MAX); version > workspace_version) {
    refuse(
        fmt::format("This workspace is from a newer Flambdascope: its format is version {}, and this one "
                    "reads up to version {}.",
                    version, workspace_version));
  }
  SavedWorkspace workspace{.files = read_files(json["files"]),
                           .options = read_options(json["options"]),
                           .active_file = json["active_file"].text(),
                           .course = read_files(json["course"])};
  json["files"].require(!workspace.files.empty() && workspace.files.size() <= most_members,
                        fmt::format("a list of 1 to {} files", most_members));
  if (json["step"] || json["selection"]) workspace.bookmark = read_bookmark(json["step"], json["selection"]);
  if (json["autosave"]) workspace.autosave = read_notes(json["autosave"]);
  return workspace;
}

}  // namespace

auto is_workspace_name(std::string_view path) -> bool {
  return extension_of(path) == ".json" || extension_of(path) == ".flambdascope";
}

auto write_workspace(const SavedWorkspace& workspace) -> std::string {
  Json json;
  json["format"] = format_name;
  json["version"] = workspace_version;
  json["files"] = json_of(workspace.files);
  if (!workspace.active_file.empty()) json["active_file"] = workspace.active_file;
  json["options"] = json_of(workspace.options);
  if (workspace.bookmark) put_bookmark(json, *workspace.bookmark);
  if (!workspace.course.empty()) json["course"] = json_of(workspace.course);
  if (workspace.autosave) json["autosave"] = json_of(*workspace.autosave);
  std::string text = json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
  if (text.size() > workspace_limit_bytes || workspace.files.size() > most_members) {
    refuse(fmt::format("These files are over a workspace's limit of {} MB and {} files.",
                       workspace_limit_bytes >> 20U, most_members));
  }
  return text;
}

auto read_workspace(const SourceFile& file) -> SavedWorkspace {
  try {
    return read(file.text);
  } catch (const InputError& error) {
    throw InputError({.file = file.name, .message = error.what()});
  }
}

}  // namespace flambdascope::ui
