(* What these functions allocate is lifted to toplevel, although it holds a value that each loads from
   another unit. Their own variables for that value must not be used by their callers. *)
let pair () = (stdout, "a")
let printer () = let channel = stdout in fun text -> output_string channel text
let () = output_string (fst (pair ())) (snd (pair ())); printer () "b\n"
