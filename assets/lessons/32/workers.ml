let[@inline never] norm p =
  let x, y = p in x * x + y * y

let size a b = norm (a, b) + 1

let[@inline never] visit p g =
  let x, y = p in
  g x + g y + g (x + y)
  + g (x - y) + g (x * y)

let tour a b g = visit (a, b) g + 1

(* @lesson Max: workers and wrappers
   @options -Omax
   Up to `-O3`, only continuations have their parameters unboxed. A function that is not inlined keeps the
   signature that it was written with.

   `-Omax` gives it a second version, a worker, with a better one.

   @stop keep_call in size
   @show term
   `size` allocates a pair only to pass it to `norm`, which only takes it apart.

   @stop make_wrapper about norm_worker
   @show term
   `norm_worker` takes the two fields. This stub, the wrapper, has the old signature: it loads the fields and
   calls the worker.

   @stop unbox_argument in size
   @show term
   The call in `size` is about to be sent to the wrapper.
   @ask The wrapper still takes a pair. How does that help?
   @answer A stub is always inlined. Its loads will then be right after the allocation, where types answer
   them.

   @stop finish_function in size last
   @show term
   After one more pass the pair is gone, and `a` and `b` go straight to the worker.

   @stop keep_surrogate in norm
   @show term
   `norm` is exported, so others may still call it with a pair. It is small, so its code is kept beside the
   worker, and those calls pay for no detour.

   @stop replace_by_wrapper in visit
   @show term
   `visit` has been given a worker in the same way, but it is much larger.
   So here the original becomes the wrapper, so there is just one copy of its body.

   @try In `visit`, add `+ Hashtbl.hash p` to the result, so that the pair is needed whole. Does it still get
   a worker? *)
