let[@inline] get default option =
  match option with
  | None -> default
  | Some value -> value

let double option =
  match option with
  | None -> get 0 option
  | Some n -> n + get 0 option

(* @lesson What a branch teaches
   Reaching one arm of a switch proves something about the value that was tested. The simplifier writes that
   down, for as long as it is inside the arm.

   Here `double` tests `option`, and then calls `get`, which tests it again.

   @stop learn_from_arm in double about `type: 0`
   @show term types
   This handler runs only if `is_int option` was true. The only integer that an option can be is `None`, so
   the type of `option` is refined to 0.

   @stop answer_test in double about `is 1i`
   @show term types
   The body of `get` has been inlined here, and starts with its own test.
   @ask Must that test run?
   @answer No. The type of `option` answers it.

   @stop fold_switch in double
   @show term graph
   A switch on a known number is a jump. Nothing leads to the other case of `get` now, so it will be deleted
   without being visited.

   @stop learn_from_arm in double about `block 0`
   @show term types
   On to the `Some` arm.
   @ask What becomes of the facts that were learnt in the `None` arm?
   @answer They go out of scope. Each arm starts from the environment at the switch, and this one learns the
   opposite: `option` is a block.

   @stop finish_function in double
   @show term graph
   Three tests have become one, and the field is loaded once.

   @try Change `[@inline]` to `[@inline never]`. Does what `double` knows still help `get`? *)
