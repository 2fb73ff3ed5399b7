#include "ui/panels/settings.h"

#include <nlohmann/json.hpp>

namespace flambdascope::ui {
namespace {

using Json = nlohmann::ordered_json;

auto flag_in(const Json& settings, const char* key) -> std::optional<bool> {
  const auto found = settings.find(key);
  return found != settings.end() && found->is_boolean() ? std::optional(found->get<bool>()) : std::nullopt;
}

auto number_in(const Json& settings, const std::string& key, float least, float most)
    -> std::optional<float> {
  const auto found = settings.find(key);
  if (found == settings.end() || !found->is_number() || *found < least || *found > most) return std::nullopt;
  return found->get<float>();
}

}  // namespace

auto settings_json(const Preferences& preferences, const Screen& screen) -> std::string {
  const Json settings{{"dark", preferences.dark ? Json(*preferences.dark) : Json()},
                      {"high_contrast", preferences.high_contrast},
                      {"motion", preferences.has_motion},
                      {"full_detail", preferences.detail == trace::Detail::full},
                      {"zoom", preferences.zoom},
                      {"pace", preferences.pace},
                      {"last_lesson", preferences.last_lesson},
                      {"dividers", screen.shares}};
  return settings.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void apply_settings(std::string_view json, Preferences& preferences, Screen& screen) {
  const Json settings = Json::parse(json, nullptr, false);
  if (const auto dark = flag_in(settings, "dark")) preferences.dark = dark;
  preferences.high_contrast = flag_in(settings, "high_contrast").value_or(preferences.high_contrast);
  preferences.has_motion = flag_in(settings, "motion").value_or(preferences.has_motion);
  if (const auto is_full = flag_in(settings, "full_detail"))
    preferences.detail = *is_full ? trace::Detail::full : trace::Detail::plain;
  preferences.zoom = number_in(settings, "zoom", text_sizes.front() / 100.0F, text_sizes.back() / 100.0F)
                         .value_or(preferences.zoom);
  preferences.pace = number_in(settings, "pace", slowest_pace, fastest_pace).value_or(preferences.pace);
  if (const auto title = settings.find("last_lesson"); title != settings.end() && title->is_string())
    preferences.last_lesson = title->get<std::string>();
  const auto dividers = settings.find("dividers");
  if (dividers == settings.end()) return;
  for (const auto& divider : dividers->items()) {
    if (const auto share = number_in(*dividers, divider.key(), 0, 1)) screen.shares[divider.key()] = *share;
  }
}

}  // namespace flambdascope::ui
