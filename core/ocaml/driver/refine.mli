(** Takes the translator's Lambda to what a native middle end starts from: simplified, with the defaults of
    optional arguments in wrappers, with every condition a boolean, and with the loads that can never change
    marked immutable. Adds to the facts what it learns about invented variables. *)
val run : Facts.t -> Lambda.lambda -> Lambda.lambda
