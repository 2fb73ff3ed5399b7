let[@inline] order c a b =
  if c then (a, b) else (b, a)

let use c a b f =
  let pair = order c a b in
  let first, second = pair in
  f first second

(* @lesson Unboxing tuples
   A function that has two results returns a pair, and its caller takes the pair apart at once.

   Inlining and unboxing together remove that allocation, though neither could alone.

   @stop inline_call at `order c a b`
   @show term graph
   Once `order` is inlined, its two ways of returning are two jumps to `next`. Each passes a new pair.

   @stop join_uses in use
   @show table
   One pair holds `a` then `b`, and the other `b` then `a`. The join cannot say which is in either field, so the
   loads cannot be answered yet.

   @stop unbox_parameter about `pair is`
   @show term types
   Still, `pair` is a block of two fields on every way in.
   @ask How can the handler get them without a load?
   @answer As parameters. `next` gains one for each field, and the type of `pair` says that it holds them.

   @stop project_field in use
   @show term types
   Now each load has an answer, and nothing needs `pair` itself.

   @stop finish_function in use
   @show term graph
   The arms pass `a` and `b`, in one order or the other. Neither pair is allocated.

   @try Mark `order` with `[@inline never]`. Only continuations have their parameters unboxed: what does that
   mean for the pair? *)
