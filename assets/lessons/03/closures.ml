let shift step list =
  let add x = x + step in
  List.map add list

let parity flag =
  let rec even n =
    if n = 0 then flag
    else odd (n - 1)
  and odd n =
    n > 0 && even (n - 1) in
  even

(* @lesson Closure conversion
   Machine code cannot see the variables of the function around it. So each function is split in two: code
   that mentions nothing from outside, and a closure that carries what the code needs.

   @stop open_function in add
   @show closure_infos
   `add` is inside `shift`, so two functions are open at once. Each gets code of its own, and each takes its
   closure as a hidden parameter, `my_closure`.

   @stop capture_variable in add
   @show term free_names
   The body of `add` uses `step`, which is a parameter of `shift`.
   @ask How will the code of `add` get at it?
   @answer It loads `step` from its own closure, on entry. The code is now closed: it needs only its
   parameters.

   @stop make_closures in shift
   @show term slot_offsets
   Where `add` was defined, `shift` now allocates a closure. It has a function slot for the code and a value
   slot for `step`. Each call of `shift` makes a new one.

   @stop project_sibling in even
   @show term approximations
   `even` calls `odd`, and `odd` calls `even`.
   @ask Must each one capture the other?
   @answer No. They share one block, a set of closures, and each finds the other at a fixed distance from
   itself.

   @stop make_closures in parity
   @show term slot_offsets
   One allocation makes both functions: two function slots, and a single value slot for `flag`.

   @try Change `x + step` to `x + 1`. What does the closure for `add` hold now, and does the cube beside
   line 2, which marks an allocation, stay? *)
