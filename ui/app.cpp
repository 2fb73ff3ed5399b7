#include "ui/app.h"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "ui/model/open_request.h"
#include "ui/panels/backdrop.h"
#include "ui/panels/file_menu.h"
#include "ui/panels/keys.h"
#include "ui/panels/navigation_keys.h"
#include "ui/panels/screen.h"
#include "ui/panels/settings.h"
#include "ui/resources.h"

namespace flambdascope::ui {
namespace {

using Json = nlohmann::ordered_json;

// As `open` takes it: a number if it is one.
auto option_value(std::string_view name) -> Json {
  return name[0] >= '0' && name[0] <= '9' ? Json(std::stoi(std::string(name))) : Json(name);
}

auto run_state(const RunSummary& run) -> Json {
  return {{"output", run.output},
          {"ending", run.ending},
          {"words", run.words},
          {"calls", run.calls},
          {"indirect_calls", run.indirect_calls}};
}

void add_step_state(Json& state, Session& session, trace::Detail detail) {
  const Recording& recording = *session.recording();
  const auto id = session.stepper()->step();
  const trace::Step& step = recording[id];
  state["step"] = id.index;
  state["steps"] = recording.trace.steps.size();
  state["compile_ms"] = recording.compile_ms;
  state["phase"] = phase_name(recording.phase_of(id));
  state["rule"] = info_of(step.rule).name;
  state["function"] = recording.name_of(step.function);
  state["line"] = step.place ? recording[step.place].extent.line : 0;
  state["sentence"] = trace::text_of(recording.trace, step.sentence, detail);
  state["selection"] = trace::text_of(recording.trace, session.selection().name());
}

void add_navigation_state(Json& state, const Navigator& navigator) {
  constexpr std::array modes = {"none", "search", "help", "table", "fact_filter"};
  state["navigation"] = {{"mode", modes[static_cast<size_t>(navigator.mode)]},
                         {"query", navigator.query.text()},
                         {"searching", navigator.is_searching()},
                         {"filter", navigator.filter_text()},
                         {"pin", navigator.pin() ? Json(navigator.pin().index) : Json()},
                         {"zoom", 1 / navigator.window().size},
                         {"notice", navigator.notice()}};
  for (const char* list :
       {"join", "uses", "liveness", "flow_marks", "history", "watch", "facts", "matches", "help"})
    state[list] = Json::array();
}

void add_presenting_state(Json& state, Session& session, const Preferences& preferences) {
  const Guide& guide = session.guide;
  state["lesson"] = guide.page() == nullptr ? Json()
                                            : Json{{"title", guide.lesson()->title},
                                                   {"page", guide.page_number()},
                                                   {"pages", guide.lesson()->pages.size()},
                                                   {"is_on_page", guide.is_on_page(session)}};
  state["playing"] = preferences.is_playing;
  state["text_size"] = std::lround(preferences.zoom * 100);
  state["high_contrast"] = preferences.high_contrast;
  for (const char* list : {"lesson_text", "lesson_problem", "tooltip", "notice", "question", "earlier_work"})
    state[list] = Json::array();
}

}  // namespace

class App::State {
 public:
  explicit State(Platform& host)
      : platform(host), session(host, {{"example.ml", std::string(resource("example.ml"))}}) {
    apply_settings(files.keeper.settings(), preferences, screen);
  }

  void draw() {
    const ImGuiIO& io = ImGui::GetIO();
    for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
      pointer_moved_at =
          event.Type == ImGuiInputEventType_MousePos ? std::optional(ImGui::GetTime()) : std::nullopt;
    }
    is_dark = preferences.dark.value_or(platform.prefers_dark());
    Context ui{session,
               navigator,
               files,
               preferences,
               palette(is_dark, preferences.high_contrast),
               fonts,
               platform.scale() * preferences.zoom,
               is_dark};
    apply_style(ui.colours, ui.scale);

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("Flambdascope", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoBackground);
    // A click on any other panel takes the keys from the editor.
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !is_over("source")) session.keys = Keys::steps;
    screen.draw(ui, {{0, 0}, io.DisplaySize});
    ImGui::End();
    draw_backdrop(ui);
    screen.draw_overlays(ui);
    files.draw_prompts(ui);
    if (!ImGui::IsAnyMouseDown()) files.keeper.keep_settings(settings_json(preferences, screen));
    if (pointer_moved_at) draw_tooltip(ui, ImGui::GetTime() - *pointer_moved_at);
    wake_in = ui.wake_in;
    widgets = std::move(ui.widgets);
    shown = std::move(ui.shown);
  }

  auto is_over(std::string_view name) const -> bool {
    return std::ranges::any_of(widgets, [&](const auto& widget) {
      return widget.first == name && widget.second.Contains(ImGui::GetMousePos());
    });
  }

  Platform& platform;
  Session session;
  Navigator navigator{session};
  FileMenu files{session};
  Preferences preferences;
  Fonts fonts = load_fonts();
  Screen screen;
  bool is_dark = false;
  double frame_ms = 0;                     // To build the last frame, without drawing it.
  double slowest_frame_ms = 0;             // Since the last `open`.
  std::optional<double> pointer_moved_at;  // Nothing after a key or a click, which puts tooltips away.
  std::optional<double> wake_in;
  std::vector<std::pair<std::string, ImRect>> widgets;
  std::vector<std::pair<const char*, std::string>> shown;
};

