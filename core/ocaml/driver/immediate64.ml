open Types

let mark = "immediate64"

let mentions_mark text =
  let rec from start =
    match String.index_from_opt text start '6' with
    | None -> false
    | Some six ->
        let first = six - String.index mark '6' in
        (first >= 0 && first + String.length mark <= String.length text
          && String.sub text first (String.length mark) = mark)
        || from (six + 1)
  in
  from 0

let parsetree_mapper ~text =
  let keep attribute = not (Builtin_attributes.has_attribute mark [ attribute ]) in
  let attributes self all = Ast_mapper.default_mapper.attributes self (List.filter keep all) in
  if mentions_mark text then Some { Ast_mapper.default_mapper with attributes } else None

let rec forget signature = List.map forget_in_item signature

and forget_in_item = function
  | Sig_type (id, ({ type_immediate = Always_on_64bits; _ } as declaration), recursive, visibility) ->
      Sig_type (id, { declaration with type_immediate = Unknown; type_attributes = [] },
        recursive, visibility)
  | Sig_module (id, presence, declaration, recursive, visibility) ->
      Sig_module (id, presence, { declaration with md_type = forget_in_module declaration.md_type },
        recursive, visibility)
  | item -> item

and forget_in_module = function
  | Mty_signature signature -> Mty_signature (forget signature)
  | Mty_functor (param, result) -> Mty_functor (param, forget_in_module result)
  | named -> named
