(** A table whose keys are heap objects, told apart by identity. The translator hands the typed tree's very
    locations, constants and names on to Lambda, so identity joins the two trees. *)

type ('key, 'value) t

val create : unit -> ('key, 'value) t

(** Hides any earlier value of the key. Additions should all come before the first lookup. *)
val add : ('key, 'value) t -> 'key -> 'value -> unit

val find : ('key, 'value) t -> 'key -> 'value option
