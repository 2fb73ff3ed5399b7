(** What the typed tree knows and Lambda does not. *)

type t

type binder =
  { name : string;
    place : Location.t option;  (** [None] if the translator invented it. *)
    shape : Type_shape.t Lazy.t;
    contents : Type_shape.t Lazy.t;  (** Its shape if it is a reference that becomes a mutable variable. *)
    result : Type_shape.t Lazy.t  (** Of the function whose last parameter it is. *)
  }

(** What the source has at the location of a primitive. *)
type site =
  | Record of { labels : Types.label_description array; reliable : bool }
      (** Unless [reliable], the code may be shared with an arm in which the record has another type. *)
  | Tuple_projection
  | Constructor of string
  | Module_member of string

val collect : Typedtree.structure -> t

(** Follows the renamings that the translator makes. *)
val binder : t -> Ident.t -> binder

val set_binder : t -> Ident.t -> binder -> unit
val site : t -> Lambda.scoped_location -> site option

(** The shape of what the outermost pattern at this location is matched against. *)
val scrutinee : t -> Lambda.scoped_location -> Type_shape.t Lazy.t option

(** The shapes of the argument and the result of the one-parameter function at this location. *)
val unary_function : t -> Lambda.scoped_location -> (Type_shape.t * Type_shape.t) option

(** The place of the next [if] that tests this variable alone. Lambda gives a variable none. *)
val take_test : t -> Ident.t -> Location.t option

val literal_place : t -> Lambda.structured_constant -> Location.t option
