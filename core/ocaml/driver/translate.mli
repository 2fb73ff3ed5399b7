(** OCaml's front end, on one file. Errors are OCaml's own exceptions. *)

(** Makes the interface known to later files. *)
val interface : Source.t -> unit

(** Gives the unit's Lambda text and the units that it needs. The unit is checked against the interface of
    its name if one is known; otherwise its own is made known. [prepare] may rewrite it first. *)
val implementation : ?prepare:(Parsetree.structure -> Parsetree.structure) -> Source.t -> string * string list
