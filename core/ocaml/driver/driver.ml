let heap_limit_megabytes = 512
let stack_limit_megabytes = 256
let words_per_megabyte = 1024 * 1024 / 8

let rec read_sources () =
  match Wire.read stdin with
  | None -> []
  | Some unit_name ->
      let field () = Option.get (Wire.read stdin) in
      let file = field () in
      let is_interface = field () = "mli" in
      let source = Source.make ~unit_name ~file ~is_interface (field ()) in
      source :: read_sources ()

(* A run is short, so collecting seldom pays. *)
let tune_collector () =
  Gc.set { (Gc.get ()) with space_overhead = 400; stack_limit = stack_limit_megabytes * words_per_megabyte }

(* The type checker catches exceptions of its own accord, so this ends the run itself. *)
let refuse source message =
  Reports.error source message;
  exit 0

(* Allocation measures work whatever the speed of the machine, and real code needs some hundreds of words a byte. *)
let work_limit (source : Source.t) = 50e6 +. (5000. *. float_of_int (String.length source.text))

(* Checks the limits after each minor collection, until the function that it gives is called. *)
let watch_limits source =
  let is_watching = ref true and last_word = Gc.minor_words () +. work_limit source in
  let rec check () =
    if !is_watching then begin
      if (Gc.quick_stat ()).heap_words > heap_limit_megabytes * words_per_megabyte then
        refuse source
          (Printf.sprintf "OCaml's front end needs more than %d MB for this file, which is the limit."
            heap_limit_megabytes);
      if Gc.minor_words () > last_word then
        refuse source
          "OCaml's front end has passed its limit of work for a file of this size. Types that double in size at \
           each definition are the usual cause.";
      Gc.finalise_last check (ref 0)
    end
  in
  check ();
  fun () -> is_watching := false

let translate ~linked (source : Source.t) =
  if source.is_interface then Translate.interface source
  else
    let text, imports = Translate.implementation source in
    let is_missing name = List.mem name (Interfaces.user_units ()) && not (List.mem name linked) in
    match List.find_opt is_missing imports with
    | Some name ->
        Reports.error source
          ("Module " ^ name ^ " has only an interface here. Give its .ml file before this one.")
    | None -> Wire.write stdout [ "unit"; source.unit_name; source.file; text ]

let () =
  tune_collector ();
  set_binary_mode_in stdin true;
  set_binary_mode_out stdout true;
  Interfaces.use_folder Sys.argv.(1);
  let given = read_sources () in
  let step linked (source : Source.t) =
    if not (Reports.failed ()) then begin
      let stop_watching = watch_limits source in
      Reports.watch source;
      (try translate ~linked source with stopped -> Reports.exception_ ~given source stopped);
      stop_watching ()
    end;
    if source.is_interface then linked else source.unit_name :: linked
  in
  ignore (List.fold_left step [] given)
