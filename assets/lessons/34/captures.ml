let count k n =
  let rec go i =
    if i = 0 then k
    else 1 + go (i - 1) in go n

let offer g a b =
  let p = Fun.id (a, b) in
  g (fun () -> let x, _ = p in x)

let maybe c g x =
  let h () = x + 1 in
  if c then g h h else 0

(* @lesson Max: cheaper closures
   @options -Omax
   A local function that captures a variable costs an allocation each time that its definition is reached.

   Here are three ways to pay less: no closure, a closure that holds less, and a closure made later.

   @stop unbox_closure in count
   @show term
   `go` captures `k`, and is only ever called directly.
   @ask How else could it get `k`?
   @answer As an argument. The call goes by way of a wrapper to `go_worker`, which takes `i` and `k` and has no
   closure.

   @stop finish_function in count last
   @show term
   Nothing needs the closure now, so `count` allocates nothing. This is also known as lambda lifting.

   @stop unbox_free_variables in offer
   @show term
   This closure is passed to an unknown function, so it must exist. But it only reads one field of `p`. It
   captures that field instead, and the pair will be dead.

   @stop delay_allocation in maybe
   @show term graph
   `h` is allocated before the test.
   @ask Do both branches need it?
   @answer No, only `then`. The allocation moves there, and the other path costs nothing.

   @try In `maybe`, change `else 0` to `else g h (fun () -> 0)`. Where is `h` allocated now? *)
