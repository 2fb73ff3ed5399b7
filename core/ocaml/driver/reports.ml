let any_error = ref false
let failed () = !any_error

let write ~is_error (source : Source.t) location message =
  if is_error then any_error := true;
  let numbers =
    match Source.extent source location with
    | Some { line; column; end_line; end_column } -> [ line; column; end_line; end_column ]
    | None -> [ 0; 0; 0; 0 ]
  in
  let severity = if is_error then "error" else "warning" in
  Wire.write stdout ((severity :: source.file :: List.map string_of_int numbers) @ [ message ])

let error source = write ~is_error:true source Location.none

(* Lines after the first are laid out to stand under a leading "Error: ". *)
let render ~margin document =
  let text = Format.asprintf "%s@[%a@]" (String.make margin ' ') Format_doc.Doc.format document in
  String.sub text margin (String.length text - margin)

let note ({ loc; txt } : Location.msg) =
  let place = if Location.is_none loc then "" else Format.asprintf "%a:\n  " Location.print_loc loc in
  "\n" ^ place ^ render ~margin:2 txt

let report ?(hint = "") source ({ kind; main; sub; footnote } : Location.report) =
  let is_error, prefix =
    match kind with
    | Report_error -> (true, "")
    | Report_warning name -> (false, name ^ ": ")
    | Report_alert name -> (false, "(alert " ^ name ^ "): ")
    | Report_warning_as_error name -> (true, "(warning " ^ name ^ "): ")
    | Report_alert_as_error name -> (true, "(alert " ^ name ^ "): ")
  in
  let footnote = match footnote with Some text -> "\n" ^ render ~margin:0 text | None -> "" in
  write ~is_error source main.loc
    (String.concat "" ((prefix :: render ~margin:7 main.txt :: List.map note sub) @ [ footnote; hint ]))

let watch source =
  let divert make location warning =
    Option.iter (report source) (make location warning);
    None
  in
  Location.warning_reporter := divert Location.default_warning_reporter;
  Location.alert_reporter := divert Location.default_alert_reporter

let hint ~given (source : Source.t) = function
  | Env.Error (Lookup_error (_, _, Unbound_module (Lident name))) when name <> source.unit_name -> (
      match List.find_opt (fun (other : Source.t) -> other.unit_name = name) given with
      | Some other ->
          "\nHint: Files are linked in the order given. Put " ^ other.file ^ " before " ^ source.file ^ "."
      | None ->
          "\nHint: Only the Stdlib is bundled. Give any other module as source, before this file. For a \
           project with libraries, open what its own compiler prints with -dlambda, as a .lambda file.")
  | _ -> ""

let exception_ ~given source = function
  | Stack_overflow -> error source "This file nests too deeply for OCaml's front end."
  | Out_of_memory -> error source "OCaml's front end ran out of memory on this file."
  | other -> (
      match Location.error_of_exn other with
      | Some (`Ok found) -> report ~hint:(hint ~given source other) source found
      | Some `Already_displayed when failed () -> ()
      | Some `Already_displayed | None ->
          error source ("OCaml's front end failed: " ^ Printexc.to_string other))
