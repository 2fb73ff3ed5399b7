#pragma once

#include <cstdint>
#include <vector>

#include "eval/counts.h"
#include "eval/value.h"

// The register code that terms are translated to before they run.
//
// A frame holds the closure, the parameters and then the variables in scope, so the registers that the
// collector must see are always a prefix of it. The word below a frame is the address of the caller's return
// record. Raising unwinds through those records, so pushing and popping a trap cost nothing.
//
// Below, `d` is a register to write, and `a`, `b` and `c` are operands: a register, or if negative a constant
// or symbol. A `target` is relative to its own position. `tagged` is 1 if both operands must be integers.
namespace flambdascope::eval {

// clang-format off
#define FLAMBDASCOPE_OPCODES(X) \
  /* d a */             X(move) X(tag) X(untag) X(boolean_not) X(float_abs) X(float_neg) \
                        X(is_int) X(get_tag) X(is_float) X(is_float_array) X(array_length) X(string_length) \
  /* d a b bits */      X(add) X(sub) X(mul) X(div) X(mod) X(land) X(lor) X(lxor) X(lsl) X(lsr) X(asr) \
                        X(naked_add) X(naked_sub) X(naked_mul) X(naked_div) X(naked_mod) X(naked_land) \
                        X(naked_lor) X(naked_lxor) X(naked_lsl) X(naked_lsr) X(naked_asr) \
  /* d a b */           X(float_add) X(float_sub) X(float_mul) X(float_div) X(float_compare) \
  /* d a b orders */    X(float_test) \
  /* d a b tagged unsigned [orders] */ X(int_compare) X(int_test) \
  /* d a kind [kind] */ X(byte_swap) X(convert) \
  /* d a form */        X(unbox) \
  /* d a index */       X(load_field) X(load_float_field) X(sibling) \
  /* a index b */       X(store_field) X(store_float_field) X(fill_static) \
  /* d a b */           X(load_element) X(load_float_element) X(self_method) X(public_method) \
  /* a b c */           X(store_element) X(store_float_element) \
  /* d a b bits */      X(load_bytes) \
  /* a b c bits */      X(store_bytes) \
  /* d site form n a... */            X(make_block) \
  /* d site layout n (index a)... */  X(make_closures) \
  /* site */            X(count) \
  /* d */               X(keep_payer) \
  /* d */               X(begin_region) \
  /* a */               X(end_region) X(put_on_stack) \
  /* target [site] */     X(jump) X(loop) \
  /* target a */          X(if_int) X(if_block) \
  /* target a b */        X(if_eq) X(if_ne) \
  /* target a b tagged */ X(if_lt) X(if_le) X(if_below) X(if_not_above) \
  /* target a b orders */ X(if_float) \
  /* target a n */        X(if_arity) \
  /* a least n target... */          X(table) X(table_of_int) X(table_of_tag) \
  /* a n (high low target)... */     X(search) \
  /* callee site frame n a..., and then a return record unless it is a tail call */ \
                        X(call) X(tail_call) X(call_closure) X(tail_call_closure) X(call_external) \
  /* a */               X(return_) X(raise) \
  /* spare n a... */    X(return_many) \
  /* message */         X(stop) \
  /* on their frame */  X(perform) X(reperform) X(resume) X(fiber_returned) X(fiber_raised)
// clang-format on

enum class Opcode : int32_t {
#define FLAMBDASCOPE_ENUMERATOR(name) name,
  FLAMBDASCOPE_OPCODES(FLAMBDASCOPE_ENUMERATOR)
#undef FLAMBDASCOPE_ENUMERATOR
};

// A test holds for a set of these outcomes of a comparison.
namespace orders {
inline constexpr int32_t less = 1;
inline constexpr int32_t equal = 2;
inline constexpr int32_t greater = 4;
inline constexpr int32_t unordered = 8;
}  // namespace orders

// The words of a return record.
namespace record {
inline constexpr int frame = 0;    // How far above the caller's frame the callee's lies.
inline constexpr int result = 1;   // The register for the result.
inline constexpr int site = 2;     //
inline constexpr int handler = 3;  // A target, or 0. The exception goes in the word below the callee's frame.
inline constexpr int size = 4;
}  // namespace record

// Expressions are numbered as they are written, which is an order that only loops go back in. A register is
// dead after the last one that reads it, and the collector then leaves it alone.
struct Register {
  static constexpr uint32_t whole_scope = UINT32_MAX;

  Id<Register> below{};
  uint32_t last_use = 0;
  bool holds_value = false;
};
// The registers that are in scope form a chain, from the highest down.
struct Scope {
  uint32_t size = 0;
  Id<Register> top{};
  uint32_t expression = 0;
};

// An instruction that counts something, or at which the collector may run.
//
// The work of library code is paid for by the user's site that called it, through any number of library
// calls. A library function keeps that site in a register, since a callback may make others pay meanwhile.
struct Site {
  Counts paid{};  // Its own work and the library's. Here `calls` leaves out the indirect ones.
  Counter counter = &Counts::words;
  uint32_t amount = 0;         // What each visit adds to that counter.
  int32_t payer_register = 0;  // 0 if it pays for itself.
  Scope scope{};
  SpanId span{};
};

struct Function {
  static constexpr int32_t not_translated = INT32_MAX;

  const int32_t* entry = nullptr;
  int32_t frame_size = not_translated;  // No stack has room for that, so the first call takes the slow path.
  int32_t arity = 0;                    // The arguments that its closure can pass straight on, if any.
  int32_t entry_site = 0;
  bool tupled = false;
  bool is_library = false;
  const Body* body = nullptr;  // None if no linked unit defines it, or if it is built in.
  std::vector<int32_t> code;
  std::vector<std::pair<uint32_t, SpanId>> places;  // By the position at which each starts.
};

// The running function's next instruction and frame.
struct Position {
  const int32_t* pc = nullptr;
  Value* frame = nullptr;
};

}  // namespace flambdascope::eval
