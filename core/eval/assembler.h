#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "eval/image.h"

namespace flambdascope::eval {

using Label = Id<struct LabelTag>;
using Operands = std::vector<int32_t>;

// What a call runs, and what it counts.
struct Callee {
  Opcode opcode = Opcode::call;  // Never a tail call: `Destination` decides that.
  int32_t index = 0;             // Of a function or an external call.
  Counter counter = nullptr;
};

// Where a call's result and exception go.
struct Destination {
  bool is_tail = false;
  int32_t result = 0;
  Label handler{};
};

// Writes the bytecode of one function, and keeps track of its registers.
class Assembler {
 public:
  explicit Assembler(Image& image) : image_(image) {}

  auto scope() const -> Scope { return scope_; }
  void enter(Scope scope) { scope_ = scope; }
  auto new_register(Kind kind) -> int32_t;
  void begin_expression() { scope_.expression = ++expressions_; }
  // The first `outside_loop` registers are defined before the innermost loop, so it may read them again.
  void note_use(int32_t operand, int32_t outside_loop);
  // The first register out of scope. A call clobbers it, once it has read its operands.
  auto scratch() -> int32_t;

  void locate(Origin origin);
  // Begins a library function, whose caller pays for the sites that are not in the user's files.
  void keep_payer();
  auto new_site(Site site = {}) -> int32_t;

  auto new_label() -> Label { return positions_.add(0); }
  void place(Label label);

  void emit(Opcode opcode, std::initializer_list<int32_t> words = {});
  void emit_to(Opcode opcode, Label target, std::initializer_list<int32_t> words = {});
  void append(std::span<const int32_t> words) { code_.insert(code_.end(), words.begin(), words.end()); }
  void append(Label target);
  void stop(Ending ending, std::string message);

  // Moves the operands to consecutive registers, as if all at once.
  void move_all(int32_t first, Operands sources);
  // Returns to consecutive registers of the caller.
  void return_all(const Operands& results);
  // The operands start with the closure.
  void call(const Callee& callee, const Operands& operands, const Destination& destination);
  // Applies a closure of unknown arity as native code does: at once if its arity fits, and else to one
  // argument at a time. `finish` follows each last call that is not a tail call.
  void apply(const Operands& operands, const Destination& destination, bool is_counted,
             const std::function<void()>& finish);

  void write_to(Function& function);

 private:
  void reserve(size_t registers);

  Image& image_;
  Scope scope_;
  std::vector<Id<Register>> registers_;  // By index. Those in scope are up to date.
  uint32_t expressions_ = 0;
  int32_t frame_size_ = 0;
  int32_t payer_register_ = 0;
  std::vector<int32_t> code_;
  std::vector<std::pair<uint32_t, SpanId>> places_;
  Store<uint32_t, Label> positions_;
  std::vector<std::pair<uint32_t, Label>> references_;
  Label last_jump_;  // Its target, while the last instruction is a jump.
};

}  // namespace flambdascope::eval
