// A unit's toplevel: its body runs once and ends by filling in the module block, a symbol.
#include "convert/convert.h"

#include "backend/sink.h"
#include "convert/classic.h"
#include "terms/body.h"
#include "trace/closure_layouts.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

// The expression that makes the module's block, if the body plainly ends with one.
auto find_module_block(const lambda::Unit& source) -> lambda::NodeId {
  for (lambda::NodeId id = source.body;;) {
    const auto& form = source.nodes[id].form;
    if (const auto* let = std::get_if<lambda::Let>(&form)) {
      id = let->body;
    } else if (const auto* group = std::get_if<lambda::LetRec>(&form)) {
      id = group->body;
    } else if (const auto* sequence = std::get_if<lambda::Sequence>(&form)) {
      id = sequence->second;
    } else {
      const auto* operation = std::get_if<lambda::Operation>(&form);
      return operation != nullptr && operation->primitive.op == lambda::Op::make_block ? id
                                                                                       : lambda::NodeId{};
    }
  }
}

auto define_module_block(Converter& to, std::span<const Simple> fields) -> Simple {
  const SymbolId symbol = to.terms().module_block(to.source().name);
  to.body().builder.append({LetSymbol{symbol, {.fields = to.terms().list(fields)}}, to.origin});
  approximate_block(to, symbol, fields);
  return symbol;
}

void convert_toplevel(Converter& to, const Unit& unit) {
  to.module_block_node = find_module_block(to.source());
  const Simple block = convert(to, to.source().body).run();
  if (!to.reachable()) return;
  if (block != unit.module_block) {
    std::vector<Simple> fields;
    for (uint32_t i = 0; i < to.source().field_count; ++i)
      fields.push_back(to.emit({.op = Op::block_load, .index = i}, {block}));
    define_module_block(to, fields);
  }
  to.deliver(unit.module_block, {.cont = unit.body.return_cont});
  to.step(Rule::define_module_block, [&](Phrasebook& words) {
    return words.say("What the unit exports goes into its module block, {0}.", unit.module_block);
  });
}

void assign_slot_offsets(Converter& to) {
  const auto& layouts = to.acc.assign_slot_offsets();
  to.step_at(
      Rule::classic_slot_offsets, {},
      [&](Phrasebook& words) { return describe_slot_assignment(to.terms(), words, layouts); },
      layouts.empty());
}

}  // namespace

auto convert_module_block(Converter& to, const lambda::Node& node) -> Conversion {
  std::vector<Simple> fields;
  co_await convert_operands(to, std::get<lambda::Operation>(node.form).args, fields);
  co_return define_module_block(to, fields);
}

auto convert_unit(Terms& terms, const lambda::Unit& source, Gate& gate, trace::Recorder* recorder,
                  Types* other_units) -> Unit {
  Converter to(terms, source, gate, recorder, other_units);
  Unit unit{.name = terms.intern(source.name),
            .module_block = terms.module_block(source.name),
            .body = {.return_cont = terms.add(Continuation{terms.intern("return")}),
                     .exn_cont = terms.add(Continuation{terms.intern("on_raise")})}};
  trace::ListId rows;
  if (recorder != nullptr) {
    rows = recorder->start_unit(unit);
    recorder->open_nest(trace::Nest::Sort::unit, recorder->words.say("converting {0}", unit.name));
    for (uint32_t i = 0; i < source.idents.size(); ++i)
      recorder->words.reserve(source.strings[source.idents[{i}].name]);
  }

  to.bodies.push_back({.builder = BodyBuilder(terms, to.acc, recorder, rows),
                       .exn_cont = unit.body.exn_cont,
                       .first_var = {0}});
  to.step(Rule::start_unit, [&](Phrasebook& words) {
    return words.say(
        "Conversion starts on {0}. It will give every intermediate value a name, and make every jump "
        "explicit.",
        unit.name);
  });
  convert_toplevel(to, unit);
  if (gate.level() == Level::classic) finish_classically(to);

  unit.body.expr = to.body().builder.finish();
  if (gate.level() == Level::classic) {
    finish_body(terms, unit.body);
    sink_allocations(terms, to.acc.definitions(), unit.body, gate, recorder);
  }
  prepend_definitions(terms, unit, to.acc.definitions());
  if (other_units != nullptr) to.acc.export_approximations(*other_units);
  to.origin = {};
  if (gate.level() == Level::classic) assign_slot_offsets(to);
  to.step_at(Rule::finish_conversion, {}, [&](Phrasebook& words) {
    return words.say(gate.level() == Level::classic
                         ? "{0} is converted. Classic mode has no simplifier, so this is the result."
                         : "{0} is converted. This is the raw term that the simplifier starts from.",
                     unit.name);
  });
  if (recorder != nullptr) recorder->close_nest();
  return unit;
}

}  // namespace flambdascope
