#include "lambda/primitive_syntax.h"

#include <tsl/robin_map.h>

namespace flambdascope::lambda {
namespace {

using Index = PrimitiveSyntax::Index;
using Row = std::pair<std::string_view, PrimitiveSyntax>;

constexpr int32_t any_arity = PrimitiveSyntax::any_arity;
constexpr std::string_view integers = ".int32.int64.nativeint.";
constexpr std::string_view divisions = ".int32.int64.nativeint.unsafe.";
constexpr std::string_view new_arrays = ".genarray.addrarray.intarray.floatarray.mut.";
constexpr std::string_view arrays = ".genarray.addrarray.intarray.floatarray.unsafe.";

constexpr auto row(std::string_view head, Op op, int32_t arity, std::string_view flags = {},
                   Index index = Index::none) -> Row {
  return {head, {{.op = op}, arity, index, flags}};
}
constexpr auto raise(std::string_view head, RaiseKind kind) -> Row {
  return {head, {{.op = Op::raise, .raise_kind = kind}, 1}};
}
constexpr auto int_test(std::string_view head, Comparison comparison) -> Row {
  return {head, {{.op = Op::int_comparison, .comparison = comparison}, 2, Index::none, integers}};
}
constexpr auto float_test(std::string_view head, Comparison comparison) -> Row {
  return {head, {{.op = Op::float_comparison, .comparison = comparison}, 2, Index::none, ".not."}};
}
constexpr auto conversion(std::string_view head, Kind target) -> Row {
  return {head,
          {{.op = Op::convert_number, .target = target}, 1, Index::none, ".float.int32.int64.nativeint."}};
}

// The reader works out the arity of an external call and of a bigarray access.
constexpr Row rows[] = {
    row("id", Op::identity, 1),
    row("ignore", Op::ignore, 1),
    row("opaque", Op::opaque, 1),
    row("global", Op::global, 0),
    row("predef", Op::predefined_exception, 0),
    row("ccall", Op::external_call, 0),
    raise("raise", RaiseKind::regular),
    raise("reraise", RaiseKind::reraise),
    raise("raise_notrace", RaiseKind::notrace),
    row("&&", Op::sequential_and, 2),
    row("||", Op::sequential_or, 2),
    row("not", Op::boolean_not, 1),
    row("makeblock", Op::make_block, any_arity, ".mut.unique.float.", Index::tag),
    row("field", Op::field, 1, ".mut.imm.", Index::field),
    row("setfield", Op::set_field, 2, ".imm.init.", Index::field),
    row("floatfield", Op::float_field, 1, ".mut.", Index::field),
    row("setfloatfield", Op::set_float_field, 2, ".init.", Index::field),
    row("field_computed", Op::computed_field, 2),
    row("setfield_computed", Op::set_computed_field, 3, ".imm.init."),
    row("duprecord", Op::duplicate_record, 1, ".float."),
    row("offsetref", Op::offset_ref, 1, {}, Index::any),
    row("isint", Op::is_int, 1),
    row("neg", Op::int_neg, 1, integers),
    row("+", Op::int_add, 2, integers),
    row("-", Op::int_sub, 2, integers),
    row("*", Op::int_mul, 2, integers),
    row("/", Op::int_div, 2, divisions),
    row("mod", Op::int_mod, 2, divisions),
    row("and", Op::int_and, 2, integers),
    row("or", Op::int_or, 2, integers),
    row("xor", Op::int_xor, 2, integers),
    row("lsl", Op::int_lsl, 2, integers),
    row("lsr", Op::int_lsr, 2, integers),
    row("asr", Op::int_asr, 2, integers),
    int_test("==", Comparison::eq),
    int_test("!=", Comparison::ne),
    int_test("<", Comparison::lt),
    int_test("<=", Comparison::le),
    int_test(">", Comparison::gt),
    int_test(">=", Comparison::ge),
    row("compare", Op::int_compare, 2, integers),
    row("bswap", Op::byte_swap, 1, integers),
    row("offset", Op::offset_int, 1, {}, Index::any),
    row("isout", Op::is_out, 2),
    conversion("to_int", Kind::value),
    conversion("to_float", Kind::float64),
    conversion("to_int32", Kind::int32),
    conversion("to_int64", Kind::int64),
    conversion("to_nativeint", Kind::nativeint),
    row("fneg", Op::float_neg, 1),
    row("fabs", Op::float_abs, 1),
    row("f+", Op::float_add, 2),
    row("f-", Op::float_sub, 2),
    row("f*", Op::float_mul, 2),
    row("f/", Op::float_div, 2),
    float_test("f==", Comparison::eq),
    float_test("f!=", Comparison::ne),
    float_test("f<", Comparison::lt),
    float_test("f<=", Comparison::le),
    float_test("f>", Comparison::gt),
    float_test("f>=", Comparison::ge),
    row("fcompare", Op::float_compare, 2),
    row("string_length", Op::string_length, 1),
    row("bytes_length", Op::bytes_length, 1),
    row("string_get", Op::string_load, 2, ".unsafe.", Index::bits),
    row("bytes_get", Op::bytes_load, 2, ".unsafe.", Index::bits),
    row("bytes_set", Op::bytes_set, 3, ".unsafe.", Index::bits),
    row("bigstring_get", Op::bigstring_load, 2, ".unsafe.", Index::bits),
    row("bigstring_set", Op::bigstring_set, 3, ".unsafe.", Index::bits),
    row("makearray", Op::make_array, any_arity, new_arrays),
    row("duparray", Op::duplicate_array, 1, new_arrays),
    row("array_length", Op::array_length, 1, arrays),
    row("array_get", Op::array_load, 2, arrays),
    row("array_set", Op::array_set, 3, arrays),
    row("bigarray_get", Op::bigarray_load, 1, ".unsafe.", Index::dimensions),
    row("bigarray_set", Op::bigarray_set, 2, ".unsafe.", Index::dimensions),
    row("bigarray_dim", Op::bigarray_dimension, 1, {}, Index::dimensions),
    row("big_endian", Op::big_endian, 1),
    row("word_size", Op::word_size, 1),
    row("int_size", Op::int_size, 1),
    row("max_wosize", Op::max_wosize, 1),
    row("ostype_unix", Op::ostype_unix, 1),
    row("ostype_win32", Op::ostype_win32, 1),
    row("ostype_cygwin", Op::ostype_cygwin, 1),
    row("backend_type", Op::backend_type, 1),
    row("runstack", Op::run_stack, 3),
    row("perform", Op::perform, 1),
    row("resume", Op::resume, 4),
    row("reperform", Op::reperform, 3),
    row("atomic_load", Op::atomic_load, 1, ".imm."),
    row("atomic_exchange", Op::atomic_exchange, 2),
    row("atomic_cas", Op::atomic_compare_and_set, 3),
    row("atomic_fetch_add", Op::atomic_fetch_and_add, 2),
    row("dls_get", Op::domain_local_state, 1),
    row("poll", Op::poll, 1),
    row("int_as_pointer", Op::int_as_pointer, 1),
};

auto lists(std::string_view flags, std::string_view flag) -> bool {
  if (flag.empty()) return false;
  for (size_t at = flags.find(flag); at != std::string_view::npos; at = flags.find(flag, at + 1)) {
    if (flags[at - 1] == '.' && flags[at + flag.size()] == '.') return true;
  }
  return false;
}

}  // namespace

auto find_primitive(std::string_view head) -> const PrimitiveSyntax* {
  static const tsl::robin_map<std::string_view, PrimitiveSyntax> table(std::begin(rows), std::end(rows));
  const auto found = table.find(head);
  return found == table.end() ? nullptr : &found->second;
}

auto apply_flag(const PrimitiveSyntax& syntax, std::string_view flag, Primitive& primitive) -> bool {
  if (!lists(syntax.flags, flag)) return false;
  if (flag == "mut") primitive.mutability = Mutability::mutable_;
  if (flag == "unique") primitive.mutability = Mutability::unique;
  if (flag == "imm") primitive.immediate = true;
  if (flag == "init") primitive.initialises = true;
  if (flag == "unsafe") primitive.unsafe = true;
  if (flag == "not") primitive.negated = true;
  primitive.kind = find_number_kind(flag).value_or(primitive.kind);
  primitive.array = find_array_kind(flag).value_or(primitive.array);
  return true;
}

auto is_valid_index(Index form, int64_t index) -> bool {
  constexpr int64_t field_limit = int64_t{1} << 22U;  // The most that a block has at 32 bits.
  switch (form) {
    case Index::tag:
      return index >= 0 && index <= 255;
    case Index::field:
      return index >= 0 && index < field_limit;
    case Index::bits:
      return index == 8 || index == 16 || index == 32 || index == 64;
    case Index::dimensions:
      return index >= 1 && index <= 3;
    case Index::none:
    case Index::any:
      break;
  }
  return true;
}

auto find_number_kind(std::string_view name) -> std::optional<Kind> {
  if (name == "float") return Kind::float64;
  if (name == "int32") return Kind::int32;
  if (name == "int64") return Kind::int64;
  if (name == "nativeint") return Kind::nativeint;
  return std::nullopt;
}

auto find_array_kind(std::string_view name) -> std::optional<ArrayKind> {
  if (name == "genarray") return ArrayKind::generic;
  if (name == "addrarray") return ArrayKind::values;
  if (name == "intarray") return ArrayKind::immediates;
  if (name == "floatarray") return ArrayKind::floats;
  return std::nullopt;
}

}  // namespace flambdascope::lambda
