type suit = Club | Heart | Spade

let rank = function
  Club -> 0 | Heart -> 1 | Spade -> 2

let score = function
  Club -> 10 | Heart -> 20 | Spade -> 30

let price = function
  Club -> 7 | Heart -> 2 | Spade -> 9

(* @lesson Switches without branching
   A branch that the processor guesses wrongly is slow. When every arm of a switch only passes a constant to
   the same continuation, the upward pass looks for a way to do without it.

   `Club`, `Heart` and `Spade` are the integers 0, 1 and 2.

   @stop identity_switch in rank
   @show term
   `rank` gives 0 for 0, 1 for 1 and 2 for 2.
   @ask What code does that need?
   @answer None. Each arm passes on the number that chose it, so `rank` returns its argument.

   @stop affine_switch in score
   @show term
   The results 10, 20 and 30 are evenly spaced, so a multiplication and an addition give them.

   @stop table_switch in price
   @show term
   7, 2 and 9 follow no such line.
   @ask Must this switch stay?
   @answer No. The constants go into a static array, and the switch becomes one load from it.

   @try Add `let flip b = if b then false else true`, and step to its upward pass. Then make all three prices
   equal. Which rule fires in each case? *)
