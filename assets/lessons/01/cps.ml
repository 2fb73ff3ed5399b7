let distance f a b =
  let d = f (a - b) in
  1 + (if d < 0 then -d else d)

(* @lesson Continuation-passing style
   OCaml's expressions nest. Flambda 2 first flattens them, so that every result has a name and every
   transfer of control says where it goes.

   Such a destination is a continuation: a label with parameters. Here you watch one small function being
   converted.

   @stop start_unit
   @show lambda
   The input is Lambda, from OCaml's front end. Its expressions still nest: the
   subtraction sits inside the call, and the `if` inside the addition.

   @stop open_function in distance
   @show term closure_infos
   A function is given two continuations. It ends by jumping to `return` with its result, or to `on_raise`
   with an exception. There is no other way out.

   @stop convert_primitive at `a - b`
   @show term free_names
   An argument must be a name or a constant, so `a - b` is worked out first and named `t`. The order of
   evaluation is now written down.

   @stop convert_call at `f (a - b)`
   @show term graph
   A call ends its stretch of code, and names the continuation that it returns to. That is `next`, whose
   parameter is `d`. The rest of the function will be its handler.

   @stop bind_join at `if d < 0 then -d else d`
   @show term graph
   Both branches of the `if` give a number, and 1 must be added to either.
   @ask Is the addition copied into each branch?
   @answer No. What follows the `if` becomes one more continuation, `join`, with a parameter for the number.
   Each branch will jump to it.

   @stop convert_if at `if d < 0 then -d else d`
   @show term graph
   The test becomes a switch, and each arm is just a jump. When `d < 0` is false there is nothing to do, so
   arm 0 passes `d` straight to `join`. The simplifier will tidy away `tag` and `untag`.

   @stop pass_value in distance about `to return`
   @show term graph
   Returning is a jump like any other. The nested expression is now a graph, whose nodes each run straight
   through and end by saying where to go.

   @try Delete `1 +` from the last line, and step through again with the arrow keys. With nothing left to do
   after the `if`, is there still a `join`? *)
