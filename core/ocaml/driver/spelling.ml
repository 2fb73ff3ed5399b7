open Lambda

type t = { head : string; index : int option; name : string option }

let boxed_integer = function Pint32 -> "int32" | Pint64 -> "int64" | Pnativeint -> "nativeint"

let array_kind = function
  | Pgenarray -> "genarray"
  | Paddrarray -> "addrarray"
  | Pintarray -> "intarray"
  | Pfloatarray -> "floatarray"

let flag name holds = if holds then name else ""
let mut mutability = flag ".mut" (mutability = Asttypes.Mutable)
let imm kind = flag ".imm" (kind = Immediate)
let init purpose = flag ".init" (purpose <> Assignment)
let unsafe = flag ".unsafe"
let int_test = function Ceq -> "==" | Cne -> "!=" | Clt -> "<" | Cle -> "<=" | Cgt -> ">" | Cge -> ">="

let float_test = function
  | CFeq -> "f=="
  | CFneq -> "f!="
  | CFlt -> "f<"
  | CFnlt -> "f<.not"
  | CFle -> "f<="
  | CFnle -> "f<=.not"
  | CFgt -> "f>"
  | CFngt -> "f>.not"
  | CFge -> "f>="
  | CFnge -> "f>=.not"

let machine_constant = function
  | Big_endian -> "big_endian"
  | Word_size -> "word_size"
  | Int_size -> "int_size"
  | Max_wosize -> "max_wosize"
  | Ostype_unix -> "ostype_unix"
  | Ostype_win32 -> "ostype_win32"
  | Ostype_cygwin -> "ostype_cygwin"
  | Backend_type -> "backend_type"

