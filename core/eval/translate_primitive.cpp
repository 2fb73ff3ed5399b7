#include <fmt/format.h>

#include "eval/translate.h"

namespace flambdascope::eval {
namespace {

auto distance(Op from, Op to) -> int32_t { return static_cast<int32_t>(to) - static_cast<int32_t>(from); }

auto is_between(Op op, Op first, Op last) -> bool { return op >= first && op <= last; }

// The outcomes for which a comparison holds.
auto orders_of(Op op) -> int32_t {
  using namespace orders;
  if (op == Op::phys_eq || op == Op::phys_ne) return op == Op::phys_eq ? equal : less | greater;
  if (op == Op::float_ne) return less | greater | unordered;
  const auto table = std::array{equal, less | greater, less, less | equal, greater, greater | equal};
  return table[distance(op >= Op::float_eq ? Op::float_eq : Op::int_eq, op)];
}

// Only an order needs integers: equality is physical.
auto needs_integers(const Primitive& primitive) -> int32_t {
  return primitive.kind == Kind::value && is_between(primitive.op, Op::int_lt, Op::int_compare) ? 1 : 0;
}

class PrimitiveTranslator {
 public:
  PrimitiveTranslator(Image& image, Assembler& out, const LetPrimitive& let, const Operands& args)
      : image_(image),
        out_(out),
        primitive_(let.primitive),
        args_(args),
        width_(image.terms.width()),
        is_on_stack_(let.region) {}

  auto translate() -> int32_t {
    const Op op = primitive_.op;
    if (op <= Op::int_asr) return arithmetic();
    if (is_between(op, Op::int_eq, Op::int_ge) || op == Op::phys_eq || op == Op::phys_ne) {
      return binary(Opcode::int_test, {needs_integers(primitive_), primitive_.is_unsigned, orders_of(op)});
    }
    if (is_between(op, Op::float_eq, Op::float_ge)) return binary(Opcode::float_test, {orders_of(op)});
    return op <= Op::convert_number ? on_numbers() : on_memory();
  }

 private:
  auto on_numbers() -> int32_t {
    // clang-format off
    switch (primitive_.op) {
      case Op::int_compare:   return binary(Opcode::int_compare, {needs_integers(primitive_), primitive_.is_unsigned});
      case Op::boolean_not:   return unary(Opcode::boolean_not);
      case Op::float_add:     return binary(Opcode::float_add);
      case Op::float_sub:     return binary(Opcode::float_sub);
      case Op::float_mul:     return binary(Opcode::float_mul);
      case Op::float_div:     return binary(Opcode::float_div);
      case Op::float_abs:     return unary(Opcode::float_abs);
      case Op::float_neg:     return unary(Opcode::float_neg);
      case Op::float_compare: return binary(Opcode::float_compare);
      case Op::tag_imm:       return unary(Opcode::tag);
      case Op::untag_imm:     return unary(Opcode::untag);
      case Op::box_number:    return allocate(boxed_form(primitive_.kind));
      case Op::unbox_number:  return unary(Opcode::unbox, {static_cast<int32_t>(boxed_form(primitive_.kind))});
      case Op::byte_swap:     return on_naked(Opcode::byte_swap);
      default:                return on_naked(Opcode::convert);
    }
    // clang-format on
  }

