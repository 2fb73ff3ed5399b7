#include "lambda/dump/dialects.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <map>
#include <ranges>
#include <string>
#include <vector>

#include "support/diagnostic.h"

namespace flambdascope::lambda {
namespace {

struct Member {
  std::string_view family;
  Spelling spelling;
};

// clang-format off
constexpr Member members[] = {
    {"{unsafe_}", {"", ""}}, {"{unsafe_}", {"unsafe_", ".unsafe"}},
    {"{bits}", {"", "8"}}, {"{bits}", {"8", "8"}}, {"{bits}", {"16", "16"}}, {"{bits}", {"32", "32"}}, {"{bits}", {"64", "64"}},
    {"{imm}", {"ptr", ""}}, {"{imm}", {"imm", ".imm"}},
    {"{mut}", {"Immutable", ""}}, {"{mut}", {"Immutable_unique", ".unique"}}, {"{mut}", {"Mutable", ".mut"}},
    {"{_imm}", {"", ".mut"}}, {"{_imm}", {"_imm", ""}}, {"{_imm}", {"_unique", ".mut"}},
    {"{Int}", {"Int32", ".int32"}}, {"{Int}", {"Int64", ".int64"}}, {"{Int}", {"Nativeint", ".nativeint"}},
    {"{int}", {"int", ""}}, {"{int}", {"int32", ".int32"}}, {"{int}", {"int64", ".int64"}}, {"{int}", {"nativeint", ".nativeint"}},
    {"{from}", {"int", ""}}, {"{from}", {"float", ".float"}},
    {"{from}", {"int32", ".int32"}}, {"{from}", {"int64", ".int64"}}, {"{from}", {"nativeint", ".nativeint"}},
    {"{to}", {"int", "int"}}, {"{to}", {"float", "float"}},
    {"{to}", {"int32", "int32"}}, {"{to}", {"int64", "int64"}}, {"{to}", {"nativeint", "nativeint"}},
    {"{op}", {"add", "+"}}, {"{op}", {"sub", "-"}}, {"{op}", {"mul", "*"}}, {"{op}", {"div", "/"}},
    {"{+}", {"+", "+"}}, {"{+}", {"-", "-"}}, {"{+}", {"*", "*"}}, {"{+}", {"/", "/"}},
    {"{and}", {"mod", "mod"}}, {"{and}", {"and", "and"}}, {"{and}", {"or", "or"}}, {"{and}", {"xor", "xor"}},
    {"{and}", {"lsl", "lsl"}}, {"{and}", {"lsr", "lsr"}}, {"{and}", {"asr", "asr"}},
    {"{<}", {"==", "=="}}, {"{<}", {"!=", "!="}}, {"{<}", {"<", "<"}}, {"{<}", {"<=", "<="}}, {"{<}", {">", ">"}}, {"{<}", {">=", ">="}},
    {"{less}", {"equal", "=="}}, {"{less}", {"notequal", "!="}}, {"{less}", {"lessthan", "<"}},
    {"{less}", {"lessequal", "<="}}, {"{less}", {"greaterthan", ">"}}, {"{less}", {"greaterequal", ">="}},
    {"{unless}", {"lessthan", ">="}}, {"{unless}", {"lessequal", ">"}}, {"{unless}", {"greaterthan", "<="}}, {"{unless}", {"greaterequal", "<"}},
    {"{dim}", {"1", "1"}}, {"{dim}", {"2", "2"}}, {"{dim}", {"3", "3"}},
    {"{constant}", {"big_endian", "big_endian"}}, {"{constant}", {"word_size", "word_size"}},
    {"{constant}", {"int_size", "int_size"}}, {"{constant}", {"max_wosize", "max_wosize"}},
    {"{constant}", {"ostype_unix", "ostype_unix"}}, {"{constant}", {"ostype_win32", "ostype_win32"}},
    {"{constant}", {"ostype_cygwin", "ostype_cygwin"}}, {"{constant}", {"backend_type", "backend_type"}},
};

// Where a printer does not say whether a field is mutable, the load is taken to be.
constexpr Spelling shared[] = {
    // Every compiler.
    {"bytes_to_string", "id"}, {"bytes_of_string", "id"}, {"ignore", "ignore"}, {"opaque", "opaque"},
    {"raise", "raise"}, {"reraise", "reraise"}, {"raise_notrace", "raise_notrace"},
    {"&&", "&&"}, {"||", "||"}, {"not", "not"}, {"isint", "isint"}, {"isout", "isout"},
    {"makeblock", "makeblock"}, {"makemutable", "makeblock.mut"}, {"duprecord", "duprecord"},
    {"field_computed", "field_computed"}, {"floatfield", "floatfield.mut"}, {"setfloatfield", "setfloatfield"},
    {"setfield_{imm}", "setfield{imm}"}, {"setfield_{imm}_computed", "setfield_computed{imm}"},
    {"string.length", "string_length"}, {"bytes.length", "bytes_length"},
    {"string.{unsafe_}get{bits}", "string_get{unsafe_} {bits}"},
    {"bytes.{unsafe_}get{bits}", "bytes_get{unsafe_} {bits}"},
    {"bytes.{unsafe_}set{bits}", "bytes_set{unsafe_} {bits}"},
    {"bigarray.array1.{unsafe_}get{bits}", "bigstring_get{unsafe_} {bits}"},
    {"bigarray.array1.{unsafe_}set{bits}", "bigstring_set{unsafe_} {bits}"},
    {"makearray{_imm}", "makearray{_imm}"}, {"duparray{_imm}", "duparray{_imm}"}, {"array.length", "array_length"},
    {"array.{unsafe_}get", "array_get{unsafe_}"}, {"array.{unsafe_}set", "array_set{unsafe_}"},
    {"Bigarray.{unsafe_}get", "bigarray_get{unsafe_} 1"}, {"Bigarray.{unsafe_}set", "bigarray_set{unsafe_} 1"},
    {"Bigarray.dim_{dim}", "bigarray_dim {dim}"},
    {"sys.constant_{constant}", "{constant}"}, {"int_as_pointer", "int_as_pointer"},

    // OCaml's numbers.
    {"~", "neg"}, {"{+}", "{+}"}, {"{and}", "{and}"}, {"{<}", "{<}"}, {"/u", "/.unsafe"}, {"mod_unsafe", "mod.unsafe"},
    {"~.", "fneg"}, {"abs.", "fabs"}, {"{+}.", "f{+}"}, {"{<}.", "f{<}"}, {"!{<}.", "f{<}.not"},
    {"compare_ints", "compare"}, {"compare_floats", "fcompare"}, {"compare_bints {int}", "compare{int}"},
    {"{to}_of_{from}", "to_{to}{from}"}, {"bswap16", "bswap"},
    {"Int32.of_int", "to_int32"}, {"Int64.of_int", "to_int64"}, {"Nativeint.of_int", "to_nativeint"},
    {"{Int}.to_int", "to_int{Int}"}, {"{Int}.neg", "neg{Int}"}, {"{Int}.bswap", "bswap{Int}"},
    {"{Int}.{op}", "{op}{Int}"}, {"{Int}.{and}", "{and}{Int}"}, {"{Int}.{<}", "{<}{Int}"},
    {"{Int}.div_unsafe", "/{Int}.unsafe"}, {"{Int}.mod_unsafe", "mod{Int}.unsafe"},

    // OCaml 4.
    {"field", "field.mut"}, {"id", "id"},

    // OCaml 5.
    {"field_imm", "field"}, {"field_mut", "field.mut"}, {"field_int", "field.mut.imm"},
    {"runstack", "runstack"}, {"perform", "perform"}, {"resume", "resume"}, {"reperform", "reperform"},
    {"atomic_load_{imm}", "atomic_load{imm}"}, {"atomic_exchange", "atomic_exchange"}, {"atomic_cas", "atomic_cas"},
    {"atomic_fetch_add", "atomic_fetch_add"}, {"dls_get", "dls_get"}, {"poll", "poll"},
    {"atomic_load", "ccall caml_atomic_load_field"},
    {"makelazyblock", "makeblock.mut 246"}, {"makeforwardblock", "makeblock.mut 250"},

    // OxCaml, where `local` in a head is an option like `[L]`.
    {"makeblock_unique", "makeblock.unique"}, {"makefloatblock {mut}", "makeblock.float{mut} 254"},
    {"field_computed_mut", "field_computed"}, {"floatfield_mut", "floatfield.mut"},
    {"iarray.{unsafe_}get", "array_get{unsafe_}"}, {"array_to_iarray", "id"}, {"array_of_iarray", "id"},
    {"makearray_any", "ccall caml_array_make"}, {"arrayblit", "ccall caml_array_blit"},
    {"obj_magic", "id"}, {"obj_dup", "duprecord"}, {"obj_is_int", "isint"}, {"cpu_relax", "poll"},
    {"%eq", "=="}, {"%noteq", "!="}, {"%int_unsigned_lessthan", "isout"},
    {"%{int}_{op}", "{op}{int}"}, {"%{int}_{and}", "{and}{int}"}, {"%{int}_{less}", "{less}{int}"},
    {"%{int}_unsafe_div", "/{int}.unsafe"}, {"%{int}_unsafe_mod", "mod{int}.unsafe"},
    {"%{int}_neg", "neg{int}"}, {"%{int}_bswap", "bswap{int}"}, {"%{int}_compare", "compare{int}"},
    {"%{int}_succ", "+{int} 1"}, {"%{int}_pred", "-{int} 1"}, {"%{to}_of_{from}", "to_{to}{from}"},
    {"%float_{op}", "f{op}"}, {"%float_neg", "fneg"}, {"%float_abs", "fabs"}, {"%float_compare", "fcompare"},
    {"%float_unordered_or_notequal", "f!="}, {"%float_ordered_and_{less}", "f{less}"},
    {"%float_unordered_or_{unless}", "f{unless}.not"},
    {"atomic_load_field_{imm}", "ccall caml_atomic_load_field"},
    {"atomic_set_field_{imm}", "ccall caml_atomic_set_field"},
    {"atomic_exchange_field_{imm}", "ccall caml_atomic_exchange_field"},
    {"atomic_compare_exchange_field_{imm}", "ccall caml_atomic_compare_exchange_field"},
    {"atomic_compare_set_field_{imm}", "ccall caml_atomic_cas_field"},
    {"atomic_fetch_add_field", "ccall caml_atomic_fetch_add_field"},
    {"atomic_add_field", "ccall caml_atomic_add_field"}, {"atomic_sub_field", "ccall caml_atomic_sub_field"},
    {"atomic_land_field", "ccall caml_atomic_land_field"}, {"atomic_lor_field", "ccall caml_atomic_lor_field"},
    {"atomic_lxor_field", "ccall caml_atomic_lxor_field"},
};

constexpr Spelling oxcaml_only[] = {{"floatfield", "floatfield"}};

// The first whose marker a dump has. The last has none, and assumes the least.
constexpr Dialect dialects[] = {
    {.marker = "[value<", .overrides = oxcaml_only, .has_extensions = true, .bare_kinds_are_unboxed = true},
    {.marker = "{nlocal = ", .overrides = oxcaml_only, .has_extensions = true},
    {.marker = "", .overrides = {}},
};

// Part of a name, and what it gives away. The first that matches counts.
constexpr Spelling extensions[] = {
    {"vec128", "SIMD vectors"}, {"vec256", "SIMD vectors"}, {"vec512", "SIMD vectors"},
    {"et128", "SIMD vectors"}, {"et256", "SIMD vectors"}, {"et512", "SIMD vectors"}, {"mask", "SIMD masks"},
    {"product", "unboxed tuples and records"}, {"unbox_unit", "unboxed tuples and records"},
    {"mixed", "mixed blocks"}, {"ufloat", "unboxed numbers"}, {"float_boxed", "mixed blocks"},
    {"float32", "float32 numbers"}, {"etf32", "float32 numbers"},
    {"int8", "int8 and int16 numbers"}, {"int16", "int8 and int16 numbers"},
    {"geti8", "int8 and int16 numbers"}, {"geti16", "int8 and int16 numbers"},
    {"#", "unboxed numbers"}, {"unbox", "unboxed numbers"}, {"box_", "unboxed numbers"}, {"untagged", "unboxed numbers"},
    {"float64", "unboxed numbers"}, {"bits", "unboxed numbers"}, {"word", "unboxed numbers"},
    {"unsigned", "unsigned comparisons"}, {"isnull", "or_null values"}, {"idx", "block indices"},
    {"peek", "raw pointers"}, {"poke", "raw pointers"}, {"et_ptr", "raw pointers"}, {"get_header", "raw pointers"},
    {"array_element_size", "layout polymorphism"}, {"$", "layout polymorphism"},
    {"with_stack", "primitives for effect handlers"}, {"probe", "probes"},
    {"tls_get", "thread-local storage"}, {"domain_index", "thread-local storage"},
    {"sys.constant_", "constants of the architecture"},
};
// clang-format on

auto replaced(std::string text, std::string_view family, std::string_view member) -> std::string {
  if (const size_t at = text.find(family); at != std::string::npos) text.replace(at, family.size(), member);
  return text;
}

class Table {
 public:
  explicit Table(const Dialect& dialect) {
    for (const auto rows : {dialect.overrides, std::span<const Spelling>(shared)}) {
      for (const Spelling& row : rows) add(std::string(row.dump), std::string(row.meaning));
    }
  }

