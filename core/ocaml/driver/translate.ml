(* Forgets the unit before, and gives the environment that a file starts in. *)
let start (source : Source.t) =
  Clflags.native_code := true;
  Location.input_name := source.file;
  Env.reset_cache ();
  Env.reset_required_globals ();
  Env.set_current_unit
    (Unit_info.make ~check_modname:false ~source_file:source.file
       (if source.is_interface then Intf else Impl)
       source.unit_name);
  Ident.reinit ();
  Types.Uid.reinit ();
  Typecore.reset_delayed_checks ();
  Cmt_format.clear ();
  Translmod.reset ();
  let initially_opened_module = if !Clflags.nopervasives then None else Some "Stdlib" in
  List.fold_left
    (fun env name -> Env.add_persistent_structure (Ident.create_persistent name) env)
    (Typemod.initial_env ~loc:Location.none ~initially_opened_module ~open_implicit_modules:[])
    (Interfaces.user_units ())

let parse parser map (source : Source.t) =
  let lexbuf = Lexing.from_string source.text in
  Location.init lexbuf source.file;
  let tree = parser lexbuf in
  match Immediate64.parsetree_mapper ~text:source.text with Some mapper -> map mapper tree | None -> tree

let interface (source : Source.t) =
  let env = start source in
  let tree = parse Parse.interface (fun mapper -> mapper.signature mapper) source in
  Ast_invariants.signature tree;
  let signature = (Typemod.type_interface env tree).sig_type in
  (* Marks everything as used. *)
  ignore (Includemod.signatures env ~mark:true signature signature);
  Typecore.force_delayed_checks ();
  Interfaces.add source.unit_name signature ~alerts:(Builtin_attributes.alerts_of_sig ~mark:true tree);
  Builtin_attributes.warn_unused ()

let type_check (source : Source.t) env tree =
  let structure, signature, names, shape, final_env = Typemod.type_structure env tree in
  let coerce name exported =
    fst (Includemod.compunit env ~mark:true source.file signature name exported shape) in
  let alerts = Builtin_attributes.alerts_of_str ~mark:true tree in
  match Interfaces.find source.unit_name with
  | Some { cmi_sign; _ } ->
      let declared = Subst.signature Make_local Subst.identity cmi_sign in
      let coercion = coerce (Filename.remove_extension source.file ^ ".mli") declared in
      Typecore.force_delayed_checks ();
      (structure, coercion)
  | None ->
      let inferred = Typemod.Signature_names.simplify final_env names signature in
      let coercion = coerce "(inferred signature)" inferred in
      Typemod.check_nongen_signature final_env inferred;
      Typecore.force_delayed_checks ();
      Interfaces.add source.unit_name inferred ~alerts;
      (structure, coercion)

let implementation ?(prepare = Fun.id) (source : Source.t) =
  let env = start source in
  let tree = prepare (parse Parse.implementation (fun mapper -> mapper.structure mapper) source) in
  Ast_invariants.structure tree;
  let ((structure, _) as typed) = type_check source env tree in
  let program = Translmod.transl_implementation_flambda source.unit_name typed in
  let facts = Facts.collect structure in
  let code = Refine.run facts program.code in
  Builtin_attributes.warn_unused ();
  ( Writer.unit_text source facts { program with code },
    List.map Ident.name (Ident.Set.elements program.required_globals) )
