let add a b = a + b

let bump x =
  let plus_one = add 1 in
  plus_one x

let adder n = add n

(* @lesson Partial application
   `add` looks curried, but its code takes both arguments at once. Given only one, something must remember it
   until the other comes.

   @stop split_partial_application at `add 1`
   @show term
   Conversion knows that `add` takes two arguments. So `add 1` becomes the closure of a stub: a small new
   function that takes the second, and makes the full call.

   @stop inline_call at `plus_one x` about stub
   @show term types
   In `bump`, that closure is called straight away. A stub is always inlined, which leaves a call of `add` with
   both its arguments.

   @stop finish_function in bump
   @show term
   `add` was small enough to be inlined as well. The stub, its closure and both calls are gone.

   @stop finish_function in adder
   @show term explain
   `adder` is different: it returns its partial application, and `n` is not a constant. That closure must be
   allocated by each call, and the Explain tab says so.

   @try Add `let seven () = adder 3 4`. That is an over-application. Does any closure survive in `seven`? *)
