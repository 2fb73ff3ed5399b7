let fee age price =
  let rate = 2 + 3 in
  if age < 7 then rate - 5
  else price * rate

(* @lesson Continuations that are shortcuts
   Simplifying often empties a handler, until all that it does is jump somewhere else.

   The third sort of entry in the upward environment lets its uses skip it.

   @stop fold_constant at `rate - 5`
   @show term graph
   The handler `then` had a subtraction to do. On the way down, that folds to 0.

   @stop add_shortcut about then
   @show term continuations
   On the way up, all that is left of `then` is `jump return (0)`. It is recorded as a shortcut to `return`,
   with that argument.

   @stop take_shortcut in fee
   @show term graph
   Next comes the switch, which has an arm that goes to `then`.
   @ask What happens to that arm?
   @answer It takes the shortcut, and goes straight to `return (0)`. An arm may hold a jump with arguments,
   though never a computation.

   @stop remove_unused_handler about then
   @show term graph
   Nothing mentions `then` now, so it is deleted. `else` has a multiplication to do, and stays.

   @try Change `price * rate` to `price * (rate - 5)`. Both handlers are then shortcuts to the same place.
   What becomes of the switch? *)
