type shape =
  | Dot
  | Square of int
  | Rect of int * int

let area shape =
  match shape with
  | Dot -> 0
  | Square s -> s * s
  | Rect (w, h) -> w * h

(* @lesson Matches become switches
   At run time `Dot` is the integer 0. `Square s` is a block with tag 0 and one field, and `Rect (w, h)` is a
   block with tag 1 and two fields.

   Flambda 2 has no patterns. Its only way to branch is a switch on a number.

   @stop convert_match in area
   @show term graph
   One of the three constructors is an integer, and two are blocks.
   @ask What must the code ask first?
   @answer Whether `shape` is an integer, since only a block has a tag to read. Then comes a switch on the
   integer, or one on `tag_of shape`.

   @stop convert_primitive in area about `name: s`
   @show term
   Binding a pattern's variable is a load. In the handler for `Square`, `s` is field 0 of the block. Nothing is
   checked again: the switch has done that.

   @stop pass_value at `w * h`
   @show term graph
   The match is the last thing that `area` does, so each case jumps straight to `return`. No join is needed.

   @try Remove `Dot` from the type and from the match. Which of the three switches are left? *)
