(** [driver STDLIB] translates a program. It reads four fields for each file from standard input: the
    unit's name, the file's name, [ml] or [mli], and the text. An interface comes before its implementation.
    It writes records until the first error:

    - [unit], the unit's name, the file's name, the Lambda text;
    - [error] or [warning], the file's name, line, column, end line, end column, the message. *)
