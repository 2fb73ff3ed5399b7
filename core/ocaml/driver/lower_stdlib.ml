let sources = Sys.argv.(1)
let output = Sys.argv.(2)
let read name = In_channel.with_open_bin (Filename.concat sources name) In_channel.input_all
let write name text =
  Out_channel.with_open_bin (Filename.concat output name) (fun channel -> output_string channel text)
let prefix = "Stdlib__"

let source_name unit_name =
  let skipped = if String.starts_with ~prefix unit_name then String.length prefix else 0 in
  String.uncapitalize_ascii (String.sub unit_name skipped (String.length unit_name - skipped)) ^ ".ml"

(* Without the digests of other interfaces, which changing one would break. *)
let copy_interface unit_name =
  let name = String.uncapitalize_ascii unit_name ^ ".cmi" in
  let interface = Cmi_format.read_cmi (Filename.concat sources name) in
  let path = Filename.concat output name in
  Out_channel.with_open_bin path (fun channel ->
      ignore (Cmi_format.output_cmi path channel
        { interface with cmi_sign = Immediate64.forget interface.cmi_sign; cmi_crcs = [] }))

(* stdlib.ml says [module List = List] and means the unit Stdlib__List. *)
let expand_alias (item : Parsetree.structure_item) =
  match item.pstr_desc with
  | Pstr_module ({ pmb_expr = { pmod_desc = Pmod_ident { txt = Lident name; loc }; _ } as alias; _ }
      as binding) ->
      let pmod_desc : Parsetree.module_expr_desc = Pmod_ident { txt = Lident (prefix ^ name); loc } in
      { item with pstr_desc = Pstr_module { binding with pmb_expr = { alias with pmod_desc } } }
  | _ -> item

(* The flags are those of OCaml's stdlib/Compflags. *)
let lower unit_name =
  let is_root = unit_name = "Stdlib" in
  let relabels = String.ends_with ~suffix:"Labels" unit_name || unit_name = "Stdlib__Float" in
  Clflags.nopervasives := is_root || unit_name = "CamlinternalFormatBasics";
  Clflags.transparent_modules := is_root || relabels;
  Clflags.classic := relabels;
  let name = source_name unit_name in
  let source = Source.make ~unit_name ~file:("stdlib/" ^ name) ~is_interface:false (read name) in
  let text, _ =
    Translate.implementation ~prepare:(if is_root then List.map expand_alias else Fun.id) source in
  write (unit_name ^ ".lambda") text;
  write name source.text;
  unit_name ^ " " ^ name ^ "\n"

let () =
  Gc.set { (Gc.get ()) with minor_heap_size = 1 lsl 22; space_overhead = 400 };
  ignore (Warnings.parse_options false "-a");
  Warnings.parse_alert_option "-all";
  let units = Archive.units (Filename.concat sources "stdlib.cma") @ [ "Std_exit" ] in
  List.iter copy_interface units;
  Interfaces.use_folder output;
  try write "units.txt" (String.concat "" (List.map lower units))
  with stopped ->
    Location.report_exception Format.err_formatter stopped;
    exit 1
