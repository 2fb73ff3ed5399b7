#include "ui/cli/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <functional>
#include <sstream>
#include <utility>

#include "simplify/inlining/parameters.h"
#include "ui/model/workspace.h"

namespace flambdascope::cli {
namespace {

using Setter = std::function<void(const std::string&)>;

// An option whose value is one of `values`, spelt as `name_of` spells it.
template <class Value, class NameOf>
auto add_choice(CLI::App& command, const std::string& flag, Value& chosen, std::vector<Value> values,
                NameOf name_of, const std::string& help) -> CLI::Option* {
  std::string names;
  for (const Value value : values) names.append(names.empty() ? "" : "|").append(name_of(value));
  const Setter choose = [=, &chosen](const std::string& word) {
    const auto found = std::ranges::find(values, word, name_of);
    if (found == values.end()) throw CLI::ValidationError(flag, "\"" + word + "\" is not one of " + names);
    chosen = *found;
  };
  return command.add_option_function(flag, choose, help)->type_name(names)->take_last();
}

template <class Count>
void add_count(CLI::App& command, const std::string& flag, std::optional<Count>& count,
               const std::string& help) {
  const Setter set = [=, &count](const std::string& word) {
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), count.emplace());
    if (error != std::errc() || stop != word.data() + word.size()) {
      throw CLI::ValidationError(flag, "\"" + word + "\" is not a count, or is too large");
    }
  };
  command.add_option_function(flag, set, help)->type_name("N")->take_last();
}

void add_text(CLI::App& command, const std::string& flag, const std::string& type,
              std::optional<std::string>& text, const std::string& help) {
  command.add_option_function(flag, Setter([&text](const std::string& word) { text = word; }), help)
      ->type_name(type)
      ->take_last();
}

void add_stage(CLI::App& command, Stage& stage, std::vector<Stage> stages, const std::string& help) {
  const auto name_of = [](Stage value) -> std::string_view {
    return std::array{"lambda", "raw", "simplified"}[static_cast<size_t>(value)];
  };
  add_choice(command, "--stage", stage, std::move(stages), name_of, help + " (default simplified)");
}

auto optional_rule(const std::string& name) -> size_t {
  const auto rule = find_rule(name);
  if (!rule) throw CLI::ValidationError("\"" + name + "\" is not in `flambdascope rules`");
  if (!info_of(*rule).optional) throw CLI::ValidationError(name + " is not an optional rule");
  return static_cast<size_t>(*rule);
}

void add_rule_switches(CLI::App& command, Options& options) {
  const auto add = [&](const std::string& flag, const std::string& help, const Setter& each) {
    command.add_option(flag)
        ->description(help + "; may be repeated")
        ->type_name("RULE")
        ->delimiter(',')
        ->take_all()
        ->each(each);
  };
  add("--disable", "Turn an optional rule off",
      [&options](const std::string& name) { options.disabled.set(optional_rule(name)); });
  add("--enable", "Turn a rule of -Omax on at -O1 to -O3", [&options](const std::string& name) {
    const size_t rule = optional_rule(name);
    if (all_rules()[rule].first_level != Level::max)
      throw CLI::ValidationError(name + " is not a rule of -Omax alone");
    options.enabled.set(rule);
  });
}

void add_colouring(CLI::App& command, Arguments& arguments) {
  const auto name_of = [](Colouring value) -> std::string_view {
    return std::array{"auto", "always", "never"}[static_cast<size_t>(value)];
  };
  add_choice(command, "--color", arguments.colouring,
             {Colouring::automatic, Colouring::always, Colouring::never}, name_of,
             "By default, on a terminal unless NO_COLOR is set");
}

void add_simplifier_settings(CLI::App& command, Options& options) {
  const std::string group = "Simplifier settings (the level gives the defaults)";
  options.inlining_parameters.resize(all_inlining_parameters().size());
  for (size_t i = 0; const InliningParameterInfo& parameter : all_inlining_parameters()) {
    command
        .add_option("--inline-" + std::string(parameter.name), options.inlining_parameters[i++],
                    std::string(parameter.explanation))
        ->check(CLI::Range(0.0, 1e9).description(""))
        ->type_name("N")
        ->take_last()
        ->group(group);
  }
  command.add_option("--rounds", options.rounds, "Simplify the result again, up to this many times in all.")
      ->check(CLI::Range(1U, Options::most_rounds).description(""))
      ->type_name("N")
      ->take_last()
      ->group(group);
  command.add_flag("--phantom-lets", options.phantom_lets, "Keep deleted source variables for a debugger.")
      ->group(group);
}

