(* Keys are hashed by address. Short of an explicit compaction an object moves only once, when it leaves the
   minor heap. The witness is younger than every key, so it moves with them and shows that the index is
   stale. *)

type ('key, 'value) t =
  { mutable entries : ('key * 'value) list;
    mutable witness : unit ref;
    mutable indexed_at : int;  (** The witness's address when [buckets] was filled. *)
    mutable buckets : ('key * 'value) list array
  }

let address (key : 'key) = (Obj.magic key : int) lsr 2
let bucket table key = address key mod Array.length table.buckets
let create () = { entries = []; witness = ref (); indexed_at = 0; buckets = [| [] |] }

let add table key value =
  table.entries <- (key, value) :: table.entries;
  table.witness <- ref ();
  table.indexed_at <- 0

let index table =
  table.indexed_at <- address table.witness;
  table.buckets <- Array.make ((2 * List.length table.entries) + 1) [];
  List.iter
    (fun ((key, _) as entry) ->
      let position = bucket table key in
      table.buckets.(position) <- entry :: table.buckets.(position))
    (List.rev table.entries)

let rec find table key =
  let found = List.assq_opt key table.buckets.(bucket table key) in
  if address table.witness = table.indexed_at then found
  else begin
    index table;
    find table key
  end
