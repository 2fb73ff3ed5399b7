#include "fexpr/printer.h"

#include <fmt/format.h>

#include <set>

#include "fexpr/linkage.h"
#include "fexpr/names.h"
#include "support/recursion.h"
#include "terms/spelling.h"
#include "terms/traverse.h"

namespace flambdascope {
namespace {

using fexpr::identifier;
using fexpr::Namespace;

// Deeper terms are indented no further, so that the text stays linear in the size of the term.
constexpr uint32_t indent_limit = 60;

template <class Elements, class Spell>
auto joined(const Elements& elements, std::string_view separator, Spell spell) -> std::string {
  std::string text;
  for (bool first = true; const auto& element : elements) {
    if (!std::exchange(first, false)) text += separator;
    text += spell(element);
  }
  return text;
}

auto inline_attribute(std::string_view keyword, InlineAttribute attribute) -> std::string {
  using enum InlineAttribute::Mode;
  if (attribute.mode == by_default) return "";
  if (attribute.mode == unroll) return fmt::format(" unroll({})", attribute.unroll_count);
  const auto words = std::array{"default", "always", "never", "hint", "available"};
  return fmt::format(" {}({})", keyword, words[static_cast<size_t>(attribute.mode)]);
}

auto request_attribute(std::string_view keyword, Request request) -> std::string {
  return request == Request::by_default
             ? ""
             : fmt::format(" {}({})", keyword, request == Request::always ? "always" : "never");
}

auto loopify_attribute(const Code& code) -> std::string {
  if (code.loopified) return " loopify(done)";
  if (code.loop != Request::by_default) return request_attribute("loopify", code.loop);
  return code.purely_tail_recursive ? " loopify(default tailrec)" : "";
}

auto mutability_word(Mutability mutability) -> std::string_view {
  return std::array{"", " immutable_unique", " mutable"}[static_cast<size_t>(mutability)];
}

// Where an expression stands, which decides its parentheses and the indentation of its last handler.
enum class Position : uint8_t { body, handler, last_handler };

class Printer {
 public:
  Printer(const Terms& terms, const Unit& unit, std::vector<PrintedPlace>* places = nullptr)
      : terms_(terms), unit_(unit), linkage_(terms), places_(places) {
    // Static names are given in the order of their definitions, so one function reads as it does in its unit.
    for_each_expr(terms, unit.body.expr, [this](const Expr& expr) {
      for (const Statement& statement : terms_[expr.statements]) name_definitions(statement);
    });
  }

  auto whole_unit() -> std::string {
    const size_t first_place = places_ != nullptr ? places_->size() : 0;
    print_expr(unit_.body.expr, 0, Position::body).run();
    const std::string header = header_lines();
    for (size_t i = first_place; places_ != nullptr && i < places_->size(); ++i)
      (*places_)[i].line += static_cast<uint32_t>(std::ranges::count(header, '\n'));
    return header + text_ + '\n';
  }

  auto functions_named(std::string_view wanted) -> std::optional<std::string> {
    for (const CodeId id : defined_code_) {
      if (base_name(id) == wanted || code_.name(id.index, base_name(id)) == wanted) print(LetCode{id}, 0);
    }
    if (text_.empty()) return std::nullopt;
    return std::move(text_) + '\n';
  }

 private:
  auto header_lines() -> std::string {
    std::string text =
        terms_.width() == Width::bits64 ? "" : fmt::format("width {}\n", width_name(terms_.width()));
    if (imports_.empty()) return text;
    if (!names_insides_) return text + "stdlib\n";
    for (const StringId unit : imports_) linkage_.add_unit(terms_[unit]);
    return text + fmt::format("stdlib \"{}\"\n", linkage_.fingerprint());
  }

  // Places

  // It is given to the line that is written next.
  void note_place(SpanId span, const std::string& name = {}) {
    if (places_ != nullptr && span)
      noted_.push_back({0, name, std::string(terms_[terms_[span].file]), terms_[span].extent});
  }
  void give_places_to_last_line() {
    for (PrintedPlace& place : noted_) places_->emplace_back(std::move(place)).line = line_count_ - 1;
    noted_.clear();
  }

