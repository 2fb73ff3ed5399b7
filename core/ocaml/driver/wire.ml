let read channel =
  In_channel.input_line channel
  |> Option.map (fun length -> really_input_string channel (int_of_string length))

let write channel =
  List.iter (fun field ->
      output_string channel (string_of_int (String.length field));
      output_char channel '\n';
      output_string channel field)
