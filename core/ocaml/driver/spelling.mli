(** How the text spells Lambda's primitives. core/lambda/primitive_syntax.cpp reads these. *)

type t =
  { head : string;  (** The operation, and its flags after dots. *)
    index : int option;
    name : string option
  }

(** [None] for those that have a form of their own: globals and external calls. *)
val primitive : Facts.site option -> Lambda.primitive -> t option

val boxed_integer : Lambda.boxed_integer -> string
val array_kind : Lambda.array_kind -> string
