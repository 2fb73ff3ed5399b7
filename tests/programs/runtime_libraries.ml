(* Digests, random numbers, marshalling, bigarrays, weak pointers and finalisers. *)
let[@inline never] fill weak kept =
  Weak.set weak 0 (Some kept);
  Weak.set weak 1 (Some (ref 2));
  Gc.finalise (fun r -> Printf.printf "finalised %d\n" !r) (ref 3)

let () =
  List.iter (fun n -> print_endline (Digest.to_hex (Digest.string (String.make n 'x')))) [ 0; 55; 56; 200 ];
  List.iter (fun n -> print_endline (Digest.BLAKE128.to_hex (Digest.BLAKE128.string (String.make n 'x')))) [ 0; 128; 300 ];
  Random.init 42;
  let first = Random.int 1000 in
  Printf.printf "%d %h\n" first (Random.float 1.);
  let shared = String.make 2 's' in
  let value = ([ 1; -200; 70000 ], shared, shared, 2.5, [| 1.; 2. |], (3l, 4L, 5n), Array.make 9 None) in
  let bytes = Marshal.to_string value [] in
  let ((_, a, b, _, _, _, _) as back) = Marshal.from_string bytes 0 in
  Printf.printf "%s %b %b\n" (Digest.to_hex (Digest.string bytes)) (back = value) (a == b);
  let open Bigarray in
  let grid = Array2.init Int8_signed Fortran_layout 2 3 (fun i j -> 60 * i * j) in
  let column = Array2.slice_right grid 3 in
  column.{1} <- 5;
  let reals = Array1.of_array Float32 C_layout [| 0.1; 0.2; 0.3 |] in
  Printf.printf "%d %d %.9f\n" grid.{1, 3} grid.{2, 2} (Array1.sub reals 1 2).{1};
  let weak = Weak.create 2 and kept = ref 1 in
  fill weak kept;
  Gc.full_major ();
  Printf.printf "%b %b %d\n" (Weak.check weak 0) (Weak.check weak 1) !(Sys.opaque_identity kept)
