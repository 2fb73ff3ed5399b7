let square x y =
  (x + y) * (x + y)

let twice r f =
  let first = !r in
  f ();
  first + !r

let before (a : int) b =
  let order = compare a b in
  order < 0

(* @lesson Common subexpressions
   A pure operation gives the same result whenever it has the same operands. The downward pass keeps a table
   of those that it has passed, and looks each new one up.

   @stop keep_binding at `x + y` in square
   @show term cse
   The right operand is worked out first. This `x + y` cannot be simplified, so it stays, and the table records
   that its result is in `t`.

   @stop reuse_expression at `x + y`
   @show term cse
   The other is found in the table. Its name becomes an alias of `t`, so one addition is left.

   @stop keep_binding at `!r` in twice last
   @show term
   `twice` reads `!r` two times, with the same `r`.
   @ask Will the second load reuse the first?
   @answer No. The field is mutable, and `f` may have changed it. Such loads never enter the table.

   @stop compare_directly at `order < 0`
   @show term comparison_results
   Another table remembers which variables hold the result of `compare`. Testing one against 0 becomes
   `a < b`, and the three-way comparison is then dead.

   @try Change one `x + y` to `y + x`. Is it still found in the table? *)