  auto on_memory() -> int32_t {
    const auto index = static_cast<int32_t>(primitive_.index);
    const bool flat = primitive_.kind == Kind::float64;
    if (!flat && primitive_.kind != Kind::value && primitive_.op <= Op::array_set) {
      return impossible("A block's fields are neither values nor floats.");
    }
    // clang-format off
    switch (primitive_.op) {
      case Op::make_block:          return make_block(primitive_.index);
      case Op::make_array:          return make_block(0);
      case Op::block_load:          return unary(flat ? Opcode::load_float_field : Opcode::load_field, {index});
      case Op::block_set:           return store(flat ? Opcode::store_float_field : Opcode::store_field, {args_[0], index, args_[1]});
      case Op::array_load:          return binary(flat ? Opcode::load_float_element : Opcode::load_element);
      case Op::array_set:           return store(flat ? Opcode::store_float_element : Opcode::store_element, {args_[0], args_[1], args_[2]});
      case Op::array_length:        return unary(Opcode::array_length);
      case Op::is_int:              return unary(Opcode::is_int);
      case Op::get_tag:             return unary(Opcode::get_tag);
      case Op::is_flat_float_array: return unary(Opcode::is_float_array);
      case Op::is_boxed_float:      return unary(Opcode::is_float);
      case Op::string_length:       return unary(Opcode::string_length);
      case Op::string_load:
      case Op::bytes_set:           return string_access();
      case Op::project_value_slot:  return project(Opcode::load_field, image_.slots.offset(ValueSlotId{primitive_.index}));
      case Op::project_function_slot:  return project(Opcode::sibling, image_.slots.offset(FunctionSlotId{primitive_.index}));
      case Op::atomic_load:            return unary(Opcode::load_field, {0});
      case Op::atomic_exchange:        return in_runtime("caml_atomic_exchange");
      case Op::atomic_compare_and_set: return in_runtime("caml_atomic_cas");
      case Op::atomic_fetch_and_add:   return in_runtime("caml_atomic_fetch_add");
      case Op::domain_local_state:     return in_runtime("caml_domain_dls_get");
      case Op::duplicate:              return in_runtime("caml_obj_dup");
      case Op::begin_region:
      case Op::begin_try_region:       return begin_region();
      case Op::end_region:
      case Op::end_try_region:         return primitive_.ghost ? Image::unit_operand : store(Opcode::end_region, {args_[0]});
      case Op::my_region:              return Image::unit_operand;
      case Op::opaque:                 return args_[0];
      case Op::poll:                   return Image::unit_operand;
      default:                         throw InternalError("the evaluator does not know a primitive");
    }
    // clang-format on
  }

  auto unary(Opcode opcode, std::initializer_list<int32_t> words = {}) -> int32_t {
    const int32_t result = out_.new_register(result_kind(primitive_));
    out_.emit(opcode, {result, args_[0]});
    out_.append(words);
    return result;
  }
  auto binary(Opcode opcode, std::initializer_list<int32_t> words = {}) -> int32_t {
    const int32_t result = unary(opcode, {args_[1]});
    out_.append(words);
    return result;
  }
  auto store(Opcode opcode, std::initializer_list<int32_t> words) -> int32_t {
    out_.emit(opcode, words);
    return Image::unit_operand;
  }
  auto impossible(std::string message) -> int32_t {
    out_.stop(Ending::fault, std::move(message));
    return Image::unit_operand;
  }

  auto arithmetic() -> int32_t {
    const auto first = static_cast<int32_t>(primitive_.kind == Kind::value ? Opcode::add : Opcode::naked_add);
    return binary(static_cast<Opcode>(first + distance(Op::int_add, primitive_.op)),
                  {integer_bits(primitive_.kind, width_)});
  }

  // An operation that only takes naked numbers, with tags removed and restored around it.
  auto on_naked(Opcode opcode) -> int32_t {
    const Kind to = result_kind(primitive_);
    const int32_t result = out_.new_register(to);
    const bool is_tagged = primitive_.kind == Kind::value;
    if (is_tagged) out_.emit(Opcode::untag, {result, args_[0]});
    out_.emit(opcode, {result, is_tagged ? result : args_[0], static_cast<int32_t>(primitive_.kind)});
    if (opcode == Opcode::convert) out_.append(std::array{static_cast<int32_t>(to)});
    if (to == Kind::value) out_.emit(Opcode::tag, {result, result});
    return result;
  }

  auto allocate(uint32_t form) -> int32_t {
    const auto words = static_cast<uint32_t>(1 + native_fields(form, args_.size(), width_));
    const int32_t site =
        out_.new_site({.counter = is_on_stack_ ? &Counts::stack_words : &Counts::words, .amount = words});
    const int32_t result = out_.new_register(Kind::value);
    out_.emit(Opcode::make_block,
              {result, site, static_cast<int32_t>(form), static_cast<int32_t>(args_.size())});
    out_.append(args_);
    if (is_on_stack_) out_.emit(Opcode::put_on_stack, {result});
    return result;
  }

