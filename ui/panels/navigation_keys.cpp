#include "ui/panels/navigation_keys.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "ui/panels/keys.h"

namespace flambdascope::ui {
namespace {

using Mode = Navigator::Mode;
using Move = Navigator::Move;

template <Move Wanted>
void go(Session& /*session*/, Navigator& navigator, bool forwards) {
  navigator.move(Wanted, forwards);
}

template <Mode Wanted>
void enter(Session& /*session*/, Navigator& navigator, bool /*forwards*/) {
  navigator.mode = Wanted;
}

void toggle_minor_steps(Session& session, Navigator& navigator, bool /*forwards*/) {
  auto filter = session.stepper()->filter();
  filter.shows_minor = !filter.shows_minor;
  session.stepper()->set_filter(filter);
  navigator.tell(filter.shows_minor ? "Stopping at minor steps too" : "Skipping minor steps");
}

// Letters are taken as typed, not by their keys, so that they work on any keyboard's layout.
constexpr auto shortcuts = std::to_array<Shortcut>({
    {"Step", "→  ←", "Next and previous step; with Shift, ten"},
    {"Step", "↓  ↑", "Next and previous phase or function"},
    {"Step", "Home  End", "First and last step"},
    {"Step", "I", "Into the next inlined body or trial *", "i", "I", go<Move::into>},
    {"Step", "O", "Over an inlined body, trial or function *", "o", "O", go<Move::over>},
    {"Step", "U", "Up and out of it *", "u", "U", go<Move::out>},
    {"Step", "M", "Stop at minor steps, or skip them", "m", "M", toggle_minor_steps},
    {"Step", "[  ]", "Back and forward through your jumps", "]", "[", go<Move::trail>},
    {"Step", "+  −", "Zoom the timeline", "+=", "-",
     [](Session&, Navigator& navigator, bool forwards) { navigator.zoom(forwards ? 2 : 0.5); }},
    {"Step", "0", "Show the whole timeline", "0", "",
     [](Session&, Navigator& navigator, bool) { navigator.zoom(1e-12); }},
    {"Find", "/", "Search the steps, or go to one by number", "/g", "G",
     [](Session&, Navigator& navigator, bool) { navigator.open_search(""); }},
    {"Find", "R", "Run to a rule", "r", "R",
     [](Session&, Navigator& navigator, bool) { navigator.open_search("rule:"); }},
    {"Find", "L", "Run to a source line", "l", "L",
     [](Session&, Navigator& navigator, bool) { navigator.open_search("line:"); }},
    {"Find", "N", "Next match *", "n", "N", go<Move::match>},
    {"Find", "Shift+Enter", "In a search: stop only at its matches"},
    {"Find", "X", "Stop at every step again", "x", "X",
     [](Session&, Navigator& navigator, bool) { navigator.clear_filter(); }},
    {"Find", "J", "Next join, with what it lost *", "j", "J", go<Move::join>},
    {"Find", "V", "View the step's table large", "v", "V", enter<Mode::table>},
    {"Follow", "Click", "Select a name or a row, in every panel"},
    {"Follow", "S", "Select each name of the step in turn *", "s", "S",
     [](Session&, Navigator& navigator, bool forwards) { navigator.select_next(forwards); }},
    {"Follow", "C", "Next change to the selection *", "c", "C", go<Move::change>},
    {"Follow", "H", "Its whole history, or only its type", "h", "H",
     [](Session&, Navigator& navigator, bool) { navigator.watches_type = !navigator.watches_type; }},
    {"Follow", "B", "Go to where the step's reason was learnt", "b", "B",
     [](Session&, Navigator& navigator, bool) { navigator.go_to_reason(); }},
    {"Follow", "Esc", "Clear the selection"},
    {"Environment", "A", "All the facts, or only the changes", "a", "A",
     [](Session&, Navigator& navigator, bool) { navigator.shows_all_facts = !navigator.shows_all_facts; }},
    {"Environment", "F", "Filter the facts", "f", "F", enter<Mode::fact_filter>},
    {"Environment", "P", "Pin this step, to compare others with it", "p", "P",
     [](Session&, Navigator& navigator, bool) { navigator.toggle_pin(); }},
    {"Explain", "E", "Next line that costs something *"},
    {"Explain", "W", "Go to the step behind its next reason"},
    {"Explain", "Q", "Next call that was weighed for inlining *"},
    {"Explain", "T", "Next tab: Output, Explain, Inlining"},
    {"Views", "Y", "Term as outline, tree, Lambda or Fexpr *"},
    {"Views", "Ctrl+↓ ↑", "Scroll Lambda, Fexpr or Compare"},
    {"Views", "6  7", "Save the graph, or the drawn tree, as SVG"},
    {"Views", "8", "Fit the whole graph and tree"},
    {"Compare", "K", "Open or close it"},
    {"Compare", "Y  Q", "The right side's next width, or level"},
    {"Compare", "Shift+Q", "Left without this step's rule, on the right"},
    {"Compare", "Shift+K", "Copy left to right"},
    {"Compare", "Shift+Y", "Against the .fl file, or a configuration"},
    {"Compare", "W", "Go to where they part; with Shift, the right's"},
    {"Compare", "T  E", "Next tab; show every line"},
    {"Present", "PgDn PgUp", "Next and previous page of a lesson, or step"},
    {"Present", "Space", "Play or pause"},
    {"Present", "D", "Choose a lesson"},
    {"Present", "Z", "Larger text *"},
    {"Present", "1 to 5", "Show one panel alone, or all again"},
    {"Present", ".", "Blank the screen"},
    {"Present", "F11", "Full screen"},
    {"More", "Enter", "Edit the source; Esc comes back"},
    {"More", "Ctrl+Enter", "Run the program"},
    {"More", "Ctrl+V", "Paste a new program"},
    {"More", "?", "This help", "?", "", enter<Mode::help>},
});

// What follows a letter that opens a field is typed into it, and so is left in the queue.
void take_letters(Session& session, Navigator& navigator) {
  auto& typed = ImGui::GetIO().InputQueueCharacters;
  while (!typed.empty() && navigator.mode == Mode::none) {
    const char letter = typed.front() < 0x80 ? static_cast<char>(typed.front()) : ' ';
    typed.erase(typed.begin());
    for (const Shortcut& shortcut : shortcuts) {
      if (shortcut.forwards.contains(letter) || shortcut.backwards.contains(letter))
        shortcut.act(session, navigator, shortcut.forwards.contains(letter));
    }
  }
}

void filter_facts(Navigator& navigator) {
  edit_line(navigator.fact_filter);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) navigator.fact_filter = TextBuffer();
  if (is_enter_pressed() || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) navigator.mode = Mode::none;
}

}  // namespace

auto all_shortcuts() -> std::span<const Shortcut> { return shortcuts; }

void scroll_by_command_keys(const Context& ui) {
  if (is_command() && ui.session.keys == Keys::steps && ui.navigator.mode == Mode::none)
    scroll_by_keys(3 * ui.row_height());
}

auto handle_navigation_keys(Session& session, Navigator& navigator) -> bool {
  const Mode mode = navigator.mode;
  if (session.stepper() != nullptr && session.keys == Keys::steps && !is_command())
    take_letters(session, navigator);
  if (navigator.mode == Mode::none) return false;

  if (navigator.mode == Mode::search) edit_line(navigator.query);
  if (navigator.mode == Mode::fact_filter) filter_facts(navigator);
  const std::string typed = typed_text();
  const bool is_toggled = (mode == Mode::help && typed == "?") || (mode == Mode::table && typed == "v");
  if (is_toggled || ImGui::IsKeyPressed(ImGuiKey_Escape, false)) navigator.mode = Mode::none;
  if (mode == Mode::table && (typed == "j" || typed == "J")) navigator.move(Move::join, typed == "j");
  return true;
}

}  // namespace flambdascope::ui
