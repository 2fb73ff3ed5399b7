let units path =
  In_channel.with_open_bin path (fun channel ->
      seek_in channel (String.length Config.cma_magic_number);
      seek_in channel (input_binary_int channel);
      let archive : Cmo_format.library = input_value channel in
      List.map (fun ({ cu_name = Compunit name; _ } : Cmo_format.compilation_unit) -> name) archive.lib_units)
