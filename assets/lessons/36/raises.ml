exception Bad of int

let search test n =
  try
    if test n then raise (Bad n)
    else n
  with Bad _ -> 0

(* @lesson Max: a raise as a jump
   @options -Omax
   A handler is demoted only if no call can reach it. One call in the `try` is enough to prevent that, even for
   a raise that is in plain sight.

   @stop finish_function in search
   @options -O3
   @show term graph
   At `-O3`, `test` may raise, so `handler` stays an exception handler. Our own `Bad n` is allocated and
   raised to it, only to be tested and thrown away.

   @stop raise_as_jump in search
   @show term graph
   Now `-Omax`. The handler must stay, for the sake of `test`.
   @ask Must our own raise go through it?
   @answer No. Its body becomes an ordinary continuation, `caught`, to which the raise pops and jumps. Only
   exceptions from `test` still arrive by way of `handler`.

   @stop specialise_continuation in search
   @show graph
   `caught` is a join that ends in a switch, and our jump decides that switch. So it is copied, as in the last
   lesson.

   @stop finish_function in search last
   @show term graph
   The raise has become an arm that pops the handler and returns 0. `Bad n` is never allocated.

   @try Change `raise (Bad n)` to `raise (Invalid_argument (string_of_int n))`, which this handler does not
   catch. Where does that branch go in the end? *)