// The files, and how they are to be compiled.
void add_program(CLI::App& command, Arguments& arguments) {
  Options& options = arguments.options;
  command
      .add_option(
          "FILE", arguments.paths,
          ".ml, .mli, .lambda or .fl files in link order, or one saved workspace; - is the standard input")
      ->type_name("")
      ->required();
  add_choice(command, "--width", options.width, {all_widths.begin(), all_widths.end()}, width_name,
             "Machine width (default 64)")
      ->each([&arguments](const std::string&) { arguments.width_is_given = true; });
  add_choice(command, "-O", options.level, {Level::classic, Level::o1, Level::o2, Level::o3, Level::max},
             level_name, "Optimisation level (default 3)");
  add_rule_switches(command, options);
  add_count(command, "--limit-rewrites", options.rewrite_limit, "Let optional rules fire only N times");
  add_simplifier_settings(command, options);
  add_text(command, "--stdin-name", "NAME", arguments.stdin_name,
           "The file that - stands for, such as a.ml or a.fl");
}

void add_compilation(CLI::App& command, Arguments& arguments) {
  add_program(command, arguments);
  add_text(command, "--stats", "FILE", arguments.stats_file, "Write times, sizes and firing counts as JSON");
}

void add_limits(CLI::App& command, eval::Limits& limits) {
  const auto add = [&](const std::string& flag, const std::string& type, auto& limit, uint64_t unit,
                       const std::string& help) {
    const std::function<void(const uint32_t&)> set = [&limit, unit](uint32_t count) { limit = count * unit; };
    const std::string usual = std::to_string(static_cast<uint64_t>(limit) / unit);
    command.add_option_function(flag, set, help + " (default " + usual + ")")->type_name(type)->take_last();
  };
  add("--max-time", "SECONDS", limits.seconds, 1, "Limit on the time of a run");
  add("--max-heap", "MIB", limits.heap_bytes, eval::mebibyte, "Limit on its live data");
  add("--max-stack", "MIB", limits.stack_bytes, eval::mebibyte, "Limit on its stack");
  add("--max-output", "MIB", limits.output_bytes, eval::mebibyte, "Limit on its output");
}

struct Example {
  std::string_view words;
  std::string_view meaning;
};

// A command's first is also in the general help.
constexpr auto examples = std::to_array<Example>({
    {"show a.ml", "The optimised program, as Fexpr"},
    {"show a.ml --stage raw --function f", "One function, before it is simplified"},
    {"trace a.ml --function f", "Every step in f"},
    {"trace a.ml --step 40", "One step, with the term and every fact"},
    {"graph a.ml --function f > f.svg", "A picture of f's continuations"},
    {"run a.ml --counts", "What each line allocates and calls"},
    {"run a.ml --width 32", "The output on a 32-bit machine"},
    {"check a.ml", "Does optimising change what it does?"},
    {"check a.fl", "The same for Fexpr, such as OxCaml's -dfexpr"},
    {"explain a.ml", "Why a line still allocates"},
    {"explain a.ml -Omax --json", "What is left at the highest level"},
    {"export a.ml -o a.html", "A page that opens on a.ml, offline"},
    {"rules", "The names that --disable takes"},
});

// Of every command, if none is named.
auto examples_of(std::string_view wanted) -> std::string {
  std::string text = "Examples:";
  std::string_view previous;
  for (const auto& [words, meaning] : examples) {
    const std::string_view command = words.substr(0, words.find(' '));
    const bool is_first = std::exchange(previous, command) != command;
    if (wanted.empty() ? is_first : command == wanted)
      text += fmt::format("\n  flambdascope {:<36}{}", words, meaning);
  }
  return text;
}

