#include "fexpr/printer.h"
#include "fexpr/tokens.h"
#include "lambda/excerpt.h"
#include "ui/cli/job.h"
#include "ui/cli/terminal.h"

namespace flambdascope::cli {
namespace {

auto lambda_of(const Program& program, const Arguments& arguments) -> std::string {
  std::string text;
  for (const Program::Unit& unit : program.units) {
    if (unit.make_raw)
      throw InputError({.file = unit.lambda.file,
                        .message = "Fexpr has no Lambda.\nHint: --stage raw shows it as it was read."});
    text +=
        arguments.function ? lambda::function_text(unit.lambda, unit.text, *arguments.function) : unit.text;
  }
  return text;
}

auto fexpr_of(const Compilation& compilation, const Arguments& arguments) -> std::string {
  std::string text;
  for (const CompiledUnit& compiled : compilation.units) {
    const Unit& unit = arguments.stage == Stage::raw ? compiled.raw : compiled.simplified;
    const std::string part = arguments.function
                                 ? print_function(compilation.terms, unit, *arguments.function).value_or("")
                                 : print_unit(compilation.terms, unit);
    text += text.empty() || part.empty() ? part : "\n" + part;
  }
  return text;
}

void print_fexpr(std::string_view text) {
  const auto colour_of = [](trace::Ink ink) {
    return ink == trace::Ink::keyword    ? Colour::magenta
           : ink == trace::Ink::constant ? Colour::yellow
           : ink == trace::Ink::symbol   ? Colour::cyan
                                         : Colour::none;
  };
  for (const std::string_view line : fexpr::lines_of(text)) {
    for (const fexpr::Token& token : fexpr::tokens_of(line)) print(token.text, colour_of(token.ink));
    print("\n");
  }
}

[[noreturn]] void refuse_function(const Arguments& arguments) {
  std::string message = "There is no function " + *arguments.function + " at this stage.";
  if (arguments.stage == Stage::simplified) {
    message += "\nHint: Simplifying removes functions that nothing uses any more. Try --stage raw.";
  }
  throw InputError({.message = message});
}

}  // namespace

auto show_command(const Arguments& arguments) -> int {
  Job job(arguments);
  // Lambda is the same at every width and level, so showing it needs no compiling.
  const bool wants_lambda = arguments.stage == Stage::lambda;
  std::string text = wants_lambda ? lambda_of(job.program(), arguments) : "";
  if (!wants_lambda || arguments.stats_file) {
    const Compilation compilation = job.compile();
    write_stats(arguments, compilation);
    if (!wants_lambda) text = fexpr_of(compilation, arguments);
  }
  if (arguments.function && text.empty()) refuse_function(arguments);
  wants_lambda || !prints_in_colour() ? print(text) : print_fexpr(text);
  return exit_success;
}

}  // namespace flambdascope::cli