  // Names

  template <class T>
  auto base_name(Id<T> id) const -> std::string_view {
    return terms_[id].name ? terms_[terms_[id].name] : "";
  }
  // Empty for what this unit owns.
  template <class T>
  auto foreign_unit(Id<T> id) const -> std::string_view {
    return terms_[id].unit && terms_[id].unit != unit_.name ? terms_[terms_[id].unit] : "";
  }
  template <class T>
  auto linked_name(Id<T> id) -> const std::string& {
    imports_.insert(terms_[id].unit);
    names_insides_ = true;
    return linkage_.name_of(id);
  }
  template <class T>
  auto qualified(Namespace& names, Id<T> id) -> std::string {
    return identifier(foreign_unit(id).empty() ? names.name(id.index, base_name(id)) : linked_name(id));
  }

  auto spell(CodeId id) -> std::string { return qualified(code_, id); }
  auto spell(FunctionSlotId id) -> std::string { return qualified(function_slots_, id); }
  auto spell(ValueSlotId id) -> std::string { return qualified(value_slots_, id); }
  auto spell(VarId id) -> std::string {
    std::string name = identifier(scope_.variables.name(id.index, base_name(id)));
    note_place(terms_[id].span, name);
    return name;
  }
  auto spell(ContId id) -> std::string {
    if (id == unit_.body.return_cont) return "done";
    if (id == unit_.body.exn_cont) return "error";
    return identifier(scope_.continuations.name(id.index, base_name(id).empty() ? "k" : base_name(id)));
  }
  auto spell(SymbolId id) -> std::string {
    const std::string_view unit = foreign_unit(id);
    if (unit.empty()) return "$" + identifier(symbols_.name(id.index, fexpr::linkage_name(terms_, id)));
    const Symbol::Role role = terms_[id].role;
    if (role == Symbol::Role::module_block) imports_.insert(terms_[id].unit);
    const std::string name = role == Symbol::Role::data ? linked_name(id).substr(unit.size() + 1)
                                                        : fexpr::linkage_name(terms_, id);
    return fmt::format("${}.{}", identifier(unit), identifier(name));
  }
  auto spell(Simple simple) -> std::string {
    if (!simple) return "_";
    if (simple.is_var()) return spell(simple.var());
    return simple.is_symbol() ? spell(simple.symbol()) : fexpr_constant(terms_[simple.constant()]);
  }
  auto spell(Range<Simple> simples, std::string_view separator = ", ") -> std::string {
    return joined(terms_[simples], separator, [this](Simple simple) { return spell(simple); });
  }
  auto spell(Range<VarId> params) -> std::string {
    if (params.empty()) return "";
    return fmt::format(" ({})", joined(terms_[params], ", ", [this](VarId param) {
                         return spell(param) + annotation(terms_[param].kind, terms_[param].subkind);
                       }));
  }
  auto annotation(Kind kind, SubkindId subkind) const -> std::string {
    return kind == Kind::value && !subkind ? "" : " : " + fexpr_kind(terms_, kind, subkind);
  }

  auto results(const Code& code) const -> std::string {
    if (code.body.returns.empty()) return annotation(Kind::value, code.result);
    return " : " +
           joined(terms_[code.body.returns], " * ", [this](Kind kind) { return fexpr_kind(terms_, kind); });
  }
  auto in_region(Simple region) -> std::string { return region ? " &" + spell(region) : ""; }

  void name_definitions(const Statement& statement) {
    for_each_bound_name(terms_, statement, [this](Simple bound) {
      if (bound.is_symbol()) spell(bound);
    });
    if (const auto* let = std::get_if<LetCode>(&statement.form)) {
      spell(let->code);
      defined_code_.push_back(let->code);
    }
  }

  // Layout

  // Opening parentheses hang in the margin, so they move nothing.
  void line(uint32_t indent, std::string_view text) {
    const uint32_t column = std::min(indent, indent_limit);
    if (!text_.empty()) text_ += '\n';
    text_.append(column - std::min(column, pending_parentheses_), ' ');
    text_.append(std::exchange(pending_parentheses_, 0), '(');
    text_ += text;
    ++line_count_;
    give_places_to_last_line();
  }

