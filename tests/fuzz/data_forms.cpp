// The forms that make values of one type, and the lists of words.

#include <algorithm>

#include "fuzz/form.h"
#include "support/diagnostic.h"

namespace flambdascope::fuzz {
namespace {

using enum FormText::Sort;

// clang-format off
constexpr std::pair<std::string_view, std::string_view> word_lists[] = {
    {"small", "0|0|1|1|2|3|4|5|7|8|10|(-1)|(-2)|100|255"},
    {"boundary", "max_int|min_int|(max_int - 1)|(min_int + 1)|1073741823|(-1073741824)|536870912|65536|46341"},
    // Used only where an int has 63 bits.
    {"wide", "2147483647|2147483648|(-2147483649)|4294967295|4294967296|9007199254740993|2305843009213693952"},
    {"float", "0.|(-0.)|1.|(-1.)|0.5|2.|3.25|0.1|(-7.5)|1e308|5e-324|16777217.|nan|infinity|neg_infinity|(0. /. 0.)"},
    {"shift", "0|0|1|2|3|7|16|29|30"},
    {"compare", "=|<>|<|<=|>|>="},
    {"inline", "|||[@inline]|[@inline]|[@inline never]"},
    {"local", "|||[@inline]|[@inline]|[@inline never]|[@local never]|[@local never][@inline]"},
    {"inlined", "||||[@inlined]|[@inlined hint]|[@inlined never]"},
    {"unrolled", "|||[@unrolled 1]|[@unrolled 2]|[@unrolled 3]|[@inlined]"},
};

constexpr FormText forms[] = {
    {"int", leaf, 20, "%<small>"},
    {"int", leaf, 3, "%<boundary>"},
    {"int", leaf, 1, "%<wide>"},
    {"int", pure, 40, "(%o(int) %{+|+|-|-|*|land|lor|lxor} %o(int))"},
    {"int", pure, 6, "(%o(int) %{+|-|*|land|lor|lxor} %{0|1|(-1)|2})"},
    {"int", pure, 3, "(%{0|1|(-1)} %{+|-|*|land|lor|lxor} %o(int))"},
    {"int", pure, 4, "(%o(int) %{/|mod} %{1|(-1)|2|3|8|(-4)|max_int|min_int})"},
    {"int", effect, 2, "(%o(int) %{/|mod} %o(int))"},
    {"int", pure, 5, "(%o(int) %{lsl|lsr|asr} %<shift>)"},
    {"int", pure, 2, "(%o(int) %{lsl|lsr|asr} ((%o(int) land 127) mod Sys.int_size))"},
    {"int", pure, 4, "(%{(~-)|succ|pred|abs|lnot} %o(int))"},
    {"int", pure, 3, "(compare (%o('s) : %t('s)) %o('s))"},
    {"int", effect, 2, "(%{compare|any_compare} %o('d) %o('d))"},
    {"int", pure, 2, "(Char.code %o(char))"},
    {"int", pure, 2, "(Bool.to_int %o(bool))"},
    {"int", pure, 3, "(truncated %o(float))"},
    {"int", pure, 4, "(%u('i).to_int %o('i))"},
    {"int", pure, 3, "(String.length %o(string))"},
    {"int", pure, 3, "(Array.length %m('d array))"},
    {"int", pure, 1, "(List.length %m('a list))"},
    {"int", pure, 3, "%m('a box).id"},
    {"int", effect, 6, "%v('d cell).%{hits|key}"},
    {"int", pure, 2, "(match %m(colour) with Red -> 0 | Green -> 1 | Blue -> 2 | Cyan -> 3 | Pink -> %{4|4|5})"},
    {"int", pure, 2, "(match %m(colour) with %{Red -> 3|Red -> 3|Red -> 4} | Green -> 5 | Blue -> 7 | Cyan -> 9 | Pink -> 11)"},
    {"int", pure, 1, "(match %m(colour) with Red -> max_int | Green -> min_int | Blue -> min_int + 1 | Cyan -> min_int + 2 | Pink -> min_int + 3)"},
    {"int", pure, 2, "(match %m(int) with 0 -> 10 | 1 -> 7 | 2 -> 4 | 3 -> 1 | 4 -> -2 | _ -> %k(int))"},
    {"int", pure, 2, "(if %o(bool) then %{1|0|5} else %{0|1|5})"},
    {"int", pure, 2, "(weigh %{Int|(Sys.opaque_identity Int)} %o(int))"},
    {"int", pure, 2, "(weigh %{Float|(Sys.opaque_identity Float)} %o(float))"},
    {"int", pure, 2, "(weigh %{Pair|(Sys.opaque_identity Pair)} %o(int * int))"},
    {"int", pure, 1, "(weigh %{Text|(Sys.opaque_identity Text)} %o(string))"},
    {"int", effect, 1, "(weigh_code %{Code|(Sys.opaque_identity Code)} %o(int -> int))"},
    {"int", effect, 1, "(weigh_code %{Long|(Sys.opaque_identity Long)} %o(int64))"},
    {"int", effect, 1, "(weigh_code %{Floats|(Sys.opaque_identity Floats)} %o(float array))"},
    {"int", effect, 1, "(weigh_code %{Shape|(Sys.opaque_identity Shape)} %o(shape))"},
    {"int", effect, 2, "(let $x = %s('a) in weigh_all %{Any|(Sys.opaque_identity Any)} $x)"},
    {"int", effect, 2, "(weigh_all %{Int2|(Sys.opaque_identity Int2)} %o(int * int))"},
    {"int", effect, 2, "(weigh_all %{Real|(Sys.opaque_identity Real)} %o(float))"},
    {"int", effect, 1, "(let $b = Bytes.make 4 %k(char) in Bytes.set $b (%o(int) land 3) %o(char); Bytes.get_uint16_le $b %{0|1|2|3})"},

    {"bool", leaf, 6, "%{true|false}"},
    {"bool", pure, 24, "((%o(int) : int) %<compare> %o(int))"},
    {"bool", pure, 14, "(%v(int) %<compare> %<small>)"},
    {"bool", pure, 8, "((%o('s) : %t('s)) %<compare> %o('s))"},
    {"bool", pure, 3, "((%o(float) : float) %<compare> %o(float))"},
    {"bool", pure, 5, "(compare (%o('s) : %t('s)) %o('s) %<compare> 0)"},
    {"bool", pure, 2, "(0 %<compare> compare (%o('s) : %t('s)) %o('s))"},
    {"bool", pure, 2, "(any_compare %o('s) %o('s) %<compare> %{0|0|1|(-1)})"},
    {"bool", pure, 5, "(%{any_eq|any_ne|any_lt|any_le|any_gt|any_ge} %o('s) %o('s))"},
    {"bool", pure, 2, "(let $x = %s('s) in $x %<compare> $x)"},
    {"bool", effect, 3, "(%{any_eq|any_lt|any_ge|(=)|(<>)|(<=)} %o('d) %o('d))"},
    {"bool", pure, 2, "(%o(int) %{==|!=} %o(int))"},
    {"bool", pure, 3, "(%v('d ref) %{==|!=} %o('d ref))"},
    {"bool", pure, 2, "(%m('a option) %{==|!=} None)"},
    {"bool", pure, 4, "(%s(bool) && %s(bool))"},
    {"bool", pure, 4, "(%s(bool) || %s(bool))"},
    {"bool", pure, 4, "(not %s(bool))"},
    {"bool", pure, 3, "(match %m(bool) with true -> %{false|false|true} | false -> %{true|true|false})"},
    {"bool", pure, 2, "(match %m('a option) with None -> %{true|false} | Some _ -> %{true|false})"},
    {"bool", effect, 1, "(List.%{exists|for_all} %o('a -> bool) %o('a list))"},

    {"char", leaf, 4, R"(%{'a'|'b'|'z'|'0'|'\000'|'\255'})"},
    {"char", pure, 2, "(Char.unsafe_chr (%o(int) land 255))"},
    {"char", effect, 2, "(%o(string)).[%{0|1|2}]"},
    {"char", effect, 1, "(%o(string)).[%o(int) land 3]"},

    {"float", leaf, 8, "%<float>"},
    {"float", pure, 16, "(%o(float) %{+.|-.|*.|/.} %o(float))"},
    {"float", pure, 4, "(%o(float) %{+.|-.|*.|/.} %{0.|(-0.)|1.|(-1.)|2.})"},
    {"float", pure, 2, "(%{0.|(-0.)|1.|(-1.)} %{+.|-.|*.|/.} %o(float))"},
    {"float", pure, 4, "(%{(~-.)|abs_float|sqrt|floor} %o(float))"},
    {"float", pure, 4, "(float_of_int %o(int))"},
    {"float", pure, 1, "(%u('i).to_float %o('i))"},
    {"float", pure, 1, "(Int64.float_of_bits %o(int64))"},
    {"float", pure, 3, "%m(vec).%{vx|vy}"},
    {"float", effect, 3, "%m(sum).%{total|last}"},

    {"int32", leaf, 6, "%{0l|1l|(-1l)|7l|0x7fffffffl|0x80000000l|0x40000000l}"},
    {"int32", pure, 2, "(Int64.to_int32 %o(int64))"},
    {"int32", pure, 1, "(Nativeint.to_int32 %o(nativeint))"},
    {"int64", leaf, 6, "%{0L|1L|(-1L)|9L|0xffffffffL|0x80000000L|0x7fffffffffffffffL|0x8000000000000000L|0x4000000000000000L}"},
    {"int64", pure, 2, "(Int64.of_int32 %o(int32))"},
    {"int64", pure, 1, "(Int64.of_nativeint %o(nativeint))"},
    {"int64", pure, 1, "(Int64.%{shift_left|shift_right|shift_right_logical} %o(int64) (%o(int) land 63))"},
    {"nativeint", leaf, 6, "%{0n|1n|(-1n)|5n|0x7fffffffn|Nativeint.min_int|Nativeint.max_int}"},
    {"nativeint", pure, 1, "(Nativeint.of_int32 %o(int32))"},
    {"nativeint", pure, 2, "(Int64.to_nativeint %o(int64))"},
    {"'i", pure, 14, "(%u('i).%{add|sub|mul|logand|logor|logxor} %o('i) %o('i))"},
    {"'i", effect, 2, "(%u('i).%{div|rem} %o('i) %o('i))"},
    {"'i", pure, 3, "(%u('i).%{neg|abs|succ|lognot} %o('i))"},
    {"'i", pure, 3, "(%u('i).%{shift_left|shift_right|shift_right_logical} %o('i) %{0|1|8|31})"},
    {"'i", pure, 5, "(%u('i).of_int %o(int))"},

    {"string", leaf, 8, R"(%{""|"a"|"ab"|"abc"|"flambda"|"twelve bytes"})"},
    {"string", pure, 3, "(joined %o(string) %o(string))"},
    {"string", pure, 2, "(string_of_int %o(int))"},
    {"string", pure, 1, "(string_of_bool %o(bool))"},

    {"colour", leaf, 1, "%{Red|Green|Blue|Cyan|Pink}"},
    {"shape", leaf, 3, "%{Dot|Blank}"},
    {"shape", leaf, 3, "(Line %o(int))"},
    {"shape", leaf, 3, "(Rect (%o(int), %o(int)))"},
    {"shape", leaf, 2, "(Disc %o(float))"},
    {"shape", pure, 2, "(Moved {by = %o(int); inner = %o(shape)})"},
    {"tag", leaf, 1, "%{`A|`B}"},
    {"tag", leaf, 1, "(%{`C|`D} %o(int))"},
    {"vec", leaf, 3, "{vx = %o(float); vy = %o(float)}"},
    {"vec", pure, 1, "{%o(vec) with %{vx|vy} = %o(float)}"},
    {"sum", leaf, 1, "{total = %o(float); last = %o(float)}"},
    {"'a * 'b", leaf, 1, "(%o('a), %o('b))"},
    {"'a + 'b", leaf, 1, "(Ok %o('a))"},
    {"'a + 'b", leaf, 1, "(Error %o('b))"},
    {"'a option", leaf, 3, "None"},
    {"'a option", leaf, 8, "(Some %o('a))"},
    {"'a option", effect, 1, "(Option.map %o('b -> 'a) %o('b option))"},
    {"'a list", leaf, 2, "[]"},
    {"'a list", leaf, 2, "[%o('a)]"},
    {"'a list", leaf, 3, "[%o('a); %o('a); %o('a)]"},
    {"'a list", pure, 4, "(%o('a) :: %o('a list))"},
    {"'a list", pure, 1, "(List.rev %o('a list))"},
    {"'a list", effect, 2, "(List.map %o('b -> 'a) %o('b list))"},
    {"'a list", effect, 1, "(List.filter %o('a -> bool) %o('a list))"},
    {"'d array", leaf, 1, "[||]"},
    {"'d array", leaf, 4, "[|%o('d); %o('d)|]"},
    {"'d array", leaf, 3, "[|%k('d); %o('d); %k('d); %k('d); %k('d)|]"},
    {"'d array", leaf, 3, "(Array.make %{2|4} %o('d))"},
    {"'d array", leaf, 3, "(any_array %o('d) %o('d))"},
    {"'d array", effect, 1, "(Array.init %{0|2|4} %o(int -> 'd))"},
    {"'d array", effect, 1, "(Array.copy %o('d array))"},
    {"'d ref", leaf, 1, "(ref %o('d))"},
    {"'a box", leaf, 3, "{id = %o(int); item = %o('a)}"},
    {"'a box", pure, 1, "{%o('a box) with id = %o(int)}"},
    {"'d cell", leaf, 5, "{hits = %o(int); key = %o(int); held = %o('d)}"},
    {"'d cell", effect, 1, "{%s('d cell) with key = %p(int)}"},
    {"'a lazy_t", leaf, 1, "(lazy %f('a))"},
    {"package", leaf, 1, "(module Zero : S)"},
    {"package", leaf, 4, "(module struct let $b = %s(int) let%<inline> step $x = %f(int; $x : int; $b : int) let base = $b end : S)"},

    {"'a -> 'b", leaf, 10, "(fun%<inline> ($x : %t('a)) -> %f('b; $x : 'a))"},
    {"'a -> 'b", leaf, 4, "(fun $x -> %f('b; $x : 'a))"},
    {"'a -> 'b -> 'c", leaf, 20, "(fun%<inline> $x ($y : %t('b)) -> %f('c; $x : 'a; $y : 'b))"},
    {"'a * 'b -> 'c", leaf, 20, "(fun%<inline> ($x, $y) -> %f('c; $x : 'a; $y : 'b))"},
    {"'a -> 'a", leaf, 2, "Fun.id"},
    {"'a -> 'b", pure, 2, "(compose %o('c -> 'b) %o('a -> 'c))"},

    {"unit", leaf, 1, "()"},
    {"unit", effect, 8, "%s(probe)"},
    {"unit", effect, 4, "(%w('s) %s('s))"},
    {"unit", effect, 40, "(%v('d ref) := %o('d))"},
    {"unit", effect, 10, "(%{incr|decr} %v(int ref))"},
    {"unit", effect, 20, "(%v('d cell).held <- %o('d))"},
    {"unit", effect, 10, "(%v('d cell).hits <- %o(int))"},
    {"unit", effect, 10, "(%v(sum).%{total|last} <- %o(float))"},
    {"unit", effect, 10, "(%v('d array).(%o(int) land 1) <- %o('d))"},
    {"unit", effect, 6, "(any_set %v('d array) %{0|1} %o('d))"},
    {"unit", effect, 6, "(if %s(bool) then %s(unit))"},
    {"unit", effect, 4, "(for $i = %{0|1} to %{0|2|3} do %r(unit; $i : int) done)"},
    {"unit", effect, 2, "(for $i = %s(int) land 3 downto %{0|1} do %r(unit; $i : int) done)"},
    {"unit", effect, 1, "(for $i = %{max_int - 1 to max_int|min_int + 1 downto min_int} do %r(unit; $i : int) done)"},
    {"unit", effect, 3, "(let $n = ref 0 in while !$n < 3 && %s(bool) do incr $n; %r(unit) done)"},
    {"unit", effect, 1, "(List.iter (fun $x -> %f(unit; $x : 'a)) %m('a list))"},
    {"unit", effect, 1, "(assert (%s(bool) || %s(bool)))"},
};
// clang-format on

}  // namespace

auto data_forms() -> std::span<const FormText> { return forms; }

auto word_list(std::string_view name) -> std::string_view {
  const auto* list = std::ranges::find(word_lists, name, [](const auto& row) { return row.first; });
  ensure(list != std::end(word_lists), "a form names only known lists of words");
  return list->second;
}

}  // namespace flambdascope::fuzz
