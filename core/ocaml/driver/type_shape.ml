open Types

type t =
  | Any
  | Immediate
  | Boxed_float
  | Boxed_integer of Lambda.boxed_integer
  | Array of Lambda.array_kind
  | Float_block of int
  | Variant of { constants : int; blocks : (int * t list) list }

type casts = { mutable paths : Path.Set.t; mutable tuples : bool }

(* How far into blocks a shape looks. *)
let depth_limit = 2
let node_limit = 30

(* Sees through abbreviations, private ones too, and [@@unboxed]. *)
let rec representation env ty =
  match get_desc ty with
  | Tpoly (body, _) -> representation env body
  | Tconstr _ -> (
      let ty = Ctype.expand_head_opt env ty in
      Option.value (Typedecl_unboxed.get_unboxed_type_representation env ty) ~default:ty)
  | _ -> ty

let no_casts () = { paths = Path.Set.empty; tuples = false }

let add_cast casts env ty =
  let seen = Btype.TypeHash.create 8 in
  let rec visit ty =
    if not (Btype.TypeHash.mem seen ty) then begin
      Btype.TypeHash.add seen ty ();
      let ty = representation env ty in
      match get_desc ty with
      | Tconstr (path, args, _) ->
          casts.paths <- Path.Set.add path casts.paths;
          List.iter visit args
      | Ttuple fields ->
          casts.tuples <- true;
          List.iter visit fields
      | Tarrow (_, param, result, _) -> List.iter visit [ param; result ]
      | _ -> ()
    end
  in
  visit ty

let predefined =
  Predef.
    [ (path_float, Boxed_float);
      (path_int32, Boxed_integer Pint32);
      (path_int64, Boxed_integer Pint64);
      (path_nativeint, Boxed_integer Pnativeint);
      (path_floatarray, Array Pfloatarray)
    ]

let declaration env path = try Some (Env.find_type path env) with Not_found -> None
let is_mutable label = label.ld_mutable = Mutable
let label_types = List.map (fun label -> label.ld_type)

let field_types constructor =
  match constructor.cd_args with Cstr_tuple types -> types | Cstr_record labels -> label_types labels

let has_mutable_field constructor =
  match constructor.cd_args with Cstr_tuple _ -> false | Cstr_record labels -> List.exists is_mutable labels

(* As in OxCaml, fields have their declared types: a type's arguments are not put in for its parameters.
   That is also why existentials and irregular recursion need no care. *)
let of_type casts env ty =
  let nodes = ref 0 in
  let rec shape depth ty =
    incr nodes;
    let ty = representation env ty in
    let variant constants blocks =
      if depth >= depth_limit || !nodes > node_limit then Any
      else
        let block (tag, types) = (tag, List.map (shape (depth + 1)) types) in
        Variant { constants; blocks = List.map block blocks }
    in
    match get_desc ty with
    | Tconstr (path, _, _) when Path.Set.mem path casts.paths -> Any
    | _ when Ctype.immediacy env ty = Always -> Immediate
    | Ttuple fields when not casts.tuples -> variant 0 [ (0, fields) ]
    | Tconstr (path, _, _) when Path.same path Predef.path_array -> Array (Typeopt.array_type_kind env ty)
    | Tconstr (path, _, _) -> (
        match (List.find_opt (fun (known, _) -> Path.same known path) predefined, declaration env path) with
        | Some (_, shape), _ -> shape
        | None, Some { type_kind = Type_record (labels, layout); _ } when not (List.exists is_mutable labels)
          -> (
            match layout with
            | Record_regular -> variant 0 [ (0, label_types labels) ]
            | Record_inlined tag -> variant 0 [ (tag, label_types labels) ]
            | Record_float -> Float_block (List.length labels)
            | Record_unboxed _ | Record_extension _ -> Any)
        | None, Some { type_kind = Type_variant ((_ :: _ as constructors), Variant_regular); _ }
          when not (List.exists has_mutable_field constructors) ->
            let constants, blocks = List.partition List.is_empty (List.map field_types constructors) in
            variant (List.length constants) (List.mapi (fun tag types -> (tag, types)) blocks)
        | None, _ -> Any)
    | _ -> Any
  in
  shape 0 ty

let contents env ty =
  match get_desc (Ctype.expand_head_opt env ty) with
  | Tconstr (path, args, _) -> (
      match declaration env path with
      | Some { type_kind = Type_record ([ label ], Record_regular); type_params; _ } -> (
          try Some (Ctype.apply env type_params label.ld_type args) with Ctype.Cannot_apply -> None)
      | _ -> None)
  | _ -> None

let scalar = function
  | (Immediate | Boxed_float | Boxed_integer _) as shape -> shape
  | Any | Array _ | Float_block _ | Variant _ -> Any
