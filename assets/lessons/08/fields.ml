type point = { x : int; y : int }

let span left right =
  let p = { x = left; y = right } in
  p.y - p.x

let spare n log =
  let _square = n * n in
  let _reply = log n in
  n

(* @lesson Known fields and dead code
   A type can say more than that a name is a constant. It can describe a block whose fields are other
   variables.

   That is how short-lived records and tuples come to cost nothing.

   @stop keep_binding in span about `block 0`
   @show term types
   Neither `left` nor `right` is known. Still, the record is immutable, so the type of `p` can say for good
   which variable is in each field.

   @stop project_field at `p.y`
   @show term types
   Each load is answered from that type: `p.x` is `left`, and `p.y` is `right`. The allocation of `p` is still
   there, because the downward pass cannot know what comes later.

   @stop remove_binding about `never allocated`
   @show term
   The upward pass rebuilds the function from its end, so it does know what comes later.
   @ask What will it do with `p`?
   @answer Nothing mentions `p` any more, so the binding is dead. `span` allocates nothing.

   @stop remove_binding about _square
   @show term
   In `spare`, neither `_square` nor `_reply` is used.
   @ask Can both go?
   @answer Only the product. `log` might print, raise or never return, so the call stays although its result is
   ignored.

   @try In `spare`, change `n * n` to `100 / n`. A division can raise: what is left of it at the end? *)
