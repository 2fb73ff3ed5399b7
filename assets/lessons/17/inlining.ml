let square x = x * x

let[@inline never] cube x =
  x * x * x

let apply f x = f x

let known () = square 7
let kept n = cube n
let higher n = apply square n

(* @lesson Inlining
   Inlining replaces a call by a copy of the function's body. Saving the call is the smaller gain. The larger
   is that the copy is simplified with all that is known at that place.

   @stop finish_function in square
   @show term
   When a function has been simplified, its size is measured. `square` is small, so every direct call of it
   will be inlined.

   @stop inline_call at `square 7`
   @show term code
   The environment holds the simplified code of each earlier function. A copy of the body of `square` takes
   the call's place, with its parameter bound to 7.

   @stop fold_constant in known
   @show term inlining_state
   The downward pass goes on into the copy, where `x * x` folds to 49. The environment counts how deep in
   inlined code it is, in tens, so that inlining must come to an end.

   @stop keep_call at `cube n`
   @show term inlining
   `cube` is small too, but its attribute forbids inlining. Every such decision is recorded, with its reason.

   @stop make_call_direct in higher
   @show term types
   Inside `apply`, `f x` was an indirect call. Now `apply` has been inlined into `higher`.
   @ask What can be done with this copy of `f x`?
   @answer Here `f` is known to be `square`, so the call becomes direct. It can then be inlined in its turn.

   @stop finish_function in higher
   @show term
   Two calls have become one multiplication. This is why small higher-order functions are usually free.

   @try Mark `apply` with `[@inline never]`. Which calls are left? The marks in the gutter give the reasons. *)
