open Lambda

let is_invented facts id = Option.is_none (Facts.binder facts id).place

(* The translator reads a module's fields as mutable when it includes, opens or coerces it. *)
let is_module facts id =
  match Ident.name id with
  | "include" | "open" | "let" | "funarg" -> is_invented facts id
  | name -> name <> "" && 'A' <= name.[0] && name.[0] <= 'Z'

(* A match's scrutinee has no type of its own in Lambda, but its tests and loads bear a pattern's location. *)
let learn_scrutinee facts id place =
  if Ident.name id = "*match*" || Ident.name id = "val" then
    Facts.scrutinee facts place
    |> Option.iter (fun shape -> Facts.set_binder facts id { (Facts.binder facts id) with shape })

(* Simplif is about to drop [alias], so the invented variable that it stands for takes its name. *)
let learn_name facts ~alias id =
  let named = Facts.binder facts alias and known = Facts.binder facts id in
  if Option.is_some named.place && Option.is_none known.place && known.name <> "*opt*" then
    Facts.set_binder facts id { known with name = named.name; place = named.place }

let learn_tupled facts { params; loc; _ } =
  match Facts.unary_function facts loc with
  | Some (Variant { blocks = [ (_, shapes) ]; _ }, result) when List.compare_lengths params shapes = 0 ->
      List.iter2
        (fun (id, _) shape ->
          Facts.set_binder facts id { (Facts.binder facts id) with shape = lazy shape; result = lazy result })
        params shapes
  | _ -> ()

(* The first integers that narrower machines lack. Matching may test against one where the source has only
   its neighbour, and the test is as well said of that neighbour. *)
let is_just_above value = value = 0x4000_0000 || value = 0x8000_0000
let is_just_below value = value = -0x4000_0001 || value = -0x8000_0001

let narrow_test test operand bound =
  let rewrite test bound = Some (Lprim (Pintcomp test, [ operand; Lconst (const_int bound) ], Loc_unknown)) in
  match test with
  | Cge when is_just_above bound -> rewrite Cgt (bound - 1)
  | Clt when is_just_above bound -> rewrite Cle (bound - 1)
  | Cle when is_just_below bound -> rewrite Clt (bound + 1)
  | Cgt when is_just_below bound -> rewrite Cge (bound + 1)
  | _ -> None

let is_not_zero value = Lprim (Pintcomp Cne, [ value; lambda_unit ], Loc_unknown)
let may_be_block facts id =
  (not (is_invented facts id)) && Lazy.force (Facts.binder facts id).shape <> Immediate

let before_simplif facts lambda =
  match lambda with
  | Lprim (Pfield (index, kind, Mutable), ([ block ] as args), place) -> (
      match (block, Facts.site facts place) with
      | _, Some Tuple_projection -> Lprim (Pfield (index, kind, Immutable), args, place)
      | Lvar id, _ when is_module facts id -> Lprim (Pfield (index, kind, Immutable), args, place)
      | _ -> lambda)
  | Lprim ((Pfield _ | Pfloatfield _ | Pisint), [ Lvar id ], place) | Lswitch (Lvar id, _, place) ->
      learn_scrutinee facts id place;
      lambda
  | Llet (Alias, _, alias, Lvar id, _) ->
      learn_name facts ~alias id;
      lambda
  | Lfunction ({ kind = Tupled; _ } as definition) ->
      learn_tupled facts definition;
      lambda
  | Lletrec (bindings, _) ->
      List.iter (fun { def; _ } -> if def.kind = Tupled then learn_tupled facts def) bindings;
      lambda
  | Lprim (Pintcomp test, [ operand; Lconst (Const_base (Const_int bound)) ], Loc_unknown) ->
      Option.value (narrow_test test operand bound) ~default:lambda
  (* A class tests its cache, which holds 0 or a closure. *)
  | Lifthenelse ((Lprim (Pfield (_, Pointer, Mutable), _, Loc_unknown) as cache), filled, empty) ->
      Lifthenelse (is_not_zero cache, filled, empty)
  (* A variable of another type may be cast to [bool], to tell 0 from a block. *)
  | Lifthenelse ((Lvar id as cast), yes, no) when may_be_block facts id ->
      Lifthenelse (is_not_zero cast, yes, no)
  | _ -> lambda

(* The wrapper, and then the inner function if there is one. *)
let split_defaults facts id { kind; params; return; body; attr; loc } =
  let parts = Simplif.split_default_wrapper ~id ~kind ~params ~return ~body ~attr ~loc in
  (match parts with
  | [ _; inner ] ->
      List.iter2
        (fun (outer, _) (inner, _) ->
          let known = Facts.binder facts outer in
          Facts.set_binder facts inner
            (if Ident.name outer = "*opt*" then { (Facts.binder facts inner) with result = known.result }
              else known))
        params inner.def.params
  | _ -> ());
  parts

(* A recursive module starts as a block of stubs, which are overwritten once it is defined. *)
let read_as_mutable id =
  let rec is_within = function
    | Lvar root -> Ident.same root id
    | Lprim (Pfield _, [ block ], _) -> is_within block
    | _ -> false
  in
  Lambda.map (function
    | Lprim (Pfield (index, kind, Immutable), [ block ], place) when is_within block ->
        Lprim (Pfield (index, kind, Mutable), [ block ], place)
    | lambda -> lambda)

let makes_stubs = function
  | Lapply { ap_func = Lprim (Pfield _, [ Lprim (Pgetglobal unit, [], _) ], _); _ } ->
      Ident.name unit = "CamlinternalMod"
  | _ -> false

let after_simplif facts = function
  | Llet (let_kind, value_kind, id, stubs, body) when makes_stubs stubs ->
      Llet (let_kind, value_kind, id, stubs, read_as_mutable id body)
  | Llet (let_kind, value_kind, id, Lfunction definition, body) ->
      List.fold_left
        (fun body { id; def } -> Llet (let_kind, value_kind, id, Lfunction def, body))
        body (split_defaults facts id definition)
  | Lletrec (bindings, body) ->
      Lletrec (List.concat_map (fun { id; def } -> split_defaults facts id def) bindings, body)
  | lambda -> lambda

let run facts lambda =
  lambda |> Lambda.map (before_simplif facts) |> Simplif.simplify_lambda |> Lambda.map (after_simplif facts)
