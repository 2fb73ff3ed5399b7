// A region is a variable. Each way out of it ends it, except a raise, which leaves that to the handler.
//
//   region (f (local (a, b)))    becomes    let r = begin_region in let p = block 0 (a, b) in region r
//                                           call f (p) → next    where next (x) = end_region r; jump k (x)
#include "convert/converter.h"

namespace flambdascope {
namespace {

using trace::Phrasebook;

auto region_statement(Converter& to, const char* name, const Primitive& primitive, Simple parent = {})
    -> Statement {
  const VarId var = to.new_variable(name, Kind::region);
  return {LetPrimitive{var, primitive, parent ? to.terms().list({parent}) : Range<Simple>{}}, to.origin};
}

auto variable_of(const Statement& statement) -> Simple { return std::get<LetPrimitive>(statement.form).var; }

auto is_last_in_region(Converter& to, const Destination& destination) -> bool {
  return destination.cont && to.lies_outside_region(destination.cont) && !to.body().regions.back().is_try;
}

}  // namespace

auto current_region(Converter& to) -> OpenRegion {
  OpenBody& body = to.body();
  if (!body.regions.empty()) return body.regions.back();
  if (!body.callers_region.region) {
    const Statement ghost = region_statement(to, "my_ghost_region", {.op = Op::my_region, .ghost = true});
    const Statement region = region_statement(to, "my_region", {.op = Op::my_region});
    body.builder.project_at_entry(ghost);
    body.builder.project_at_entry(region);
    body.callers_region = {variable_of(region), variable_of(ghost)};
  }
  return body.callers_region;
}

auto begin_region(Converter& to, bool is_try) -> OpenRegion {
  // What a `try` allocates outlives it unless it raises, so its region is a use of the one around it.
  const OpenRegion parent = is_try ? current_region(to) : OpenRegion{};
  const Op op = is_try ? Op::begin_try_region : Op::begin_region;
  const Statement region = region_statement(to, is_try ? "try_region" : "region", {.op = op}, parent.region);
  const Statement ghost = region_statement(to, is_try ? "try_ghost_region" : "ghost_region",
                                           {.op = op, .ghost = true}, parent.ghost);
  to.body().builder.append(region);
  to.body().builder.append(ghost);
  to.step(Rule::convert_region, [&](Phrasebook& words) {
    return words.say(is_try
                         ? "The try begins {0}, so that its handler can free what the body left on the stack."
                         : "{0} begins. What is put on the stack from here on is freed where it ends.",
                     variable_of(region));
  });
  return {variable_of(region), variable_of(ghost), is_try};
}

void end_region(Converter& to, const OpenRegion& region) {
  const Op op = region.is_try ? Op::end_try_region : Op::end_region;
  to.emit({.op = op}, {region.region});
  to.emit({.op = op, .ghost = true}, {region.ghost});
}

auto step_out_of_region(Converter& to, const Destination& destination) -> OpenRegion {
  if (!is_last_in_region(to, destination))
    to.refuse("An exclave must be the last thing that its region does");
  const OpenRegion innermost = to.body().regions.back();
  to.body().regions.pop_back();
  return innermost;
}

auto convert_region(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const OpenRegion region = begin_region(to, false);
  to.body().regions.push_back(region);
  co_await convert(to, std::get<lambda::Region>(node.form).body, destination);
  to.body().regions.pop_back();
  co_return Simple{};
}

auto convert_exclave(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const lambda::NodeId body = std::get<lambda::Exclave>(node.form).body;
  // A function with no region of its own is in its caller's already.
  if (to.body().regions.empty()) co_return co_await convert(to, body, destination);
  const OpenRegion left = step_out_of_region(to, destination);
  end_region(to, left);
  to.step(Rule::convert_region, [&](Phrasebook& words) {
    return words.say("The exclave ends {0} early, so that what follows allocates in the region around it.",
                     left.region);
  });
  co_await convert(to, body, destination);
  to.body().regions.push_back(left);
  co_return Simple{};
}

auto call_in_mode(Converter& to, lambda::CallMode mode, Apply apply, const Destination& destination,
                  const std::function<Simple(const Apply&)>& make_call) -> Simple {
  const bool closes = mode.closes_region && is_last_in_region(to, destination);
  const OpenRegion left = closes ? step_out_of_region(to, destination) : OpenRegion{};
  if (closes) end_region(to, left);
  if (mode.is_local) {
    const OpenRegion passed = current_region(to);
    apply.region = passed.region;
    apply.ghost_region = passed.ghost;
  }
  const Simple result = make_call(apply);
  if (closes) to.body().regions.push_back(left);
  return result;
}

}  // namespace flambdascope
