(** What a source type says about the representation of its values. *)

type t =
  | Any
  | Immediate
  | Boxed_float
  | Boxed_integer of Lambda.boxed_integer
  | Array of Lambda.array_kind
  | Float_block of int
  | Variant of { constants : int; blocks : (int * t list) list }  (** Tuples and records too. Immutable. *)

(** The types that a unit casts to, with [Obj.magic] or the like. Their values may be anything. *)
type casts

val no_casts : unit -> casts
val add_cast : casts -> Env.t -> Types.type_expr -> unit
val of_type : casts -> Env.t -> Types.type_expr -> t

(** The type of the only field of a record, such as a reference. *)
val contents : Env.t -> Types.type_expr -> Types.type_expr option

(** Forgets all but immediates and boxed numbers. *)
val scalar : t -> t
