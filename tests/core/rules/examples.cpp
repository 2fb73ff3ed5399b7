#include "core/rules/examples.h"

#include <array>

namespace flambdascope {
namespace {

using enum Rule;
constexpr Level classic = Level::classic;
constexpr Level max = Level::max;

// Too large to be small, and with little left of it once `n` is known.
#define MID_SIZED                                                              \
  "let big n g = match n with\n"                                               \
  "  | 0 -> g 1 + g 2 + g 3 + g 4 + g 5 | 1 -> g 6 + g 7 + g 8 + g 9 + g 10\n" \
  "  | 2 -> g 11 + g 12 + g 13 + g 14 + g 15 | _ -> 0\n"
#define LIE "external lie : int -> int * int = \"%identity\"\n"
#define SUM "let rec sum f = function [] -> 0 | x :: r -> f x + sum f r\n"
#define MATCH_IN_MATCH(other) \
  "let f c x o g = match (if c then Some x else " other ") with\n  Some y -> g y + 1 | None -> g 0 + 2"
#define NORM "let[@inline never] norm ((x, y) as p : int * int) g = "
#define ABC "type t = A | B | C\n"

// clang-format off
constexpr auto examples = std::to_array<RuleExample>({
    {start_unit, "let x = 1"},
    {declare_constant, "let xs = [1; 2]", "let x = 1"},
    {share_constant, "let a = (1, 2) let b = (1, 2)", "let a = (1, 2) let b = (2, 1)"},
    {convert_primitive, "let f x = x +. 1.", "let f x = x"},
    {pass_value, "let f x = x", "let f g = g ()"},
    {bind_join, "let f c = (if c then 1 else 2) + 1", "let f c = if c then 1 else 2"},
    {convert_if, "let f c = if c then 1 else 2", "let f c = if c then true else false"},
    {convert_match, "type t = A | B of int | C of int\nlet f = function A -> 0 | B x -> x | C x -> -x", "let f (x, _) = x"},
    {convert_catch, "let f a b g = match a, b with 0, 0 -> 1 | _ -> g ()", "let f a g = match a with 0 -> 1 | _ -> g ()"},
    {convert_exit, "let f a b g = match a, b with 0, 0 -> 1 | _ -> g ()", "let f a g = match a with 0 -> 1 | _ -> g ()"},
    {convert_try, "let f g = try g () with _ -> 0", "let f g = g ()"},
    {convert_region, "(makeblock 0 (function f/1 x/2 (region (apply f/1 (makelocalblock 0 x/2)))))", "(makeblock 0 (function f/1 x/2 (apply f/1 (makeblock 0 x/2))))"},
    {convert_raise, "let f e = raise e", "let f e = e"},
    {convert_loop, "let f g = for i = 1 to 3 do g i done", "let f g = g 1; g 2"},
    {bind_mutable, "let f () = let r = ref 0 in incr r; !r", "let f () = let r = ref 0 in incr r; r"},
    {assign_mutable, "let f () = let r = ref 0 in incr r; !r", "let f () = let r = ref 0 in incr r; r"},
    {convert_call, "let f g = g 1 + 1", "let g x = x let f () = g 1"},
    {convert_direct_call, "let g x = x let f () = g 1", "let g x y = x + y let f () = g 1"},
    {split_partial_application, "let add a b = a + b let f n = add n", "let add a b = a + b let f n = add n n"},
    {split_over_application, "let id x = x let f g = id g 1", "let id x = x let f g = id g"},
    {open_continuation, "let f c g = if c then g 1 else g 2", "let f g = g 1"},
    {drop_continuation, "let f c e = (if c then raise e else raise e) + 1", "let f c e = (if c then raise e else 0) + 1"},
    {open_function, "let f x = x", "let x = 1"},
    {capture_variable, "let add x = Some (fun y -> x + y)", "let add () = let x = 1 in Some (fun y -> x + y)"},
    {project_sibling, "let rec even n = n = 0 || odd (n - 1) and odd n = n <> 0 && even (n - 1)", "let rec f n = f n"},
    {close_function, "let f x = x", "let x = 1"},
    {make_closures, "let add x = Some (fun y -> x + y)", "let x = 1"},
    {define_module_block, "let x = 1", "let x : int = raise Not_found"},
    {finish_conversion, "let x = 1"},

    {classic_static_block, "let f () = let x = 1 in Some x", "let f x = Some x", classic},
    {classic_static_closure, "let f x = x", "let x = 1", classic},
    {classic_known_field, "let p = (1, 2) let f () = fst p", "let f p = fst p", classic},
    {classic_unbox, "let f x = (x +. 1.) *. 2.", "let f x = x +. x", classic},
    {classic_inline, "let next x = x + 1 let f y = next y", "let[@inline] mk x = Some (fun () -> x) let f y = mk y", classic},
    {classic_keep_call, "let[@inline] mk x = Some (fun () -> x) let f y = mk y", "let next x = x + 1 let f y = next y", classic},
    {classic_unused_let, "let f x = (x +. 1.) *. 2.", "let f x = x +. x", classic},
    {classic_slot_offsets, "let add x = Some (fun y -> x + y)", {}, classic},

    {start_simplify, "let x = 1"},
    {keep_binding, "let f x = x + 1", "let x : int = raise Not_found"},
    {substitute, "let f a = let p = (a, 4) in fst p + 1", "let f a = a + 1"},
    {fold_constant, "let f () = let x = 1 + 2 in x + 4", "let f x = x + 4"},
    {fold_float, "let x = 0.5 *. 8.", "let f x = x *. 8."},
    {apply_identity, "let f x = x * 1", "let f x = x +. 0."},
    {reuse_expression, "let f a b = (a * b) + (a * b)", "let f a b = (a * b) + (b * a)"},
    {compare_directly, "let f (a : int) b = compare a b < 0", "let f (a : int) b = compare a b < 1"},
    {project_field, "let f a = let p = (a, 4) in snd p + 1", "let f a g = let p = ref a in g p; !p"},
    {project_closure, "let[@inline] mk n = Some (fun x -> x + n) let g = mk 3", "let mk n = Some (fun x -> x + n)"},
    {unwrap_known, "let f x = (x +. x) *. x", "let f x y = x +. y"},
    {answer_test, "let[@inline] get = function None -> 0 | Some x -> x let f x = get (Some x)", "let get = function None -> 0 | Some x -> x"},
    {find_unreachable, LIE "let f () = fst (lie 0)", "let f p = fst p"},
    {lift_constant, "let f () = let x = 1 + 2 in Some x", "let f x = Some (x + 2)"},
    {lift_at_toplevel, "let n = Sys.opaque_identity 1 let p = (n, n)", "let n = Sys.opaque_identity 1 let p = ref n"},
    {lift_projections, "let t = (Sys.opaque_identity 1, 0) let f () = Some (fst t)", "let t = ref 1 let f () = Some !t"},

    {postpone_handler, "let f g = g 1 + 1", "let f g = g 1"},
    {note_use, "let f x = x"},
    {fold_switch, "let f g = if 1 < 2 then g 1 else g 2", "let f x g = if x < 2 then g 1 else g 2"},
    {narrow_switch, ABC "let f c g = match (if c then A else B) with A -> g 1 | B -> g 2 | C -> g 3",
     ABC "let f t g = match t with A -> g 1 | B -> g 2 | C -> g 3"},
    {learn_from_arm, "let f = function None -> 0 | Some x -> x", "let f g = g 1 + 1"},
    {inherit_env, "let[@inline] next x = x + 1 let f y = next y * 2", "let f c = (if c then 1 else 2) + 1"},
    {join_uses, "let f c = fst (if c then (1, 2) else (1, 3))", "let f c = if c then (1, 2) else (1, 3)"},
    {skip_join, "let f c = fst (if c then (1, 2) else (1, 3))", "let f c = if c then (1, 2) else (1, 3)", Level::o1},
    {enter_loop, "let f g = for i = 1 to 3 do g i done", "let f g = for i = 3 to 1 do g i done"},
    {join_expressions, "let f c a = let r = if c then a * a + 1 else a * a - 1 in r + a * a",
     "let f c a = let r = if c then a * a + 1 else a - 1 in r + a * a"},
    {unbox_parameter, "let f c x = (if c then x +. 1. else x *. 3.) -. 2.", "let f c g = (if c then g 1 else g 2) -. 2."},
    {demote_handler, "let f c = try (if c then raise_notrace Not_found else 1) with _ -> 2", "let f g = try g () with _ -> 2"},
    {remove_unreached_handler, "let f x = try x + 1 with _ -> 2", "let f g = try g () with _ -> 2"},

    {keep_closures, "let add x = Some (fun y -> x + y)", "let f x = x"},
    {lift_closures, "let f x = x", "let n = Sys.opaque_identity 1 let f x = x + n"},
    {define_closures, "let f x = x", "let x = 1"},
    {enter_function, "let f x = x", "let x = 1"},
    {loopify, "let rec zero n = if n = 0 then 0 else zero (n - 1)", "let rec count n = if n = 0 then 0 else 1 + count (n - 1)"},
    {self_tail_call, "let rec zero n = if n = 0 then 0 else zero (n - 1)", "let rec zero n = try zero (n - 1) with _ -> 0"},
    {resimplify, "let[@inline] bump r = incr r let f () = let r = ref 1 in bump r; !r * 2",
     "let[@inline] bump r = incr r let f () = let r = ref 1 in bump r; r"},
    {infer_result_type, "module F (X : sig val n : int end) = struct let f x = x + X.n end", "let f n = Some (fun x -> x + n)"},
    {make_call_direct, "let[@inline] twice f x = f (f x) let g y = twice (fun x -> x + 1) y", "let twice f x = f (f x)"},
    {keep_indirect_call, "let f g = g 1", "let g x = x let f () = g 1"},
    {partial_application, "let[@inline] give f x = f x let p n = give (fun a b -> a + b) n", "let[@inline] give f x = f x let p n = give (fun a -> a + 1) n"},
    {over_application, "let[@inline] give f x = f x x let p g = give (fun a -> g) 1", "let[@inline] give f x = f x x let p g = give (fun a b -> g) 1"},
    {drop_callee, "let[@inline never] g x = x let f y = g y", "let f n = let[@inline never] g x = x + n in g 1 + g 2"},
    {specialise_comparison, "let[@inline] less a b = a < b let f (x : int) = less x 3", "let[@inline] less a b = a < b let f x y = less x y"},
    {inline_call, "let next x = x + 1 let f y = next y", "let[@inline never] next x = x + 1 let f y = next y"},
    {try_inlining, MID_SIZED "let f g = big 3 g", MID_SIZED "let f g = big (Sys.opaque_identity 3) g"},
    {finish_trial, MID_SIZED "let f g = big 3 g", MID_SIZED "let f g = big (Sys.opaque_identity 3) g"},
    {keep_call, "let rec count n = if n = 0 then 0 else 1 + count (n - 1)", "let next x = x + 1 let f y = next y"},
    {specialise_function, SUM "let f k l = sum (fun x -> x + k) l", SUM "let f g l = sum g l", max},
    {keep_general, "let rec go f n = if n = 0 then f 0 else 1 + go (fun x -> f x + n) (n - 1)\nlet g n = go succ n", SUM "let g l = sum succ l", max},
    {unroll_on_structure, SUM "let f g a b = sum g [a; b]", SUM "let f g a r = sum g (a :: r)", max},
    {weigh_match, MATCH_IN_MATCH("None"), "let f c a b g = match (if c then a else b) with Some y -> g y | None -> 0", max},
    {simplify_again, MATCH_IN_MATCH("None"), "let f x = x + 1", max},
    {commute_operands, "let f x y = x * y + y * x", "let f x y = (x - y) * (y - x)", max},

    {unbox_mutable, "let[@inline] bump r = incr r let f () = let r = ref 1 in bump r; !r * 2",
     "let[@inline] bump r = incr r let f g = let r = ref 1 in bump r; g r; !r"},
    {replace_parameter, "let rec repeat g n = if n > 0 then (g (); repeat g (n - 1))",
     "let rec swap g h n = if n > 0 then (g (); swap h g (n - 1))"},
    {find_live, "let f x = let p = (x, x) in fst p"},

    {add_exits, "let f x = (x, x)"},
    {add_non_inlinable, "let f c g = (if c then g 1 else g 2) + 1", "let[@inline] next x = x + 1 let f y = next y * 2"},
    {add_invalid, LIE "let f c = if c then 1 else fst (lie 0)", "let f c p = if c then 1 else fst p"},
    {add_shortcut, "let[@inline] same x = x let f c g = same (if c then g 1 else g 2)", "let f c g = (if c then g 1 else g 2) + 1"},
    {add_linearly_used, "let[@inline] next x = x + 1 let f y = next y * 2", "let f g y = g y * 2"},
    {inline_continuation, "let[@inline] next x = x + 1 let f y = next y * 2", "let f g y = g y * 2"},
    {take_shortcut, "let[@inline] same x = x let f c g = same (if c then g 1 else g 2)", "let f c g = (if c then g 1 else g 2) + 1"},
    {jump_to_invalid, LIE "let f c = if c then 1 else fst (lie 0)", "let f c p = if c then 1 else fst p"},
    {remove_trap, "let f x = try x + 1 with _ -> 2", "let f g = try g () with _ -> 2"},
    {remove_parameter, "let f c a = fst (if c then (a, 1) else (2, a))", "let f c a g = g (if c then a else g a)"},
    {rewrite_use, "let f c a = fst (if c then (a, 1) else (2, a)) + 1", "let f c a g = g (if c then a else g a)"},
    {remove_unused_handler, "let[@inline] same x = x let f c g = same (if c then g 1 else g 2)", "let f c g = (if c then g 1 else g 2) + 1"},
    {end_recursion, "let f g = while (g (); false) do () done", "let f g = while g () do () done"},
    {remove_alias, "let f () = let x = 3 in x + 4", "let x = 1"},
    {remove_region, "(makeblock 0 (function x/1 (region (field_imm 0 (makelocalblock 0 x/1)))))", "(makeblock 0 (function f/1 (region (apply[L] f/1 0))))"},
    {remove_binding, "let f x = let p = (x, x) in fst p", "let f r = r := 1"},
    {keep_phantom, "let f x = let y = x + 1 in x", "let r = ref 1", Level::o3, true},
    {merge_arms, "let f c (x : int) = if c then x else x", "let f c (x : int) y = if c then x else y"},
    {identity_switch, ABC "let f = function A -> 0 | B -> 1 | C -> 2", ABC "let f = function A -> 0 | B -> 2 | C -> 1"},
    {negation_switch, "let f b = if b then false else true", "let f b = if b then 0 else 2"},
    {affine_switch, ABC "let f = function A -> 10 | B -> 15 | C -> 20", ABC "let f = function A -> 10 | B -> 15 | C -> 21"},
    {table_switch, ABC "let f = function A -> \"a\" | B -> \"b\" | C -> \"c\"", ABC "let f x = function A -> \"a\" | B -> x | C -> \"c\""},
    {finish_function, "let f x = fst (x, x)", "let x = 1"},
    {raise_as_jump, "exception E of int\nlet f g n = try if g n then raise (E n) else 0 with E k -> k", "exception E of int\nlet f g n = try g (E n) with E k -> k", max},
    {lift_continuation, MATCH_IN_MATCH("None"), "let f x = x + 1", max},
    {specialise_continuation, MATCH_IN_MATCH("None"), MATCH_IN_MATCH("if x > 0 then o else g 1 |> Obj.magic"), max},
    {decide_by_range, "let f (a : int array) = for i = 0 to Array.length a - 1 do a.(i) <- i done", "let f (a : int array) n = for i = n to Array.length a - 1 do a.(i) <- i done", max},
    {raise_arity, "let[@inline never] add a = print_int a; fun b -> a + b\nlet f x y = add x y", "let[@inline never] add a = print_int a; fun b -> a + b\nlet f x = add x", max},
    {make_wrapper, NORM "x * x + y * y\nlet f a b = norm (a, b) () + 1", NORM "x * x + y * y\nlet f p = norm p () + 1", max},
    {unbox_closure, "let f k n = let rec go i = if i = 0 then k else 1 + go (i - 1) in go n", "let f k g = let rec go i = if i = 0 then k else 1 + g go in go 1", max},
    {unbox_argument, NORM "x * x + y * y\nlet f a b = norm (a, b) () + 1", NORM "g p + x\nlet f a b g = norm (a, b) g + 1", max},
    {unbox_result, "let[@inline never] both a = (a, a + 1)\nlet f a = let x, y = both a in x * y", "let[@inline never] both a = (a, a + 1)\nlet f a g = g (both a) + 1", max},
    {split_parameter, "let f a = Array.fold_left ( +. ) 0. a", "let f a = Array.fold_left (fun l (x : int) -> x :: l) [] a", max},
    {delay_allocation, "let f c g x = let h () = x + 1 in if c then g h h else 0", "let f c g x = let h () = x + 1 in if c then g h h else g h h + 1", max},
    {unbox_free_variables, "let f g a b = let p = Fun.id (a, b) in let[@inline never] first () = fst p in g first", "let f g a b = let p = (a, b) in g (fun () -> p)", max},
    {replace_by_wrapper, NORM "g x + g y + g (x + y) + g (x - y) + g (x * y)\nlet f a b g = norm (a, b) g + 1", NORM "x + y\nlet f a b = norm (a, b) () + 1", max},
    {keep_surrogate, NORM "x + y\nlet f a b = norm (a, b) () + 1", NORM "g x + g y + g (x + y) + g (x - y) + g (x * y)\nlet f a b g = norm (a, b) g + 1", max},
    {remove_value_slots, "let next x = x + 1 let f y = next y", "let add x = Some (fun y -> x + y)"},
    {remove_dead_code, "let f x = x", "let x = 1"},
    {sink_allocation, "let f c g x = let p = (x, x) in if c then g p else 0", "let f c g x = let p = (x, x) in while c () do g p done"},
    {assign_slot_offsets, "let add x = Some (fun y -> x + y)"},
    {finish_unit, "let f x = fst (x, x)"},
});
// clang-format on

}  // namespace

auto rule_examples() -> std::span<const RuleExample> { return examples; }

}  // namespace flambdascope
