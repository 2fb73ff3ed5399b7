(* Polymorphic comparison and hashing, on every kind of value. *)
type t = A | B | C of int | D of t * t | R of { x : float; y : string }
type point = { px : float; py : float }
exception E of int

let opaque = Sys.opaque_identity
let show a b = Printf.printf "%d%c%c " (compare (opaque a) b) (if opaque a = b then '=' else '.') (if opaque a < b then '<' else '.')
let rec deep n acc = if n = 0 then acc else deep (n - 1) (D (acc, A))

let () =
  show A B; show (C 1) B; show (C 1) (C 2); show (D (A, B)) (C 9); show (D (A, C 1)) (D (A, C 1));
  show (R { x = nan; y = "" }) (R { x = nan; y = "" }); show [ nan ] [ 1. ]; show [ 0. ] [ -0. ];
  show (Some "ab") (Some "abc"); show (Some "\xff") (Some "a"); show [| 1.; 2. |] [| 3. |];
  show { px = 1.; py = 2. } { px = 1.; py = 3. }; show [ 1L ] [ -1L ]; show [ 2l ] [ 2l ];
  show (E 1) (E 1); show Not_found Exit; show (Lazy.from_val [ 1 ]) (Lazy.from_val [ 2 ]);
  show (deep 200_000 A) (deep 200_000 B);
  print_newline ();
  (try show (1, succ) (1, fun x -> x) with Invalid_argument m -> print_endline m);
  let hash x = Printf.printf "%d " (Hashtbl.hash x) in
  hash 0; hash (-5); hash "hello"; hash 1.5; hash (-0.); hash nan; hash (D (A, C 3)); hash [| 1.; 2. |];
  hash 7l; hash (-7L); hash 7n; hash Not_found; hash (List.init 100 Fun.id); hash `Tag;
  Printf.printf "%d %d\n" (Hashtbl.seeded_hash 3 "abcde") (String.hash "abcde");
  let table = Hashtbl.create 1 in
  String.iter (fun c -> Hashtbl.replace table (c, String.make 2 c) ()) "flambda scope";
  Hashtbl.iter (fun (c, _) () -> print_char c) table;
  print_newline ()
