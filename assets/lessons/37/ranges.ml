let fill (a : int array) =
  let last = Array.length a - 1 in
  for i = 0 to last do
    a.(i) <- i
  done

let twice x y = x * y + y * x

(* @lesson Max: bounds checks
   @options -Omax
   Each `a.(i)` tests that `i` is within the array. Types cannot remove that test: they can say that a number
   is 2 or 4, but not that it is less than another.

   `-Omax` also reasons about ranges.

   @stop finish_function in fill
   @options -O3
   @show term graph
   At `-O3`, every turn of the loop compares `i` with the length, and has a branch that raises.

   @stop decide_by_range in fill
   @show term
   The test is `i <u t`, where `t` is the length. Being unsigned, it rules out a negative `i` as well.
   @ask Can it ever fail?
   @answer No. `i` starts at 0, goes up by one, and stops at `last`, which is below the length. So the test is
   known to hold.

   @stop finish_function in fill last
   @show term graph
   The check and its branch are gone. The loop is as quick as one with `Array.unsafe_set`, and still safe.

   @stop commute_operands in twice
   @show term cse
   One more piece of arithmetic. At `-Omax` a common subexpression is also looked up with its operands the other
   way round, if that cannot change its result.

   @try Change `a.(i)` to `a.(i + 1)`, which does go out of bounds. Look for a shield in the gutter. *)
