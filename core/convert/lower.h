#pragma once

#include <string_view>

#include "convert/builder.h"

// The parts of `lower_primitive`. Lambda's primitives work on OCaml values and may raise. Flambda 2's work on
// naked numbers and never do, so tagging, boxing and every check are written out here.
namespace flambdascope::lower {

// One use of a Lambda primitive.
struct Use {
  Builder& to;
  const lambda::Primitive& source;
  std::span<const Simple> args;
};

// An OCaml value as a number of `kind`, and back. `value` needs no change.
auto unwrap(Builder& to, Kind kind, Simple value) -> Simple;
auto rewrap(Builder& to, Kind kind, Simple number) -> Simple;

// lower_numbers.cpp
auto negation(const Use& use) -> Simple;
auto unary(const Use& use, Op op, Kind kind) -> Simple;
auto binary(const Use& use, Op op, Kind kind) -> Simple;
auto division(const Use& use, Op op) -> Simple;
auto shift(const Use& use, Op op) -> Simple;
auto test(const Use& use, Op op, Kind kind) -> Simple;
auto int_comparison(const Use& use) -> Simple;
auto float_comparison(const Use& use) -> Simple;
auto out_of_range(const Use& use) -> Simple;
auto conversion(const Use& use) -> Simple;
auto add_offset(const Use& use, Simple integer) -> Simple;

// lower_memory.cpp
auto make_block(const Use& use) -> Simple;
auto load_field(const Use& use, Kind kind) -> Simple;
auto set_field(const Use& use, Kind kind) -> Simple;
auto offset_ref(const Use& use) -> Simple;
auto make_array(const Use& use) -> Simple;
auto array_length(const Use& use) -> Simple;
auto array_load(const Use& use) -> Simple;
auto array_set(const Use& use) -> Simple;
auto string_load(const Use& use, Mutability mutability) -> Simple;
auto bytes_set(const Use& use) -> Simple;

// lower_calls.cpp
auto external_call(const Use& use) -> Simple;
auto bigarray_access(const Use& use) -> Simple;
auto effect(const Use& use, CallKind kind) -> Simple;

}  // namespace flambdascope::lower
