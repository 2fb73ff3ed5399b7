(** Where the type checker finds other units: the Stdlib's in a folder, the user's in memory. *)

val use_folder : string -> unit
val add : string -> Types.signature -> alerts:Misc.alerts -> unit
val find : string -> Cmi_format.cmi_infos option

(** The units given to [add]. *)
val user_units : unit -> string list
