let seconds extra =
  let hour = 60 * 60 in
  let day = hour * 24 in
  let none = day - 86400 in
  (extra + none) + day

let two_pi () = 2.0 *. 3.14

(* @lesson Constant folding
   Now the simplifier starts. It goes down through each function, recording what it knows of each name. It
   calls such a fact a type.

   Then it comes back up, rebuilding the function without whatever has become useless.

   @stop enter_function in seconds
   @show term context
   The downward pass enters `seconds`. Its environment says where this code stands, and will gather facts as
   each binding is visited in turn.

   @stop fold_constant at `60 * 60`
   @show term types
   Both operands are constants, so the simplifier multiplies them itself. The environment gains the fact
   `hour = 3600`.

   @stop fold_constant at `hour * 24`
   @show term types
   This time one operand is a variable.
   @ask Can `hour * 24` be folded?
   @answer Yes. The environment says what `hour` is. Facts flow downwards, so one fold leads to the next.

   @stop apply_identity at `extra + none`
   @show term types
   `none` has come out as 0, but nothing is known of `extra`.
   @ask What can be done with `extra + none`?
   @answer Adding 0 changes nothing, so the result is an alias of `extra`. Later uses will name `extra`
   itself.

   @stop finish_function in seconds
   @show term
   On the way up, the bindings that nothing uses any more were dropped. Five operations have become one.

   @stop fold_float at `2.0 *. 3.14`
   @show term types
   Floats fold too, bit for bit as the processor would. The types said what was in each box, so the two
   unboxings went first.

   @try Change `86400` to `86399`, so that `none` is 1. Is it added to `day` at compile time? Then move the
   brackets, to make `extra + (none + day)`. *)
