let round c (x : float) =
  let y =
    if c then x *. 2.0
    else x +. 1.0 in
  int_of_float y

let pass c (x : float) f =
  let y =
    if c then x *. 2.0
    else x +. 1.0 in
  f y

(* @lesson Unboxing floats
   An OCaml float lives in a box on the heap. Conversion spells that out: each operation unboxes its operands
   and boxes its result.

   In straight-line code a box and the next unboxing cancel. At a join it takes more.

   @stop join_uses in round
   @show term types
   Each branch allocates a box and passes it to `join`, which at once takes the number out again.

   @stop unbox_parameter in round
   @show term types
   `y` is a boxed float on every way in. So `join` is given a second parameter, `y_unboxed`, for the naked
   number. For the moment it has both.

   @stop remove_parameter in round
   @show term apply_cont_rewrites
   The handler has been simplified, and flow analysis has run.
   @ask Which of the two parameters goes?
   @answer The box. The handler only wanted the number, and now reads it from `y_unboxed`.

   @stop finish_function in round
   @show term graph
   With no parameter to receive them, both boxes were dead. `round` allocates nothing.

   @stop remove_parameter in pass
   @show term
   `pass` was offered the same second parameter, but it gives `y` to an unknown function.
   @ask Which one goes here?
   @answer The naked number. `f` needs a box, so both allocations stay, and the gutter marks them. Offering both
   and keeping what is used costs nothing when it fails.

   @try In `pass`, change `f y` to `f (y > 0.0)`, and watch the marks in the gutter. *)
