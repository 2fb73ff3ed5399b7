// Carries out a plan: parts take the place of each split value, and it is rebuilt at its sites.
#include "simplify/specialise/split.h"

#include "simplify/unboxing/unboxing.h"

namespace flambdascope::specialise {
namespace {

using Sort = Value::Sort;

// What stands for a split value.
struct Pieces {
  std::vector<Primitive> parts{};
  std::vector<Simple> simples{};
  std::vector<VarId> wholes{};  // One for each site.
};

class Splitter {
 public:
  explicit Splitter(Webs& webs) : webs_(webs), terms_(webs.terms) {}

  void run() {
    for (Value& value : webs_.values) {
      if (value.is_split) name_pieces(value);
    }
    for (FlowGraph* graph : webs_.graphs) {
      for (Node* node : graph->nodes()) rewrite(*graph, *node);
    }
    for (FlowGraph* graph : webs_.graphs) change_signatures(*graph);
    for (const Value& value : webs_.values) {
      for (size_t i = 0; value.is_split && i < value.sites.size(); ++i)
        rebuild(value, *value.sites[i], pieces_.at(&value).wholes[i]);
    }
  }

 private:
  auto split_value(Simple operand) const -> Value* {
    Value* value = webs_.find(operand);
    return value != nullptr && value->is_split ? value : nullptr;
  }

  auto name_of(Simple owner, const Primitive& part) const -> std::string {
    const std::string name(owner.is_var() && terms_[owner.var()].name ? terms_[terms_[owner.var()].name]
                                                                      : "t");
    if (part.op == Op::opaque) return part == exists_part ? name + "_exists" : name;
    return name_of_part(terms_, name, part);
  }

  void name_pieces(Value& value) {
    Pieces pieces;
    if (value.sort != Sort::allocation) pieces.parts = parts_passed(webs_, value);
    if (value.var) {
      for (const Primitive& part : pieces.parts) {
        pieces.simples.emplace_back(
            value.graph->add_variable(name_of(value.var, part), kind_of_part(part), terms_[value.var].span));
      }
      for (size_t i = 0; i < value.sites.size(); ++i) pieces.wholes.push_back(terms_.add(terms_[value.var]));
    }
    pieces_[&value] = std::move(pieces);
  }

  // The operand as it is called in this node.
  auto whole_in(const Node& node, Simple operand) const -> Simple {
    const Value* value = split_value(operand);
    Node* site = value != nullptr ? value->site_around(&node) : nullptr;
    if (site == nullptr) return operand;
    const auto position = std::ranges::find(value->sites, site) - value->sites.begin();
    return pieces_.at(value).wholes[static_cast<size_t>(position)];
  }

  auto piece_of(const Value& value, const Primitive& part) const -> Simple {
    const Pieces& pieces = pieces_.at(&value);
    const auto found = std::ranges::find(pieces.parts, bare_access(part));
    if (found != pieces.parts.end()) return pieces.simples[static_cast<size_t>(found - pieces.parts.begin())];
    const Simple constant = constant_part(webs_, value, bare_access(part));
    return constant ? constant : terms_.constant(kind_of_part(part), 0);
  }

  void take_apart(const Value& value) {
    Pieces& pieces = pieces_.at(&value);
    if (value.shape.is_unknown) return;
    if (!value.flows.empty()) origins_.try_emplace(value.shape.constructors[0], value.allocation.origin);
    if (const auto* let = std::get_if<LetClosures>(&value.allocation.form)) {
      for (const Capture& capture : terms_[terms_[let->set].captures]) {
        pieces.parts.push_back({.op = Op::project_value_slot, .index = capture.slot.index});
        pieces.simples.push_back(capture.value);
      }
      return;
    }
    const auto fields = terms_[std::get<LetPrimitive>(value.allocation.form).args];
    pieces.parts = webs_.constructors[value.shape.constructors[0]].parts;
    pieces.simples.assign(fields.begin(), fields.end());
  }

  // Statements

  auto compare_with(FlowGraph& graph, Node& node, const Value& value, Simple constant, Op op) -> Simple {
    const auto on_naked = [&](Op operation, Simple first, Simple second) -> Simple {
      return graph.compute(node, "t", {.op = operation, .kind = Kind::immediate}, std::array{first, second});
    };
    const Simple same_number =
        on_naked(Op::int_eq, piece_of(value, integer_part), terms_.naked(terms_.value_of(constant)));
    const Simple is_equal = on_naked(Op::int_and, piece_of(value, is_int_part), same_number);
    return op == Op::phys_eq ? is_equal : on_naked(Op::int_xor, is_equal, terms_.naked(1));
  }

