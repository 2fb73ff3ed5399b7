(* Keys are hashed by address. Short of an explicit compaction an object moves only once, when it leaves the
   minor heap. A witness, younger than every key, moves with them and shows that the index is stale. *)

type ('key, 'value) index = { buckets : ('key * 'value) list array; witness : unit ref; witness_at : int }
type ('key, 'value) t = { mutable entries : ('key * 'value) list; mutable index : ('key, 'value) index option }

let address (key : 'key) = (Obj.magic key : int) lsr 2
let bucket buckets key = address key mod Array.length buckets
let create () = { entries = []; index = None }

let add table key value =
  table.entries <- (key, value) :: table.entries;
  table.index <- None

let make_index entries =
  let witness = ref () in
  let witness_at = address witness in
  let buckets = Array.make ((2 * List.length entries) + 1) [] in
  List.iter
    (fun ((key, _) as entry) ->
      let position = bucket buckets key in
      buckets.(position) <- entry :: buckets.(position))
    (List.rev entries);
  { buckets; witness; witness_at }

let rec find table key =
  match table.index with
  | None ->
      table.index <- Some (make_index table.entries);
      find table key
  | Some { buckets; witness; witness_at } ->
      let found = List.assq_opt key buckets.(bucket buckets key) in
      if address witness = witness_at then found
      else begin
        table.index <- None;
        find table key
      end