let label (site : Facts.site option) index =
  match site with
  | Some (Record { labels; _ }) ->
      (* An extension's fields follow its constructor. *)
      let position = match labels.(0).lbl_repres with Record_extension _ -> index - 1 | _ -> index in
      if position >= 0 && position < Array.length labels then Some labels.(position) else None
  | _ -> None

let field_name (site : Facts.site option) index =
  match site with
  | Some (Module_member name) -> Some name
  | _ -> Option.map (fun (label : Types.label_description) -> label.lbl_name) (label site index)

let float_field_mutability (site : Facts.site option) index =
  match (site, label site index) with
  | Some (Record { reliable = true; _ }), Some label -> label.lbl_mut
  | _ -> Mutable

let primitive (site : Facts.site option) primitive =
  let plain head = Some { head; index = None; name = None } in
  let indexed ?name head index = Some { head; index = Some index; name } in
  let field head index = indexed ?name:(field_name site index) head index in
  let boxed head size = plain (head ^ "." ^ boxed_integer size) in
  let array head kind flags = plain (head ^ "." ^ array_kind kind ^ flags) in
  let access head bits unchecked = indexed (head ^ unsafe unchecked) bits in
  match primitive with
  | Pgetglobal _ | Psetglobal _ | Pccall _ -> None
  | Pbytes_to_string | Pbytes_of_string -> plain "id"
  | Pignore -> plain "ignore"
  | Popaque -> plain "opaque"
  | Praise Raise_regular -> plain "raise"
  | Praise Raise_reraise -> plain "reraise"
  | Praise Raise_notrace -> plain "raise_notrace"
  | Psequand -> plain "&&"
  | Psequor -> plain "||"
  | Pnot -> plain "not"
  | Pmakeblock (tag, Immutable, _) when tag = Obj.object_tag -> indexed "makeblock.unique" tag
  | Pmakeblock (tag, mutability, _) ->
      let name = match site with Some (Constructor name) -> Some name | _ -> None in
      indexed ?name ("makeblock" ^ mut mutability) tag
  | Pfield (index, kind, mutability) -> field ("field" ^ mut mutability ^ imm kind) index
  | Psetfield (index, kind, purpose) -> field ("setfield" ^ imm kind ^ init purpose) index
  | Pfloatfield index -> field ("floatfield" ^ mut (float_field_mutability site index)) index
  | Psetfloatfield (index, purpose) -> field ("setfloatfield" ^ init purpose) index
  | Pfield_computed -> plain "field_computed"
  | Psetfield_computed (kind, purpose) -> plain ("setfield_computed" ^ imm kind ^ init purpose)
  | Pduprecord (layout, _) -> plain ("duprecord" ^ flag ".float" (layout == Record_float))
  | Poffsetref amount -> indexed "offsetref" amount
  | Pisint -> plain "isint"
  | Pisout -> plain "isout"
  | Poffsetint amount -> indexed "offset" amount
  | Pnegint -> plain "neg"
  | Paddint -> plain "+"
  | Psubint -> plain "-"
  | Pmulint -> plain "*"
  | Pdivint safety -> plain ("/" ^ unsafe (safety = Unsafe))
  | Pmodint safety -> plain ("mod" ^ unsafe (safety = Unsafe))
  | Pandint -> plain "and"
  | Porint -> plain "or"
  | Pxorint -> plain "xor"
  | Plslint -> plain "lsl"
  | Plsrint -> plain "lsr"
  | Pasrint -> plain "asr"
  | Pintcomp test -> plain (int_test test)
  | Pcompare_ints -> plain "compare"
  | Pbswap16 -> plain "bswap"
  | Pnegbint size -> boxed "neg" size
  | Paddbint size -> boxed "+" size
  | Psubbint size -> boxed "-" size
  | Pmulbint size -> boxed "*" size
  | Pdivbint { size; is_safe } -> boxed ("/" ^ unsafe (is_safe = Unsafe)) size
  | Pmodbint { size; is_safe } -> boxed ("mod" ^ unsafe (is_safe = Unsafe)) size
  | Pandbint size -> boxed "and" size
  | Porbint size -> boxed "or" size
  | Pxorbint size -> boxed "xor" size
  | Plslbint size -> boxed "lsl" size
  | Plsrbint size -> boxed "lsr" size
  | Pasrbint size -> boxed "asr" size
  | Pbintcomp (size, test) -> boxed (int_test test) size
  | Pcompare_bints size -> boxed "compare" size
  | Pbbswap size -> boxed "bswap" size
  | Pintoffloat -> plain "to_int.float"
  | Pfloatofint -> plain "to_float"
  | Pintofbint size -> boxed "to_int" size
  | Pbintofint target -> plain ("to_" ^ boxed_integer target)
  | Pcvtbint (size, target) -> boxed ("to_" ^ boxed_integer target) size
  | Pnegfloat -> plain "fneg"
  | Pabsfloat -> plain "fabs"
  | Paddfloat -> plain "f+"
  | Psubfloat -> plain "f-"
  | Pmulfloat -> plain "f*"
  | Pdivfloat -> plain "f/"
  | Pfloatcomp test -> plain (float_test test)
  | Pcompare_floats -> plain "fcompare"
  | Pstringlength -> plain "string_length"
  | Pbyteslength -> plain "bytes_length"
  | Pstringrefs -> access "string_get" 8 false
  | Pstringrefu -> access "string_get" 8 true
  | Pstring_load_16 unchecked -> access "string_get" 16 unchecked
  | Pstring_load_32 unchecked -> access "string_get" 32 unchecked
  | Pstring_load_64 unchecked -> access "string_get" 64 unchecked
  | Pbytesrefs -> access "bytes_get" 8 false
  | Pbytesrefu -> access "bytes_get" 8 true
  | Pbytes_load_16 unchecked -> access "bytes_get" 16 unchecked
  | Pbytes_load_32 unchecked -> access "bytes_get" 32 unchecked
  | Pbytes_load_64 unchecked -> access "bytes_get" 64 unchecked
  | Pbytessets -> access "bytes_set" 8 false
  | Pbytessetu -> access "bytes_set" 8 true
  | Pbytes_set_16 unchecked -> access "bytes_set" 16 unchecked
  | Pbytes_set_32 unchecked -> access "bytes_set" 32 unchecked
  | Pbytes_set_64 unchecked -> access "bytes_set" 64 unchecked
  | Pbigstring_load_16 unchecked -> access "bigstring_get" 16 unchecked
  | Pbigstring_load_32 unchecked -> access "bigstring_get" 32 unchecked
  | Pbigstring_load_64 unchecked -> access "bigstring_get" 64 unchecked
  | Pbigstring_set_16 unchecked -> access "bigstring_set" 16 unchecked
  | Pbigstring_set_32 unchecked -> access "bigstring_set" 32 unchecked
  | Pbigstring_set_64 unchecked -> access "bigstring_set" 64 unchecked
  | Pmakearray (kind, mutability) -> (
      match site with
      | Some (Record _) -> indexed ("makeblock.float" ^ mut mutability) Obj.double_array_tag
      | _ -> array "makearray" kind (mut mutability))
  | Pduparray (kind, mutability) -> array "duparray" kind (mut mutability)
  | Parraylength kind -> array "array_length" kind ""
  | Parrayrefs kind -> array "array_get" kind ""
  | Parrayrefu kind -> array "array_get" kind ".unsafe"
  | Parraysets kind -> array "array_set" kind ""
  | Parraysetu kind -> array "array_set" kind ".unsafe"
  | Pbigarrayref (unchecked, dimensions, _, _) -> access "bigarray_get" dimensions unchecked
  | Pbigarrayset (unchecked, dimensions, _, _) -> access "bigarray_set" dimensions unchecked
  | Pbigarraydim dimension -> indexed "bigarray_dim" dimension
  | Pctconst constant -> plain (machine_constant constant)
  | Prunstack -> plain "runstack"
  | Pperform -> plain "perform"
  | Presume -> plain "resume"
  | Preperform -> plain "reperform"
  | Patomic_load { immediate_or_pointer } -> plain ("atomic_load" ^ imm immediate_or_pointer)
  | Patomic_exchange -> plain "atomic_exchange"
  | Patomic_cas -> plain "atomic_cas"
  | Patomic_fetch_add -> plain "atomic_fetch_add"
  | Pdls_get -> plain "dls_get"
  | Ppoll -> plain "poll"
  | Pint_as_pointer -> plain "int_as_pointer"