  // Nothing unless the primitive inspects a split value.
  auto answer(FlowGraph& graph, Node& node, const LetPrimitive& let) -> Simple {
    const auto args = terms_[let.args];
    const Value* value = args.empty() ? nullptr : split_value(args[0].is_const() ? args.back() : args[0]);
    const auto parts = value != nullptr ? webs_.parts_answering(let, *value) : std::nullopt;
    if (!parts) return {};
    if (parts->size() == 1) return piece_of(*value, parts->front());
    if (!parts->empty())
      return compare_with(graph, node, *value, args[args[0].is_const() ? 0 : 1], let.primitive.op);
    const Constructor& made = webs_.constructors[value->shape.constructors[0]];
    return terms_.naked(made.is_box() && made.maker.kind == Kind::float64 ? 1 : 0);
  }

  void retag_operands(FlowGraph& graph, Node& node, Statement& arithmetic) {
    for (const Simple operand : terms_[std::get<LetPrimitive>(arithmetic.form).args]) {
      const Value* value = split_value(operand);
      if (value == nullptr || !value->shape.has_integers) continue;
      const Simple number = piece_of(*value, integer_part);
      const Simple tagged = graph.compute(node, "t", {.op = Op::tag_imm}, {&number, 1});
      substitute(terms_, arithmetic, [&](Simple other) { return other == operand ? tagged : other; });
    }
  }

  void rewrite(FlowGraph& graph, Node& node) {
    for (Statement statement : std::exchange(node.statements, {})) {
      const auto* let = std::get_if<LetPrimitive>(&statement.form);
      if (let != nullptr && takes_integers(let->primitive)) retag_operands(graph, node, statement);
      if (const Simple known = let != nullptr ? answer(graph, node, *let) : Simple{}) {
        node.statements.push_back({LetSimple{let->var, known}, statement.origin});
        continue;
      }
      substitute(terms_, statement, [&](Simple operand) { return whole_in(node, operand); });
      Value* allocation = split_value(allocated_by(terms_, statement));
      if (allocation == nullptr) {
        node.statements.push_back(statement);
        continue;
      }
      allocation->allocation = statement;
      take_apart(*allocation);
    }

    Ending ending = node.ending;
    Node* last = &node;
    FlowGraph* callee = webs_.callee_of(node);
    if (ending.subject) ending.subject = whole_in(node, ending.subject);
    pass(graph, node, last, ending.args,
         callee != nullptr ? webs_.receivers_of(callee->entry()) : Webs::Receivers{});
    for (Exit& exit : ending.exits) pass(graph, node, last, exit.args, webs_.receivers_of(graph, exit));
    last->ending = std::move(ending);
  }

  // Arguments

  // The shape must be certain.
  auto load_piece(FlowGraph& graph, Node& node, const Source& source, const Shape& shape,
                  const Primitive& part) -> Simple {
    const Simple whole = whole_in(*source.node, source.simple);
    const Simple nothing = terms_.constant(kind_of_part(part), 0);
    if (shape.has_integers) {
      if (part != integer_part) return part == is_int_part ? terms_.naked(1) : nothing;
      return graph.compute(node, name_of(whole, part), part, {&whole, 1});
    }
    Pattern& known = webs_.knowledge.of(source.simple);
    const Constructor& made = webs_.constructors[shape.constructors[0]];
    if (part.op == Op::opaque) {
      if (source.value == nullptr && known.is_fresh && made.is_box()) return nothing;
      return part == whole_part ? whole : terms_.naked(1);
    }
    if (part == constructor_part) return terms_.naked(webs_.discriminant_of(shape.constructors[0]));
    const auto position = made.find(part);
    if (!position) return nothing;
    const VarId loaded = graph.compute(node, name_of(whole, part), made.parts[*position], {&whole, 1});
    if (known.is_constructed() && is_same(terms_, known.constructor, made))
      webs_.knowledge.set(loaded, known.parts[*position]);
    return loaded;
  }

