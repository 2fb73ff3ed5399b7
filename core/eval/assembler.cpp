#include "eval/assembler.h"

#include <algorithm>

namespace flambdascope::eval {

void Assembler::reserve(size_t registers) {
  frame_size_ = std::max(frame_size_, static_cast<int32_t>(registers));
}

auto Assembler::new_register(Kind kind) -> int32_t {
  const int32_t index = scratch();
  scope_.top = image_.registers.add({scope_.top, scope_.expression, kind == Kind::value});
  registers_.resize(scope_.size);
  registers_.push_back(scope_.top);
  ++scope_.size;
  return index;
}

void Assembler::note_use(int32_t operand, int32_t outside_loop) {
  if (operand < 0) return;
  uint32_t& last_use = image_.registers[registers_[operand]].last_use;
  last_use = operand < outside_loop ? Register::whole_scope : std::max(last_use, scope_.expression);
}

auto Assembler::scratch() -> int32_t {
  reserve(scope_.size + 1);
  return static_cast<int32_t>(scope_.size);
}

void Assembler::locate(Origin origin) {
  const SpanId span = image_.charged_span(origin);
  if (span && (places_.empty() || places_.back().second != span)) places_.emplace_back(size_of(code_), span);
}

void Assembler::keep_payer() {
  payer_register_ = new_register(Kind::immediate);
  emit(Opcode::keep_payer, {payer_register_});
}

auto Assembler::new_site(Site site) -> int32_t {
  site.scope = scope_;
  if (!places_.empty()) site.span = places_.back().second;
  if (!image_.is_users(site.span)) site.payer_register = payer_register_;
  return image_.add_site(site);
}

void Assembler::place(Label label) {
  if (std::exchange(last_jump_, {}) == label) {
    code_.resize(code_.size() - 2);
    references_.pop_back();
  }
  positions_[label] = size_of(code_);
}

void Assembler::emit(Opcode opcode, std::initializer_list<int32_t> words) {
  last_jump_ = {};
  code_.push_back(static_cast<int32_t>(opcode));
  append(words);
}

void Assembler::emit_to(Opcode opcode, Label target, std::initializer_list<int32_t> words) {
  emit(opcode);
  append(target);
  append(words);
  if (opcode == Opcode::jump) last_jump_ = target;
}

void Assembler::append(Label target) {
  if (target) references_.emplace_back(size_of(code_), target);
  code_.push_back(0);
}

void Assembler::stop(Ending ending, std::string message) {
  emit(Opcode::stop, {static_cast<int32_t>(image_.stops.size())});
  image_.stops.push_back({ending, std::move(message)});
}

// In ascending order, a move is wrong only if its source is a lower target. Those sources are saved first.
void Assembler::move_all(int32_t first, Operands sources) {
  const auto count = static_cast<int32_t>(sources.size());
  int32_t spare = std::max(scratch() + 1, first + count);
  for (int32_t i = 0; i < count; ++i) {
    const int32_t source = sources[i];
    if (source < first || source >= first + i || sources[source - first] == source) continue;
    emit(Opcode::move, {spare, source});
    sources[i] = spare++;
  }
  reserve(spare);
  for (int32_t i = 0; i < count; ++i) {
    if (sources[i] != first + i) emit(Opcode::move, {first + i, sources[i]});
  }
}

void Assembler::return_all(const Operands& results) {
  if (results.size() == 1) return emit(Opcode::return_, {results.front()});
  // A call's results may lie above the scope, and are returned from there.
  const int32_t spare = std::max(scratch(), std::ranges::max(results) + 1);
  reserve(spare + results.size());
  emit(Opcode::return_many, {spare, static_cast<int32_t>(results.size())});
  append(results);
}

void Assembler::call(const Callee& callee, const Operands& operands, const Destination& destination) {
  const int32_t frame = scratch() + 1;
  const int32_t site =
      new_site(callee.counter != nullptr ? Site{.counter = callee.counter, .amount = 1} : Site{});
  const Opcode tail_opcode = callee.opcode == Opcode::call ? Opcode::tail_call : Opcode::tail_call_closure;
  reserve(frame + operands.size());
  emit(destination.is_tail ? tail_opcode : callee.opcode,
       {callee.index, site, frame, static_cast<int32_t>(operands.size())});
  append(operands);
  if (destination.is_tail) return;
  append(std::array{frame, destination.result, site});
  append(destination.handler);
}

void Assembler::apply(const Operands& operands, const Destination& destination, bool is_counted,
                      const std::function<void()>& finish) {
  const auto count = static_cast<int32_t>(operands.size()) - 1;
  const Callee counted{.opcode = Opcode::call_closure,
                       .counter = is_counted ? &Counts::indirect_calls : nullptr};
  const Label at_once = new_label();
  if (count > 1) {
    emit_to(Opcode::if_arity, at_once, {operands[0], count});
    const Destination onwards{.result = scratch(), .handler = destination.handler};
    call(counted, {operands[0], operands[1]}, onwards);
    for (int32_t i = 2; i <= count; ++i) {
      call({.opcode = Opcode::call_closure}, {scratch(), operands[i]}, i == count ? destination : onwards);
    }
    if (!destination.is_tail) finish();
  }
  place(at_once);
  call(counted, operands, destination);
  if (!destination.is_tail) finish();
}

void Assembler::write_to(Function& function) {
  for (const auto& [position, label] : references_) {
    code_[position] = static_cast<int32_t>(positions_[label] - position);
  }
  function.code = std::move(code_);
  function.places = std::move(places_);
  function.entry = function.code.data();
  function.frame_size = frame_size_;
}

}  // namespace flambdascope::eval