  auto find(std::string_view head) const -> const Meaning* {
    const auto found = meanings_.find(head);
    return found == meanings_.end() ? nullptr : &found->second;
  }

 private:
  void add(const std::string& dump, const std::string& meaning) {
    const size_t open = dump.find('{');
    if (open == std::string::npos) {
      if (!meanings_.contains(dump)) meanings_[dump] = parse(texts_.emplace_back(meaning));
      return;
    }
    const std::string family = dump.substr(open, dump.find('}', open) + 1 - open);
    for (const auto& [name, member] : members) {
      if (name == family) add(replaced(dump, name, member.dump), replaced(meaning, name, member.meaning));
    }
  }

  static auto parse(std::string_view text) -> Meaning {
    const size_t space = std::min(text.find(' '), text.size());
    const std::string_view payload = text.substr(std::min(space + 1, text.size()));
    Meaning meaning;
    for (const auto part : std::views::split(text.substr(0, space), '.')) {
      const std::string_view word(part.begin(), part.end());
      if (meaning.syntax != nullptr) {
        ensure(apply_flag(*meaning.syntax, word, meaning.primitive), "a dialect names an unknown flag");
        continue;
      }
      meaning.syntax = find_primitive(word);
      ensure(meaning.syntax != nullptr, "a dialect names an unknown primitive");
      meaning.primitive = meaning.syntax->primitive;
    }
    if (meaning.primitive.op == Op::external_call) {
      meaning.external = payload;
    } else if (!payload.empty()) {
      meaning.has_index = true;
      std::from_chars(payload.data(), payload.data() + payload.size(), meaning.primitive.index);
    }
    return meaning;
  }

  std::map<std::string, Meaning, std::less<>> meanings_;
  std::deque<std::string> texts_;
};

// A dump writes each string on one line.
auto has_outside_strings(std::string_view text, std::string_view marker) -> bool {
  for (size_t at = text.find(marker); at != std::string_view::npos;
       at = text.find(marker, text.find('\n', at))) {
    const size_t line = text.rfind('\n', at) + 1;
    if (text.substr(line, at - line).find('"') == std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

auto dialect_of(std::string_view dump) -> const Dialect& {
  return *std::ranges::find_if(dialects, [&](const Dialect& dialect) {
    return dialect.marker.empty() || has_outside_strings(dump, dialect.marker);
  });
}

auto find_meaning(const Dialect& dialect, std::string_view head) -> const Meaning* {
  static const std::deque<Table> tables(std::begin(dialects), std::end(dialects));
  return tables[static_cast<size_t>(&dialect - std::begin(dialects))].find(head);
}

auto lacking_extension(std::string_view name) -> std::string_view {
  for (const auto& [part, feature] : extensions) {
    if (name.find(part) != std::string_view::npos) return feature;
  }
  return {};
}

}  // namespace flambdascope::lambda
