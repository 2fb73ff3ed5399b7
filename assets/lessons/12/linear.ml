let pick c f g =
  let n = if c then f 1 else g 2 in
  n * n

let[@inline] double x = x + x

let chain x =
  double x + 1

(* @lesson Continuations that stay or merge
   The upward pass rebuilds each handler before the code that jumps to it. Its environment then says what
   those jumps are to do.

   There are four sorts of entry. This lesson shows two: non-inlinable and linearly used.

   @stop add_exits in pick
   @show graph continuations
   The upward environment starts with the two ways out of the function. Their code is elsewhere, so jumps to
   them stay as they are.

   @stop add_non_inlinable in pick about join
   @show graph continuations
   Two calls return to `join`, and it has work to do. It is recorded as non-inlinable, and will be a label in
   the machine code.

   @stop add_linearly_used in chain
   @show term continuations
   In `chain`, a call used to return to `next`. That call has been inlined, and now one plain jump goes there.
   @ask Does `next` need to stay?
   @answer No. It is linearly used, so its rebuilt handler is kept aside, to go in that jump's place.

   @stop inline_continuation in chain
   @show term graph
   The pass reaches the jump, and the handler moves there. Nothing is copied, so the code cannot grow. Two
   nodes of the graph have become one.

   @try Mark `double` with `[@inline never]`. `next` still has just one use, but it is a call. Step to the
   upward pass of `chain`: which sort of entry does `next` get? *)