  // An allocation goes on top of the stack, so only a region's end needs to know it.
  auto begin_region() -> int32_t {
    if (primitive_.ghost) return Image::unit_operand;
    const int32_t mark = out_.new_register(Kind::region);
    out_.emit(Opcode::begin_region, {mark});
    return mark;
  }

  auto make_block(uint32_t tag) -> int32_t {
    if (primitive_.kind == Kind::float64)
      return args_.empty() ? Image::atom_operand(0) : allocate(tags::float_array);
    if (!tags::is_structured(tag))
      return impossible(fmt::format("A block of values cannot have tag {}.", tag));
    return args_.empty() ? Image::atom_operand(tag) : allocate(tag);
  }

  auto string_access() -> int32_t {
    const auto bits = static_cast<int32_t>(primitive_.index);
    if (bits != 8 && bits != 16 && bits != 32 && bits != 64)
      return impossible("A string access has no such width.");
    if (primitive_.op == Op::string_load) return binary(Opcode::load_bytes, {bits});
    return store(Opcode::store_bytes, {args_[0], args_[1], args_[2], bits});
  }

  auto project(Opcode opcode, std::optional<uint32_t> to) -> int32_t {
    const auto from = image_.slots.offset(primitive_.from);
    if (!from || !to) return impossible("The program projects a slot that no closure has.");
    return unary(opcode, {static_cast<int32_t>(*to - *from)});
  }

  auto in_runtime(std::string_view name) -> int32_t {
    // The runtime's functions all take an argument.
    const Operands args = args_.empty() ? Operands{Image::unit_operand} : args_;
    translate_external(image_, out_, name, {.params = std::vector(args.size(), Kind::value)}, args,
                       {.result = out_.scratch()});
    return out_.new_register(Kind::value);
  }

  Image& image_;
  Assembler& out_;
  const Primitive& primitive_;
  const Operands& args_;
  Width width_;
  bool is_on_stack_;
};

}  // namespace

auto translate_primitive(Image& image, Assembler& out, const LetPrimitive& let, const Operands& args)
    -> int32_t {
  return PrimitiveTranslator(image, out, let, args).translate();
}

auto is_test(const Primitive& primitive) -> bool {
  const Op op = primitive.op;
  return is_between(op, Op::int_eq, Op::int_ge) || is_between(op, Op::float_eq, Op::float_ge) ||
         op == Op::phys_eq || op == Op::phys_ne || op == Op::is_int;
}

void translate_test(Assembler& out, const Primitive& test, const Operands& args, bool outcome, Label target) {
  if (test.op == Op::is_int)
    return out.emit_to(outcome ? Opcode::if_int : Opcode::if_block, target, {args[0]});
  const int32_t wanted = outcome ? orders_of(test.op) : ~orders_of(test.op);
  if (test.op >= Op::float_eq) return out.emit_to(Opcode::if_float, target, {args[0], args[1], wanted});

  const bool if_less = (wanted & orders::less) != 0;
  const bool if_equal = (wanted & orders::equal) != 0;
  if (if_less == ((wanted & orders::greater) != 0)) {
    return out.emit_to(if_equal ? Opcode::if_eq : Opcode::if_ne, target, {args[0], args[1]});
  }
  const Opcode strict = test.is_unsigned ? Opcode::if_below : Opcode::if_lt;
  const Opcode loose = test.is_unsigned ? Opcode::if_not_above : Opcode::if_le;
  out.emit_to(if_equal ? loose : strict, target,
              {args[if_less ? 0 : 1], args[if_less ? 1 : 0], needs_integers(test)});
}

void translate_external(Image& image, Assembler& out, std::string_view name, ExternalCall call,
                        const Operands& args, const Destination& destination, Counter counter) {
  call.implementation = find_external(name);
  if (call.implementation == nullptr) {
    return out.stop(Ending::missing, fmt::format("The evaluator does not provide the external {}.", name));
  }
  if (!call.implementation->accepts(call.params, call.result)) {
    return out.stop(Ending::fault,
                    fmt::format("The external {} is declared with a type that it does not have.", name));
  }
  out.call({Opcode::call_external, static_cast<int32_t>(image.external_calls.size()), counter}, args,
           destination);
  image.external_calls.push_back(std::move(call));
}

}  // namespace flambdascope::eval
