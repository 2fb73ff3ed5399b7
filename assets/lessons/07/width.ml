let sign () =
  let big = 0x3fffffff in
  let more = big + 1 in
  if more > 0 then "positive"
  else "negative"

let sum a =
  let n = a * a in
  Some (fun () -> n + a)

(* @lesson Machine width
   An OCaml `int` gives up one bit of the word as a tag. It has 63 bits on a 64-bit machine and 31 on a 32-bit
   one. In JavaScript it has 32.

   A compiler that folds constants must use the target's arithmetic, and not its own.

   @stop fold_constant at `big + 1`
   @show term types
   On a 64-bit machine there is plenty of room, and the sum is 1073741824, which is 2 to the power 30.

   @stop fold_constant at `big + 1`
   @options --width 32
   @show term types
   Now the width is 32, and `big` is the largest `int` that there is.
   @ask What is `big + 1`?
   @answer It wraps round to the smallest, -1073741824, just as it would at run time.

   @stop fold_switch in sign
   @options --width 32
   @show term graph
   So the test is false, and the switch becomes a jump to `else`. At this width the code for the other branch
   will not even be emitted.

   @stop assign_slot_offsets
   @show closure_layouts
   Width also decides layout. With 8-byte words, the closure `fun` takes 40 bytes: a header, a code pointer, a
   word that gives the arity, and the two values that it captures.

   @stop assign_slot_offsets
   @options --width 32
   @show closure_layouts
   With 4-byte words, the same closure takes 20.

   @try Press Compare to see two widths side by side, with the bits of each constant. Which branch does JS
   take? Find a value of `big` that wraps there. *)
