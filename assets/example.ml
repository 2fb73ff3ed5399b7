(* Arrow keys step and skip. *)

(* Set Width to 32: this overflows. *)
let big = 0x3fffffff + 1

type shape =
  Square of int | Rect of int * int

let[@inline] area shape =
  match shape with
  | Square side -> side * side
  | Rect (w, h) -> w * h

(* No call, match or Rect stays. *)
let tile n = area (Rect (n, 3)) + 1

(* This tail call becomes a loop. *)
let[@inline never] rec sum total n =
  if n = 0 then total
  else sum (total + tile n) (n - 1)

let () = print_int (sum 0 1000)
