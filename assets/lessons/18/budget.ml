let cost kind x =
  if kind = 0 then x + 1
  else if kind = 1 then x * x * x
  else x * x - 7 * x + 2

let known x = cost 0 x

let unknown k x = cost k x

(* @lesson The inlining budget
   @options --inline-small-function-size 10 --inline-threshold 10
   Small functions are always inlined, and large ones never. For those in between, the simplifier tries it and
   measures the result.

   To keep the program short, this lesson lowers two limits from 100 to 10.

   @stop finish_function in cost
   @show term
   `cost` has size 49. That is over the limit for a small function and under the one for a large function, so
   each call will be judged on its own.

   @stop try_inlining at `cost 0 x`
   @show term inlining_state
   A trial begins. The body is inlined and simplified, down and up, as if for real. On the timeline a trial is a
   hollow bar.

   @stop finish_trial in known
   @show term
   With `kind` known to be 0, only `x + 1` was left, of size 3. The trial is thrown away and the call is back.
   Only the measurements are kept.

   @stop inline_call at `cost 0 x`
   @show term graph
   The work that the trial removed counts as a benefit. Size less benefit is within the threshold, so the call
   is now inlined for real.

   @stop keep_call at `cost k x`
   @show term
   In `unknown`, nothing is known of either argument. Its trial has just ended.
   @ask Will this call be inlined?
   @answer No. The trial removed nothing, and 49 is over the threshold. The same function is inlined at one
   call and not at the other.

   @stop finish_function in unknown
   @show inlining
   The Inlining tab lists every call that was weighed, with the numbers that decided it.

   @try Open the gear in the toolbar, and find the least threshold at which `unknown` inlines its call. *)
