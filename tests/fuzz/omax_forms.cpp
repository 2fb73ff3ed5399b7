// The forms that -Omax looks for: values that go round loops and through calls, and tests on ranges.

#include "fuzz/form.h"

namespace flambdascope::fuzz {
namespace {

using enum FormText::Sort;

// clang-format off
constexpr FormText omax_table[] = {
    // Loops whose state has no declared type, and which may keep it, replace it or let it escape on each turn.
    {"'a", pure, 5, "(let[@inline] rec $f $g $n $a = if $n <= 0 || $n > 4 then $a else $f $g ($n - 1) ($g $n $a) in\n"
                    "$f (fun $i $x -> if %s(bool; $i : int) then $x else %s('a; $i : int; $x : 'a)) %<turns> %o('a))"},
    {"'a", pure, 3, "(let $p = ref (%o('a), %o('b)) in for $i = 1 to %<turns> do let ($x, $y) = !$p in\n"
                    "if %s(bool; $i : int) then $p := (%o('a; $x : 'a; $y : 'b), %o('b; $y : 'b; $i : int)) done; fst (Sys.opaque_identity !$p))"},
    {"'a", pure, 3, "(let $r = ref %{None|None|(Sys.opaque_identity None)} in for $i = 1 to %<turns> do match !$r with\n"
                    "| None -> $r := Some %s('b; $i : int) | Some $x -> if %s(bool; $x : 'b) then $r := %s('b option; $x : 'b) done;\nlet $o = !$r in %r('a; $o : 'b option))"},
    {"'a", effect, 2, "(let $r = ref %s('b) in (try for $i = 1 to 3 do $r := %s('b; $i : int; (!$r) : 'b); if Sys.opaque_identity $i = %<turns> then %{raise Exit|Sys.opaque_identity raise Exit} done with Exit -> ());\n"
                      "let $x = !$r in %r('a; $x : 'b))"},
    {"shape", pure, 6, "(let[@inline never][@local never] rec $f $n ($s : shape) = if $n <= 0 || $n > 4 then $s else $f ($n - 1)\n"
                       "(match $s with Dot -> Line $n | Line $k when $k > 2 -> $s | Rect ($k, _) -> %s(shape; $k : int) | Disc $r -> Rect ($n, truncated $r) | _ -> Disc 1.5) in $f %<turns> %s(shape))"},
    // What is passed on unchanged is still the same value afterwards.
    {"bool", pure, 3, "(let%<local> rec $f $n $p = if $n <= 0 || $n > 4 then $p else $f ($n - 1) (if $n > 2 then (fst $p + 1, snd $p) else $p) in\n"
                      "let $q = Sys.opaque_identity (%o(int), %o('a)) and $m = %<turns> in $m > 2 || $f $m $q == $q)"},
    {"bool", pure, 2, "(let $r = ref (%o(int), %o(int)) and $l = ref [] in for $i = 1 to %<turns> do $r := ($i, fst !$r);\n"
                      "if $i > 1 then $l := [!$r] done; List.for_all (fun $p -> $p == !$r) !$l)"},

    // Calls that stay calls.
    {"'a", pure, 6, "(let[@inline never][@local never] $f $x $y = %s('b; $x : 'c; $y : int) in\nlet $z = $f %o('c) %o(int) in %r('a; $z : 'b; $f : 'c -> int -> 'b))"},
    {"'a", pure, 4, "(let[@inline never][@local never] $f ($p : %t('b * 'c)) = let ($x, $y) = $p in if %s(bool; $x : 'b) then $p else (%o('b; $y : 'c), $y) in\n"
                    "let ($u, $v) = $f (%o('b), %o('c)) in %r('a; $u : 'b; $v : 'c))"},
    {"'a", pure, 4, "(let rec $f $n $a = if $n <= 0 || $n > 4 then %s('b * 'c; $a : 'b) else let ($x, $y) = $f ($n - 1) %s('b; $a : 'b) in\n"
                    "(%o('b; $x : 'b; $a : 'b), %o('c; $y : 'c)) in let ($u, $v) = $f %<turns> %s('b) in %r('a; $u : 'b; $v : 'c))"},
    {"'a", pure, 4, "(let rec $f $n $a = if $n <= 0 || $n > 4 then $a else $g ($n - 1) %s('a; $a : 'a)\n"
                    "and $g $n $a = if %s(bool; $a : 'a) then $f $n $a else %{Fun.id|Sys.opaque_identity} ($f ($n - 1) %s('a; $n : int)) in $f %<turns> %s('a))"},
    {"'a", pure, 3, "(let rec $f $n = if $n <= 0 || $n > 4 then %s('b option) else match $f ($n - 1) with None -> %s('b option; $n : int)\n"
                    "| Some $x as $o -> if %s(bool; $x : 'b) then $o else Some %s('b; $x : 'b) in\nmatch $f %<turns> with None -> %s('a) | Some $y -> %s('a; $y : 'b))"},
    {"'a", pure, 4, "(let%<specialise> rec $f $g $n $a = if $n <= 0 || $n > 4 then $a else $g $n ($f %{$g|$g|$g|(fun _ $z -> $z)} ($n - 1) $a) in\n"
                    "$f (fun $i $x -> %s('a; $i : int; $x : 'a)) %<turns> %s('a))"},
    {"'a list", pure, 4, "(let[@tail_mod_cons] rec $f $g = function [] -> [] | $h :: $t -> let $y = $g $h in $y :: $f $g $t in\n$f (fun $x -> %s('a; $x : 'b)) %m('b list))"},

    {"items", effect, 3, "let[@inline never] $f (($x, $y) as $p : %t('a * int)) () = %{$y|$y + 1|snd $p}\n"
                         "let () = for $i = 0 to 1 do w_int ($f (%k('a), $i) ()) done\n%r(items; $f : 'a * int -> unit -> int)"},

    // Functions that return functions, and closures that capture what they only look into.
    {"'a", pure, 4, "(let rec $f $n = if $n <= 0 || $n > 4 then (let $k = %s('b) in fun $s -> %s('a; $s : 'c; $k : 'b))\n"
                    "else if $n = 3 then $f 1 else let $g = $f ($n - 1) in fun $s -> $g %s('c; $s : 'c; $n : int) in let $m = %<turns> and $v = %k('c) in $f $m $v)"},
    {"'a", pure, 3, "(let $p = Fun.id (Sys.opaque_identity %o('b), %o('c)) in let[@inline never] $g () = match $p with ($x, $y) -> %s('a; $x : 'b; $y : 'c) in Sys.opaque_identity Fun.id $g ())"},
    {"'a", effect, 3, "(let exception $E of %t('b) in try %k(probe); if %s(bool) then raise ($E %s('b)) else %s('a)\nwith $E $x -> %s('a; $x : 'b))"},
    {"'a", pure, 3, "(let rec $f $a = function [] -> $a | $h :: $t -> let $r = $f $a $t in %s('a; $h : 'b; $r : 'a) in $f %o('a) [Sys.opaque_identity %o('b); %o('b)])"},

    // Ranges, often right at the edge of an array or of the integers.
    {"int", effect, 8, "(let $a = Sys.opaque_identity [|%k(int); 2; 3|] and $s = ref 0 in\n"
                       "for $i = %{0|0|1|(-1)} to Array.length $a - %{1|1|2|0} do $s := !$s + $a.($i %{+ 0|+ 0|+ 1|- 1|/ 2|land 1|land 3|mod 3|mod 4|lsr 1|asr 1}) done; !$s)"},
    {"int", effect, 5, "(let $t = %m(string) and $s = ref 0 in for $i = String.length $t - %{1|1|0|2} downto %{0|0|1|(-1)} do\n"
                       "$s := !$s + Char.code $t.[%{$i|$i|$i - 1|$i + 1|String.length $t - 1 - $i|String.length $t - $i}] done; !$s)"},
    {"int", effect, 5, "(let $a = Sys.opaque_identity [|1; 2; 3|] in let rec $f $i $s = if $i %{>=|>=|>|=} Array.length $a then $s\n"
                       "else $f ($i + %{1|1|2|max_int}) ($s + $a.($i)) in $f %{0|0|1|(-1)|4} 0)"},
    {"bool", pure, 12, "(let $x = Sys.opaque_identity %<edge> and $y = Sys.opaque_identity %<edge> in\n"
                       "if $x %<compare> %{$y|$y|0|1|(-1)} then (if ($x %<nudge>) %<compare> (%{$y|$y|$x|0} %<nudge>) then %k(bool) else true)\n"
                       "else if ($y %<nudge>) %<compare> %{$x|0} then false else $x %<compare> $y)"},
    {"bool", pure, 8, "(let $x = Sys.opaque_identity %<edge> and $y = Sys.opaque_identity %<edge> in\n"
                      "$x %{>=|>|<=} 0 && $y %{>|>|<} 0 && (if ($x %{mod|/|land|-} $y) %<compare> %{$x|$y|0} then true else false))"},
    {"int", pure, 6, "(let $l = Sys.opaque_identity %{max_int|(max_int - 1)|(min_int + 2)|2} and $s = ref 0 in\n"
                     "for $i = $l - 2 to $l do if ($i %<nudge>) %<compare> %{$l|$i|0} then incr $s done; !$s)"},
    {"int", pure, 3, "(let $x = Sys.opaque_identity %k(int) and $y = Sys.opaque_identity %k(int) in ($x %{+|*|*|-} $y) lxor ($y %{+|*|*|-} $x) + Bool.to_int ($x %<compare> $y) + Bool.to_int ($y %<compare> $x))"},
};
// clang-format on

}  // namespace

auto omax_forms() -> std::span<const FormText> { return omax_table; }

}  // namespace flambdascope::fuzz
