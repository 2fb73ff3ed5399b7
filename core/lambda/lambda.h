#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lambda/attributes.h"
#include "lambda/primitive.h"
#include "support/diagnostic.h"
#include "support/interner.h"
#include "support/store.h"
#include "target/width.h"

// Lambda, the untyped tree that OCaml's front end produces. It is the same at every machine width.
namespace flambdascope::lambda {

using NodeId = Id<struct Node>;
using IdentId = Id<struct Ident>;
using ShapeId = Id<struct Shape>;
using ConstantId = Id<struct Constant>;
using PlaceId = Id<Extent>;
// The label of a static catch. Labels are dense in a unit.
using ExitId = Id<struct ExitTag>;

// One non-constant constructor, or a tuple or record.
struct BlockShape {
  uint32_t tag = 0;
  Range<ShapeId> fields{};
};

// What the source type says about a value. No id means any value. Shapes are finite and shared.
struct Shape {
  enum class Form : uint8_t { immediate, boxed_number, variant, float_block, array };
  Form form = Form::immediate;
  Kind number = Kind::float64;             // boxed_number
  ArrayKind element = ArrayKind::generic;  // array
  uint32_t count = 0;          // variant: the constant constructors are 0 to count - 1; float_block: its size
  Range<BlockShape> blocks{};  // variant; every field is immutable
};

// Each identifier has one binder.
struct Ident {
  StringId name{};
  PlaceId place{};
  ShapeId shape{};
  bool user_visible = false;  // Written in the source, as opposed to invented by the translator.
  bool on_heap = false;       // A parameter whose mode rules out a value on the stack.
};

struct Constant {
  enum class Form : uint8_t { integer, boxed_number, string, block, float_block, float_array };
  Form form = Form::integer;
  Kind number = Kind::value;   // boxed_number
  int64_t value = 0;           // integer; boxed_number, a float by its bits; block: the tag
  StringId text{};             // string
  Range<ConstantId> fields{};  // block; float_block and float_array, whose fields are boxed floats
};

struct Var {
  IdentId ident;
};
struct MutableVar {
  IdentId ident;
};
struct Literal {
  ConstantId constant;
};
// What a call has to do with regions.
struct CallMode {
  bool is_local = false;       // Its result may be on the stack.
  bool closes_region = false;  // It is in tail position, so the region around it ends first.
};
struct Apply {
  NodeId function;
  Range<NodeId> args;
  InlineAttribute inlined{};
  Request specialised = Request::by_default;
  CallMode mode{};
};
struct Function {
  Range<IdentId> params;
  NodeId body;
  ShapeId result{};
  InlineAttribute inline_attribute{};
  Request specialise = Request::by_default;
  Request loop = Request::by_default;
  bool tupled = false;
  bool stub = false;
  bool is_functor = false;
  bool is_local = false;  // Its closure is on the stack.
  Range<char> text{};     // Where it stands in the Lambda text.
};
struct Let {
  IdentId ident;
  NodeId value;
  NodeId body;
  bool is_mutable = false;
};
// Every node in `functions` is a Function.
struct LetRec {
  Range<IdentId> idents;
  Range<NodeId> functions;
  NodeId body;
};
struct Operation {
  Primitive primitive;
  Range<NodeId> args;
};
struct Case {
  int64_t key = 0;  // An integer, a tag, or in a StringSwitch the index of a StringId.
  NodeId body{};
};
struct Switch {
  NodeId scrutinee;
  uint32_t constant_count = 0;  // Of the type, listed here or not.
  uint32_t block_count = 0;
  Range<Case> constants{};
  Range<Case> blocks{};
  NodeId otherwise{};
  bool is_open = false;  // The type may have more constructors than the counts say.
};
struct StringSwitch {
  NodeId scrutinee;
  Range<Case> cases;
  NodeId otherwise{};
};
struct Exit {
  ExitId label;
  Range<NodeId> args;
};
struct Catch {
  NodeId body;
  ExitId label;
  Range<IdentId> params;
  NodeId handler;
  bool is_exclave = false;  // The handler runs after the end of the region around the catch.
};
struct Try {
  NodeId body;
  IdentId exception;
  NodeId handler;
  bool has_region = false;  // The body puts values on the stack, which the handler frees.
};
// The condition is a boolean: the immediate 0 or 1.
struct If {
  NodeId condition;
  NodeId then;
  NodeId otherwise;
};
struct Sequence {
  NodeId first;
  NodeId second;
};
struct While {
  NodeId condition;
  NodeId body;
};
struct For {
  IdentId counter;
  NodeId start;
  NodeId stop;
  NodeId body;
  bool downwards = false;
};
struct Assign {
  IdentId ident;
  NodeId value;
};
// A method call. `method` is an index into the object's table if `on_self`, and otherwise a label's hash.
struct Send {
  NodeId object;
  NodeId method;
  Range<NodeId> args;
  bool on_self = false;
  CallMode mode{};
};
// What the body puts on the stack is freed when it ends.
struct Region {
  NodeId body;
};
// In tail position of a region: ends it, and runs the body in the region around that.
struct Exclave {
  NodeId body;
};

struct Node {
  std::variant<Var, MutableVar, Literal, Apply, Function, Let, LetRec, Operation, Switch, StringSwitch, Exit,
               Catch, Try, If, Sequence, While, For, Assign, Send, Region, Exclave>
      form;
  PlaceId place{};
};

// A compilation unit. `body` evaluates to its module block, which has `field_count` fields.
struct Unit {
  std::string name;
  std::string file;                  // The text that `places` refer to.
  std::vector<std::string> imports;  // The units that it names, or that must be initialised before it.
  NodeId body;
  uint32_t field_count = 0;
  uint32_t exit_count = 0;
  bool is_foreign = false;  // Another compiler made it, so what it imports is not the bundled library.
  bool has_stack_values = false;

  Interner strings;
  Store<Node> nodes;
  Store<Ident> idents;
  Store<Constant> constants;
  Store<Shape> shapes;
  Store<Extent> places;
  Store<External> externals;
  Pool<NodeId> node_lists;
  Pool<IdentId> ident_lists;
  Pool<ConstantId> constant_lists;
  Pool<ShapeId> shape_lists;
  Pool<BlockShape> block_shapes;
  Pool<Case> cases;
  Pool<Kind> kind_lists;
};

}  // namespace flambdascope::lambda