  // So that the field can be split in its turn.
  void declare_field(const LetPrimitive& load, int64_t tag, const Value& owner) {
    for (const BlockSubkind& block : terms_[terms_[owner.subkind].blocks]) {
      if (block.tag == tag && load.primitive.op == Op::block_load)
        terms_[load.var].subkind = terms_[block.fields][load.primitive.index];
    }
  }

  // Tests which constructor a value has, and goes on in a new node that is given its parts.
  auto unpack(FlowGraph& graph, Node& node, const Source& source, const Shape& shape, const Value& receiver)
      -> Node& {
    const Simple whole = whole_in(*source.node, source.simple);
    const std::vector<Primitive>& parts = pieces_.at(&receiver).parts;
    Node& rest = graph.add_within(node, "unpacked");
    for (const Primitive& part : parts)
      rest.params.push_back(graph.add_variable(name_of(whole, part), kind_of_part(part), node.origin.span));
    const auto arm_for = [&](Node& parent, const Shape& certain, int64_t discriminant) {
      Node& arm = graph.add_within(parent, "case");
      std::vector<Simple> args;
      for (const Primitive& part : parts) args.push_back(load_piece(graph, arm, source, certain, part));
      for (const Statement& load : arm.statements)
        declare_field(std::get<LetPrimitive>(load.form), discriminant, receiver);
      arm.jump_to(rest.cont, std::move(args));
      return Exit{.target = arm.cont, .discriminant = discriminant};
    };
    Node& blocks = graph.add_within(node, "block");
    std::vector<Exit> arms;
    for (const uint32_t at : shape.constructors)
      arms.push_back(arm_for(blocks, {{at}}, webs_.discriminant_of(at)));
    blocks.branch(graph.compute(blocks, "t", constructor_part, {&whole, 1}), std::move(arms));
    arms = {{blocks.cont}};
    if (shape.has_integers) arms.push_back(arm_for(node, {.has_integers = true}, 1));
    node.branch(graph.compute(node, "t", is_int_part, {&whole, 1}), std::move(arms));
    return rest;
  }

  // Moves `node` on if that takes a test.
  void pass_parts(FlowGraph& graph, Node*& node, const Source& source, const Value& receiver,
                  std::vector<Simple>& args) {
    const std::vector<Primitive>& parts = pieces_.at(&receiver).parts;
    if (const Value* value = split_value(source.simple); value != nullptr && !value->shape.is_unknown) {
      const bool exists = value->site_around(source.node) != nullptr;
      for (const Primitive& part : parts) {
        const Simple existing = part == whole_part ? whole_in(*source.node, source.simple) : terms_.naked(1);
        args.push_back(exists && part.op == Op::opaque ? existing : piece_of(*value, part));
      }
    } else if (const Shape shape = webs_.shape_of_whole(source, receiver); shape.is_certain()) {
      for (const Primitive& part : parts) args.push_back(load_piece(graph, *node, source, shape, part));
    } else {
      node = &unpack(graph, *node, source, shape, receiver);
      args.insert(args.end(), node->params.begin(), node->params.end());
    }
  }

  // New code may be called only with arguments like those whose shapes it was made for.
  void note_reliance(Simple arg, const Value& receiver) {
    const bool uses_shape = receiver.is_split || (!receiver.shape.is_unknown && !receiver.flows.empty());
    if (!uses_shape || !receiver.is_function_parameter() || webs_.find(arg) != nullptr) return;
    Pattern& known = webs_.knowledge.of(arg);
    known.is_relied_on = true;
    // Other callers may have the box already.
    if (known.is_fresh && receiver.is_split && receiver.is_rebuilt) known.is_declared = false;
  }

  void pass(FlowGraph& graph, Node& node, Node*& last, std::vector<Simple>& args,
            const Webs::Receivers& receivers) {
    std::vector<Simple> passed;
    for (size_t i = 0; i < args.size(); ++i) {
      const Value* receiver = receivers.empty() ? nullptr : receivers[i];
      if (receiver != nullptr) note_reliance(args[i], *receiver);
      if (receiver == nullptr || !receiver->is_split) {
        passed.push_back(whole_in(node, args[i]));
      } else {
        pass_parts(graph, last, {args[i], webs_.find(args[i]), &node}, *receiver, passed);
      }
    }
    args = std::move(passed);
  }