void add_commands(CLI::App& app, Invocation& invocation) {
  Arguments& arguments = invocation.arguments;
  const auto add = [&](const std::string& name, Command command, const std::string& help) -> CLI::App& {
    CLI::App& added = *app.add_subcommand(name, help)->footer(examples_of(name));
    added.callback([&invocation, command] { invocation.command = command; });
    add_colouring(added, arguments);
    return added;
  };

  CLI::App& show =
      add("show", show_command, "Print the program as Lambda, or as Fexpr before or after simplifying");
  add_compilation(show, arguments);
  add_stage(show, arguments.stage, {Stage::lambda, Stage::raw, Stage::simplified}, "What to print");
  add_text(show, "--function", "NAME", arguments.function, "Print only the functions of this name");

  CLI::App& trace = add("trace", trace_command, "Print each step and what it changes in the environments");
  add_compilation(trace, arguments);
  add_text(trace, "--function", "NAME", arguments.function, "Print only the steps in functions of this name");
  add_count(trace, "--step", arguments.step, "Print only this step, with its function as it then stands");
  trace.add_flag("--json", arguments.json, "Print one JSON object a line, for every step");
  trace.add_flag("--all", arguments.all_steps, "Also print the steps that only note something");
  trace.add_flag("--full", arguments.full_detail, "Print terms and types in full detail");

  CLI::App& graph = add("graph", graph_command, "Draw a function's continuations, as the app lays them out");
  add_compilation(graph, arguments);
  add_text(graph, "--function", "NAME", arguments.function, "The function to draw");
  graph.get_option("--function")->required();
  add_count(graph, "--step", arguments.step, "Draw it as it stands after this step (default the last)");
  add_choice(
      graph, "--format", arguments.format, {Format::svg, Format::dot},
      [](Format format) -> std::string_view { return format == Format::svg ? "svg" : "dot"; },
      "What to print (default svg)");
  graph.add_flag("--tree", arguments.tree, "Draw its term as a tree instead");
  graph.add_flag("--full", arguments.full_detail, "Word terms in full detail");

  CLI::App& run = add("run", run_command, "Run the program, and pass on its output and exit status");
  add_compilation(run, arguments);
  add_stage(run, arguments.stage, {Stage::raw, Stage::simplified}, "What to run");
  run.add_flag("--counts", arguments.counts,
               "Then print what each line allocated, called and checked, to stderr");
  add_limits(run, arguments.limits);

  CLI::App& check =
      add("check", check_command, "Verify the terms, run before and after, and name the first bad rewrite");
  add_compilation(check, arguments);
  check.get_option("--width")->description("Machine width (default all three)");
  add_limits(check, arguments.limits);

  CLI::App& explain = add("explain", explain_command, "Say what each source line still costs, and why");
  add_compilation(explain, arguments);
  explain.add_flag("--json", arguments.json, "Print one JSON list");
  add_text(explain, "--function", "NAME", arguments.function,
           "The function whose steps to keep, if the trace is too large");

  CLI::App& page =
      add("export", export_command, "Write the web app as one HTML file that opens on these files");
  add_program(page, arguments);
  add_text(page, "-o,--output", "FILE", arguments.output, "The page to write");
  page.get_option("--output")->required();

  CLI::App& rules = add("rules", rules_command, "List the rules, with their phases and levels");
  rules.add_flag("--json", arguments.json, "Print them as JSON");
}

// No option looks like `-x.ml`, so that is a file.
auto protect_file_name(const std::string& word) -> std::string {
  const bool is_source = ui::is_source_name(word) || ui::is_workspace_name(word);
  return is_source && word.starts_with('-') && !word.contains('=') ? "./" + word : word;
}

}  // namespace

auto parse_command_line(std::vector<std::string> words, const Options& defaults) -> Invocation {
  Invocation invocation{.arguments = {.options = defaults}};
  CLI::App app("Shows how Flambda 2 optimises OCaml, one step at a time.", "flambdascope");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "flambdascope " FLAMBDASCOPE_VERSION);
  add_commands(app, invocation);
  app.footer(
      examples_of("") +
      "\n\n`flambdascope COMMAND --help` lists a command's options, and `man flambdascope` has the rest.");

  // CLI11 takes the words last first.
  std::ranges::transform(words, words.begin(), protect_file_name);
  std::ranges::reverse(words);
  try {
    app.parse(words);
    if (std::ranges::count(invocation.arguments.paths, "-") > 1)
      throw CLI::ValidationError("The standard input can be read only once");
    if (invocation.command != nullptr) return invocation;
    complain(app.help());
    return {.status = exit_bad_usage};
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    std::ostringstream complaint;
    const bool asked_for_help = app.exit(error, help, complaint) == 0;
    print(help.str());
    complain(complaint.str());
    return {.status = asked_for_help ? exit_success : exit_bad_usage};
  }
}

}  // namespace flambdascope::cli