  // Handlers follow the code that uses them, innermost first. `let_cont k in let x in e` needs parentheses,
  // as `(let x in e) where k`, and so do a handler's own handlers.
  auto print_expr(ExprId id, uint32_t indent, Position position) -> Recursion<bool> {
    struct Open {
      const LetCont* let;
      size_t variables;
      size_t continuations;
      bool encloses_lets = false;
    };
    const Expr& expr = terms_[id];
    std::vector<Open> open;
    for (const Statement& statement : terms_[expr.statements]) {
      if (const auto* let = std::get_if<LetCont>(&statement.form)) {
        if (open.empty() && position != Position::body) ++pending_parentheses_;
        for (const Handler& handler : terms_[let->handlers]) spell(handler.cont);
        open.push_back({let, scope_.variables.mark(), scope_.continuations.mark()});
        continue;
      }
      if (!open.empty() && !std::exchange(open.back().encloses_lets, true)) ++pending_parentheses_;
      note_place(statement.origin.span);
      std::visit([&](const auto& let) { print(let, indent); }, statement.form);
    }
    note_place(expr.origin.span);
    std::visit([&](const auto& terminator) { print(terminator, indent); }, expr.terminator);

    for (size_t level = open.size(); level-- > 0;) {
      if (open[level].encloses_lets) text_ += ')';
      const auto handlers = terms_[open[level].let->handlers];
      for (size_t i = 0; i < handlers.size(); ++i) {
        scope_.variables.leave(open[level].variables);
        scope_.continuations.leave(open[level].continuations);
        // The last handler of a last handler carries on a sequence, and stays in its column.
        const bool is_last = level == 0 && i + 1 == handlers.size();
        const uint32_t column = is_last && position == Position::last_handler ? indent - 2 : indent + 2;
        print_header(handlers[i],
                     i > 0                        ? "andwhere"
                     : open[level].let->recursive ? "where rec"
                                                  : "where",
                     column);
        co_await print_expr(handlers[i].body, column + 2,
                            is_last ? Position::last_handler : Position::handler);
      }
    }
    if (!open.empty() && position != Position::body) text_ += ')';
    co_return true;
  }

  void print_header(const Handler& handler, std::string_view keyword, uint32_t indent) {
    line(indent, fmt::format("{} {}{}{}{} =", keyword, spell(handler.cont),
                             handler.is_exception_handler ? " exn" : "", handler.is_cold ? " cold" : "",
                             spell(handler.params)));
  }

  // Statements

  void print(const LetSimple& let, uint32_t indent) {
    const std::string value = spell(let.value);
    line(indent, fmt::format("let {} = {} in", spell(let.var), value));
  }

  auto spell(const Primitive& primitive, Range<Simple> args, Simple region = {}) -> std::string {
    std::string operation = fexpr_primitive(primitive);
    if (primitive.op == Op::project_value_slot || primitive.op == Op::project_function_slot) {
      operation += fmt::format(".[{}]", primitive.from ? spell(primitive.from) : "_");
      operation += fmt::format(".[{}]", primitive.op == Op::project_value_slot
                                            ? spell(ValueSlotId{primitive.index})
                                            : spell(FunctionSlotId{primitive.index}));
    }
    if (region) operation += fmt::format(".local[{}]", spell(region));
    return fmt::format("{} ({})", operation, spell(args));
  }

  void print(const LetPrimitive& let, uint32_t indent) {
    const std::string value = spell(let.primitive, let.args, let.region);
    line(indent, fmt::format("let {} = {} in", spell(let.var), value));
  }

  void print(const LetPhantom& let, uint32_t indent) {
    const std::string value = let.args.empty()                 ? "_"
                              : let.primitive.op == Op::opaque ? spell(let.args)
                                                               : spell(let.primitive, let.args);
    line(indent, fmt::format("let {} = phantom {} in", spell(let.var), value));
  }

