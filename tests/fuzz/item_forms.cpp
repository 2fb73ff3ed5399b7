// The forms of a program's toplevel. A value there has its type spelt out, or it might be a weak one.

#include "fuzz/form.h"

namespace flambdascope::fuzz {
namespace {

using enum FormText::Sort;

// clang-format off
constexpr FormText item_table[] = {
    {"probe", leaf, 4, "(%w('a) %v('a))"},
    {"probe", leaf, 8, "(%w('b) (%v('a -> 'b) %o('a)))"},
    {"probe", leaf, 24, "(%w('c) (%v('a -> 'b -> 'c) %o('a) %o('b)))"},
    {"probe", leaf, 24, "(%w('r) (%v('a -> 'b -> 'c -> 'r) %o('a) %o('b) %o('c)))"},
    {"probe", leaf, 24, "(%w('a) (%v('a labelled) %{|~by:4} ~at:%k(int) ()))"},
    {"probe", leaf, 1, "(w_int %o(int))"},

    {"items", leaf, 8, "let () = try %k(probe) with e -> w_exn e\n"},
    {"items", leaf, 1, "let () = %k(probe)\n"},
    {"items", leaf, 1, "let () = exit (%k(int) land 7)\n"},
    {"items", effect, 12, "(* next unit *)\n%r(items)"},
    {"items", effect, 3, "let $x : %t('a) = if Sys.opaque_identity %{true|false} then %s('a) else %s('a)\n%r(items; $x : 'a)"},
    {"items", effect, 3, "let $f : %t('a -> 'b) = let $k = Sys.opaque_identity %k('c) in %f('a -> 'b; $k : 'c)\n%r(items; $f : 'a -> 'b)"},
    {"items", effect, 2, "let $f : %t('a -> 'b) = let $k = Sys.opaque_identity %k('c) in\nif Sys.opaque_identity %{true|false} then %f('a -> 'b; $k : 'c) else %{raise Exit|(fun _ -> raise Exit)}\n%r(items; $f : 'a -> 'b)"},
    {"items", effect, 2, "let $l : %t('a list) = let $r = ref [] in for $i = 1 to 2 do $r := %f('a; $i : int) :: !$r done; !$r\nlet () = try %w('a list) $l with e -> w_exn e\n%r(items; $l : 'a list)"},
    {"items", effect, 2, "let%<inline> $g $k $j = (); fun%<inline> $x -> %f('b; $j : int; $k : 'c; $x : 'a)\nlet $f : %t('a -> 'b) = $g %k('c) (Sys.opaque_identity 2)\n%r(items; $g : 'c -> int -> 'a -> 'b; $f : 'a -> 'b)"},
    {"items", effect, 6, "let () = for $i = 0 to 3 do try %o(probe; $i : int) with e -> w_exn e done\n%r(items)"},
    // A little arithmetic on unknown operands, at every pair of some values.
    {"items", effect, 8, "let[@inline never] $f ($x : %t('s)) ($y : %t('s)) = %w('s) %p('s; $x : 's; $y : 's); w_bool %p(bool; $x : 's; $y : 's)\n"
                         "let () = let l = [%k('s); %k('s); %k('s); %k('s)] in List.iter (fun x -> List.iter ($f x) l) l\n%r(items)"},
    {"items", effect, 6, "let () = try %o(probe) with e -> w_exn e\n%r(items)"},
    {"items", effect, 5, "let () = try %w('a) %f('a) with e -> w_exn e\n%r(items)"},
    {"items", effect, 4, "let $x : %t('a) = %s('a)\n%r(items; $x : 'a)"},
    {"items", effect, 4, "let $x : %t('a) = Sys.opaque_identity %k('a)\n%r(items; $x : 'a)"},
    {"items", effect, 2, "let $x : %t('a) = try %f('a) with _ -> %k('a)\n%r(items; $x : 'a)"},
    {"items", effect, 2, "let (($x, $y) : %t('a * 'b)) = Sys.opaque_identity %k('a * 'b)\nlet%<inline> $f () = %{Some|Option.some} ($y, $x)\n%r(items; $x : 'a; $y : 'b; $f : unit -> ('b * 'a) option)"},
    {"items", effect, 2, "let $p : %t('a * 'b) = Sys.opaque_identity %k('a * 'b)\nlet%<inline> $f $z = let $q = (snd $p, fst $p) in let $g $y = (fst $q, $y) in\n%f('c; $z : int; $q : 'b * 'a; $g : int -> 'b * int)\n%r(items; $p : 'a * 'b; $f : int -> 'c)"},
    {"items", effect, 2, "let%<inline> $f () = (%{stdout|stderr}, %k('a))\nlet%<inline> $g $x = let $p = $f () in (fst $p == stdout, snd $p)\nlet () = w_bool (fst ($g ()) = (fst ($f ()) == stdout))\n%r(items; $g : unit -> bool * 'a)"},
    {"items", effect, 2, "let $r : %t('d ref) = ref %k('d)\n%r(items; $r : 'd ref)"},
    {"items", effect, 1, "exception $E of %t('d)\n%r(items; $E : 'd thrower)"},
    {"items", effect, 1, "let rec $l : %t('a list) = %k('a) :: $m and $m : %t('a list) = [%k('a)]\n%r(items; $l : 'a list)"},
    {"items", effect, 1, "let rec $b : %t((int -> 'a) box) = {id = %k(int); item = $f} and $f $x = %f('a; $x : int; $b.id : int)\n%r(items; $b : (int -> 'a) box)"},

    {"items", effect, 8, "let%<inline> $f ($x : %t('a)) = %f('b; $x : 'a)\nlet () = for $i = 0 to 3 do try %w('b) ($f %o('a; $i : int)) with e -> w_exn e done\n%r(items; $f : 'a -> 'b)"},
    {"items", effect, 10, "let%<inline> $f ($x : %t('a)) ($y : %t('b)) : %t('c) = %f('c; $x : 'a; $y : 'b)\nlet () = for $i = 0 to 3 do try %w('c) ($f %o('a; $i : int) %o('b; $i : int)) with e -> w_exn e done\n%r(items; $f : 'a -> 'b -> 'c)"},
    {"items", effect, 5, "let%<inline> $f $x $y $z = %f('r; $x : 'a; $y : 'b; $z : int)\nlet () = for $i = 0 to 3 do try %w('r) ($f %o('a; $i : int) %o('b; $i : int) %o(int; $i : int)) with e -> w_exn e done\n%r(items; $f : 'a -> 'b -> int -> 'r)"},
    {"items", effect, 3, "let%<inline> $f ($x, $y) = %f('c; $x : 'a; $y : 'b)\n%r(items; $f : 'a * 'b -> 'c)"},
    {"items", effect, 3, "let%<inline> $f $x = let $k = %s('r; $x : 'a) in fun%<inline> $y -> %f('c; $x : 'a; $k : 'r; $y : 'b)\n%r(items; $f : 'a -> 'b -> 'c)"},
    {"items", effect, 3, "let%<inline> $f $g $x = %f('c; $x : 'a; $g : 'a -> 'b)\n%r(items; $f : ('a -> 'b) -> 'a -> 'c)"},
    {"items", effect, 2, "let%<inline> $f ?by:($b = %s(int)) ~at:$a () = %f('a; $b : int; $a : int)\n%r(items; $f : 'a labelled)"},
    {"items", effect, 4, "let%<inline> rec $f $n ($a : %t('a)) = if $n <= 0 || $n > 3 then %s('b; $a : 'a)\nelse $f ($n - 1) %f('a; $n : int; $a : 'a)\nlet () = for $i = 0 to 3 do try %w('b) (($f%<unrolled>) %{2|3|(Sys.opaque_identity 3)} %o('a; $i : int)) with e -> w_exn e done\n%r(items; $f : int -> 'a -> 'b)"},
    {"items", effect, 3, "let%<inline> rec $f $n $a = if $n <= 0 || $n > 2 then %s('b; $a : 'a)\nelse %f('b; $a : 'a; ($f ($n - 1)) : 'a -> 'b)\nlet () = for $i = 0 to 3 do try %w('b) (($f%<unrolled>) %{2|(Sys.opaque_identity 2)} %o('a; $i : int)) with e -> w_exn e done\n%r(items; $f : int -> 'a -> 'b)"},
    {"items", effect, 2, "let%<inline> rec $f $n $a = if $n <= 0 || $n > 3 then %s('b; $a : 'a) else $g ($n - 1) %f('a; $a : 'a)\nand%<inline> $g $n $a = if $n <= 0 || $n > 3 then %k('b; $a : 'a) else %s('b; $a : 'a; ($f ($n - 1)) : 'a -> 'b)\n%r(items; ($f 3) : 'a -> 'b; $g : int -> 'a -> 'b)"},

    {"items", effect, 2, "module $M = struct let v : %t('a) = %s('a) let%<inline> f $x = %f('c; v : 'a; $x : 'b) end\n%r(items; $M.v : 'a; $M.f : 'b -> 'c)"},
    {"items", effect, 4, "module%<inline> $F (X : sig val v : %t('a) val f : %t('a -> 'b) end) = struct\nlet w : %t('b) = %s('b; X.v : 'a; X.f : 'a -> 'b)\nlet%<inline> g $x = %f('c; X.v : 'a; w : 'b; X.f : 'a -> 'b; $x : 'a) end\n"
                         "module $M = $F (struct let v = %k('a) let f $y = %s('b; $y : 'a) end)\nmodule $N = $F (struct let v = Sys.opaque_identity %k('a) let f $y = %k('b; $y : 'a) end)\n"
                         "let () = try %w('c) ($M.g %k('a)); %w('c) ($N.g %k('a)) with e -> w_exn e\n%r(items; $M.w : 'b; $N.g : 'a -> 'c; $M.g : 'a -> 'c)"},
    {"items", effect, 2, "module%<inline> $F (X : S) = struct let $b = %s(int; X.base : int) let%<inline> step $x = %f(int; $b : int; X.step : int -> int; $x : int) let base = $b end\n"
                         "let%<inline> $f $p = let module A = (val $p : S) in let module B = $F ($F (A)) in B.step B.base\n%r(items; $f : package -> int)"},
};
// clang-format on

}  // namespace

auto item_forms() -> std::span<const FormText> { return item_table; }

}  // namespace flambdascope::fuzz
