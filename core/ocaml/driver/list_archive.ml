let () =
  List.iter (fun name -> print_endline (String.uncapitalize_ascii name ^ ".cmo")) (Archive.units Sys.argv.(1))