  void print(const LetClosures& let, uint32_t indent) {
    const SetOfClosures& set = terms_[let.set];
    for (uint32_t i = 0; i < std::min(let.names.size, set.functions.size); ++i) {
      const ClosureFunction& function = terms_[set.functions][i];
      line(indent,
           fmt::format("{} {} = closure {} @{}{}", i == 0 ? "let" : "and", spell(terms_[let.names][i]),
                       spell(function.code), spell(function.slot), in_region(set.region)));
    }
    if (!set.captures.empty()) {
      text_ +=
          fmt::format(" with {{ {} }}", joined(terms_[set.captures], "; ", [this](const Capture& capture) {
                        return fmt::format("{} = {}", spell(capture.slot), spell(capture.value));
                      }));
    }
    text_ += " in";
    give_places_to_last_line();
  }

  void print(const LetSymbol& let, uint32_t indent) {
    line(indent, fmt::format("let {} = {} in", spell(let.symbol), spell(let.data)));
  }

  auto spell(const StaticData& data) -> std::string {
    const std::string_view mutability = mutability_word(data.mutability);
    const bool flat = data.kind == Kind::float64;
    switch (data.form) {
      case StaticData::Form::block:
        if (flat) return fmt::format("Float_block{} ({})", mutability, spell(data.fields));
        return fmt::format("Block{} {} ({})", mutability, data.tag, spell(data.fields));
      case StaticData::Form::array:
        if (data.fields.empty()) return "Empty_array";
        return fmt::format("{}_array{} [|{}|]", flat ? "Float" : "Value", mutability,
                           spell(data.fields, "; "));
      case StaticData::Form::boxed_number:
        if (data.fields.size == 1 && terms_[data.fields].front().is_const()) return spell(data.fields);
        return fmt::format("{} : {} boxed", spell(data.fields), fexpr_kind(terms_, data.kind));
      case StaticData::Form::string:
        break;
    }
    return quoted_string(terms_[data.text]);
  }

  // Code is closed, so its names start afresh.
  void print(const LetCode& let, uint32_t indent) {
    const Code& code = terms_[let.code];
    Scope outer = std::exchange(scope_, {});
    std::string header = fmt::format("let code{}{}{} size({})", code.recursive ? " rec" : "",
                                     inline_attribute("inline", code.inline_attribute),
                                     loopify_attribute(code), code.body.size);
    header += fmt::format("{}{}{}{} {}", code.tupled ? " tupled" : "", code.stub ? " stub" : "",
                          code.is_functor ? " functor" : "", request_attribute("specialise", code.specialise),
                          spell(let.code));
    header += spell(code.body.params);
    header += " " + spell(Simple(code.body.my_closure));
    header += " -> " + spell(code.body.return_cont);
    header += " * " + spell(code.body.exn_cont);
    line(indent, header + results(code) + " =");
    print_expr(code.body.expr, indent + 2, Position::body).run();
    line(indent, "in");
    scope_ = std::move(outer);
  }

  // Its handlers are printed after the terminator.
  void print(const LetCont& /*let*/, uint32_t /*indent*/) {}

  // Terminators

  void print(const Invalid& invalid, uint32_t indent) {
    line(indent, invalid.reason ? "invalid " + quoted_string(terms_[invalid.reason]) : "unreachable");
  }
  void print(const Jump& jump, uint32_t indent) { line(indent, "cont " + spell(jump)); }
  void print(const Switch& term, uint32_t indent) {
    line(indent, "switch " + spell(term.scrutinee));
    for (const Arm& arm : terms_[term.arms]) {
      line(indent + 2, fmt::format("| {} -> {}", arm.discriminant, spell(arm.jump)));
    }
  }

  auto spell(const Jump& jump) -> std::string {
    std::string text = spell(jump.target);
    if (jump.is_raise()) {
      const auto words = std::array{"regular", "reraise", "notrace"};
      text +=
          fmt::format(" pop({} {})", words[static_cast<size_t>(jump.trap.raise_kind)], spell(jump.target));
    } else if (jump.trap.action != Trap::Action::none) {
      text += fmt::format(" {}({})", jump.trap.action == Trap::Action::push ? "push" : "pop",
                          spell(jump.trap.handler));
    }
    return jump.args.empty() ? text : fmt::format("{} ({})", text, spell(jump.args));
  }

