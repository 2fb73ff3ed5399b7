(* Press the right arrow to watch the optimiser.
   Edit anything: it recompiles as you type. *)

(* Try a width of 32, and watch this overflow. *)
let big = 0x3fffffff + 1

type shape = Square of int | Rect of int * int

let[@inline] area shape =
  match shape with
  | Square side -> side * side
  | Rect (w, h) -> w * h

(* The call, the match and the allocation all go. *)
let tile n = area (Rect (n, 3)) + 1

(* A tail call to itself becomes a loop. *)
let rec sum total n =
  if n = 0 then total else sum (total + tile n) (n - 1)
