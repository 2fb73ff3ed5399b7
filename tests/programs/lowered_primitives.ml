(* Primitives whose lowering has checks, boxes or several arms, on operands that no optimiser can see. *)
let hide = Sys.opaque_identity
let attempt show f = print_string (try show (f ()) with e -> Printexc.to_string e); print_char ' '
let int = attempt string_of_int
let bool = attempt string_of_bool
let float = attempt (Printf.sprintf "%h")
let int32 = attempt Int32.to_string
let int64 = attempt Int64.to_string
let nativeint = attempt Nativeint.to_string

external string_16 : string -> int -> int = "%caml_string_get16"
external string_32 : string -> int -> int32 = "%caml_string_get32"
external bytes_64 : bytes -> int -> int64 = "%caml_bytes_get64"
external set_16 : bytes -> int -> int -> unit = "%caml_bytes_set16"
external set_64 : bytes -> int -> int64 -> unit = "%caml_bytes_set64"
external swap_16 : int -> int = "%bswap16"
external swap_32 : int32 -> int32 = "%bswap_int32"
external swap_64 : int64 -> int64 = "%bswap_int64"

let () =
  [ (7, 2); (-7, 2); (7, -1); (7, 0) ]
  |> List.iter (fun pair ->
         let a, b = hide pair in
         int (fun () -> a / b);
         int (fun () -> a mod b);
         int (fun () -> compare a b - (-a asr 1));
         int32 (fun () -> Int32.(rem (neg (of_int a)) (of_int b)));
         int32 (fun () -> Int32.(shift_right_logical (of_int a) 3));
         int64 (fun () -> Int64.(div (shift_left (of_int a) 40) (of_int32 (Int32.of_int b))));
         nativeint (fun () -> Nativeint.(logxor (div (of_int a) (of_int b)) 5n));
         int (fun () -> compare (Int64.of_int a) (Int64.of_int b));
         print_newline ())

let () =
  [ (1.5, -2.75); (0., -0.); (nan, 1.) ]
  |> List.iter (fun pair ->
         let (a : float), b = hide pair in
         List.iter (fun holds -> bool (fun () -> holds)) [ a = b; a <> b; a < b; a <= b; a > b; a >= b ];
         int (fun () -> compare a b);
         float (fun () -> abs_float (-.b) +. ldexp b 3 +. float_of_int (int_of_float b));
         print_newline ())

let () =
  [ ""; "a"; "abcd"; "abcdefghi" ]
  |> List.iter (fun text ->
         [ -1; 0; 1; 2 ]
         |> List.iter (fun at ->
                let text, at = hide (text, at) in
                let copy = Bytes.of_string text in
                let or_0 f = try f () with Invalid_argument _ -> 0 in
                int (fun () -> or_0 (fun () -> Char.code text.[at]));
                int (fun () -> or_0 (fun () -> swap_16 (string_16 text at)));
                int (fun () -> or_0 (fun () -> Int32.to_int (swap_32 (string_32 text at)) land 0xffffff));
                int (fun () -> or_0 (fun () -> set_16 copy at 0x14142; Hashtbl.hash copy));
                int64 (fun () -> set_64 copy at 1L; swap_64 (bytes_64 copy at));
                print_newline ()))

let[@inline never] pair a b = [| a; b |]
let[@inline never] swap cells i = let first = cells.(0) in cells.(0) <- cells.(i); cells.(i) <- first; cells.(0)

let () =
  float (fun () -> swap (pair 1.5 2.5) 1);
  int (fun () -> swap (pair 1 2) 1);
  int (fun () -> swap (pair 1 2) (-1));
  int (fun () -> swap [||] 0);
  bool (fun () -> Obj.tag (Obj.repr (pair 1. 2.)) = Obj.double_array_tag);
  for _ = 1 to 2 do
    float (fun () -> swap [| 1.; 2.; 3.; 4.; 5.; 6. |] 5);
    int (fun () -> swap [| 1; 2; 3; 4; 5; 6 |] 5)
  done;
  print_newline ()

type point = { x : float; mutable y : float }

let () =
  let point = hide { x = 1.; y = 2. } and count = hide (ref 0) and cell = hide (Atomic.make 1) in
  let before = point.y in
  point.y <- point.x +. 4.;
  float (fun () -> before +. { point with x = 0. }.y);
  int (fun () -> incr count; incr count; decr count; !count);
  int (fun () -> Atomic.fetch_and_add cell 4);
  bool (fun () -> Atomic.compare_and_set cell 5 6 && Atomic.exchange cell 7 = 6);
  int (fun () -> Atomic.get cell);
  [ -0x40000000; -1; 2; 3; 6; 7; 0x3ffffffc; 0x3fffffff ]
  |> List.iter (fun n ->
         int (fun () ->
             match hide n with
             | -0x40000000 | -0x3fffffff | -0x3ffffffe -> 0
             | 3 | 4 | 5 | 6 -> 1
             | 0x3ffffffd | 0x3ffffffe | 0x3fffffff -> 2
             | _ -> 3));
  print_newline ()
