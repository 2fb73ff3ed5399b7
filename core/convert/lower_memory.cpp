#include <vector>

#include "convert/lower.h"

//   a.(i)    becomes    if not (i <u length a) then raise (Invalid_argument "index out of bounds");
//                       if is_float_array a then box a.(i) else a.(i)
namespace flambdascope::lower {
namespace {

auto index_of(const Use& use) -> uint32_t { return static_cast<uint32_t>(use.source.index); }

auto construct(const Use& use, const Primitive& primitive) -> Simple {
  std::vector<Simple> fields(use.args.begin(), use.args.end());
  for (size_t i = fields.size(); i-- > 0;) fields[i] = unwrap(use.to, primitive.kind, fields[i]);
  return use.to.emit(primitive, fields);
}

// A block with no fields is never allocated.
auto empty(const Use& use, StaticData::Form form) -> Simple {
  return use.to.declare({.form = form, .tag = static_cast<uint8_t>(use.source.index)});
}

// Without its sign a negative index is above every bound.
void check_bound(const Use& use, Kind kind, const Builder::Arm& find_bound) {
  Builder& to = use.to;
  Terms& terms = to.terms();
  const Simple message =
      to.declare({.form = StaticData::Form::string, .text = terms.intern("index out of bounds")});
  const Simple constructor = terms.predefined_exception("Invalid_argument");
  const Simple exception = to.declare({.fields = terms.list({constructor, message})});
  const auto is_within = [&] {
    const Simple bound = find_bound();
    return to.emit({.op = Op::int_lt, .kind = kind, .is_unsigned = true},
                   {unwrap(to, kind, use.args[1]), bound});
  };
  to.check(is_within, exception);
}

// `op` on an array of the use's kind, whose elements are known to be of `kind`.
auto on_array(const Use& use, Op op, Kind kind) -> Primitive {
  return {.op = op, .kind = kind, .immediate = use.source.array == ArrayKind::immediates};
}

auto element_kind(const Use& use) -> Kind {
  return use.source.array == ArrayKind::floats ? Kind::float64 : Kind::value;
}

// A generic array may be a flat float array, which `probe` finds out from the first argument.
template <class Access>
auto by_element_kind(const Use& use, Op probe, const Access& access) -> Simple {
  if (use.source.array != ArrayKind::generic) return access(element_kind(use));
  return use.to.choose(
      use.to.emit({.op = probe}, {use.args[0]}), Kind::value, [&] { return access(Kind::float64); },
      [&] { return access(Kind::value); });
}

void check_array_index(const Use& use) {
  if (!use.source.unsafe) check_bound(use, Kind::value, [&] { return array_length(use); });
}

auto accessed_kind(const Use& use) -> Kind {
  if (use.source.index <= 16) return Kind::immediate;
  return use.source.index == 32 ? Kind::int32 : Kind::int64;
}

// max (length - spare, 0), without a branch: the sign, spread over the word, masks a negative difference.
auto shortened(Builder& to, Simple length, int64_t spare) -> Simple {
  Terms& terms = to.terms();
  const auto apply = [&](Op op, Simple a, Simple b) {
    return to.emit({.op = op, .kind = Kind::immediate}, {a, b});
  };
  const Simple difference = apply(Op::int_sub, length, terms.naked(spare));
  const Simple sign = apply(Op::int_asr, difference, terms.naked(int_bits(terms.width()) - 1));
  return apply(Op::int_and, apply(Op::int_xor, sign, terms.naked(-1)), difference);
}

// Gives the offset of a string access, once it is known to be in bounds.
auto checked_offset(const Use& use) -> Simple {
  if (!use.source.unsafe) {
    const int64_t bytes = use.source.index / 8;
    check_bound(use, Kind::immediate, [&] {
      const Simple length = use.to.emit({.op = Op::string_length}, {use.args[0]});
      return bytes > 1 ? shortened(use.to, length, bytes - 1) : length;
    });
  }
  return unwrap(use.to, Kind::immediate, use.args[1]);
}

}  // namespace

auto make_block(const Use& use) -> Simple {
  if (use.args.empty()) return empty(use, StaticData::Form::block);
  return construct(use, {.op = Op::make_block,
                         .kind = use.source.kind,
                         .mutability = use.source.mutability,
                         .index = index_of(use)});
}

// Whether the field is immediate is left out, so that every load of one field is the same primitive.
auto load_field(const Use& use, Kind kind) -> Simple {
  const Primitive load{
      .op = Op::block_load, .kind = kind, .mutability = use.source.mutability, .index = index_of(use)};
  return rewrap(use.to, kind, use.to.emit(load, {use.args[0]}));
}

auto set_field(const Use& use, Kind kind) -> Simple {
  const Primitive store{.op = Op::block_set,
                        .kind = kind,
                        .immediate = use.source.immediate,
                        .initialises = use.source.initialises,
                        .index = index_of(use)};
  return use.to.emit(store, {use.args[0], unwrap(use.to, kind, use.args[1])});
}

auto offset_ref(const Use& use) -> Simple {
  const Simple before = use.to.emit({.op = Op::block_load, .mutability = Mutability::mutable_}, use.args);
  return use.to.emit({.op = Op::block_set, .immediate = true}, {use.args[0], add_offset(use, before)});
}

auto make_array(const Use& use) -> Simple {
  if (use.args.empty()) return empty(use, StaticData::Form::array);
  return by_element_kind(use, Op::is_boxed_float, [&](Kind kind) {
    Primitive make = on_array(use, Op::make_array, kind);
    make.mutability = use.source.mutability;
    return construct(use, make);
  });
}

auto array_length(const Use& use) -> Simple {
  Primitive length = on_array(use, Op::array_length, element_kind(use));
  length.generic = use.source.array == ArrayKind::generic;
  return use.to.emit(length, {use.args[0]});
}

auto array_load(const Use& use) -> Simple {
  check_array_index(use);
  return by_element_kind(use, Op::is_flat_float_array, [&](Kind kind) {
    Primitive load = on_array(use, Op::array_load, kind);
    load.mutability = Mutability::mutable_;
    return rewrap(use.to, kind, use.to.emit(load, use.args));
  });
}

auto array_set(const Use& use) -> Simple {
  check_array_index(use);
  return by_element_kind(use, Op::is_flat_float_array, [&](Kind kind) {
    const Simple element = unwrap(use.to, kind, use.args[2]);
    return use.to.emit(on_array(use, Op::array_set, kind), {use.args[0], use.args[1], element});
  });
}

auto string_load(const Use& use, Mutability mutability) -> Simple {
  const Primitive load{.op = Op::string_load, .mutability = mutability, .index = index_of(use)};
  return rewrap(use.to, accessed_kind(use), use.to.emit(load, {use.args[0], checked_offset(use)}));
}

auto bytes_set(const Use& use) -> Simple {
  const Simple offset = checked_offset(use);
  const Simple number = unwrap(use.to, accessed_kind(use), use.args[2]);
  return use.to.emit({.op = Op::bytes_set, .index = index_of(use)}, {use.args[0], offset, number});
}

}  // namespace flambdascope::lower
