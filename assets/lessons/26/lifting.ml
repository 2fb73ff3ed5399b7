let range () =
  let low = 2 * 5 in
  (low, low + 1)

let seed = Sys.opaque_identity 7

let pair = (seed, seed + 1)

let wrap () = Some seed

let doubler () =
  Some (fun x -> x * 2)

(* @lesson Lifting
   An immutable value that is the same every time need only be made once. Lifting moves it out of the code and
   into static data, under a symbol.

   `Sys.opaque_identity` hides the value of `seed` from the simplifier.

   @stop lift_constant in range
   @show term types
   The pair was not constant in the source, but folding has made it so. It is lifted to the symbol `$block`,
   and `range` allocates nothing.

   @stop lift_at_toplevel about `$pair`
   @show term types
   The fields of `pair` are not known until the program runs.
   @ask Can it be static all the same?
   @answer Yes. Toplevel code runs once, so room is set aside for the pair, and its fields are filled in when
   control gets here.

   @stop lift_projections in wrap
   @show term symbol_projections
   `wrap` loads `seed` from its own closure, which is static, and the environment remembers that. So `Some seed`
   is the same at every call, and is made once, at toplevel.

   @stop lift_closures in doubler
   @show term types
   A closure that captures nothing is a constant too. It is lifted, and then so is the `Some` around it.

   @try Make `range` return `ref low`. Why must that not be lifted? Then give `doubler` a parameter `n`, and
   multiply by it. *)
