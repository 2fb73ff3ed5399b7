(** The units in a .cma file, in link order. *)
val units : string -> string list
