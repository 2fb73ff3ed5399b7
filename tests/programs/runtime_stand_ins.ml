(* Values that are not what their type says: a block cast to bool, and a recursive module's stubs. And domains. *)
let is_block x = if (Obj.magic x : bool) then "block" else "zero"

module rec M : sig val f : unit -> int val stub : unit -> int end = struct
  let f () = 1
  let stub = M.f
end

let () =
  Printf.printf "%s %s %b\n" (is_block (Sys.opaque_identity [ 1 ])) (is_block []) (M.f == M.stub);
  let key = Domain.DLS.new_key (fun () -> "fresh") in
  Domain.DLS.set key (String.make 4 'm');
  let inner = Domain.join (Domain.spawn (fun () -> Gc.full_major (); Domain.DLS.get key)) in
  let failing = Domain.spawn (fun () -> raise Exit) in
  try Domain.join failing with Exit -> Printf.printf "%s %s\n" inner (Domain.DLS.get key)
