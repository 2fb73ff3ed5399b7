module[@inline never] Walk
    (S : sig val size : int end) =
struct
  let next x = x + S.size
end

module Two =
  Walk (struct let size = 2 end)

let hop x = Two.next x

(* @lesson Functors
   By the time Flambda 2 sees them, a module is a block and a functor is a function from blocks to blocks.

   A small functor is simply inlined. This one is marked not to be, to show what can be done without that.

   @stop keep_closures in Walk
   @show term types
   `Walk` allocates a closure for `next`, which captures `S`, and returns it in a block. Here nothing is known
   of `S.size`.

   @stop infer_result_type in Walk
   @show term
   At `-O3` the type of a functor's result is kept for its callers. It says that field 0 is a closure of `next`,
   and that what it captures is the argument.

   @stop make_call_direct in hop
   @show term types
   `Two` came from a call that was not inlined.
   @ask Must `Two.next x` be an indirect call?
   @answer No. The result type says which code is in that field, so the call is direct and can be inlined.

   @stop project_field in hop about `is 2`
   @show term types
   The type also leads from the closure back to the functor's argument, so `S.size` is 2. `hop` will be just
   `x + 2`.

   @stop keep_indirect_call in hop
   @options -O2
   @show term types
   At `-O2` no result types are kept. Nothing is known of `Two`, and the call stays indirect.

   @try Stay at level 2, and remove `[@inline never]`. What is `hop` now? *)
