type t =
  { unit_name : string;
    file : string;
    is_interface : bool;
    text : string;
    line_starts : int array Lazy.t
  }

type extent = { line : int; column : int; end_line : int; end_column : int }

let line_starts text =
  let rec from start starts =
    match String.index_from_opt text start '\n' with
    | Some newline -> from (newline + 1) (start :: starts)
    | None -> Array.of_list (List.rev (start :: starts))
  in
  from 0 []

let make ~unit_name ~file ~is_interface text =
  { unit_name; file; is_interface; text; line_starts = lazy (line_starts text) }

(* Counts from 0. The lexer's own count is right unless there are line directives. *)
let line_index (starts : int array) ({ pos_lnum; pos_bol; pos_cnum; _ } : Lexing.position) =
  let rec search low high =
    if high - low <= 1 then low
    else
      let middle = (low + high) / 2 in
      if starts.(middle) <= pos_cnum then search middle high else search low middle
  in
  if pos_lnum >= 1 && pos_lnum <= Array.length starts && starts.(pos_lnum - 1) = pos_bol then pos_lnum - 1
  else search 0 (Array.length starts)

let extent source ({ loc_start; loc_end; _ } : Location.t) =
  if loc_start.pos_cnum < 0 || loc_end.pos_cnum < loc_start.pos_cnum then None
  else
    let starts = Lazy.force source.line_starts in
    let first = line_index starts loc_start and last = line_index starts loc_end in
    Some
      { line = first + 1;
        column = loc_start.pos_cnum - starts.(first);
        end_line = last + 1;
        end_column = loc_end.pos_cnum - starts.(last)
      }
