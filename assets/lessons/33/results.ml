let[@inline never] both a =
  (a, a + 1)

let product a =
  let x, y = both a in x * y

let[@inline never] adder log a =
  log a; fun b -> a + b

let sum log x y = adder log x y

(* @lesson Max: better results
   @options -Omax
   A function often allocates its result only for the caller to take it apart, or to call it.

   If the function is not inlined, `-O3` can do nothing about that.

   @stop unbox_result in product
   @show term
   `both` returns a pair, and `product` only loads its fields.
   @ask How could the pair be avoided?
   @answer By a worker that has two results. The call goes to its wrapper, which rebuilds the pair and is about
   to be inlined.

   @stop finish_function in product last
   @show term graph
   The pair and its loads have cancelled. The call now returns to a continuation with two parameters.

   @stop keep_indirect_call in sum
   @show term
   `adder` does some work, and then returns a closure. So `sum` makes two calls, and the second is indirect.

   @stop raise_arity in sum
   @show term
   That closure is called at once, and for nothing else. So both calls become one, to a copy of `adder` that
   takes all three arguments and makes no closure.

   @try Change `sum` to `let sum log x = adder log x`, which returns the closure. Is the arity still
   raised? *)
