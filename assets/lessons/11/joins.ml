let size big f =
  let n = if big then 4 else 2 in
  if n = 3 then f () else n

let area c w h =
  let a =
    if c then w * h + 1
    else w * h - 1 in
  a + w * h

(* @lesson Joins
   Where branches meet, the simplifier may rely only on what is true whichever way control came.

   It visits a handler after all the jumps to it, so it has the environment of each one to compare.

   @stop join_uses in size
   @show term types
   One arm passes 4 to `join`, and the other passes 2.
   @ask What will its handler know about `n`?
   @answer That it is 2 or 4. The joined type covers every jump, and as little else as it can.

   @stop join_uses in size
   @show table
   The table has a column for each way in, and one for the handler. Each arm knew exactly what `n` was; the
   handler's fact is wider than either.

   @stop answer_test at `n = 3`
   @show term types
   That is still enough to decide `n = 3`. It is false for 2 and for 4, so the call of `f` will be deleted.

   @stop skip_join in size
   @options -O1
   @show term types
   Joins take compile time, and at `-O1` they are not worked out. Now `n` is just an `int`, so the test and
   the call both stay.

   @stop join_expressions in area
   @show term cse
   In `area`, both branches work out `w * h`, each under its own name.
   @ask Can the last line reuse it, when neither name is in scope there?
   @answer Yes. `join` gains a parameter, `cse`, and each branch will pass its own product for it.

   @try In `size`, test `n = 4` in place of `n = 3`. In `area`, change one branch's `w * h` to `w + h`. What
   is lost each time? *)
