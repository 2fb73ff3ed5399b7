(** A file to translate. *)

type t = private
  { unit_name : string;
    file : string;
    is_interface : bool;
    text : string;
    line_starts : int array Lazy.t
  }

type extent = { line : int; column : int; end_line : int; end_column : int }

val make : unit_name:string -> file:string -> is_interface:bool -> string -> t

(** Where a location really is in the text, whatever line directives claim. *)
val extent : t -> Location.t -> extent option