  void change_signatures(FlowGraph& graph) {
    for (Node* node : graph.nodes()) {
      for (const VarId param : std::exchange(node->params, {})) {
        const Value* value = split_value(param);
        if (value == nullptr) node->params.push_back(param);
        if (value == nullptr) continue;
        for (const Simple piece : pieces_.at(value).simples) node->params.push_back(piece.var());
      }
    }
    const Webs::Receivers results = webs_.results_of(graph);
    const std::vector<Kind> old = std::exchange(graph.returns, {});
    for (size_t i = 0; i < old.size(); ++i) {
      if (results[i] == nullptr || !results[i]->is_split) {
        graph.returns.push_back(old[i]);
        continue;
      }
      for (const Primitive& part : pieces_.at(results[i]).parts) graph.returns.push_back(kind_of_part(part));
      terms_[graph.code].result = {};
      graph.has_new_results = true;
    }
  }

  // Rebuilding

  auto allocation_of(const Value& value, uint32_t constructor, VarId var, Origin origin) -> Statement {
    const Constructor& made = webs_.constructors[constructor];
    std::vector<Simple> fields;
    for (const Primitive& part : made.parts) fields.push_back(piece_of(value, part));
    if (!made.is_closure()) return {LetPrimitive{var, made.maker, terms_.list(fields)}, origin};
    std::vector<Capture> captures;
    for (size_t i = 0; i < fields.size(); ++i) captures.push_back({{made.parts[i].index}, fields[i]});
    const SetId set = terms_.add(SetOfClosures{made.functions, terms_.list(captures)});
    return {LetClosures{set, terms_.list({Simple(var)})}, origin};
  }

  auto delayed(const Value& value, VarId var) -> Statement {
    Statement statement = copy_of(terms_, value.allocation);
    if (auto* let = std::get_if<LetPrimitive>(&statement.form)) let->var = var;
    if (auto* let = std::get_if<LetClosures>(&statement.form)) let->names = terms_.list({Simple(var)});
    return statement;
  }

  auto origin_of(uint32_t constructor, const Node& site) const -> Origin {
    const auto found = origins_.find(constructor);
    return found != origins_.end() ? found->second : site.ending.origin;
  }

  void rebuild(const Value& value, Node& site, VarId whole) {
    const auto prepend = [&](const Statement& first) {
      site.statements.insert(site.statements.begin(), first);
    };
    if (value.sort == Sort::allocation) return prepend(delayed(value, whole));
    if (!value.may_exist && !value.shape.has_integers && value.unbuilt.size() == 1)
      return prepend(allocation_of(value, value.unbuilt[0], whole, origin_of(value.unbuilt[0], site)));

    FlowGraph& graph = *value.graph;
    Node& rest = graph.push_down(site, "rebuilt");
    rest.params = {whole};
    Node* node = &site;
    const auto settle_if = [&](const Primitive& test, Simple result) {
      Node& otherwise = graph.add_within(*node, "build");
      node->branch(piece_of(value, test), {{otherwise.cont}, {rest.cont, {result}, {}, 1}});
      node = &otherwise;
    };
    if (value.may_exist) settle_if(exists_part, piece_of(value, whole_part));
    if (value.shape.has_integers) {
      const Simple number = piece_of(value, integer_part);
      settle_if(is_int_part, graph.compute(*node, "t", {.op = Op::tag_imm}, {&number, 1}));
    }
    std::vector<Exit> arms;
    for (const uint32_t constructor : value.unbuilt) {
      Node& arm = graph.add_within(*node, "build");
      const VarId built = terms_.add(terms_[whole]);
      arm.statements.push_back(allocation_of(value, constructor, built, origin_of(constructor, site)));
      arm.jump_to(rest.cont, {built});
      arms.push_back({.target = arm.cont, .discriminant = webs_.discriminant_of(constructor)});
    }
    if (arms.size() == 1) return node->jump_to(arms[0].target, {});
    if (arms.empty()) return node->jump_to(rest.cont, {piece_of(value, whole_part)});
    node->branch(piece_of(value, constructor_part), std::move(arms));
  }

  Webs& webs_;
  Terms& terms_;
  tsl::robin_map<const Value*, Pieces> pieces_;
  tsl::robin_map<uint32_t, Origin> origins_;  // By constructor, of an allocation that rebuilding stands for.
};

}  // namespace

void apply_splits(Webs& webs) { Splitter(webs).run(); }

}  // namespace flambdascope::specialise
