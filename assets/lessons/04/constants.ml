let origin () = (0, 0)

let corner () = (0, 0)

let start () = origin ()

(* @lesson What conversion remembers
   Closure conversion makes a single pass, but it keeps notes as it goes, in its accumulator.

   This lesson opens the accumulator, to see what is in it and what the notes are good for.

   @stop start_unit
   @show conversion_state cost_metrics
   The accumulator starts nearly empty. It knows the machine width, and it will keep a running size for each
   function, from which inlining is decided.

   @stop declare_constant at `(0, 0)`
   @show declared_symbols
   A pair of constants need not be allocated by each call. It becomes static data, named by the symbol
   `$block`, and is set aside to be bound around the whole unit.

   @stop pass_value in origin
   @show term continuation_applications free_names
   Conversion counts how often each name is used. It also notes the arguments of a continuation that has had
   just one jump, as `return` has here.

   @stop share_constant in corner
   @show shareable_constants
   `corner` has a pair of its own.
   @ask Does it get a second symbol?
   @answer No. The pair is immutable and equal to the first, so both functions return the very same `$block`.

   @stop convert_direct_call at `origin ()` in start
   @show term approximations
   An approximation says that `origin` is a closure with known code. So this call is direct already, before
   the simplifier has run.

   @try Make `corner` return `[| 0; 0 |]`. An array is mutable: can two calls still return the same one? Look
   for a cube in the gutter. *)
