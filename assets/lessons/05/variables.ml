let bits n =
  let count = ref 1 in
  let rest = ref n in
  while !rest > 1 do
    rest := !rest lsr 1;
    incr count
  done;
  !count

(* @lesson Loops without assignment
   In Flambda 2 a variable never changes, and there is no `while`. Both are done with continuations.

   If you know SSA form, a continuation's parameters will remind you of its phi nodes.

   @stop bind_mutable about count
   @show lambda
   These refs are only read and written, never passed on, so OCaml's front end has made them mutable
   variables. Conversion allocates nothing. It just remembers that `count` stands for 1.

   @stop convert_loop about `becomes the continuation`
   @show term graph
   `count` and `rest` will differ from one turn of the loop to the next.
   @ask Where can they be kept, if nothing may be assigned?
   @answer In parameters. The loop is a continuation that takes both, and the first jump to it passes their
   first values.

   @stop assign_mutable at `incr count`
   @show term
   `incr count` is an addition and nothing more. The sum has a new name, and from here on `count` stands for
   that name.

   @stop convert_loop about `jump back`
   @show term graph
   The end of the body jumps back to `loop` with the two new values. That jump is where the assignments take
   effect.

   @try Add a third ref before the loop, and read it at the end without ever assigning it. Step to the
   loop: is it a parameter? Is it still one at the last step of `bits`? *)
