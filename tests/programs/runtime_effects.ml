(* Deep and shallow handlers, with enough allocation that suspended stacks are moved by the collector. *)
open Effect

type _ t += Yield : int list -> unit t | Ask : int t | Other : unit t

let rec walk depth =
  if depth = 0 then (perform (Yield (List.init 50 Fun.id)); 1.)
  else let kept = float depth in let below = walk (depth - 1) in below +. kept

let () =
  let waiting = Queue.create () and total = ref 0. and seen = ref 0 in
  for depth = 1 to 300 do
    match walk depth +. walk 3 with
    | sum -> total := !total +. sum
    | effect Yield items, k -> Queue.push (fun () -> seen := !seen + List.length items; Deep.continue k ()) waiting
  done;
  while not (Queue.is_empty waiting) do
    ignore (Sys.opaque_identity (Array.make 5000 0));
    Queue.pop waiting ()
  done;
  Printf.printf "%.0f %d\n" !total !seen

let () =
  let inner () = try perform Ask + perform Ask with effect Other, k -> Deep.continue k () in
  print_int (try inner () with effect Ask, k -> Deep.continue k 21);
  (try ignore (inner ()) with Unhandled Ask -> print_string " unhandled");
  (try try ignore (perform Ask) with Exit -> print_string " discontinued" with effect Ask, k -> Deep.discontinue k Exit);
  try try ignore (perform Ask) with effect Ask, k -> Deep.continue k 1; Deep.continue k 2
  with Continuation_already_resumed -> print_endline " once"

let () =
  let rec serve : type a. int -> (a, int) Shallow.continuation -> a -> int = fun n k x ->
    Shallow.continue_with k x
      { retc = Fun.id; exnc = raise;
        effc = (fun (type b) (e : b t) -> match e with
          | Ask -> Some (fun (k : (b, int) Shallow.continuation) -> serve (n + 1) k n)
          | _ -> None) }
  in
  let count () = let last = ref 0 in for _ = 1 to 20_000 do last := perform Ask done; !last in
  Printf.printf "%d\n" (serve 0 (Shallow.fiber count) ())
