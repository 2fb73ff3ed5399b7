type _ ty =
  | Int : int ty
  | Pair : (int * int) ty

let[@inline] first
    (type a) (ty : a ty) (v : a) =
  match ty with
  | Int -> (v : int)
  | Pair -> let (x, _) = v in x

let one ty = first ty 1

(* @lesson Continuations that are invalid
   Sometimes the simplifier proves that a piece of code can never run. That gives the last sort of entry in
   the upward environment.

   In `one`, OCaml's types rule out `Pair`. But they have been erased, so Flambda 2 must find that out for
   itself.

   @stop find_unreachable in one
   @show term types
   `first` has been inlined with `v` as 1. Its `Pair` case loads a field of `v`.
   @ask What is field 0 of the integer 1?
   @answer There is none. A well-typed program never tries that, so control cannot get here, and the code
   becomes `invalid`.

   @stop add_invalid in one
   @show term continuations
   On the way up, a handler that is nothing but `invalid` is recorded as such. Any jump to it must be
   unreachable too.

   @stop jump_to_invalid in one
   @show term graph
   So the switch loses the arm that led there. The proof has travelled backwards, from the load to the test
   before it.

   @stop finish_function in one
   @show term graph
   A switch with one arm is a jump. `one` returns 1 without looking at `ty`.

   @try Change the argument `1` to `(1, 2)`. Now `Int` is the impossible case, but nothing in it goes wrong.
   Does the switch go this time? *)