App::App(Platform& platform) : state_(std::make_unique<State>(platform)) {}
App::~App() = default;

void App::frame() {
  const auto start = std::chrono::steady_clock::now();
  if (!state_->screen.is_blank() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
      !handle_navigation_keys(state_->session, state_->navigator))
    handle_keys(state_->session);
  state_->files.handle_keys();
  state_->session.update(ImGui::GetTime());
  state_->files.keeper.update(ImGui::GetTime());
  state_->navigator.update();
  state_->draw();
  state_->session.start_due_compilation();
  state_->frame_ms =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  state_->slowest_frame_ms = std::max(state_->slowest_frame_ms, state_->frame_ms);
}

auto App::next_frame_in() const -> std::optional<double> {
  if (state_->navigator.is_searching()) return 0;
  std::optional<double> seconds = state_->wake_in;
  for (const auto time : {state_->session.wake_time(), state_->files.keeper.wake_time()}) {
    if (time) seconds = std::min(std::max(*time - ImGui::GetTime(), 0.0), seconds.value_or(*time));
  }
  return seconds;
}

auto App::keeper() -> Keeper& { return state_->files.keeper; }
auto App::desk() -> Desk& { return state_->files.desk; }

void App::open(std::string_view json) {
  state_->slowest_frame_ms = 0;
  apply_open_request(state_->session, json);
}

auto App::busy() const -> bool { return state_->session.is_compiling(); }

auto App::announcement() const -> std::string {
  Session& session = state_->session;
  if (const Diagnostic* error = session.first_error()) return format_diagnostic(*error);
  if (session.recording() == nullptr) return "";
  if (session.guide.is_on_page(session)) return session.guide.page()->words();
  const Recording& recording = *session.recording();
  return trace::text_of(recording.trace, recording[session.stepper()->step()].sentence,
                        state_->preferences.detail);
}

auto App::state() const -> std::string {
  Session& session = state_->session;
  const Diagnostic* error = session.first_error();
  Json state{
      {"step", 0},
      {"steps", 0},
      {"width", option_value(width_name(session.options().width))},
      {"level", option_value(level_name(session.options().level))},
      {"error", error != nullptr ? Json(format_diagnostic(*error)) : Json()},
      {"warnings", std::ranges::count(session.diagnostics(), Severity::warning, &Diagnostic::severity)},
      {"busy", busy()},
      {"frame_ms", state_->frame_ms},
      {"slowest_frame_ms", state_->slowest_frame_ms},
      {"running", session.is_running()},
      {"run", nullptr},
      {"keys", session.keys == Keys::editor ? "editor" : "steps"},
      {"theme", state_->is_dark ? "dark" : "light"},
      {"files", Json::array()},
      {"file", session.workspace.active().name},
      {"text", session.workspace.active().buffer.text()},
      {"sentence", ""},
      {"compare", state_->screen.compare.shown},
      {"rows", state_->screen.tree.visible_rows()},
      {"report", state_->screen.report.visible_rows()},
      {"changes", state_->screen.environment.visible_changes()},
      {"graph", {{"blocks", state_->screen.graph.block_count()}, {"zoom", state_->screen.graph.zoom()}}}};
  for (const Document& document : session.workspace.documents()) state["files"].push_back(document.name);
  if (session.recording() != nullptr) add_step_state(state, session, state_->preferences.detail);
  if (const auto& runs = session.runs())
    state["run"] = {{"raw", run_state(runs->raw)}, {"simplified", run_state(runs->simplified)}};
  add_navigation_state(state, state_->navigator);
  add_presenting_state(state, session, state_->preferences);
  for (const auto& [list, line] : state_->shown) state[list].push_back(line);
  for (const auto& [name, box] : state_->widgets)
    state["widgets"][name] = {box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()};
  return state.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace flambdascope::ui
