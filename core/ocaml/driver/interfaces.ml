let folder = ref ""

(* Marshalled, because the type checker changes the signatures that it loads. *)
let added : (string * string) list ref = ref []
let user_units () = List.map fst !added

let add name signature ~alerts =
  Btype.cleanup_abbrev ();
  Subst.reset_for_saving ();
  let cmi_sign = Subst.signature Make_local (Subst.for_saving Subst.identity) signature in
  let interface : Cmi_format.cmi_infos =
    { cmi_name = name; cmi_sign; cmi_crcs = []; cmi_flags = [ Alerts alerts ] } in
  added := (name, Marshal.to_string interface []) :: !added

let find name : Cmi_format.cmi_infos option =
  match List.assoc_opt name !added with
  | Some marshalled -> Some (Marshal.from_string marshalled 0)
  | None ->
      let path = Filename.concat !folder (String.uncapitalize_ascii name ^ ".cmi") in
      if Sys.file_exists path then Some (Cmi_format.read_cmi path) else None

let use_folder path =
  folder := path;
  Persistent_env.Persistent_signature.load :=
    fun ~allow_hidden:_ ~unit_name ->
      find unit_name
      |> Option.map (fun cmi : Persistent_env.Persistent_signature.t ->
             { filename = unit_name ^ ".cmi"; cmi; visibility = Visible })
