let rec total = function
  | [] -> 0
  | x :: rest -> x + total rest

let pair a b = total [ a; b ]

let more a r = total (a :: r)

(* @lesson Max: unrolling a recursion
   @options -Omax
   A recursive function is not inlined, because there might be no end to it.

   But if it recurses over a structure that the caller has just built, the end is in sight.

   @stop try_inlining in pair
   @show term types
   `pair` allocates two list cells and passes them to `total`. Their types describe the whole list, so `total`
   is inlined on trial, and so is each recursive call on a known part.

   @stop unroll_on_structure in pair about `In the trial`
   @show term
   The trial reached `[]`, and no call was left. So the same is now done for real.

   @stop finish_function in pair
   @show term
   Each match was decided and each load answered. The list is never built, and one addition is left.

   @stop finish_trial in more
   @show term
   In `more`, only the first cell is known.
   @ask Will `total` be unrolled here?
   @answer No. A recursive call on `r` was left at the end of the trial, so the call stays as it was.

   @try Write a small evaluator for a type with `Int` and `Add`, and call it on `Add (Int a, Int b)`. What is
   left? *)
