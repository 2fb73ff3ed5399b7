#include "fuzz/prelude.h"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <unordered_set>

#include "fuzz/form.h"

namespace flambdascope::fuzz {
namespace {

struct Definition {
  std::string_view names;
  std::string_view text;
};

// Each uses only those above it.
// clang-format off
constexpr Definition definitions[] = {
    {"colour Red Green Blue Cyan Pink", "type colour = Red | Green | Blue | Cyan | Pink"},
    {"shape Dot Blank Line Rect Disc Moved", "type shape = Dot | Blank | Line of int | Rect of int * int | Disc of float | Moved of {by : int; inner : shape}"},
    {"tag", "type tag = [`A | `B | `C of int | `D of int]"},
    {"vec vx vy", "type vec = {vx : float; vy : float}"},
    {"sum total last", "type sum = {mutable total : float; mutable last : float}"},
    {"box id item", "type 'a box = {id : int; item : 'a}"},
    {"cell hits key held", "type 'a cell = {mutable hits : int; key : int; mutable held : 'a}"},
    {"unwrap", "type 'a wrap = Wrap of 'a [@@unboxed]\nlet unwrap (Wrap x) = x"},
    {"Stop", "exception Stop of int"},
    {"S", "module type S = sig val base : int val step : int -> int end"},
    {"Zero", "module Zero = struct let base = 0 let step x = x + 1 end"},
    {"dice roll", "let dice = ref 0\nlet[@inline never] roll () = dice := (!dice * 75 + 74) mod 65537; (!dice lsr 3) land 3"},
    {"flip", "let[@inline never] flip () = roll () < 2"},
    {"truncated", "let[@inline] truncated x = if abs_float x < 1e9 then int_of_float x else 0"},
    {"joined", "let joined a b = if String.length a > 20 || String.length b > 20 then b else a ^ b"},
    {"twice", "let[@inline] twice f x = f (f x)"},
    {"compose", "let[@inline] compose f g x = f (g x)"},
    {"any_compare", "let any_compare a b = compare a b"},
    {"any_eq", "let any_eq a b = a = b"},
    {"any_ne", "let any_ne a b = a <> b"},
    {"any_lt", "let any_lt a b = a < b"},
    {"any_le", "let any_le a b = a <= b"},
    {"any_gt", "let any_gt a b = a > b"},
    {"any_ge", "let any_ge a b = a >= b"},
    {"any_array", "let[@inline] any_array a b = [|a; b|]"},
    {"any_get", "let[@inline] any_get a i = a.(i)"},
    {"any_set", "let[@inline] any_set a i x = a.(i) <- x"},
    // Inlined with a known value and an unknown witness, all arms but one misuse the value.
    {"weigh", "type _ ty = Int : int ty | Float : float ty | Pair : (int * int) ty | Text : string ty\n"
              "let[@inline] weigh (type a) (t : a ty) (x : a) = match t with\n"
              "  Int -> x + 1 | Float -> if x > 1. then 1 else 2 | Pair -> fst x - snd x | Text -> String.length x"},
    {"weigh_code", "type _ code = Code : (int -> int) code | Long : int64 code | Floats : float array code | Shape : shape code\n"
                   "let[@inline] weigh_code (type a) (t : a code) (x : a) = match t, x with\n"
                   "  Code, f -> f 1 | Long, n -> Int64.to_int n | Floats, a -> if a.(0) > 0. then 1 else 0\n"
                   "| Shape, (Line n | Rect (_, n)) -> n | Shape, _ -> 3"},
    // In each arm a join or a loop has a parameter whose declared type holds only there.
    {"weigh_all", "type _ sort = Any : 'a sort | Int2 : (int * int) sort | Real : float sort\n"
                  "let[@inline] weigh_all : type a. a sort -> a -> int = fun t x -> match t with Any -> 7\n"
                  "| Int2 -> let r = ref x in for i = 1 to 2 do r := (snd !r + i, fst !r) done; fst !r\n"
                  "| Real -> let y : float = if Sys.opaque_identity true then x else 1.5 in compare y 1."},
    {"w_string", "let[@inline never] w_string s = (print_string [@inlined never]) s; (print_char [@inlined never]) ' '"},
    {"w_int", "let[@inline never] w_int n = w_string (string_of_int n)"},
    {"w_bool", "let w_bool b = w_string (if b then \"T\" else \"F\")"},
    {"w_char", "let w_char c = w_int (Char.code c)"},
    {"w_int32", "let w_int32 n = w_string (Int32.to_string n)"},
    {"w_int64", "let w_int64 n = w_string (Int64.to_string n)"},
    {"w_nativeint", "let w_nativeint n = w_string (Nativeint.to_string n)"},
    // A NaN's sign and payload are not specified.
    {"w_float", "let[@inline never] w_float (x : float) = if x <> x then w_string \"nan\" else w_int64 (Int64.bits_of_float x)"},
    {"w_colour", "let w_colour (c : colour) = w_int (Obj.magic c)"},
    {"w_shape", "let rec w_shape = function Dot -> w_int 0 | Blank -> w_int 1 | Line n -> w_int n\n"
                "  | Rect (a, b) -> w_int a; w_int b | Disc r -> w_float r | Moved m -> w_int m.by; w_shape m.inner"},
    {"w_tag", "let w_tag : tag -> unit = function `A -> w_int 0 | `B -> w_int 1 | `C n -> w_int n | `D n -> w_int (lnot n)"},
    {"w_vec", "let w_vec v = w_float v.vx; w_float v.vy"},
    {"w_sum", "let w_sum s = w_float s.total; w_float s.last"},
    {"w_pair", "let w_pair f g (a, b) : unit = f a; g b"},
    {"w_result", "let w_result f g = function Ok a -> f a | Error b -> w_int 1; g b"},
    {"w_option", "let w_option f = function None -> w_string \"-\" | Some a -> f a"},
    {"w_list", "let rec w_list f = function [] -> w_string \".\" | a :: r -> f a; w_list f r"},
    {"w_array", "let w_array f a = for i = 0 to Array.length a - 1 do f a.(i) done"},
    {"w_ref", "let w_ref f r : unit = f !r"},
    {"w_box", "let w_box f b : unit = w_int b.id; f b.item"},
    {"w_cell", "let w_cell f c : unit = w_int c.hits; w_int c.key; f c.held"},
    {"w_function", "let w_function x w f : unit = w (f x)"},
    {"w_lazy", "let w_lazy f (lazy x) : unit = f x"},
    {"w_package", "let w_package (module M : S) = w_int (M.step M.base)"},
    {"w_exn", "let[@inline never] w_exn e = w_string (match e with Exit -> \"Exit\" | Not_found -> \"Not_found\" | Invalid_argument s -> s | _ -> \"!\")"},
};
// clang-format on

void add_words(std::string_view text, std::unordered_set<std::string_view>& words) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (const char* at = text.begin(); at != text.end();) {
    const char* end = std::find_if_not(at, text.end(), is_letter);
    words.emplace(at, end);
    at = std::find_if(end, text.end(), is_letter);
  }
}

}  // namespace

auto with_prelude(const std::string& program) -> std::string {
  std::unordered_set<std::string_view> words;
  add_words(program, words);
  std::string prelude;
  for (const Definition& definition : definitions | std::views::reverse) {
    const auto is_mentioned = [&](std::string_view name) { return words.contains(name); };
    if (std::ranges::none_of(split(definition.names, " "), is_mentioned)) continue;
    add_words(definition.text, words);
    prelude.insert(0, std::string(definition.text) + "\n");
  }
  return prelude + program;
}

}  // namespace flambdascope::fuzz
