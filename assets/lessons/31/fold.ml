let[@inline never] sum list =
  List.fold_left ( +. ) 0.0 list

let numbers = List.init 1000 float

let () =
  print_int (truncate (sum numbers))

(* @lesson Max: a fold over floats
   @options -Omax
   `List.fold_left` is inlined, and becomes a loop. But it is polymorphic, so nothing declares that what it
   carries round is a float.

   `-Omax` looks at what is really passed.

   @stop enter_loop in sum
   @options -O3
   @show term types
   At `-O3` a loop's parameters have only their declared types, and that of `accu_1` is unknown. It is not
   unboxed, so each turn boxes its sum.

   @stop finish_unit
   @options -O3
   @show output
   Of the words allocated after simplification, 5,000 are the list itself. The fold adds two more for each
   element.

   @stop split_parameter in sum
   @show term
   At `-Omax` the rebuilt function is looked at whole. Every value that reaches `accu_1` is a boxed float: 0.0,
   or the last turn's sum.
   @ask What can the loop carry instead?
   @answer The naked number. A box is made only on the way out, and a flag says when there is one already, as
   there is for an empty list.

   @stop finish_unit
   @show output
   The same run at `-Omax`. The list still costs 5,000 words, but the fold now makes one box in all.

   @try Fold a pair instead: carry the sum and the count, and return their quotient. Run it at levels 3 and
   max.
   @show output *)