  void print(const Apply& apply, uint32_t indent) {
    std::string text = "apply" + manner(apply);
    for (const Simple region : {apply.region, apply.ghost_region}) text += in_region(region);
    text += inline_attribute("inlined", apply.inlined);
    text += request_attribute("specialised", apply.specialised) + (apply.is_recursive ? " recursive" : "");
    if (apply.inlining_depth > 0) text += fmt::format(" inlining_state(depth({}))", apply.inlining_depth);
    text += callee(apply);
    const bool is_method = apply.kind == CallKind::public_method || apply.kind == CallKind::self_method;
    const uint32_t skipped = is_method && !apply.args.empty() ? 1 : 0;
    text += fmt::format(" ({})", spell(Range<Simple>{apply.args.first + skipped, apply.args.size - skipped}));
    text += " -> " + spell(apply.return_cont);
    text += " * " + spell(apply.exn_cont);
    if (!apply.exn_args.empty()) {
      text += fmt::format(" ({})", joined(terms_[apply.exn_args], ", ", [this](Simple arg) {
                            return fmt::format("{} {}", spell(arg), fexpr_kind(terms_, terms_.kind_of(arg)));
                          }));
    }
    line(indent, text);
  }

  auto manner(const Apply& apply) -> std::string {
    switch (apply.kind) {
      case CallKind::direct:
        return fmt::format(" direct({})", spell(apply.code));
      case CallKind::external: {
        const External& external = terms_[apply.external];
        std::string text = external.noalloc ? " ccall noalloc" : " ccall";
        const std::string_view native = external.native_name ? terms_[external.native_name] : "";
        if (native.empty() || external.native_name == external.name) return text;
        return fmt::format("{} native({})", text, identifier(native));
      }
      case CallKind::public_method:
      case CallKind::self_method:
        return fmt::format(" mcall({} {})", apply.kind == CallKind::self_method ? "self" : "public",
                           spell(apply.args.empty() ? Simple{} : terms_[apply.args].front()));
      case CallKind::perform:
        return " perform";
      case CallKind::reperform:
        return " reperform";
      case CallKind::run_stack:
        return " run_stack";
      case CallKind::resume:
        return " resume";
      case CallKind::known_arity:
      case CallKind::unknown_arity:
        break;
    }
    return "";
  }

  auto callee(const Apply& apply) -> std::string {
    if (apply.kind == CallKind::external) {
      const External& external = terms_[apply.external];
      const auto kind = [this](Kind param) { return fexpr_kind(terms_, param); };
      return fmt::format(" ($`*extern*`.{} : {} -> {})", identifier(terms_[external.name]),
                         external.params.empty() ? "unit" : joined(terms_[external.params], " * ", kind),
                         kind(external.result));
    }
    if (apply.kind == CallKind::known_arity) {
      const auto kind = [this](Simple arg) { return fexpr_kind(terms_, terms_.kind_of(arg)); };
      return fmt::format(" ({} : {} -> val)", spell(apply.callee), joined(terms_[apply.args], " * ", kind));
    }
    return apply.callee ? " " + spell(apply.callee) : "";
  }

  struct Scope {
    Namespace variables;
    Namespace continuations;
  };

  const Terms& terms_;
  const Unit& unit_;
  std::vector<CodeId> defined_code_;
  Namespace symbols_;
  Namespace code_;
  Namespace function_slots_;
  Namespace value_slots_;
  fexpr::Linkage linkage_;
  std::set<StringId> imports_;
  bool names_insides_ = false;  // Of those units, other than their module blocks.
  std::vector<PrintedPlace>* places_;
  std::vector<PrintedPlace> noted_;
  uint32_t line_count_ = 0;
  Scope scope_;
  std::string text_;
  uint32_t pending_parentheses_ = 0;
};

}  // namespace

auto print_unit(const Terms& terms, const Unit& unit, std::vector<PrintedPlace>* places) -> std::string {
  return Printer(terms, unit, places).whole_unit();
}

auto print_function(const Terms& terms, const Unit& unit, std::string_view name)
    -> std::optional<std::string> {
  return Printer(terms, unit).functions_named(name);
}

}  // namespace flambdascope
