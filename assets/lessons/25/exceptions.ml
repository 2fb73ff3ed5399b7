let clamp n =
  try
    if n < 0 then raise Exit;
    n * 2
  with Exit -> 0

let guard f =
  try f () with Exit -> 0

(* @lesson Exceptions
   An exception handler is a continuation with one extra duty: a function that is called from the `try` must be
   able to find it. So it is pushed on a stack at run time.

   If no call needs to find it, none of that is necessary.

   @stop convert_try in clamp
   @show term graph
   A `try` binds the continuation `handler`. The jump into the body pushes it, and each way out will pop it.

   @stop convert_raise at `raise Exit`
   @show term graph
   A raise is a jump that pops the nearest handler and goes to it. The graph draws such edges dashed.

   @stop demote_handler in clamp
   @show term graph
   The simplifier has been through the body, and seen every use of `handler`. None is a call.
   @ask Does `handler` still need to be on the stack?
   @answer No. It is demoted to an ordinary continuation, and the raise will be a plain jump.

   @stop answer_test in clamp
   @show term types
   It has one use, so it knows that `exn` is `Exit`. The match on the exception is decided, and the case that
   raises it again is dead.

   @stop finish_function in clamp
   @show term graph
   No push, pop or raise is left. The exception costs no more than an `if`.

   @stop finish_function in guard
   @show term graph
   In `guard`, the unknown function `f` may raise anything. So this handler is pushed and popped, and must test
   what it has caught.

   @try In `guard`, change `f ()` to `100 / f`, so that `f` is a number. A division may raise, but it is no
   call. Is the handler demoted? *)
