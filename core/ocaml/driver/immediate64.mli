(** A type marked [[@@immediate64]] is an integer on 64-bit machines only, and the translator decides that by
    the machine that it runs on. Forgetting the mark gives Lambda that is right at every width. *)

(** Costs next to nothing on a text that does not have the mark. *)
val parsetree_mapper : text:string -> Ast_mapper.mapper option

val forget : Types.signature -> Types.signature
