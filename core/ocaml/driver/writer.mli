(** A unit as the text that docs/front-end.md describes. *)
val unit_text : Source.t -> Facts.t -> Lambda.program -> string
