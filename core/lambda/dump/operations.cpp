// A dump's primitives and C calls.
#include <fmt/format.h>

#include <charconv>

#include "lambda/constants.h"
#include "lambda/dump/unit_reader.h"

namespace flambdascope::lambda {
namespace {

constexpr int64_t object_tag = 248;

auto meaning_with(std::string_view head, int64_t index = 0) -> Meaning {
  Meaning meaning{find_primitive(head), find_primitive(head)->primitive, true};
  meaning.primitive.index = index;
  return meaning;
}

auto whole_number(std::string_view text) -> std::optional<int64_t> {
  int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// `-1+` adds to an integer, and `+:=1` to a ref.
auto offset_in(std::string_view name) -> std::optional<Meaning> {
  constexpr std::string_view increment = "+:=";
  const bool is_ref = name.starts_with(increment);
  if (!is_ref && !name.ends_with('+')) return std::nullopt;
  const auto offset = whole_number(is_ref ? name.substr(increment.size()) : name.substr(0, name.size() - 1));
  return offset ? std::optional(meaning_with(is_ref ? "offsetref" : "offset", *offset)) : std::nullopt;
}

auto is_on_arrays(Op op) -> bool { return op >= Op::make_array && op <= Op::array_set; }

// An initialised module, or a variable whose kind lists its fields, whatever the printer says of the load.
auto never_changes(const Unit& unit, NodeId block) -> bool {
  const auto* var = std::get_if<Var>(&unit.nodes[block].form);
  const ShapeId shape = var != nullptr ? unit.idents[var->ident].shape : ShapeId{};
  return shape ? unit.shapes[shape].form == Shape::Form::variant
               : operation_in(unit.nodes[block], Op::global) != nullptr;
}

// A C function may have any name, so only these are taken for primitives of OxCaml's.
auto may_be_extension(std::string_view name) -> bool {
  for (const std::string_view start : {"make_unboxed",   "makemixed",     "makeufloat",
                                       "mixedfield",     "setmixedfield", "ufloatfield",
                                       "setufloatfield", "unbox_",        "unboxed_product",
                                       "box_",           "idx_",          "isnull",
                                       "join_vec",       "split_vec",     "reinterpret_",
                                       "get_header",     "with_stack",    "probe_is_enabled",
                                       "tls_get",        "domain_index",  "array_element_size"}) {
    if (name.starts_with(start)) return true;
  }
  return !is_c_identifier(name);
}

}  // namespace

//   (global Stdlib!)    (global Not_found/7!)    (getpredef Not_found/7!!)
auto DumpReader::global() -> NodeId {
  scanner_.accept_keyword("static");
  const auto start = scanner_.mark();
  const std::string_view token = read_token(scanner_);
  const std::string_view name = token.substr(0, token.find_first_of("/!"));
  if (name.empty() || !token.ends_with('!'))
    scanner_.fail_at(start, "Expected the name of a global, as in Stdlib!.");
  const bool is_predefined = token[name.size()] == '/' || token.ends_with("!!");
  if (!is_predefined && (unit_.imports.empty() || unit_.imports.back() != name))
    unit_.imports.emplace_back(name);
  return close(Operation{
      {.op = is_predefined ? Op::predefined_exception : Op::global, .name = unit_.strings.intern(name)}, {}});
}

void DumpReader::refuse_if_extension(Scanner::Mark start, std::string_view name) const {
  const std::string_view feature = lacking_extension(name);
  if (!feature.empty()) refuse_extension(scanner_, start, fmt::format("{} ({})", feature, name));
}

auto DumpReader::meaning_of(const Head& head) -> Meaning {
  if (const Meaning* meaning = find_meaning(dialect_, head.name)) return *meaning;
  if (const auto offset = offset_in(head.name)) return *offset;
  // Some heads have two words, as in `compare_bints int64`.
  const auto second = scanner_.mark();
  if (is_c_identifier(scanner_.rest().substr(0, 1))) {
    const auto both = fmt::format("{} {}", head.name, read_token(scanner_));
    if (const Meaning* meaning = find_meaning(dialect_, both)) return *meaning;
    scanner_.return_to(second);
  }
  if (!is_c_identifier(head.name) || (dialect_.has_extensions && may_be_extension(head.name)))
    refuse_if_extension(head.start, head.text);
  if (!is_c_identifier(head.text)) scanner_.fail_at(head.start, "This is no form or primitive of Lambda.");
  Meaning call = meaning_with("ccall");
  call.external = head.text;
  return call;
}

void DumpReader::apply_options(const Head& head, Meaning& meaning) {
  Primitive& primitive = meaning.primitive;
  primitive.initialises = head.has("heap-init") || head.has("root-init");
  // On a store, `local` says where the block may be.
  primitive.is_local = head.is_local() && primitive.op != Op::array_set && primitive.op != Op::external_call;
  if (primitive.is_local) note_stack_allocation();
  if (primitive.op == Op::bigarray_load || primitive.op == Op::bigarray_set) return;
  for (const std::string_view option : head.options) refuse_if_extension(head.start, option);
  if (!is_on_arrays(primitive.op)) return;
  const std::string_view element = head.options.empty() ? "" : head.options[0];
  const auto kind = find_array_kind(fmt::format("{}array", element == "gcignorableaddr" ? "addr" : element));
  if (!kind) scanner_.fail_at(head.start, "Expected the kind of the array, as in [gen].");
  primitive.array = *kind;
}

void DumpReader::read_payload(const Head& head, Meaning& meaning) {
  Primitive& primitive = meaning.primitive;
  if (head.name == "duprecord") {
    const std::string_view representation = read_token(scanner_);
    if (representation == "mixed" || representation == "ufloat")
      refuse_if_extension(head.start, representation);
    if (representation == "float") primitive.kind = Kind::float64;
    primitive.index = scanner_.natural();
  }
  if (meaning.has_index || meaning.syntax->index == PrimitiveSyntax::Index::none) return;
  const auto start = scanner_.mark();
  primitive.index = scanner_.integer();
  if (!is_valid_index(meaning.syntax->index, primitive.index))
    scanner_.fail_at(start, "This number is out of range for the primitive.");
  if (primitive.op == Op::make_block) kinds_.skip_fields();
}

// A recursive module starts as a block of stubs, which are overwritten once it is defined.
void DumpReader::note_if_recursive_module(const Let& let) {
  const auto* call = std::get_if<Apply>(&unit_.nodes[let.value].form);
  const Operation* load = call != nullptr ? operation_in(unit_.nodes[call->function], Op::field) : nullptr;
  const Operation* global =
      load != nullptr ? operation_in(unit_.nodes[unit_.node_lists[load->args][0]], Op::global) : nullptr;
  if (global != nullptr && unit_.strings[global->primitive.name] == "CamlinternalMod")
    recursive_modules_.insert(let.ident);
}

auto DumpReader::is_in_recursive_module(NodeId block) const -> bool {
  if (recursive_modules_.empty()) return false;
  while (const Operation* load = operation_in(unit_.nodes[block], Op::field))
    block = unit_.node_lists[load->args][0];
  const auto* var = std::get_if<Var>(&unit_.nodes[block].form);
  return var != nullptr && recursive_modules_.contains(var->ident);
}

// Fills in what the operands tell.
void DumpReader::complete(const Head& head, const Meaning& meaning, Operation& operation) {
  Primitive& primitive = operation.primitive;
  const auto args = unit_.node_lists[operation.args];
  int64_t arity = meaning.syntax->arity;
  const auto append = [&](NodeId last) {
    std::vector<NodeId> all(args.begin(), args.end());
    all.push_back(last);
    operation.args = unit_.node_lists.add(all);
  };
  switch (primitive.op) {
    case Op::external_call:
      primitive = make_.external(meaning.external, operation.args.size);
      arity = std::max<int64_t>(operation.args.size, 1);
      break;
    case Op::bigarray_load:
    case Op::bigarray_set:
      primitive.index = std::clamp<int64_t>(operation.args.size - arity, 1, 3);
      arity += primitive.index;
      break;
    case Op::int_add:
    case Op::int_sub:  // `succ` and `pred`.
      if (meaning.has_index) append(make_.integer(std::exchange(primitive.index, 0), primitive.kind));
      break;
    case Op::resume:  // The last fiber is new in OCaml 5.2.
      if (args.size() == 3) append(make_.integer(0));
      break;
    case Op::make_block:  // An exception's constructor is known by its address.
      if (primitive.index == object_tag && primitive.mutability == Mutability::immutable)
        primitive.mutability = Mutability::unique;
      break;
    default:
      break;
  }
  if (arity != PrimitiveSyntax::any_arity) expect_arity(head.start, operation, arity);
}

auto DumpReader::operation(const Head& head) -> Reading {
  Meaning meaning = meaning_of(head);
  apply_options(head, meaning);
  read_payload(head, meaning);
  Operation form{meaning.primitive, {}};
  form.args = co_await operands();
  complete(head, meaning, form);

  const Op op = form.primitive.op;
  const Operation* global =
      op == Op::set_field ? operation_in(unit_.nodes[unit_.node_lists[form.args][0]], Op::global) : nullptr;
  if (op == Op::field && never_changes(unit_, unit_.node_lists[form.args][0]))
    form.primitive.mutability = Mutability::immutable;
  if (op == Op::field && is_in_recursive_module(unit_.node_lists[form.args][0]))
    form.primitive.mutability = Mutability::mutable_;
  if (global != nullptr) {
    if (open_functions_ > 0 || (stored_into_ && stored_into_ != global->primitive.name))
      scanner_.fail_at(head.start, "A unit can store only into its own global, and only at its toplevel.");
    stored_into_ = global->primitive.name;
  }
  co_return add(form);
}

}  // namespace flambdascope::lambda
