open Lambda

(* The translator binds some identifiers and labels in several places, so each binder is numbered afresh. *)
type t =
  { source : Source.t;
    facts : Facts.t;
    body : Buffer.t;
    declarations : Buffer.t;
    variables : string Ident.Tbl.t;
    labels : (int, int) Hashtbl.t;
    shapes : (Type_shape.t, string) Hashtbl.t;
    externals : (Primitive.description, string) Hashtbl.t;
    mutable variable_count : int;
    mutable label_count : int
  }

let text out = Buffer.add_string out.body

(* [string_of_int] goes through C's printf, and most of what is written is line and column numbers. *)
let small_numbers = Array.make 1024 ""

let decimal value =
  if value < 0 || value >= Array.length small_numbers then string_of_int value
  else begin
    if String.length small_numbers.(value) = 0 then small_numbers.(value) <- string_of_int value;
    small_numbers.(value)
  end

let number out prefix value =
  text out prefix;
  text out (decimal value)

let quoted contents = "\"" ^ String.escaped contents ^ "\""

let name_text name =
  let is_letter = function 'a' .. 'z' | 'A' .. 'Z' | '_' | '*' -> true | _ -> false in
  let is_inner = function '0' .. '9' | '\'' -> true | character -> is_letter character in
  if name <> "" && is_letter name.[0] && String.for_all is_inner name then name else quoted name

(* Indentation stops growing, or the text of a deep program would be quadratic. *)
let margins = Array.init 40 (fun depth -> "\n" ^ String.make depth ' ')
let new_line out depth = text out margins.(Int.min depth (Array.length margins - 1))

let place out location =
  match Source.extent out.source location with
  | None -> ()
  | Some { line; column; end_line; end_column } ->
      number out "@" line;
      number out ":" column;
      if end_line = line then number out "-" end_column
      else begin
        number out "-" end_line;
        number out ":" end_column
      end

let head out name (location : scoped_location) =
  text out "(";
  text out name;
  match location with Loc_known { loc; _ } -> place out loc | Loc_unknown -> ()

let declare out words = Buffer.add_string out.declarations ("\n (" ^ String.concat " " words ^ ")")

let rec shape_name out (shape : Type_shape.t) =
  let declared describe =
    match Hashtbl.find_opt out.shapes shape with
    | Some name -> name
    | None ->
        let description = describe () in
        let name = "s" ^ decimal (Hashtbl.length out.shapes) in
        Hashtbl.add out.shapes shape name;
        declare out ("shape" :: name :: description);
        name
  in
  let block (tag, fields) =
    "[" ^ decimal tag ^ ": " ^ String.concat " " (List.map (shape_name out) fields) ^ "]" in
  match shape with
  | Any -> "any"
  | Immediate -> "int"
  | Boxed_float -> "float"
  | Boxed_integer size -> Spelling.boxed_integer size
  | Array kind -> Spelling.array_kind kind
  | Float_block size -> declared (fun () -> [ "floats"; decimal size ])
  | Variant { constants; blocks } ->
      declared (fun () -> "variant" :: decimal constants :: List.map block blocks)

let shape out prefix : Type_shape.t -> unit = function
  | Any -> ()
  | shape ->
      text out prefix;
      text out (shape_name out shape)

let external_name out (description : Primitive.description) =
  let representation : Primitive.native_repr -> string = function
    | Same_as_ocaml_repr -> "value"
    | Untagged_immediate -> "untagged"
    | Unboxed_float -> "float"
    | Unboxed_integer size -> Spelling.boxed_integer size
  in
  match Hashtbl.find_opt out.externals description with
  | Some name -> name
  | None ->
      let name = name_text description.prim_name ^ "/" ^ decimal (Hashtbl.length out.externals) in
      (* Sys.argv is declared with no parameter and called with a unit. *)
      let params =
        match description.prim_native_repr_args with [] -> [ Primitive.Same_as_ocaml_repr ] | all -> all
      in
      Hashtbl.add out.externals description name;
      declare out
        [ (if description.prim_alloc then "external" else "external.noalloc");
          name;
          name_text (Primitive.native_name description);
          "(" ^ String.concat " " (List.map representation params) ^ ")";
          representation description.prim_native_repr_res
        ];
      name

let rec constant out ~floats = function
  | Const_base (Const_int value) -> text out (decimal value)
  | Const_base (Const_char value) -> text out (decimal (Char.code value))
  | Const_base (Const_int32 value) -> text out (Int32.to_string value ^ "l")
  | Const_base (Const_int64 value) -> text out (Int64.to_string value ^ "L")
  | Const_base (Const_nativeint value) -> text out (Nativeint.to_string value ^ "n")
  | Const_base (Const_float literal) -> text out (String.concat "" (String.split_on_char '_' literal))
  | Const_base (Const_string (contents, _, _)) | Const_immstring contents -> text out (quoted contents)
  | Const_block (tag, fields) -> constant_block out (decimal tag) fields
  | Const_float_array literals ->
      constant_block out floats (List.map (fun literal -> Const_base (Const_float literal)) literals)

and constant_block out tag fields =
  text out ("[" ^ tag ^ ":");
  List.iter
    (fun field ->
      text out " ";
      constant out ~floats:"floats" field)
    fields;
  text out "]"

let literal out ~floats value =
  constant out ~floats value;
  Option.iter (place out) (Facts.literal_place out.facts value)

let inline_flag = function
  | Default_inline -> ""
  | Always_inline -> ".inline"
  | Never_inline -> ".noinline"
  | Hint_inline -> ".hint"
  | Unroll count -> ".unroll=" ^ decimal (Int.max 0 (Int.min count 0xffff))

let specialise_flag = function
  | Default_specialise -> ""
  | Always_specialise -> ".specialise"
  | Never_specialise -> ".nospecialise"

let fresh_name out (binder : Facts.binder) =
  out.variable_count <- out.variable_count + 1;
  name_text binder.name ^ "/" ^ decimal out.variable_count

(* Writes a binder and gives its name. It is not yet in scope. *)
let binder out id shape_of =
  let binder = Facts.binder out.facts id in
  let name = fresh_name out binder in
  text out name;
  Option.iter (place out) binder.place;
  shape out "::" (shape_of binder);
  name

let own_shape (binder : Facts.binder) = Lazy.force binder.shape
let no_shape _ = Type_shape.Any

let binders out ids shape_of =
  text out " (";
  let names = List.mapi (fun index id -> if index > 0 then text out " "; binder out id shape_of) ids in
  text out ")";
  names

let in_scope out ids names write =
  List.iter2 (Ident.Tbl.add out.variables) ids names;
  write ();
  List.iter (Ident.Tbl.remove out.variables) ids

let is_compound = function
  | Lvar _ | Lmutvar _ | Lconst _ | Lapply _ | Lprim _ | Lstaticraise _ | Lassign _ | Lsend _ -> false
  | _ -> true

let rec expression out depth lambda =
  let inner = depth + 1 in
  let operands = List.iter (operand out inner) and line = on_new_line out inner in
  let form name location write =
    head out name location;
    write ();
    text out ")"
  in
  match lambda with
  | Lvar id | Lmutvar id -> text out (Ident.Tbl.find out.variables id)
  | Lconst value -> literal out ~floats:"floats" value
  | Lapply { ap_func; ap_args; ap_loc; ap_inlined; ap_specialised; _ } ->
      form ("apply" ^ inline_flag ap_inlined ^ specialise_flag ap_specialised) ap_loc (fun () ->
          operands (ap_func :: ap_args))
  | Lfunction definition -> function_ out depth definition
  | Llet _ | Lmutlet _ -> form "let" Loc_unknown (fun () -> bindings out inner lambda)
  | Lletrec (definitions, body) ->
      form "letrec" Loc_unknown (fun () ->
          let ids = List.map (fun { id; _ } -> id) definitions in
          in_scope out ids (binders out ids no_shape) (fun () ->
              List.iter (fun { def; _ } -> line (Lfunction def)) definitions;
              on_new_line out depth body))
  | Lprim (operation, args, location) ->
      primitive out inner (Facts.site out.facts location) operation args location
  | Lswitch (scrutinee, { sw_numconsts; sw_consts; sw_numblocks; sw_blocks; sw_failaction }, location) ->
      form "switch" location (fun () ->
          number out " " sw_numconsts;
          number out " " sw_numblocks;
          operands [ scrutinee ];
          List.iter (fun (key, body) -> case out inner ("int " ^ decimal key) body) sw_consts;
          List.iter (fun (key, body) -> case out inner ("tag " ^ decimal key) body) sw_blocks;
          Option.iter (case out inner "default") sw_failaction)
  | Lstringswitch (scrutinee, cases, otherwise, location) ->
      form "stringswitch" location (fun () ->
          operands [ scrutinee ];
          List.iter (fun (key, body) -> case out inner ("string " ^ quoted key) body) cases;
          Option.iter (case out inner "default") otherwise)
  | Lstaticraise (label, args) ->
      form "exit" Loc_unknown (fun () ->
          number out " " (Hashtbl.find out.labels label);
          operands args)
  | Lstaticcatch (body, (label, params), handler) ->
      form "catch" Loc_unknown (fun () ->
          let ids = List.map fst params in
          out.label_count <- out.label_count + 1;
          number out " " out.label_count;
          let names = binders out ids own_shape in
          Hashtbl.add out.labels label out.label_count;
          line body;
          Hashtbl.remove out.labels label;
          new_line out depth;
          text out "with";
          in_scope out ids names (fun () -> operands [ handler ]))
  | Ltrywith (body, id, handler) ->
      form "try" Loc_unknown (fun () ->
          operands [ body ];
          new_line out depth;
          text out "with ";
          in_scope out [ id ] [ binder out id no_shape ] (fun () -> operands [ handler ]))
  | Lifthenelse (condition, if_true, if_false) ->
      form "if" Loc_unknown (fun () ->
          (match condition with Lvar id -> Option.iter (place out) (Facts.take_test out.facts id) | _ -> ());
          operands [ condition ];
          List.iter line [ if_true; if_false ])
  | Lsequence _ ->
      let rec steps = function
        | Lsequence (first, rest) ->
            line first;
            steps rest
        | last -> line last
      in
      form "seq" Loc_unknown (fun () -> steps lambda)
  | Lwhile (condition, body) ->
      form "while" Loc_unknown (fun () ->
          operands [ condition ];
          line body)
  | Lfor (id, start, stop, direction, body) ->
      form (if direction = Upto then "for" else "for.down") Loc_unknown (fun () ->
          text out " ";
          let name = binder out id own_shape in
          operands [ start; stop ];
          in_scope out [ id ] [ name ] (fun () -> line body))
  | Lassign (id, value) -> form "assign" Loc_unknown (fun () -> operands [ Lmutvar id; value ])
  | Lsend (kind, meth, receiver, args, location) ->
      (* A cache only speeds a public call up. It takes the first two arguments. *)
      let args = if kind = Cached then List.drop 2 args else args in
      form (if kind = Self then "send.self" else "send") location (fun () ->
        operands (receiver :: meth :: args))
  | Levent (body, _) | Lifused (_, body) -> expression out depth body

and on_new_line out depth lambda =
  new_line out depth;
  expression out depth lambda

and operand out depth lambda =
  if is_compound lambda then new_line out depth else text out " ";
  expression out depth lambda

and case out depth key body =
  new_line out depth;
  text out key;
  operand out (depth + 1) body

and bindings out depth lambda =
  let bind id shape_of sign value body =
    new_line out depth;
    let name = binder out id shape_of in
    text out sign;
    operand out (depth + 1) value;
    in_scope out [ id ] [ name ] (fun () -> bindings out depth body)
  in
  match lambda with
  | Llet (kind, _, id, value, body) -> bind id (if kind = Strict then own_shape else no_shape) " =" value body
  | Lmutlet (_, id, value, body) -> bind id (fun binder -> Lazy.force binder.contents) " =mut" value body
  | body ->
      new_line out (depth - 1);
      text out "in";
      operand out (depth - 1) body

and function_ out depth { kind; params; body; attr; loc; _ } =
  let flag name holds = if holds then name else "" in
  let ids = List.map fst params in
  head out
    (String.concat ""
       [ "function";
         flag ".tupled" (kind = Tupled);
         flag ".stub" attr.stub;
         flag ".functor" attr.is_a_functor;
         inline_flag attr.inline;
         specialise_flag attr.specialise
       ])
    loc;
  let names = binders out ids own_shape in
  shape out "::" (Lazy.force (Facts.binder out.facts (List.hd (List.rev ids))).result);
  in_scope out ids names (fun () -> on_new_line out (depth + 1) body);
  text out ")"

and primitive out depth site operation args location =
  (match (Spelling.primitive site operation, operation) with
  | Some { head = name; index; name = member }, _ ->
      head out name location;
      Option.iter (number out " ") index;
      Option.iter (fun member -> text out (" #" ^ name_text member)) member
  | None, Pgetglobal id ->
      head out (if Ident.is_predef id then "predef" else "global") location;
      text out (" #" ^ name_text (Ident.name id))
  | None, Pccall description ->
      head out "ccall" location;
      text out (" " ^ external_name out description)
  | None, _ -> Misc.fatal_error "Native Lambda stores into no global");
  (match (operation, site, args) with
  | Pduparray _, _, [ Lconst value ] ->
      text out " ";
      literal out ~floats:"floatarray" value
  (* Every step of a module path has the whole path's location, and only the last has its name. *)
  | _, Some (Module_member _), [ Lprim (step, args, location) ] ->
      text out " ";
      primitive out depth None step args location
  | _ -> List.iter (operand out depth) args);
  text out ")"

let unit_text (source : Source.t) facts { main_module_block_size; required_globals; code; _ } =
  let out =
    { source;
      facts;
      body = Buffer.create 4096;
      declarations = Buffer.create 256;
      variables = Ident.Tbl.create 256;
      labels = Hashtbl.create 16;
      shapes = Hashtbl.create 16;
      externals = Hashtbl.create 16;
      variable_count = 0;
      label_count = 0
    }
  in
  let imports = List.map (fun id -> name_text (Ident.name id)) (Ident.Set.elements required_globals) in
  declare out ("imports" :: imports);
  on_new_line out 1 code;
  String.concat ""
    [ String.concat " "
        [ "(unit"; name_text source.unit_name; quoted source.file; decimal main_module_block_size ];
      Buffer.contents out.declarations;
      Buffer.contents out.body;
      ")\n"
    ]
