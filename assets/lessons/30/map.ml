let shift k list =
  List.map (fun x -> x + k) list

let rec nest f n =
  if n = 0 then f 0
  else
    1 + nest (fun x -> f x + n) 0

let start n = nest succ n

(* @lesson Max: specialising List.map
   @options -Omax
   The levels up to 3 do what OxCaml does. The rest of the course is about `-Omax`, which goes further.

   Inlining cannot help a recursive function such as `List.map`. But it can be copied for the function that it
   is given.

   @stop keep_call in shift
   @options -O3
   @show term explain
   First, `-O3`. `List.map` is recursive, so the call stays. `shift` allocates a closure to hold `k`, and each
   element costs an indirect call.

   @stop specialise_function in shift
   @show term
   Now `-Omax`. `List.map` passes its function on unchanged, so at every depth it is the same one.
   @ask What can be done with that?
   @answer The call goes to a copy, `map_specialised`, that is only for this function. In the copy its calls
   are direct, and `x + k` is inlined.

   @stop unbox_argument in shift
   @show term
   The copy still takes the closure, though only to load `k` from it. So the call goes on, by way of a
   wrapper, to a worker that takes `k` itself.

   @stop finish_function in shift last
   @show term
   No closure and no indirect call are left. This is the function that you would have written by hand.

   @stop keep_general in start
   @show term
   `nest` is recursive too, and is given a known function.
   @ask Will it be copied as well?
   @answer No. Its recursive call passes a different function, so a copy for `succ` would be of use only once.

   @try In `nest`, pass `f` itself to the recursive call. Is it specialised now? *)
