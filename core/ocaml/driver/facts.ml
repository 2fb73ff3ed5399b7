open Typedtree

type binder =
  { name : string;
    place : Location.t option;
    shape : Type_shape.t Lazy.t;
    contents : Type_shape.t Lazy.t;
    result : Type_shape.t Lazy.t
  }

type site =
  | Record of { labels : Types.label_description array; reliable : bool }
  | Tuple_projection
  | Constructor of string
  | Module_member of string

type t =
  { casts : Type_shape.casts;
    binders : binder Ident.Tbl.t;
    (* A renamed identifier keeps the very string that the lexer made for its binder. *)
    binders_by_name : (string, binder) Physical_table.t;
    sites : (Location.t, site) Physical_table.t;
    scrutinees : (Location.t, Type_shape.t Lazy.t) Physical_table.t;
    unary_functions : (Location.t, Type_shape.t Lazy.t * Type_shape.t Lazy.t) Physical_table.t;
    (* A literal's place, and then those of the blocks around it. *)
    literals : (Asttypes.constant, Location.t list) Physical_table.t;
    wide_patterns : (int, Location.t) Hashtbl.t;
    (* Where each variable is the whole condition of an [if], in the order of the source. *)
    tests : Location.t Queue.t Ident.Tbl.t;
    mutable enclosing_blocks : Location.t list;
    (* False where a variable may hold a stand-in: in a recursive value, or for a class's own variables. *)
    mutable types_hold : bool
  }

let any = Lazy.from_val Type_shape.Any
let invented name = { name; place = None; shape = any; contents = any; result = any }
let shape_of facts env ty = lazy (Type_shape.of_type facts.casts env ty)

let binder facts id =
  match Ident.Tbl.find_opt facts.binders id with
  | Some binder -> binder
  | None -> (
      match Physical_table.find facts.binders_by_name (Ident.name id) with
      | Some binder -> binder
      | None -> invented (Ident.name id))

let set_binder facts id binder = Ident.Tbl.replace facts.binders id binder

let add_binder facts id binder =
  set_binder facts id binder;
  (* A copy of a function may return something else, as the one for [@tail_mod_cons] does. *)
  if Option.is_some binder.place then
    Physical_table.add facts.binders_by_name (Ident.name id) { binder with result = any }

let add_name facts id place = add_binder facts id { (invented (Ident.name id)) with place = Some place }
let add_at table (place : Location.t) fact =
  if place != Location.none then Physical_table.add table place fact

(* Matching shares arms whose Lambda is alike, and may bind a variable before the test that brings a GADT's
   equation. Under an equation, therefore, a type is no evidence beyond what Lambda itself records. *)
let has_equations = Env.has_local_constraints
let record_site env labels = Record { labels; reliable = not (has_equations env) }

let add_variable facts id place ~keep { pat_env = env; pat_type = ty; _ } =
  let shape = function Some ty -> keep (Type_shape.of_type facts.casts env ty) | None -> Type_shape.Any in
  add_binder facts id
    { (invented (Ident.name id)) with
      place = Some place;
      shape = lazy (shape (Some ty));
      contents = lazy (shape (Type_shape.contents env ty))
    }

let visit_pattern : type k. t -> k general_pattern -> unit =
 fun facts pattern ->
  match pattern.pat_desc with
  | Tpat_var (id, name, _) | Tpat_alias (_, id, name, _) ->
      if facts.types_hold && not (has_equations pattern.pat_env) then
        add_variable facts id name.loc ~keep:Fun.id pattern
      else add_name facts id name.loc
  | Tpat_record ((_, label, _) :: _, _) ->
      add_at facts.sites pattern.pat_loc (record_site pattern.pat_env label.lbl_all)
  | Tpat_constant (Const_int value) when value < -0x4000_0000 || value > 0x3fff_ffff ->
      Hashtbl.replace facts.wide_patterns value pattern.pat_loc
  | _ -> ()

let rec add_scrutinee : type k. t -> Type_shape.t Lazy.t -> k general_pattern -> unit =
 fun facts shape pattern ->
  match pattern.pat_desc with
  | Tpat_value value -> add_scrutinee facts shape (value :> pattern)
  | Tpat_alias (inner, _, _, _) -> add_scrutinee facts shape inner
  | Tpat_or (left, right, _) -> List.iter (add_scrutinee facts shape) [ left; right ]
  | Tpat_tuple _ | Tpat_construct _ | Tpat_record _ -> add_at facts.scrutinees pattern.pat_loc shape
  | _ -> ()

let add_match facts scrutinee patterns =
  if facts.types_hold && not (has_equations scrutinee.exp_env) then
    List.iter (add_scrutinee facts (shape_of facts scrutinee.exp_env scrutinee.exp_type)) patterns

let arrow env ty =
  match Types.get_desc (Ctype.expand_head_opt env ty) with
  | Tarrow (_, param, result, _) -> Some (param, result)
  | _ -> None

(* Shapes come from the type that callers see. A pattern's type may rest on a match that can still fail. *)
let add_function facts { exp_env = env; exp_type; exp_loc; _ } params body =
  let last = match body with Tfunction_cases { param; _ } -> [ param ] | Tfunction_body _ -> [] in
  let ids = List.map (fun param -> param.fp_param) params @ last in
  let rec add ty = function
    | [] -> ()
    | id :: rest ->
        let types = Option.bind ty (arrow env) in
        let shape part = match types with Some types -> shape_of facts env (part types) | None -> any in
        let known = Option.value (Ident.Tbl.find_opt facts.binders id) ~default:(invented (Ident.name id)) in
        let result = if List.is_empty rest then shape snd else any in
        add_binder facts id { known with shape = shape fst; result };
        if List.compare_length_with ids 1 = 0 then add_at facts.unary_functions exp_loc (shape fst, result);
        add (Option.map snd types) rest
  in
  add (Some exp_type) ids

let is_variable ty = match Types.get_desc ty with Tvar _ -> true | _ -> false

(* [use] is the primitive as an expression, and [place] is what Lambda will give as its location. *)
let add_primitive facts place use =
  let env = use.exp_env in
  match use.exp_desc with
  | Texp_ident (_, _, { val_kind = Val_prim { prim_name = "%field0" | "%field1"; _ }; _ })
    when not (has_equations env) -> (
      let param_type (param, _) = Types.get_desc (Ctype.expand_head_opt env param) in
      match Option.map param_type (arrow env use.exp_type) with
      | Some (Ttuple _) -> add_at facts.sites place Tuple_projection
      | _ -> ())
  | Texp_ident (_, _, { val_kind = Val_prim { prim_name = "%identity" | "%opaque"; _ }; val_type; _ }) -> (
      match (arrow env val_type, arrow env use.exp_type) with
      | Some (param, result), Some (_, target) when is_variable result && not (Types.eq_type param result) ->
          Type_shape.add_cast facts.casts env target
      | _ -> ())
  | _ -> ()

let add_test facts expression =
  match expression.exp_desc with
  | Texp_ifthenelse ({ exp_desc = Texp_ident (Pident id, _, _); exp_loc; _ }, _, _) ->
      if not (Ident.Tbl.mem facts.tests id) then Ident.Tbl.add facts.tests id (Queue.create ());
      Queue.add exp_loc (Ident.Tbl.find facts.tests id)
  | _ -> ()

let visit_expression facts expression =
  let site = add_at facts.sites expression.exp_loc in
  match expression.exp_desc with
  | Texp_constant constant ->
      Physical_table.add facts.literals constant (expression.exp_loc :: facts.enclosing_blocks)
  | Texp_ident (_, _, { val_kind = Val_prim _; _ }) -> add_primitive facts expression.exp_loc expression
  | Texp_apply (use, _) -> add_primitive facts expression.exp_loc use
  | Texp_ident (Pdot (_, name), _, _) -> site (Module_member name)
  | Texp_field (_, _, label) | Texp_setfield (_, _, label, _) ->
      site (record_site expression.exp_env label.lbl_all)
  | Texp_record { fields; _ } -> site (record_site expression.exp_env (Array.map fst fields))
  | Texp_construct (_, constructor, _ :: _) -> site (Constructor constructor.cstr_name)
  | Texp_variant (label, Some _) -> site (Constructor ("`" ^ label))
  | Texp_function (params, body) -> add_function facts expression params body
  | Texp_match (scrutinee, cases, _, _) -> add_match facts scrutinee (List.map (fun case -> case.c_lhs) cases)
  | Texp_for (id, pattern, _, _, _, _) ->
      add_binder facts id
        { (invented (Ident.name id)) with place = Some pattern.ppat_loc; shape = lazy Immediate }
  | Texp_letmodule (Some id, name, _, _, _) -> add_name facts id name.loc
  (* The function made for a binding operator's body borrows that body's location. *)
  | Texp_letop { body; _ } -> add_at facts.unary_functions body.c_rhs.exp_loc (any, any)
  | _ -> ()

let visit_binding facts { vb_pat = pattern; vb_expr; _ } =
  match pattern.pat_desc with
  | Tpat_var (id, name, _) | Tpat_alias ({ pat_desc = Tpat_any; _ }, id, name, _) ->
      if facts.types_hold && has_equations pattern.pat_env then
        add_variable facts id name.loc ~keep:Type_shape.scalar pattern
  | _ -> add_match facts vb_expr [ pattern ]

let blocks_around facts expression =
  match expression.exp_desc with
  | Texp_construct (_, ({ cstr_inlined = Some _; _ } | { cstr_tag = Cstr_unboxed; _ }), _)
  | Texp_record { representation = Record_unboxed _; _ } ->
      facts.enclosing_blocks
  | Texp_tuple _ | Texp_construct _ | Texp_variant _ | Texp_record _ | Texp_array _ ->
      expression.exp_loc :: facts.enclosing_blocks
  | _ -> []

let with_types_holding facts holds visit =
  let before = facts.types_hold in
  facts.types_hold <- holds;
  visit ();
  facts.types_hold <- before

(* Children come first, so that what a parent knows of a variable has the last word. *)
let iterator facts =
  let default = Tast_iterator.default_iterator in
  let skip _ _ = () in
  { default with
    typ = skip;
    attributes = skip;
    module_type = skip;
    type_declarations = skip;
    pat =
      (fun self pattern ->
        default.pat self pattern;
        visit_pattern facts pattern);
    expr =
      (fun self expression ->
        add_test facts expression;
        let outer = facts.enclosing_blocks in
        facts.enclosing_blocks <- blocks_around facts expression;
        (match expression.exp_desc with
        | Texp_function _ -> with_types_holding facts true (fun () -> default.expr self expression)
        | _ -> default.expr self expression);
        facts.enclosing_blocks <- outer;
        visit_expression facts expression);
    value_binding =
      (fun self binding ->
        default.value_binding self binding;
        visit_binding facts binding);
    value_bindings =
      (fun self ((recursive, _) as bindings) ->
        with_types_holding facts
          (facts.types_hold && recursive = Asttypes.Nonrecursive)
          (fun () -> default.value_bindings self bindings));
    class_expr = (fun self body -> with_types_holding facts false (fun () -> default.class_expr self body));
    module_binding =
      (fun self binding ->
        default.module_binding self binding;
        Option.iter (fun id -> add_name facts id binding.mb_name.loc) binding.mb_id);
    module_expr =
      (fun self body ->
        default.module_expr self body;
        match body.mod_desc with
        | Tmod_functor (Named (Some id, name, _), _) -> add_name facts id name.loc
        | _ -> ());
    extension_constructor = (fun _ extension -> add_name facts extension.ext_id extension.ext_name.loc)
  }

let collect structure =
  let facts =
    { casts = Type_shape.no_casts ();
      binders = Ident.Tbl.create 256;
      binders_by_name = Physical_table.create ();
      sites = Physical_table.create ();
      scrutinees = Physical_table.create ();
      unary_functions = Physical_table.create ();
      literals = Physical_table.create ();
      wide_patterns = Hashtbl.create 1;
      tests = Ident.Tbl.create 16;
      enclosing_blocks = [];
      types_hold = true
    }
  in
  let iterator = iterator facts in
  iterator.structure iterator structure;
  facts

let find_at table : Lambda.scoped_location -> _ = function
  | Loc_known { loc; _ } -> Physical_table.find table loc
  | Loc_unknown -> None

let site facts = find_at facts.sites
let scrutinee facts = find_at facts.scrutinees

let unary_function facts place =
  find_at facts.unary_functions place |> Option.map (fun ((lazy param), (lazy result)) -> (param, result))

let take_test facts id = Option.bind (Ident.Tbl.find_opt facts.tests id) Queue.take_opt

let literal_place facts constant =
  let rec search depth : Lambda.structured_constant -> _ = function
    | Const_base base -> (
        match (Physical_table.find facts.literals base, base) with
        | Some places, _ -> List.nth_opt places depth
        | None, Const_int value when depth = 0 -> Hashtbl.find_opt facts.wide_patterns value
        | None, _ -> None)
    | Const_block (_, fields) -> List.find_map (search (depth + 1)) fields
    | Const_float_array _ | Const_immstring _ -> None
  in
  search 0 constant
