#include "convert/converter.h"

#include <fmt/format.h>

#include <algorithm>

namespace flambdascope {
namespace {

constexpr uint64_t most_inlined_statements = 1'000'000;
constexpr uint64_t most_default_arms = 4'000'000;

auto import_spans(Terms& terms, const lambda::Unit& source) -> SpanId {
  const SpanId first = terms.next_id<Span>();
  const StringId file = terms.intern(source.file);
  for (uint32_t i = 0; i < source.places.size(); ++i) terms.add(Span{file, source.places[{i}]});
  return first;
}

auto import_subkinds(Terms& terms, const lambda::Unit& source) -> SubkindId {
  const SubkindId first = terms.next_id<Subkind>();
  for (uint32_t i = 0; i < source.shapes.size(); ++i) {
    Subkind subkind = source.shapes[{i}];
    subkind.blocks = terms.list(source.block_shapes[subkind.blocks]);
    for (BlockSubkind& block : terms.edit(subkind.blocks)) {
      block.fields = terms.list(source.shape_lists[block.fields]);
      for (SubkindId& field : terms.edit(block.fields)) field.index += field ? first.index : 0;
    }
    terms.add(subkind);
  }
  return first;
}

}  // namespace

Converter::Converter(Terms& terms, const lambda::Unit& source, Gate& gate, trace::Recorder* recorder,
                     Types* other_units)
    : gate(gate),
      recorder(recorder),
      unit_name(terms.intern(source.name)),
      acc(terms, unit_name, recorder, other_units),
      terms_(terms),
      source_(source),
      first_span_(import_spans(terms, source)),
      first_subkind_(import_subkinds(terms, source)),
      labels_(terms.next_id<Continuation>()) {
  terms.has_stack_values = terms.has_stack_values || source.has_stack_values;
}

auto Converter::span_of(lambda::PlaceId place) const -> SpanId {
  return place ? SpanId{first_span_.index + place.index} : SpanId{};
}

auto Converter::subkind_of(lambda::ShapeId shape) const -> SubkindId {
  return shape ? SubkindId{first_subkind_.index + shape.index} : SubkindId{};
}

auto Converter::new_variable(std::string_view name, Kind kind, SubkindId subkind) -> VarId {
  return terms_.add(
      Variable{.name = terms_.intern(name), .span = origin.span, .subkind = subkind, .kind = kind});
}

auto Converter::new_variable(lambda::IdentId id) -> VarId {
  const lambda::Ident& ident = source_.idents[id];
  return terms_.add(Variable{.name = name_of(id),
                             .span = span_of(ident.place),
                             .subkind = subkind_of(ident.shape),
                             .user_visible = ident.user_visible,
                             .on_heap = ident.on_heap});
}

auto Converter::new_variable(const Destination& destination, Kind kind) -> VarId {
  if (kind != Kind::value) return new_variable("result", kind);
  if (!destination.ident) return new_variable("result", kind, destination.subkind);
  return new_variable(destination.ident);
}

auto Converter::new_continuation(std::string_view name) -> ContId {
  return terms_.add(Continuation{.name = terms_.intern(name)});
}

void Converter::refuse(std::string message) {
  throw InputError(diagnostic_at(terms_, origin.span, std::move(message)));
}

void Converter::count_inlined_statements(uint32_t count) {
  inlined_statements_ += count;
  if (inlined_statements_ > most_inlined_statements)
    refuse(
        fmt::format("Inlining has grown this unit past the limit of {} statements", most_inlined_statements));
}

void Converter::count_default_arms(uint32_t count) {
  default_arms_ += count;
  if (default_arms_ > most_default_arms)
    refuse(fmt::format("The defaults of this unit's matches stand for more than the limit of {} cases",
                       most_default_arms));
}

auto Converter::bind(Handler handler, Entries entries, std::span<const VarId> params, bool recursive)
    -> ContId {
  const auto& mutables = body().mutables;
  labels_[handler.cont] = {size_of(mutables), size_of(body().traps), size_of(body().regions), entries};
  if (entries == Entries::one || mutables.empty()) {
    handler.params = terms_.list(params);
  } else {
    std::vector<VarId> all(params.begin(), params.end());
    for (const lambda::IdentId ident : mutables) all.push_back(new_variable(ident));
    handler.params = terms_.list(all);
  }
  body().builder.bind(terms_.list({handler}), recursive, origin);
  return handler.cont;
}

auto Converter::bind(std::string_view name, Entries entries, std::span<const VarId> params) -> ContId {
  return bind({.cont = new_continuation(name)}, entries, params, false);
}

auto Converter::bind_loop(std::span<const VarId> params) -> ContId {
  const ContId loop = bind({.cont = new_continuation("loop")}, Entries::many, params, true);
  acc.note_untrackable(loop);
  return loop;
}

auto Converter::bind_exception_handler(VarId exception) -> ContId {
  return bind({.cont = new_continuation("handler"), .is_exception_handler = true}, Entries::many,
              {&exception, 1}, false);
}

auto Converter::enter(ContId cont) -> bool {
  const auto known_arguments = acc.continuation_known_arguments(cont);
  if (!body().builder.enter(cont)) return false;
  const auto params = terms_[body().builder.params_of(cont)];
  for (uint32_t i = 0; known_arguments && i < size_of(params); ++i) {
    const ApproximationId known = acc.approximation_of(terms_[*known_arguments][i]);
    if (known && !acc.approximations[known].content.is_var()) acc.set_approximation(params[i], known);
  }

  const Label& label = labels_[cont];
  for (uint32_t i = 0; i < label.mutable_count; ++i) {
    values[body().mutables[i]] = label.entries == Entries::one ? terms_[label.mutables_at_entry][i]
                                                               : Simple(params.last(label.mutable_count)[i]);
  }
  return true;
}

auto Converter::with_mutables(ContId cont, std::span<const Simple> args) -> Range<Simple> {
  Label& label = labels_[cont];
  if (label.mutable_count == 0) return terms_.list(args);
  std::vector<Simple> current;
  for (const lambda::IdentId ident : std::span(body().mutables).first(label.mutable_count)) {
    current.push_back(values[ident]);
  }
  if (label.entries == Entries::one) {
    label.mutables_at_entry = terms_.list(current);
    return terms_.list(args);
  }
  current.insert(current.begin(), args.begin(), args.end());
  return terms_.list(current);
}

auto Converter::jump_to(ContId cont, std::span<const Simple> args, Trap trap) -> Jump {
  return {cont, with_mutables(cont, args), trap};
}

void Converter::jump(ContId cont, std::span<const Simple> args) {
  const auto& regions = body().regions;
  if (labels_[cont].region_depth > regions.size()) refuse("This jumps into a region that has ended");
  for (size_t i = regions.size(); i-- > labels_[cont].region_depth;) {
    if (!regions[i].is_try) end_region(*this, regions[i]);
  }
  // A jump pops one handler at most, so leaving several `try`s takes a continuation for each.
  const auto leaving = std::span(body().traps).subspan(labels_[cont].trap_depth);
  const auto pop = [](ContId handler) { return Trap{.action = Trap::Action::pop, .handler = handler}; };
  for (size_t i = leaving.size(); i > 1; --i) {
    const ContId next = bind("leave", Entries::one);
    terminate(jump_to(next, {}, pop(leaving[i - 1])));
    enter(next);
  }
  terminate(jump_to(cont, args, leaving.empty() ? Trap{} : pop(leaving.front())));
}

void Converter::raise(Simple exception, RaiseKind kind) {
  const ContId handler = current_exn_cont();
  terminate(jump_to(handler, {&exception, 1}, {Trap::Action::pop, kind, handler}));
}

void Converter::branch(Simple condition, const Jump& if_one, const Jump& if_zero) {
  terminate(Switch{condition, terms_.list({flambdascope::Arm{0, if_zero}, flambdascope::Arm{1, if_one}})});
}

void Converter::check(const Arm& condition, Simple exception) {
  const ContId passed = bind("ok", Entries::one);
  const ContId failed = bind({.cont = new_continuation("fail"), .is_cold = true}, Entries::one, {}, false);
  const Simple holds = condition();
  const Jump pass = jump_to(passed);
  branch(holds, pass, jump_to(failed));
  if (enter(failed)) raise(exception, RaiseKind::regular);
  enter(passed);
}

auto Converter::choose(Simple condition, Kind kind, const Arm& if_one, const Arm& if_zero) -> Simple {
  const VarId result = new_variable(call_destination, kind);
  const ContId join = bind("join", Entries::many, {&result, 1});
  const ContId no = bind("else", Entries::one);
  const ContId yes = bind("then", Entries::one);
  const Jump to_yes = jump_to(yes);
  branch(condition, to_yes, jump_to(no));
  for (const auto& [cont, arm] : {std::pair{yes, &if_one}, std::pair{no, &if_zero}}) {
    if (enter(cont)) deliver((*arm)(), {.cont = join});
  }
  enter(join);
  return result;
}

auto Converter::call(Apply apply, const Destination& destination,
                     const std::function<void(const Apply&)>& write) -> Simple {
  apply.exn_cont = current_exn_cont();
  apply.exn_args = with_mutables(apply.exn_cont, {});
  const auto close_point = [&] {
    if (write) return write(apply);
    const Body* own = body().code ? &terms_[body().code].body : nullptr;
    const bool is_self_tail_call = own != nullptr && apply.code == body().code &&
                                   apply.callee == own->my_closure && apply.return_cont == own->return_cont;
    body().builder.terminate(apply, origin, is_self_tail_call ? own->my_closure : VarId{});
  };

  if (destination.cont && is_at_same_depth(destination.cont) &&
      labels_[destination.cont].mutable_count == 0) {
    apply.return_cont = destination.cont;
    close_point();
    return unit_value();
  }

  const VarId result =
      new_variable(destination, apply.external ? terms_[apply.external].result : Kind::value);
  if (apply.code && !terms_[result].subkind) terms_[result].subkind = terms_[apply.code].result;
  apply.return_cont = bind("next", Entries::one, {&result, 1});
  with_mutables(apply.return_cont, {});
  close_point();
  enter(apply.return_cont);
  return deliver(result, destination);
}

auto Converter::deliver(Simple value, const Destination& destination) -> Simple {
  if (destination.cont) jump(destination.cont, {&value, 1});
  return value;
}

}  // namespace flambdascope
