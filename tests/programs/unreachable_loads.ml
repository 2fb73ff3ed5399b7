(* Arms that never run may read a known value as a block of another kind. *)
type floats = { x : float; y : float }
type ints = { a : int; b : int }
type cell = { mutable weight : float }

type _ form =
  | Floats : floats form
  | Ints : ints form
  | Cell : cell form
  | Ref : int ref form
  | Float : float form
  | Int64 : int64 form
  | Float_array : float array form
  | Int_array : int array form
  | Closure : (int -> int) form

let[@inline] read : type a. a form -> a -> int =
 fun form value ->
  match Sys.opaque_identity form with
  | Floats -> int_of_float value.y
  | Ints -> value.b
  | Cell -> value.weight <- value.weight +. 1.; int_of_float value.weight
  | Ref -> incr value; !value
  | Float -> int_of_float value
  | Int64 -> Int64.to_int value
  | Float_array -> int_of_float value.(1)
  | Int_array -> value.(1)
  | Closure -> value 1

let[@inline never] constants () =
  [ read Floats { x = 1.; y = 2. }; read Ints { a = 3; b = 4 }; read Float 5.; read Int64 6L ]

let[@inline never] fresh n =
  let f = float n in
  [ read Floats { x = f; y = f +. 1. }; read Ints { a = n; b = n + 2 }; read Cell { weight = f +. 2. };
    read Ref (ref (n + 3)); read Float (f +. 5.); read Int64 (Int64.of_int (n + 6));
    read Float_array [| f; f +. 7. |]; read Int_array [| n; n + 8 |]; read Closure (fun k -> k + n + 8) ]

(* Forcing has an arm that reads the first field of a forwarded value. *)
let[@inline never] forced () =
  let point = { x = 7.; y = 8. } in
  Lazy.force (lazy point)

let () =
  List.iter (Printf.printf "%d ") (constants () @ fresh 10);
  Printf.printf "%g\n" (forced ()).x
