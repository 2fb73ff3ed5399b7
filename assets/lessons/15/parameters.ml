let pick c a b =
  let low, high =
    if c then (a, b + 1)
    else (b, a + 1) in
  ignore high;
  low * 2

(* @lesson Dead parameters
   A value can be dead even though it is mentioned: all its uses may only feed other dead values.

   So between the two passes comes flow analysis, which looks at the whole function at once. The upward pass
   then acts on what it found.

   @stop join_uses in pick
   @show term graph
   OCaml's front end has already done away with the pair: each branch passes `low` and `high` to the
   continuation `shared`. Each also does an addition, to make its `high`.

   @stop find_live in pick
   @show table
   Flow analysis works back from the result, which needs only `low`. So `high` is dead, and so are two untagged
   copies that the downward pass had offered.

   @stop remove_parameter about high
   @show term apply_cont_rewrites
   `shared` is rebuilt with one parameter. Its jumps have not been rebuilt yet, so the upward environment
   records a rewrite, which tells each of them what to drop.

   @stop rewrite_use in pick
   @show term apply_cont_rewrites
   The first jump that the pass meets applies the rewrite, and passes only its `low`.

   @stop remove_binding in pick
   @show term
   The sum `a + 1` was only ever an argument of that jump.
   @ask What happens to it now?
   @answer Nothing uses it, so it goes. The same will happen in the other branch.

   @try Change the last line to `high * 2`, and then to `low * high`. Which parameters and additions are left
   each time? *)
