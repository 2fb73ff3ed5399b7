let[@inline never] sum n =
  let total = ref 0.0 in
  for i = 1 to n do
    total := !total +. float i
  done;
  !total

let () =
  print_int (truncate (sum 1000))

(* @lesson Unboxing round a loop
   As it is written, this loop boxes two floats on each of its 1000 turns.

   A loop is a continuation that jumps to itself, so its parameters can be unboxed like those of a join. Then
   we run the program, and count.

   @stop enter_loop in sum
   @show term types
   The loop is visited once, before its own jump back has been seen.
   @ask `total` starts as 0.0. May the body rely on that?
   @answer No, since later turns bring other values. A loop's parameters have only their declared types. Here
   that is still useful: `total_1` is a boxed float.

   @stop unbox_parameter in sum about `so loop`
   @show term types
   So the loop also takes the naked number, `total_unboxed`. The addition will read that, and the jump back
   will pass the naked sum.

   @stop remove_parameter in sum about `so loop`
   @show term graph
   No turn reads the box that the turn before made, so the loop does without it.

   @stop sink_allocation in sum
   @show term
   The result of `sum` must still be boxed. That one allocation moves to the way out of the loop.

   @stop finish_unit
   @show output
   Here is a run of the program before and after simplification. Compare the words that each allocated.

   @try Open Rules in the toolbar, switch off Parameter unboxed, and press Run. How many words does each turn
   cost?
   @show output *)
