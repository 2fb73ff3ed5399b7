(* A stack machine and a compiler for it: the size of program that a lecture uses. *)
type expr =
  | Num of int
  | Var
  | Add of expr * expr
  | Mul of expr * expr

type op = Push of int | Load | Plus | Times

let[@inline] apply op a b = match op with Plus -> a + b | _ -> a * b

let rec compile expr code =
  match expr with
  | Num n -> Push n :: code
  | Var -> Load :: code
  | Add (a, b) -> compile a (compile b (Plus :: code))
  | Mul (a, b) -> compile a (compile b (Times :: code))

let rec execute x code stack =
  match code, stack with
  | [], [ result ] -> Some result
  | Push n :: code, _ -> execute x code (n :: stack)
  | Load :: code, _ -> execute x code (x :: stack)
  | op :: code, b :: a :: stack -> execute x code (apply op a b :: stack)
  | _ -> None

let polynomial coefficients =
  List.fold_left (fun sum c -> Add (Mul (sum, Var), Num c)) (Num 0) coefficients

let total code =
  let sum = ref 0 in
  for x = 1 to 10 do
    match execute x code [] with
    | Some value -> sum := !sum + value
    | None -> failwith "bad code"
  done;
  !sum

let () = print_int (total (compile (polynomial [ 3; 0x3fffffff + 1; 7 ]) []))
let last = 1
