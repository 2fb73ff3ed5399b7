(* Lazy and recursive values, recursive modules, objects, partial application, atomics and Obj. *)
type ring = { weight : float; next : ring }
type pair = { a : float; b : float }

let rec cycle = 1 :: 2 :: cycle
let rec ring = { weight = 1.5; next = { weight = 2.5; next = ring } }
let rec pair = { a = 1.; b = 2. } and get () = pair.b
let rec selfish = lazy (Lazy.force selfish + 1)

module rec Even : sig val test : int -> bool end = struct let test n = n = 0 || Odd.test (n - 1) end
and Odd : sig val test : int -> bool end = struct let test n = n > 0 && Even.test (n - 1) end

class counter start = object (self)
  val mutable count = start
  method add n m = count <- count + (n * m); self
  method twice = (self#add 1 1)#add 1 1
  method count = count
  method copy = {< count = 0 >}
end

let[@inline never] five a b c d e = a + (10 * b) + (100 * c) + (1000 * d) + (10000 * e)
let[@inline never] staged a = let doubled = 2 * a in fun (b, c) -> let sum = b + c in fun d -> doubled + sum + d
let[@inline never] siblings n =
  let rec ping k = if k = 0 then n else pong (k - 1) 1 and pong k step = ping (k - step + 1) + 1 in
  (ping, pong)

let () =
  Printf.printf "%d %g %g %b\n" (List.nth cycle 5) ring.next.next.next.weight (get ()) (Even.test 101);
  (try ignore (Lazy.force selfish) with Lazy.Undefined -> print_string "undefined ");
  let once = lazy (print_string "forced "; 4.5) in
  let before = Lazy.is_val once in
  Printf.printf "%b %g\n" before (Lazy.force once +. Lazy.force once);
  let c = new counter 5 in
  Printf.printf "%d %d %b\n" (c#add 2 3)#twice#count c#copy#count (c = Oo.copy c);
  let f = Sys.opaque_identity five in
  let g = Sys.opaque_identity (f 1 2) in
  Printf.printf "%d %d %d\n" (g 3 4 5) (Sys.opaque_identity (g 5) 6 7) (Sys.opaque_identity staged 1 (2, 3) 4);
  let ping, pong = siblings 7 in
  Gc.full_major ();
  Printf.printf "%d %d\n" (ping 3) (pong 2 1);
  let cell = Atomic.make 1 in
  let old = Atomic.fetch_and_add cell 2 in
  let swapped = Atomic.compare_and_set cell 3 9 in
  Printf.printf "%d %b %d\n" old swapped (Atomic.exchange cell 0);
  let key = Domain.DLS.new_key (fun () -> "local") in
  Printf.printf "%s %d %d %d\n" (Domain.DLS.get key) (Obj.tag (Obj.repr "s")) (Obj.tag (Obj.repr 1))
    (Obj.size (Obj.with_tag 3 (Obj.repr (1, 2))));
  let floats = Array.concat [ [||]; Array.make 2 1.5; Array.sub [| 1.; 2.; 3. |] 1 2 ] in
  Array.blit floats 1 floats 0 3;
  Array.iter (Printf.printf "%g ") floats;
  (try ignore (Array.make (-1) 0) with Invalid_argument m -> print_endline m);
  at_exit (fun () -> print_string "left unflushed")
