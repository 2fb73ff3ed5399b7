let[@inline] add cell n =
  cell := !cell + n

let sum c a b =
  let total = ref a in
  if c then add total b;
  !total

let leak f =
  let cell = ref 0 in
  f cell; !cell

(* @lesson From refs to registers
   OCaml's front end turns a ref into a variable only if it is never passed to a function. `total` is passed to
   `add`, so it reaches Flambda 2 as a real block on the heap.

   After inlining there is a second chance.

   @stop inline_call at `add total b`
   @show term types
   With `add` inlined, every load and store of `total` is in plain sight. The downward pass can do nothing with
   them, since types say nothing of a mutable field.

   @stop unbox_mutable in sum
   @show term graph
   Flow analysis sees the whole function, and finds that `total` never escapes. Its field can be passed from
   one continuation to the next, as a parameter.

   @stop finish_function in sum
   @show term graph
   The allocation, the loads and the store are gone. What is left can be kept in registers.

   @stop resimplify in sum
   @show term
   Values that were hidden in memory are now plain variables, about which more might be learnt. So the function
   is simplified a second time.

   @stop finish_function in leak
   @show term
   `leak` also makes a ref, and reads it at the end.
   @ask Will this one be a variable too?
   @answer No. It escapes to `f`, which may change it or keep it. The block and the load both stay.

   @try In `sum`, change `ref a` to `ref 1` and `add total b` to `add total 2`. In which pass is `1 + 2`
   folded? *)
