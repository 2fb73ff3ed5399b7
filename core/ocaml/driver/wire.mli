(** What the driver and its caller say to each other: a run of fields, each its length in decimal, a line
    feed, and then its bytes. *)

(** [None] at the end of the input. *)
val read : in_channel -> string option

val write : out_channel -> string list -> unit
