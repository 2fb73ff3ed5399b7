let rec power base n result =
  if n = 0 then result
  else
    power base (n - 1)
      (result * base)

let rec fact n =
  if n = 0 then 1
  else n * fact (n - 1)

(* @lesson Loops from tail calls
   @options --disable unbox_parameter
   A function that calls itself only in tail position is really a loop. Flambda 2 makes it one, because it can
   do more for a continuation than for a function.

   To keep the terms short, this lesson switches off the unboxing of parameters.

   @stop loopify in power
   @show term graph
   The body of `power` is wrapped in a continuation, `self`, with the same parameters. The function starts by
   jumping to it.

   @stop self_tail_call in power
   @show term graph
   The downward pass reaches the recursive call, which returns straight to `return`.
   @ask What does it become?
   @answer A jump back to `self`. The graph now has a cycle, and `power` has no call left in it.

   @stop replace_parameter in power
   @show term graph
   Flow analysis looks at what each jump to `self` passes.
   @ask Which of its parameters is not needed?
   @answer `base_1`. It starts as `base` and is passed on unchanged, so it is a loop invariant, and `base` will
   take its place.

   @stop finish_function in power
   @show term graph
   The loop carries just the two values that change. `power` is no longer recursive, so it can even be inlined.

   @stop keep_call at `fact (n - 1)`
   @show term graph
   `fact` has a multiplication to do after its call, so that is no tail call. It stays a call, and uses
   stack.

   @try Give `fact` a second parameter for the product so far, so that its call is in tail position. Check that
   it becomes a loop. *)
