#include "pipeline/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "convert/convert.h"
#include "fexpr/reader.h"
#include "lambda/reader.h"
#include "pipeline/fexpr_input.h"
#include "pipeline/inputs.h"
#include "pipeline/timed.h"
#include "simplify/simplify.h"

namespace flambdascope {
namespace {

auto inlining_parameters_of(const Options& options) -> InliningParameters {
  InliningParameters parameters = default_inlining_parameters(options.level);
  const auto table = all_inlining_parameters();
  for (size_t i = 0; i < std::min(table.size(), options.inlining_parameters.size()); ++i) {
    parameters.*table[i].member = options.inlining_parameters[i].value_or(parameters.*table[i].member);
  }
  return parameters;
}

// The library units that have been simplified for one width and level.
struct SimplifiedLibrary {
  struct Entry {
    Unit unit;
    std::vector<std::string> imports;
  };
  Terms terms;
  Types types{};
  std::map<std::string, Entry, std::less<>> units{};
};

struct TraceTooLarge : std::exception {};

auto bytes_in(const trace::Trace& trace) -> uint64_t {
  const auto bytes = [](const auto&... arrays) {
    return ((uint64_t{arrays.size()} * sizeof arrays[0]) + ...);
  };
  return bytes(trace.characters, trace.names, trace.phrases, trace.nodes, trace.lists, trace.changes,
               trace.edits, trace.steps, trace.join_edges);
}

// Adds the given units to a compilation, one by one.
class UnitCompiler {
 public:
  UnitCompiler(Compilation& result, Types library_types, const Options& options, const Tracing& tracing,
               bool is_narrowed)
      : result_(result),
        types_(std::move(library_types)),
        options_(options),
        gate_(options.level, options.disabled, options.rewrite_limit, options.enabled),
        settings_{inlining_parameters_of(options), options.phantom_lets} {
    result.firings = gate_.firings();
    if (!options.trace) return;
    recorder_ = std::make_unique<trace::Recorder>(result.terms, result.trace, tracing.observer);
    if (is_narrowed) settings_.traced_function = tracing.function;
    settings_.checkpoint = [&] {
      if (bytes_in(result.trace) > tracing.limit_bytes) throw TraceTooLarge();
    };
  }

  void add(const Program::Unit& given) {
    const lambda::Unit& source = given.lambda;
    Terms& terms = result_.terms;
    const bool is_classic = options_.level == Level::classic;
    Unit unit = timed(result_.timings.convert, [&] {
      if (given.make_raw) return given.make_raw(terms, recorder_.get());
      return convert_unit(terms, source, gate_, recorder_.get(), is_classic ? &types_ : nullptr);
    });
    // Classic mode optimises as it converts, so the raw term that it is checked against is made apart.
    Gate plain(Level::o1);
    const Unit raw = is_classic && !given.make_raw ? convert_unit(terms, source, plain, nullptr) : unit;
    for (settings_.round = 0; !is_classic && settings_.round < options_.rounds; ++settings_.round) {
      settings_.is_last_round = settings_.round + 1 == options_.rounds;
      unit = timed(result_.timings.simplify,
                   [&] { return simplify_unit(terms, types_, unit, gate_, settings_, recorder_.get()); });
    }
    result_.units.push_back({raw, unit});
    result_.firings = gate_.firings();
    result_.rewrites = gate_.rewrites();
  }

 private:
  Compilation& result_;
  Types types_;
  const Options& options_;
  Gate gate_;
  SimplifyOptions settings_;
  std::unique_ptr<trace::Recorder> recorder_;
};

}  // namespace

class Compiler::State {
 public:
  State(FrontEnd& front_end, Library& library) : front_end(front_end), library_(library) {}

