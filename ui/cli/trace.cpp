#include <fmt/format.h>

#include "fexpr/tokens.h"
#include "trace/view/environment.h"
#include "trace/view/tree.h"
#include "ui/cli/job.h"
#include "ui/cli/json.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

using trace::StepId;

auto indented(std::string_view lines, std::string_view margin) -> std::string {
  std::string text;
  for (bool at_start = true; const char c : lines) {
    if (at_start) text += margin;
    text += c;
    at_start = c == '\n';
  }
  return text;
}

// Each line by how it starts.
void print_step(std::string_view text) {
  constexpr auto starts = std::to_array<std::pair<std::string_view, Colour>>({{"Step ", Colour::bold},
                                                                              {"  before |", Colour::red},
                                                                              {"  after  |", Colour::green},
                                                                              {"  + ", Colour::green},
                                                                              {"  ~ ", Colour::yellow},
                                                                              {"  - ", Colour::faint}});
  for (const std::string_view line : fexpr::lines_of(text)) {
    const auto found =
        std::ranges::find_if(starts, [&](const auto& start) { return line.starts_with(start.first); });
    print(line, found == starts.end() ? Colour::none : found->second);
    print("\n");
  }
}

class StepPrinter {
 public:
  StepPrinter(const trace::Trace& trace, bool full_detail)
      : trace_(trace), history_(trace), detail_(full_detail ? trace::Detail::full : trace::Detail::plain) {}

  auto function_name(StepId id) const -> std::string_view {
    const auto function = step(id).function;
    return function ? text_of(trace_, trace_.functions[function.index].name) : "";
  }

  auto as_text(StepId id) const -> std::string {
    const RuleInfo& rule = info_of(step(id).rule);
    std::string text =
        fmt::format("Step {}  {}  {}  in {}", id.index, phase_name(rule.phase), rule.name, function_name(id));
    if (const auto* at = place(id))
      text += fmt::format("  {}:{}", text_of(trace_, at->file), at->extent.line);
    text += fmt::format("\n  {}\n", words(step(id).sentence));
    for (const auto reason : history_.reasons(id)) {
      text += fmt::format("  because {} (step {})\n", fact(reason), change(reason).step.index);
    }
    const auto fragments = fragments_of(trace_, id, fragment_row_limit);
    text += indented(rows_text(trace_, fragments.before, detail_), "  before | ");
    text += indented(rows_text(trace_, fragments.after, detail_), "  after  | ");
    for (const auto& changed : changes(id)) text += change_text(changed);
    return text + "\n";
  }

  auto as_json(StepId id) const -> Json {
    const RuleInfo& rule = info_of(step(id).rule);
    const auto* at = place(id);
    Json changed = Json::array();
    for (const auto& fact : changes(id)) changed.push_back(change_json(fact));
    return {{"step", id.index},
            {"phase", phase_name(rule.phase)},
            {"rule", rule.name},
            {"function", function_name(id)},
            {"text", words(step(id).sentence)},
            {"file", at != nullptr ? text_of(trace_, at->file) : ""},
            {"line", at != nullptr ? at->extent.line : 0},
            {"minor", step(id).is_minor},
            {"changes", changed}};
  }

  auto term(StepId id) const -> std::string {
    return step(id).function ? tree_text(trace_, step(id).function, id, detail_) : "";
  }

  // Every fact that holds after the step, under its section's title.
  auto environment(StepId id) const -> std::string {
    std::string text;
    std::optional<Section> section;
    for (const auto version : history_.facts_at(id)) {
      const SectionInfo& info = info_of(change(version).section);
      if (section != info.section) text += fmt::format("{} ({})\n", info.title, env_name(info.env));
      section = info.section;
      text += fmt::format("  {}\n", fact(version));
    }
    return text;
  }

 private:
  static constexpr size_t fragment_row_limit = 12;

  auto step(StepId id) const -> const trace::Step& { return trace_.steps[id.index]; }
  auto change(trace::VersionId id) const -> const trace::Change& { return trace_.changes[id.index]; }
  auto changes(StepId id) const -> std::vector<trace::FactChange> {
    return history_.diff(step_before(id), id);
  }
  auto words(trace::Atom atom) const -> std::string { return text_of(trace_, atom, detail_); }
  auto place(StepId id) const -> const trace::Place* {
    return step(id).place ? &trace_.places[step(id).place.index] : nullptr;
  }
  auto fact(trace::VersionId id) const -> std::string {
    return fmt::format("{} {} {}", words(change(id).key), info_of(change(id).section).link,
                       words(change(id).value));
  }

  auto change_text(const trace::FactChange& changed) const -> std::string {
    const SectionInfo& section = info_of(change(changed.latest()).section);
    const bool is_refined = changed.before && changed.after;
    const char added_or_gone = changed.after ? '+' : '-';
    return fmt::format("  {} {}.{}: {}{}\n", is_refined ? '~' : added_or_gone, env_name(section.env),
                       section.name, fact(changed.latest()),
                       is_refined ? fmt::format("  (was {})", words(change(changed.before).value)) : "");
  }

  auto change_json(const trace::FactChange& changed) const -> Json {
    const SectionInfo& section = info_of(change(changed.latest()).section);
    const auto value = [&](trace::VersionId id) { return id ? Json(words(change(id).value)) : Json(); };
    return {{"env", env_name(section.env)},
            {"section", section.name},
            {"key", words(change(changed.latest()).key)},
            {"before", value(changed.before)},
            {"after", value(changed.after)}};
  }

  const trace::Trace& trace_;
  trace::EnvironmentHistory history_;
  trace::Detail detail_;
};

void print_one_step(const StepPrinter& printer, uint32_t count, const Arguments& arguments) {
  const uint32_t number = *arguments.step;
  if (number >= count) {
    throw InputError(
        {.message = fmt::format("There is no step {}. The steps are 0 to {}.", number, count - 1)});
  }
  const StepId id{number};
  if (arguments.function && printer.function_name(id) != *arguments.function) {
    throw InputError(
        {.message = fmt::format("Step {} is in {}, not in {}. Steps are numbered through the whole program.",
                                number, printer.function_name(id), *arguments.function)});
  }
  if (!arguments.json)
    return print_step(printer.as_text(id) + printer.term(id) + "\n" + printer.environment(id));
  Json step = printer.as_json(id);
  step["term"] = printer.term(id);
  print(json_text(step));
}

void print_steps(const StepPrinter& printer, const trace::Trace& trace, const Arguments& arguments) {
  bool found = false;
  for (StepId id{0}; id.index < trace.steps.size(); ++id.index) {
    if (arguments.function && printer.function_name(id) != *arguments.function) continue;
    found = true;
    if (arguments.json) {
      print(json_text(printer.as_json(id)));
    } else if (arguments.all_steps || !trace.steps[id.index].is_minor) {
      print_step(printer.as_text(id));
    }
  }
  if (arguments.function && !found)
    throw InputError({.message = "There is no function " + *arguments.function + "."});
}

}  // namespace

auto trace_command(const Arguments& arguments) -> int {
  const Compilation compilation = Job(arguments).compile(true, arguments.function);
  write_stats(arguments, compilation);
  const StepPrinter printer(compilation.trace, arguments.full_detail);
  if (arguments.step) {
    print_one_step(printer, size_of(compilation.trace.steps), arguments);
  } else {
    print_steps(printer, compilation.trace, arguments);
  }
  return exit_success;
}

}  // namespace flambdascope::cli
