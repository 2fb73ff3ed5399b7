// The forms that can have any type. Each recursion counts down from at most 3, in text that is not a hole.

#include "fuzz/form.h"

namespace flambdascope::fuzz {
namespace {

using enum FormText::Sort;

// clang-format off
constexpr FormText control_table[] = {
    // Bindings and joins.
    {"'a", pure, 40, "(let $x = %s('b) in\n%r('a; $x : 'b))"},
    {"'a", pure, 16, "(let $x = if %s(bool) then %s('b) else %s('b) in\n%r('a; $x : 'b))"},
    {"'a", pure, 6, "(let ($x, $y) = if %s(bool) then (%o('b), %o('c)) else %s('b * 'c) in\n%r('a; $x : 'b; $y : 'c))"},
    {"'a", pure, 4, "(let $x = %k(int) and $y = %k(int) in let $z = if %s(bool) then (let $u = $x * $y in %s(int; $u : int)) else $x * $y - %o(int) in\nlet $w = $x * $y + $z in %r('a; $w : int))"},
    {"'a", pure, 10, "(Sys.opaque_identity %s('a))"},
    {"'a", effect, 24, "(%s(unit);\n%r('a))"},
    {"'a", effect, 16, "(%k(probe);\n%r('a))"},
    {"'s", pure, 2, "(%{min|max} %o('s) %o('s))"},

    // Branches.
    {"'a", pure, 30, "(if %m(bool) then %s('a)\nelse %s('a))"},
    {"'a", pure, 6, "(match %m(int) with 0 -> %s('a) | %{1|1|2|-1} -> %s('a)\n| 3 | 4 -> %s('a) | $n -> %s('a; $n : int))"},
    {"'a", pure, 4, "(match %m(int) land 3 with 0 -> %k('a) | 1 -> %k('a) | 2 -> %k('a) | 3 -> %k('a) | _ -> assert false)"},
    {"'a", pure, 6, "(match %m(colour) with Red -> %k('a) | Green -> %k('a) | Blue -> %k('a) | Cyan -> %k('a) | Pink -> %k('a))"},
    {"'a", pure, 6, "(match %m(colour) with Red | Cyan -> %s('a)\n| %{Green|Blue} -> %s('a) | $c -> %s('a; $c : colour))"},
    {"'a", pure, 3, "(match %m(char) with 'a' .. 'f' -> %s('a) | '0' | 'z' -> %s('a) | _ -> %s('a))"},
    {"'a", pure, 3, "(match %m(string) with \"\" -> %s('a) | \"a\" | \"abc\" -> %s('a) | _ -> %s('a))"},
    {"'a", pure, 2, "(match %m(float) with 0. -> %s('a) | 1. -> %s('a) | $x -> %s('a; $x : float))"},
    {"'a", pure, 3, "(match %o(bool), %o(bool) with true, true -> %s('a) | false, false -> %s('a) | _ -> %s('a))"},
    {"'a", pure, 16, "(match %m('b option) with None -> %s('a)\n| Some $x -> %s('a; $x : 'b))"},
    {"'a", pure, 3, "(match %o('b option), %o('b option) with Some $x, None | None, Some $x -> %s('a; $x : 'b)\n| Some $x, Some $y when %s(bool; $x : 'b) -> %s('a; $y : 'b) | _ -> %s('a))"},
    {"'a", pure, 12, "(match %m('b + 'c) with Ok $x -> %s('a; $x : 'b)\n| Error $y -> %s('a; $y : 'c))"},
    {"'a", pure, 12, "(match %m('b list) with [] -> %s('a)\n| $h :: $t -> %s('a; $t : 'b list; $h : 'b))"},
    {"'a", pure, 10, "(match %m(shape) with Dot -> %s('a) | Blank -> %k('a)\n| Line $x -> %s('a; $x : int) | Rect ($x, $y) -> %s('a; $x : int; $y : int)\n| Disc $r -> %s('a; $r : float) | Moved $m -> %s('a; $m.by : int; $m.inner : shape))"},
    {"'a", pure, 8, "(match %m(shape) with Line $x | Rect (_, $x) | Moved {inner = Line $x; _} -> %s('a; $x : int)\n| $s -> %s('a; $s : shape))"},
    {"'a", pure, 6, "(match (%m(tag) : tag) with `A -> %s('a) | `C $x | `D $x -> %s('a; $x : int) | _ -> %s('a))"},
    {"'a", effect, 3, "(match %m('d array) with [|$x; $y|] -> %s('a; $x : 'd; $y : 'd) | _ -> %s('a))"},

    // A join that is taken apart at once, so that its parameter is worth unboxing.
    {"'a", pure, 8, "(match (if %m(bool) then Some %s('b) else if %k(bool) then None else %s('b option)) with None -> %s('a)\n| Some $x -> %r('a; $x : 'b))"},
    {"'a", pure, 6, "(match (match %m(int) land 3 with 0 -> Ok %s('b) | 1 -> Error %s('c) | _ -> %s('b + 'c)) with Ok $x -> %s('a; $x : 'b)\n| Error $y -> %s('a; $y : 'c))"},
    {"'a", pure, 6, "(let $s = match %m(int) land 3 with 0 -> %k(shape) | 1 -> %k(shape) | 2 -> %k(shape) | _ -> %s(shape) in\nmatch $s with Blank -> %k('a) | Line $x | Rect (_, $x) -> %s('a; $s : shape; $x : int) | Disc $r -> %s('a; $r : float) | _ -> %s('a; $s : shape))"},
    {"'a", pure, 6, "(let $p = if %m(bool) then (%o('b), %o('c)) else (%k('b), %k('c)) in\n%r('a; $p : 'b * 'c; (fst $p) : 'b; (snd $p) : 'c))"},
    {"'a", effect, 4, "(let $p = try if %m(bool) then raise Exit; %s('b) with Exit -> %s('b) in\n%r('a; $p : 'b))"},
    {"'a", effect, 4, "(let $v = Sys.opaque_identity %s(shape) in let $s = if flip () then %k(shape) else match $v with Line _ | Rect _ -> $v | _ -> %k(shape) in\nmatch $s with Line $x -> %s('a; $x : int) | Rect (_, $x) -> %s('a; $x : int) | _ -> %s('a; $s : shape))"},
    {"'a", effect, 3, "(let $v = Sys.opaque_identity %s('b + 'c) in let $s : %t('b + 'c) = if flip () then $v else %k('b + 'c) in\n%r('a; $v : 'b + 'c; $s : 'b + 'c))"},
    // Loads say that a block has at least so many fields, which does not make it equal to a block of just those.
    {"'a", effect, 2, "(let $t = Sys.opaque_identity (%k('s), %k(int), 3) in let ($x, $y, _) = if flip () then $t else (%k('s), 1, 2) in\nlet $p = let ($a, $b, _) = $t in ($a, $b) in w_bool (Sys.opaque_identity $p = ($x, $y)); w_int (Obj.size (Obj.repr $p));\n%r('a; $p : 's * int))"},
    // A value that is tested again once something is known about it.
    {"'a", pure, 4, "(let $v = Sys.opaque_identity %s(shape) in\nlet $x = match $v with Line _ | Dot -> %s('b; $v : shape) | Rect ($n, _) -> %s('b; $v : shape; $n : int) | _ -> %k('b) in\nmatch $v with Line $n | Rect (_, $n) -> %s('a; $n : int; $x : 'b) | _ -> %s('a; $v : shape; $x : 'b))"},
    {"'a", pure, 3, "(let $c = Sys.opaque_identity %k(colour) in match $c with Red | Blue | Cyan ->\n(match $c with Red -> %k('a) | Green -> %k('a) | Blue -> %k('a) | Cyan -> %k('a) | Pink -> %k('a)) | _ -> %s('a; $c : colour))"},
    {"'a", pure, 4, "(let $x = Sys.opaque_identity %k(int) in let $y = if $x %{=|==|<>} %k(int) then %s('b; $x : int) else %s('b; $x : int) in\n%r('a; $x : int; $y : 'b))"},

    // Taking things apart.
    {"'a", pure, 24, "(let ($x, $y) = %m('b * 'c) in\n%r('a; $x : 'b; $y : 'c))"},
    {"'a", pure, 12, "(let {id = $n; item = $x} = %m('b box) in\n%r('a; $n : int; $x : 'b))"},
    {"'a", pure, 12, "(let {vx = $x; vy = $y} = %v(vec) in\n%r('a; $x : float; $y : float))"},
    {"'a", pure, 30, "(fst %v('a * 'b))"},
    {"'a", pure, 30, "(snd %v('b * 'a))"},
    {"'a", pure, 30, "%v('a box).item"},
    {"'a", pure, 1, "(unwrap (Wrap %s('a)))"},
    {"'a", effect, 12, "(let $x = Lazy.force %m('b lazy_t) in\n%r('a; $x : 'b))"},
    {"'a", effect, 6, "(let module $M = (val (%m(package) : (module S))) in\n%r('a; $M.base : int; $M.step : int -> int))"},

    // Mutable state.
    {"'d", effect, 80, "(!%v('d ref))"},
    {"'d", effect, 50, "%v('d cell).held"},
    {"'d", effect, 20, "%v('d array).(%{0|1})"},
    {"'d", effect, 10, "(any_get %v('d array) (%o(int) land 1))"},
    {"'a", effect, 20, "(let $x = !%v('d ref) in\n%r('a; $x : 'd))"},
    {"'a", effect, 12, "(let $x = %m('d array).(%k(int) land 1) in\n%r('a; $x : 'd))"},
    {"'a", effect, 12, "(let $r = ref %o('d) in\n%s(unit; $r : 'd ref);\n%r('a; $r : 'd ref))"},
    {"'d", effect, 8, "(let $r = ref %o('d) in\nfor $i = 1 to %k(int) land 3 do let $x = !$r in $r := %r('d; $i : int; $x : 'd) done; !$r)"},
    {"'d", effect, 4, "(let $r = ref %o('d) in\n(try %s(unit; $r : 'd ref); $r := %s('d; $r : 'd ref); %s(unit; $r : 'd ref)\nwith _ -> %s(unit; $r : 'd ref)); !$r)"},
    {"'d", effect, 3, "(let $r = ref %k('d) in\n(try (try $r := %s('d); if %s(bool) then raise Exit; $r := %s('d; $r : 'd ref)\nwith Exit -> $r := %s('d; $r : 'd ref); if %s(bool) then raise Not_found) with _ -> %k(probe; $r : 'd ref)); !$r)"},
    {"'d", effect, 6, "(let $c = {hits = 0; key = %k(int); held = %s('d)} in\nwhile $c.hits < %{1|2|3} do let $x = $c.held in $c.held <- %r('d; $c.key : int; $x : 'd); $c.hits <- $c.hits + 1 done; $c.held)"},
    {"'d", effect, 4, "(let $r = ref %o('d) in let%{[@inline]|} $f $x = let $o = !$r in $r := %f('d; $x : 'b; $o : 'd) in\n%s(unit; $f : 'b -> unit); $f %s('b); $f %k('b); !$r)"},
    {"'d", effect, 3, "(let $r = ref %k('d) and $q = ref %k('d) in let $p = if %s(bool) then $r else %{$r|$q} in\n$p := %s('d); %s(unit; $q : 'd ref; $p : 'd ref); !$r)"},
    {"'a", effect, 4, "(let $c = {hits = %k(int); key = %k(int); held = %s('d)} in\n%s(unit; $c : 'd cell);\n%r('a; $c : 'd cell))"},
    {"'a", effect, 2, "(let $s = {total = %k(float); last = %k(float)} in\nfor $i = 0 to 2 do $s.last <- $s.total; $s.total <- %s(float; $i : int; $s : sum) done;\n%r('a; $s : sum))"},
    {"'a", effect, 2, "(let $r = ref %k('b -> 'a) in\nfor $i = 1 to %k(int) land 3 do if %s(bool; $i : int) then $r := %s('b -> 'a; $i : int) done;\nlet $x = %s('b) in !$r $x)"},
    {"'d", effect, 3, "(let $p = ref (ref %k('d)) in\nfor $i = 0 to 2 do let $r = ref %s('d; $i : int) in let $o = !$p in %s(unit; $o : 'd ref; $r : 'd ref);\nif %s(bool; $i : int) then $p := $r done; !(!$p))"},
    {"'d", effect, 3, "(let $a = ref %k('d) and $b = ref %k('d) in\nfor $i = 0 to %k(int) land 3 do let $t = !$a in $a := !$b; $b := %s('d; $t : 'd); %s(unit; $a : 'd ref) done; !$a)"},
    {"'d", effect, 4, "(let $r = ref %k('d) in let[@inline] $g () = !$r and[@inline] $p $x = $r := $x in\nfor $i = 0 to 2 do try $p %s('d; $i : int; $g : unit -> 'd); if %s(bool; $i : int) then raise Exit; %s(unit; $p : 'd -> unit)\nwith %{Exit|_} -> let $x = $g () in $p %s('d; $x : 'd) done; $g ())"},
    {"'d", effect, 3, "(let $c = {hits = 0; key = 1; held = %k('d)} in\n(try $c.held <- %s('d); %k(probe); $c.hits <- 5; %s(unit; $c : 'd cell); if %s(bool) then raise Exit; $c.held <- %s('d) with _ -> w_int $c.hits); $c.held)"},
    {"'d", effect, 2, "(let $r = ref %k('d) in let rec $f $n $q = if $n > 0 then (let $x = !$q in $q := %s('d; $n : int; $x : 'd); $f ($n - 1) %{$q|$r|(ref $x)}) in\n($f%<unrolled>) %{2|(Sys.opaque_identity 2)} $r; !$r)"},
    {"'d", effect, 1, "(let $a = Atomic.make %k('d) in let $o = Atomic.exchange $a %s('d) in Atomic.set $a %s('d; $o : 'd); Atomic.get $a)"},
    {"'a", effect, 2, "(let $l = ref [] in for $i = 0 to 2 do let $k = %s('b; $i : int) in $l := (fun $x -> %f('a; $i : int; $k : 'b; $x : 'a)) :: !$l done;\nList.fold_left (fun $x $f -> $f $x) %k('a) !$l)"},

    // Exceptions.
    {"'a", effect, 6, "(try %r('a)\nwith %{_|_|Exit|Not_found|Invalid_argument _|Division_by_zero} -> %s('a))"},
    {"'a", effect, 6, "(let exception $E of %t('d) in\ntry %r('a; $E : 'd thrower) with $E $x -> %s('a; $x : 'd))"},
    {"'a", effect, 4, "(try if %s(bool) then %{raise|raise_notrace} (Stop %s(int)); %s('a; Stop : int thrower)\nwith Stop $n -> %s('a; $n : int))"},
    {"'a", effect, 3, "(match %s('b; Stop : int thrower) with $x -> %s('a; $x : 'b)\n| exception Stop $n -> %s('a; $n : int))"},
    {"'a", effect, 3, "(let exception $E of %t('d) in\ntry for $i = 0 to 3 do %s(unit; $i : int; $E : 'd thrower); if %s(bool; $i : int) then raise ($E %s('d; $i : int)) done; %s('a)\nwith $E $x -> %s('a; $x : 'd))"},
    // Each evaluation of a local exception makes a different one.
    {"'a", effect, 2, "(let%<local> $f $k = let exception $E in try $k $E with $E -> %s('a) in\n$f (fun $e -> ignore ($f (fun $d -> raise (if flip () then $e else $d))); %s('a)))"},
    {"'a", effect, 1, "(try %r('a) with $e -> %s(unit); raise $e)"},
    {"'a", effect, 40, "(if %s(bool) then %s('a) else raise (%v('d thrower) %o('d)))"},
    {"'a", effect, 6, "(raise (%v('d thrower) %o('d)))"},
    {"'a", effect, 2, "(if %s(bool) then %r('a) else %{raise Exit|raise Not_found|failwith \"no\"|assert false})"},

    // Calls. Types say nothing of arity, so any of these may be a partial application or an over-application.
    {"'a", effect, 60, "((%v('b -> 'a)%<inlined>) %o('b))"},
    {"'a", effect, 80, "((%v('b -> 'c -> 'a)%<inlined>) %o('b) %o('c))"},
    {"'a", effect, 80, "((%v('b -> 'c -> 'r -> 'a)%<inlined>) %o('b) %o('c) %o('r))"},
    {"'a", effect, 24, "(let $x = %v('b -> 'c) %o('b) in\n%r('a; $x : 'c))"},
    {"'a", effect, 40, "(let $x = %v('b -> 'c -> 'r) %o('b) %o('c) in\n%r('a; $x : 'r))"},
    {"'a", effect, 40, "(let $x = %v('b labelled) %{|~by:2|?by:None|?by:(Sys.opaque_identity (Some 3))} ~at:%k(int) () in\n%r('a; $x : 'b))"},
    {"'a", effect, 20, "(let $g = %v('b labelled) ~at:%k(int) in let $x = $g ~by:%k(int) () in\n%r('a; $x : 'b))"},
    {"'a", effect, 3, "(let $f = %s('b -> 'a) in $f %s('b))"},
    {"'a", effect, 4, "(let $f = if %s(bool) then %s('b -> 'a) else %s('b -> 'a) in\n$f %s('b))"},
    {"'a", effect, 3, "(let[@inline] $g $c = (); fun%<inline> $x -> %f('a; $c : 'c; $x : 'b) in\nlet $f = if %s(bool) then $g %s('c) else $g %s('c) in $f %s('b))"},
    {"'a", effect, 2, "(twice %o('a -> 'a) %o('a))"},
    {"'a", effect, 3, "(List.fold_left (fun $a $x -> %f('a; $x : 'b; $a : 'a)) %o('a) %o('b list))"},
    {"'a", effect, 1, "(Array.fold_left (fun $a $x -> %f('a; $x : 'd; $a : 'a)) %o('a) %o('d array))"},

    // Functions.
    {"'a", pure, 8, "(let%<local> $f ($x : %t('b)) = %f('a; $x : 'b) in\n%r('a; $f : 'b -> 'a))"},
    {"'a", pure, 6, "(let%<local> $f $x $y = %f('r; $x : 'b; $y : 'c) in\n%r('a; $f : 'b -> 'c -> 'r))"},
    {"'a", pure, 3, "(let%<local> $f ($x, $y) = %f('a; $x : 'b; $y : 'c) in\n%r('a; $f : 'b * 'c -> 'a))"},
    {"'a", effect, 4, "(let%<local> $f ($x : %t('b)) = %f('a; $x : 'b) in\nif %s(bool) then $f %s('b) else $f %s('b))"},
    {"'a", pure, 1, "(let%<inline> $f ?by:($b = %f(int)) ~at:$a () = %f('b; $b : int; $a : int) in\n%r('a; $f : 'b labelled))"},
    {"'a", effect, 6, "(let%<inline> rec $f $n ($a : %t('b)) = if $n <= 0 then %s('a; $a : 'b)\nelse $f ($n - 1) %f('b; $n : int; $a : 'b) in\n($f%<unrolled>) (%k(int) land 3) %s('b))"},
    {"'a", effect, 3, "(let rec $f $n $k $a $b = if $n <= 0 then %s('a; $k : 'c; $b : 'b; $a : 'b)\nelse if %s(bool; $n : int) then $f ($n - 1) $k $b $a else $f ($n - 1) $k %f('b; $k : 'c; $a : 'b) $b in\n$f %{2|3|(Sys.opaque_identity 3)} %o('c) %o('b) %o('b))"},
    {"'a", effect, 3, "(let%<inline> rec $f $n $a = if $n <= 0 then %s('a; $a : 'b)\nelse %f('a; $a : 'b; ($f ($n - 1)) : 'b -> 'a) in\n($f%<unrolled>) %{1|2|(Sys.opaque_identity 2)} %s('b))"},
    {"'a", effect, 2, "(let rec $f $n $a = if $n <= 0 then %s('a; $a : 'b) else $g ($n - 1) %f('c; $a : 'b)\nand%<inline> $g $n $b = if $n <= 0 then %s('a; $b : 'c) else $f ($n - 1) %f('b; $b : 'c) in\n$f (%k(int) land 3) %s('b))"},
    {"'a", effect, 2, "(let rec $f $a = function [] -> $a | $h :: $t -> $f %f('a; $h : 'b; $a : 'a) $t in\n$f %o('a) %o('b list))"},
    {"'a", effect, 3, "(let[@inline] $m $k = let%<inline> rec $f $n $a = if $n <= 0 then %s('a; $a : 'b; $k : 'c) else $g ($n - 1) $a\nand $g $n $a = $f $n %f('b; $k : 'c; $a : 'b) in %{$f|$g} in\nlet $h = if %s(bool) then $m %s('c) else $m %k('c) in $h (%k(int) land 3) %k('b))"},
    {"'a", effect, 2, "(let rec $f $n ($k : %t('b -> 'a)) = if $n <= 0 then $k %k('b)\nelse $f ($n - 1) (fun $x -> $k %f('b; $n : int; $x : 'b)) in\n($f%<unrolled>) (%k(int) land 3) %s('b -> 'a))"},
    {"'a list", effect, 3, "(let[@tail_mod_cons] rec $f $n = if $n <= 0 then [] else let $x = %f('a; $n : int) in $x :: $f ($n - 1) in\n$f (%k(int) land 3))"},
    {"'a", effect, 2, "(let rec $f ($n, $a) = if $n <= 0 then $a\nelse %{try|try if $n = 2 then raise Exit;} $f ($n - 1, %f('a; $n : int; $a : 'a)) with Exit -> $f ($n - 1, $a) in\n$f (%k(int) land 3, %s('a)))"},
};
// clang-format on

}  // namespace

auto control_forms() -> std::span<const FormText> { return control_table; }

}  // namespace flambdascope::fuzz