  // The library with all that the program reaches, and those units in link order.
  auto library_for(const Program& program, const Options& options, Level level)
      -> std::pair<const SimplifiedLibrary*, std::vector<Unit>> {
    // Another compiler numbers the fields of its library differently, so ours must not even be known.
    if (std::ranges::any_of(program.units, [](const Program::Unit& unit) { return unit.lambda.is_foreign; }))
      return {&no_library_.emplace(SimplifiedLibrary{Terms(options.width)}), {}};
    if (link_order_.empty()) link_order_ = library_.unit_names();
    auto& simplified =
        libraries_.try_emplace({options.width, level}, SimplifiedLibrary{Terms(options.width)}).first->second;

    // Link order has each unit after those that it imports, so one pass backwards finds them all.
    std::set<std::string, std::less<>> reached;
    for (const auto& unit : program.units)
      reached.insert(unit.lambda.imports.begin(), unit.lambda.imports.end());
    for (const auto& unit : program.units) reached.erase(unit.lambda.name);
    if (!reached.empty() && !link_order_.empty()) reached.insert(link_order_.back());
    std::map<std::string, lambda::Unit, std::less<>> unread;
    for (const std::string& name : link_order_ | std::views::reverse) {
      if (!reached.contains(name)) continue;
      const auto known = simplified.units.find(name);
      const auto& imports = known != simplified.units.end()
                                ? known->second.imports
                                : unread.emplace(name, read_unit(name)).first->second.imports;
      reached.insert(imports.begin(), imports.end());
    }

    std::vector<Unit> units;
    for (const std::string& name : link_order_) {
      if (auto source = unread.extract(name)) add_unit(simplified, source.mapped(), level);
      if (reached.contains(name)) units.push_back(simplified.units.at(name).unit);
    }
    return {&simplified, units};
  }

  FrontEnd& front_end;

 private:
  auto read_unit(const std::string& name) -> lambda::Unit {
    const auto text = library_.lambda_text(name);
    if (!text) throw InputError({.message = "The bundled library lacks its unit " + name});
    return lambda::read_unit(*text, name + ".lambda");
  }

  static void add_unit(SimplifiedLibrary& library, const lambda::Unit& source, Level level) {
    Gate gate(level);
    const Unit raw = convert_unit(library.terms, source, gate, nullptr);
    library.units[source.name] = {
        simplify_unit(library.terms, library.types, raw, gate, {default_inlining_parameters(level)}, nullptr),
        source.imports};
  }

  Library& library_;
  std::vector<std::string> link_order_;
  std::map<std::pair<Width, Level>, SimplifiedLibrary> libraries_;
  std::optional<SimplifiedLibrary> no_library_;
};

auto Program::has_errors() const -> bool {
  return std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity) != diagnostics.end();
}

Compiler::Compiler(FrontEnd& front_end, Library& library)
    : state_(std::make_unique<State>(front_end, library)) {}
Compiler::~Compiler() = default;

auto Compiler::read(std::span<const SourceFile> files) -> Program {
  Program program;
  try {
    std::vector<SourceFile> others;
    std::ranges::remove_copy_if(files, std::back_inserter(others), is_fexpr);
    if (!others.empty() || files.empty()) read_inputs(state_->front_end, others, program);
    if (!program.has_errors()) add_fexpr_units(files, program);
  } catch (const InputError& error) {
    program.diagnostics.push_back(error.diagnostic());
  }
  return program;
}

auto Compiler::compile(const Program& program, const Options& options, const Tracing& tracing)
    -> Compilation {
  const bool is_max = options.level == Level::max;
  try {
    return compile_with(is_max ? Level::max : Level::o3, program, options, tracing);
  } catch (const fexpr::OtherStdlib&) {
    // Fexpr that was printed at one level can be read at another.
    return compile_with(is_max ? Level::o3 : Level::max, program, options, tracing);
  }
}

auto Compiler::compile_with(Level library_level, const Program& program, const Options& options,
                            const Tracing& tracing) -> Compilation {
  Timings timings = program.timings;
  const auto found =
      timed(timings.libraries, [&] { return state_->library_for(program, options, library_level); });
  const auto attempt = [&](bool is_narrowed) {
    const SimplifiedLibrary& library = *found.first;
    Compilation result{.terms = timed(timings.libraries, [&] { return library.terms; }),
                       .library = found.second};
    result.timings = timings;
    UnitCompiler compiler(result, library.types, options, tracing, is_narrowed);
    for (const Program::Unit& source : program.units) compiler.add(source);
    return result;
  };

  const auto limit = fmt::format("The whole trace would take more than {} MB", tracing.limit_bytes >> 20U);
  try {
    return attempt(false);
  } catch (const TraceTooLarge&) {
    try {
      Compilation result = attempt(true);
      const auto kept = tracing.function.empty()
                            ? "none of the simplifier's steps. Choose a function to see its steps"
                            : "the simplifier's steps for " + tracing.function + " alone";
      result.narrowing = {.severity = Severity::warning,
                          .message = fmt::format("[narrowed-trace]: {}, so it has {}.", limit, kept)};
      return result;
    } catch (const TraceTooLarge&) {
      throw InputError(
          {.message = limit + ", and so would one function's. The program can still be shown and run."});
    }
  }
}

}  // namespace flambdascope
