let[@inline] positive x =
  if x > 0 then Some x else None

let report x yes no =
  let found = positive x in
  match found with
  | Some y -> 1 + yes y
  | None -> 2 + no ()

(* @lesson Max: a match in a match
   @options -Omax
   Once `positive` is inlined, one test chooses `Some` or `None`, the branches join, and a second test asks
   which it was.

   Each branch knew the answer. The join forgot it.

   @stop weigh_match in report
   @show graph join_analysis
   The handler of `next` ends in a switch. The simplifier asks what each use would make of it, and finds that
   both decide it: one gives 1, and the other 0.

   @stop weigh_match in report
   @show specialisation
   Copying a handler makes more code, so it is weighed against a budget. Only the part before the switch would
   be copied, and here that costs nothing.

   @stop lift_continuation in report
   @show graph
   The function has been rebuilt, and both branches still meet in `next`.
   @ask How can each reach its own case without the second test?
   @answer By having its own copy of `next`. The two cases were bound inside `next`, and are lifted out, so
   that they are shared and not copied.

   @stop specialise_continuation in report
   @show term graph
   Each copy has a single use, so it will know all that its use knows. On the next pass, each switch is decided.

   @stop finish_function in report last
   @show term graph
   One test is left, and it leads straight to the two cases.

   @try Change the level to 3, and go to the last step of `report`. The `Some` is unboxed there too: how many
   switches are left? *)
