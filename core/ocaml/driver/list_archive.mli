(** [list_archive.byte FILE.cma] prints the names of the .cmo files that the archive was made from. *)
