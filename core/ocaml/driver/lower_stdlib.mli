(** [lower_stdlib.byte SOURCES OUTPUT] takes the stdlib folder of a built OCaml tree. It fills OUTPUT with
    each unit's interface, source and Lambda text, and with units.txt, which lists them in link order. *)
