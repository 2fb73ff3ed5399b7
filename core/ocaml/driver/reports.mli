(** Errors and warnings, written to standard output as [error] or [warning] records. *)

(** From now on, OCaml's warnings are about this file. *)
val watch : Source.t -> unit

val error : Source.t -> string -> unit

(** Reports what stopped the front end. [given] is every file of the program. *)
val exception_ : given:Source.t list -> Source.t -> exn -> unit

(** Whether an error has been reported, which a warning can be made to be. *)
val failed : unit -> bool
