(* Formatting and parsing of numbers, and the float functions. The output is the same at every width. *)
let attempt f = try f () with Failure m -> "Failure " ^ m
let row items = print_endline (String.concat " " items)

let () =
  Printf.printf "%5d|%-5d|%05d|%+d|% d|%x|%#X|%o|%.3d\n" 42 42 (-42) 42 42 255 255 8 7;
  Printf.printf "%lu %lx %Lu %Lx %nd\n" (-1l) Int32.min_int (-1L) Int64.min_int (-7n);
  Printf.printf "%f %.2e %g %10.3f|%F %F %.20g\n" 1.5 12345.678 1e-5 3.14159 1. infinity 0.1;
  Printf.printf "%h %h %h %.1h %.0h %.15h %+h %h\n" 1. 0.1 5e-324 1.09375 1.5 1. 2. (-0.);
  print_endline (Printf.sprintf "%80.70f" 0.1);
  row (List.map (fun s -> attempt (fun () -> string_of_int (int_of_string s)))
         [ "0"; "-0x1F"; "+0b101"; "0o17"; "1_000"; "0u12"; ""; "-"; "0x"; "_1"; "12a"; "99999999999999999999" ]);
  row (List.map (fun s -> attempt (fun () -> Int32.to_string (Int32.of_string s)))
         [ "2147483647"; "2147483648"; "-2147483648"; "-2147483649"; "0xffffffff"; "0x100000000" ]);
  row (List.map (fun s -> attempt (fun () -> Int64.to_string (Int64.of_string s)))
         [ "-9223372036854775808"; "9223372036854775808"; "0u18446744073709551615"; "0u18446744073709551616" ]);
  row (List.map (fun s -> attempt (fun () -> string_of_float (float_of_string s)))
         [ "1_0.5"; "0x1.8p1"; "1e400"; "-inf"; "nan"; ""; "1.0x" ]);
  row (List.map string_of_float
         [ sqrt 2.; 2. ** 10.; Float.round (-2.5); Float.trunc 2.7; Float.rem 7. 4.; Float.fma 2. 3. 4.;
           ldexp 1.5 4; fst (frexp 24.); fst (modf 2.25); Float.succ 1. -. 1.; Int32.float_of_bits 0x3fc00000l ]);
  Printf.printf "%Lx %ld %Ld\n" (Int64.bits_of_float (-0.)) (Int32.of_float (-7.9)) (Int64.of_float 1e18);
  Printf.printf "%b %b\n" (classify_float 1e-310 = FP_subnormal) (Float.sign_bit (-0.));
  Scanf.sscanf "12 abc 2.5" "%d %s %f" (Printf.printf "%d %s %g\n")
