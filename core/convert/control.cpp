// Static exits, exception handlers and loops are all continuations.
//
//   while c do b done    becomes    jump loop    where rec loop = if c then (b; jump loop) else jump exit
#include "convert/converter.h"

namespace flambdascope {

using trace::Phrasebook;

auto convert_catch(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& term = std::get<lambda::Catch>(node.form);
  std::vector<VarId> params;
  for (const lambda::IdentId ident : to.source().ident_lists[term.params]) {
    params.push_back(to.new_variable(ident));
    to.values[ident] = params.back();
  }
  const OpenRegion left = term.is_exclave ? step_out_of_region(to, destination) : OpenRegion{};
  const ContId handler = to.bind("shared", Entries::many, params);
  if (left.region) to.body().regions.push_back(left);
  to.exits[term.label] = handler;
  to.step(Rule::convert_catch, [&](Phrasebook& words) {
    return words.say("Code that several branches share becomes the continuation {0}.", handler);
  });
  co_await convert(to, term.body, destination);
  if (left.region) to.body().regions.pop_back();
  if (enter_handler(to, handler)) co_await convert(to, term.handler, destination);
  if (left.region) to.body().regions.push_back(left);
  co_return Simple{};
}

auto convert_exit(Converter& to, const lambda::Node& node) -> Conversion {
  const auto& term = std::get<lambda::Exit>(node.form);
  std::vector<Simple> args;
  co_await convert_operands(to, term.args, args);
  if (!to.reachable()) co_return to.unit_value();
  const ContId target = to.exits[term.label];
  to.jump(target, args);
  to.step(Rule::convert_exit, [&](Phrasebook& words) {
    return words.say("This branch goes on with the shared code, by a jump to {0}.", target);
  });
  co_return to.unit_value();
}

auto convert_try(Converter& to, const lambda::Node& node, Destination destination) -> Conversion {
  const auto& term = std::get<lambda::Try>(node.form);
  const VarId exception = to.new_variable(term.exception);
  to.values[term.exception] = exception;
  const OpenRegion region = term.has_region ? begin_region(to, true) : OpenRegion{};
  const ContId handler = to.bind_exception_handler(exception);
  const ContId body = to.bind("try_body", Entries::one);
  to.terminate(to.jump_to(body, {}, {.action = Trap::Action::push, .handler = handler}));
  to.step(Rule::convert_try, [&](Phrasebook& words) {
    return words.say(
        "The try pushes {0} on the stack of exception handlers. Each way out of its body will pop it.",
        handler);
  });

  to.enter(body);
  to.body().traps.push_back(handler);
  if (term.has_region) to.body().regions.push_back(region);
  const Destination inside{.subkind = destination.subkind};
  const Simple value = co_await convert(to, term.body, inside);
  if (to.reachable()) {
    to.deliver(value, destination);
    to.step(Rule::pass_value, [&](Phrasebook& words) {
      return words.say("The body has ended without raising, so {0} is popped and {1} is passed to {2}.",
                       handler, value, destination.cont);
    });
  }
  if (term.has_region) to.body().regions.pop_back();
  to.body().traps.pop_back();

  if (!enter_handler(to, handler)) co_return Simple{};
  if (term.has_region) end_region(to, region);
  co_return co_await convert(to, term.handler, destination);
}

namespace {

// Starts a loop and moves into it.
auto enter_loop(Converter& to, std::span<const VarId> params, std::span<const Simple> args) -> ContId {
  const ContId loop = to.bind_loop(params);
  to.jump(loop, args);
  to.step(Rule::convert_loop, [&](Phrasebook& words) {
    return words.say("The loop becomes the continuation {0}, which jumps to itself for each turn.", loop);
  });
  to.enter(loop);
  ++to.body().loop_depth;
  return loop;
}

void note_next_turn(Converter& to, ContId loop) {
  to.step(Rule::convert_loop,
          [&](Phrasebook& words) { return words.say("The next turn is a jump back to {0}.", loop); });
}

auto leave_loop(Converter& to, ContId loop, ContId exit) -> Simple {
  --to.body().loop_depth;
  to.acc.unbind(loop);
  enter_handler(to, exit);
  return to.unit_value();
}

auto widen(Converter& to, Simple tagged) -> Simple {
  const Simple naked = to.emit({.op = Op::untag_imm}, {tagged});
  return to.emit(
      {.op = Op::convert_number, .kind = Kind::immediate, .index = static_cast<uint32_t>(Kind::int64)},
      {naked});
}

// Goes on if the naked boolean is true, and otherwise to `exit`.
void continue_if(Converter& to, Simple holds, ContId exit) {
  const ContId more = to.bind("more", Entries::one);
  const Jump to_more = to.jump_to(more);
  to.branch(holds, to_more, to.jump_to(exit));
  to.enter(more);
}

}  // namespace

auto convert_while(Converter& to, const lambda::Node& node) -> Conversion {
  const auto& term = std::get<lambda::While>(node.form);
  const ContId exit = to.bind("exit", Entries::many);
  const ContId loop = enter_loop(to, {}, {});
  // OxCaml works the whole condition out as a value, even one with `&&` in it.
  const Destination as_boolean{.subkind = Terms::number_subkind(Kind::value)};
  const Simple condition = co_await convert(to, term.condition, as_boolean);
  continue_if(to, to.emit({.op = Op::untag_imm}, {condition}), exit);
  co_await convert(to, term.body);
  to.move_to(node);
  if (to.reachable()) {
    to.jump(loop);
    note_next_turn(to, loop);
  }
  co_return leave_loop(to, loop, exit);
}

// The counter is a naked int64, as in OxCaml. It can pass the largest int, so a loop up to `max_int` ends.
auto convert_for(Converter& to, const lambda::Node& node) -> Conversion {
  const auto& term = std::get<lambda::For>(node.form);
  const Simple start = co_await convert(to, term.start);
  const Simple stop = co_await convert(to, term.stop);
  if (!to.reachable()) co_return stop;
  to.move_to(node);

  const ContId exit = to.bind("exit", Entries::many);
  const Op is_in_range = term.downwards ? Op::int_ge : Op::int_le;
  continue_if(to, to.emit({.op = is_in_range}, {start, stop}), exit);
  const Simple first = widen(to, start);
  const Simple last = widen(to, stop);
  const VarId counter = to.new_variable("counter", Kind::int64);
  const ContId loop = enter_loop(to, {&counter, 1}, {&first, 1});
  const Primitive narrow{
      .op = Op::convert_number, .kind = Kind::int64, .index = static_cast<uint32_t>(Kind::immediate)};
  const Simple naked = to.emit(narrow, {counter});
  const VarId index = to.new_variable(term.counter);
  to.body().builder.append({LetPrimitive{index, {.op = Op::tag_imm}, to.terms().list({naked})}, to.origin});
  to.values[term.counter] = index;
  co_await convert(to, term.body);

  if (to.reachable()) {
    to.move_to(node);
    const Primitive advance{.op = term.downwards ? Op::int_sub : Op::int_add, .kind = Kind::int64};
    const Simple next = to.emit(advance, {counter, to.terms().constant(Kind::int64, 1)});
    const Simple goes_on = to.emit({.op = is_in_range, .kind = Kind::int64}, {next, last});
    const Jump again = to.jump_to(loop, {&next, 1});
    to.branch(goes_on, again, to.jump_to(exit));
    note_next_turn(to, loop);
  }
  co_return leave_loop(to, loop, exit);
}

}  // namespace flambdascope
