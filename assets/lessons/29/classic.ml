let double x = x + x

let origin = (3, 4)

let left () = fst origin

let six () = double 3

let later n = Some (fun () -> n)

(* @lesson Classic mode
   @options -Oclassic
   For quick builds, `-Oclassic` does not run the simplifier at all. Closure conversion does what it can in its
   one pass, with approximations in place of types.

   @stop classic_static_closure about `$double`
   @show term approximations
   `double` captures nothing, so its closure is made static on the spot. Its approximation says which code it
   has.

   @stop classic_known_field at `fst origin`
   @show approximations
   The approximation of `origin` lists its fields, so this load is just 3.

   @stop classic_inline at `double 3`
   @show term approximations
   `double` is small, and it is known here.
   @ask Will `six` return the constant 6?
   @answer No. The body is copied in, but nothing looks at the copy again. `3 + 3` is left as it is.

   @stop classic_slot_offsets
   @show classic_layouts
   Conversion ends by giving each slot of each closure its offset. There is no further pass: this is the
   result.

   @stop fold_constant in six
   @options -O1
   @show term types
   For contrast, here is `-O1`. The simplifier goes into what it has inlined, and folds the sum. That is what
   the extra compile time buys.

   @try Press Compare, and set one side to classic and the other to 3. Which functions differ? *)
