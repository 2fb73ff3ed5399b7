#include "trace/working_tree.h"

#include "terms/traverse.h"

namespace flambdascope::trace {
namespace {

auto in_region(Phrasebook& words, Atom label, Simple region) -> Atom {
  return region ? words.code({"{0} on the stack, in {1}", "{0} &{1}"}, label, region) : label;
}

}  // namespace
namespace {

auto name_of(Atom atom) -> NameId { return {atom.index()}; }

}  // namespace

auto WorkingTree::at(Origin origin, Node row) -> Node {
  row.place = words_.place(origin.span);
  row.inlined = words_.inlined(origin.inlining);
  return row;
}

auto WorkingTree::closures_label(const LetClosures& let) -> Atom {
  const SetOfClosures& set = terms_[let.set];
  const Atom names = words_.atom(let.names);
  const Atom functions = words_.each("{0*}", terms_[set.functions], [&](const ClosureFunction& function) {
    return words_.code({"{0}", "{0} @{1}"}, function.code, function.slot);
  });
  if (set.captures.empty()) return words_.code("let {0} = closure {1}", names, functions);
  const Atom captures = words_.each("{0*; }", terms_[set.captures], [&](const Capture& capture) {
    return words_.code("{0} = {1}", capture.slot, capture.value);
  });
  return words_.code("let {0} = closure {1} with {{ {2} }", names, functions, captures);
}

auto WorkingTree::phantom_label(const LetPhantom& let) -> Atom {
  if (let.args.empty()) return words_.code("phantom");
  return words_.code("phantom {0}", let.primitive.op == Op::opaque
                                        ? words_.atom(let.args)
                                        : words_.operation(let.primitive, terms_[let.args]));
}

auto WorkingTree::row(const Statement& statement) -> Node {
  const auto binding = [&](Simple name, Atom value) {
    return Node{.label = words_.code("let {0} = {1}", name, value), .subject = words_.atom(name)};
  };
  const auto has_own_row = [](const auto&) -> Node {
    throw InternalError("code and handlers have their own rows");
  };
  return at(
      statement.origin,
      match(
          statement.form, [&](const LetSimple& let) { return binding(let.var, words_.atom(let.value)); },
          [&](const LetPrimitive& let) {
            return binding(let.var, in_region(words_, words_.operation(let), let.region));
          },
          [&](const LetPhantom& let) { return binding(let.var, phantom_label(let)); },
          [&](const LetSymbol& let) { return binding(let.symbol, words_.data(let.data)); },
          [&](const LetClosures& let) {
            return Node{.label = in_region(words_, closures_label(let), terms_[let.set].region),
                        .subject = words_.atom(terms_[let.names].front())};
          },
          has_own_row));
}

auto WorkingTree::row(const Handler& handler, bool recursive, Origin origin, ListId body) -> Node {
  Wording wording{"{0}{1}:", "where {0}{1} ="};
  if (recursive) wording = {"rec {0}{1}:", "where rec {0}{1} ="};
  if (handler.is_exception_handler) wording = {"catch {0}{1}:", "where {0} exn{1} ="};
  const Atom params =
      handler.params.empty() ? Atom{} : words_.code(" ({0})", words_.parameters(handler.params));
  return at(origin, {.sort = Node::Sort::handler,
                     .is_loop = recursive,
                     .is_exception_handler = handler.is_exception_handler,
                     .label = words_.code(wording, handler.cont, params),
                     .subject = words_.atom(handler.cont),
                     .children = body});
}

auto WorkingTree::jump_row(const Jump& jump) -> Node {
  const Atom target = words_.atom(jump.target);
  if (jump.is_raise()) {
    const auto* const kind =
        std::array{"regular", "reraise", "notrace"}[static_cast<size_t>(jump.trap.raise_kind)];
    return {
        .sort = Node::Sort::raise,
        .label = words_.code({"raise {1} to {0}", "cont {0} pop({2} {0}) ({1})"}, target, jump.args, kind),
        .exn_target = name_of(target)};
  }
  const Atom args = jump.args.empty() ? Atom{} : words_.code(" ({0})", jump.args);
  if (jump.trap.action == Trap::Action::none) {
    return {.sort = Node::Sort::jump,
            .label = words_.code({"jump {0}{1}", "cont {0}{1}"}, target, args),
            .target = name_of(target)};
  }
  const Atom handler = words_.atom(jump.trap.handler);
  const auto wording = jump.trap.action == Trap::Action::push
                           ? Wording{"push {2}, jump {0}{1}", "cont {0} push({2}){1}"}
                           : Wording{"pop {2}, jump {0}{1}", "cont {0} pop({2}){1}"};
  return {.sort = Node::Sort::jump,
          .label = words_.code(wording, target, args, handler),
          .target = name_of(target),
          .exn_target = name_of(handler)};
}

auto WorkingTree::call_label(const Apply& apply) -> Atom {
  switch (apply.kind) {
    case CallKind::direct:
      return words_.code({"call direct {0}", "apply direct({0}) {1}"}, apply.code, apply.callee);
    case CallKind::known_arity:
      return words_.code({"call {0}", "apply ({0} : known arity)"}, apply.callee);
    case CallKind::unknown_arity:
      return words_.code({"call {0}", "apply {0}"}, apply.callee);
    case CallKind::external:
      return words_.code({"call C {0}", "apply ccall {0}"}, terms_[apply.external].native_name);
    case CallKind::public_method:
      return words_.code({"call method {0}", "apply mcall(public {0})"}, apply.callee);
    case CallKind::self_method:
      return words_.code({"call own method {0}", "apply mcall(self {0})"}, apply.callee);
    case CallKind::perform:
      return words_.code("perform");
    case CallKind::reperform:
      return words_.code("reperform");
    case CallKind::run_stack:
      return words_.code("run_stack");
    case CallKind::resume:
      break;
  }
  return words_.code("resume");
}

auto WorkingTree::row(const Terminator& terminator, Origin origin) -> Node {
  const auto invalid_row = [&](const Invalid& invalid) {
    return Node{.sort = Node::Sort::invalid,
                .label = words_.code({"invalid", "invalid {0}"}, words_.string_literal(invalid.reason))};
  };
  const auto switch_row = [&](const Switch& term) {
    const ListId arms = new_list();
    for (const Arm& arm : terms_[term.arms]) {
      Node arm_row = at(origin, jump_row(arm.jump));
      arm_row.sort = Node::Sort::arm;
      arm_row.subject = words_.atom(arm.discriminant);
      arm_row.label = words_.code({"| {0} → {1}", "| {0} -> {1}"}, arm_row.subject, arm_row.label);
      prepare(arms, arm_row);
    }
    return Node{.sort = Node::Sort::branch,
                .label = words_.code("switch {0}", term.scrutinee),
                .subject = words_.atom(term.scrutinee),
                .children = arms};
  };
  const auto call_row = [&](const Apply& apply) {
    const Atom callee = call_label(apply);
    const Atom extra = apply.exn_args.empty() ? Atom{} : words_.code(" ({0})", apply.exn_args);
    return Node{.sort = Node::Sort::call,
                .label = in_region(words_,
                                   words_.code({"{0} ({1}) → {2}", "{0} ({1}) -> {2} * {3}{4}"}, callee,
                                               apply.args, apply.return_cont, apply.exn_cont, extra),
                                   apply.region),
                .target = name_of(words_.atom(apply.return_cont)),
                .exn_target = name_of(words_.atom(apply.exn_cont))};
  };
  return at(
      origin,
      match(terminator, invalid_row, [&](const Jump& jump) { return jump_row(jump); }, switch_row, call_row));
}

auto WorkingTree::new_list() -> ListId {
  trace_.lists.emplace_back();
  return {size_of(trace_.lists) - 1};
}

auto WorkingTree::copy(ExprId root, const Renaming* renaming, uint32_t skip) -> ListId {
  const auto renamed = [&](const auto& term) { return renaming != nullptr ? (*renaming)(term) : term; };
  const ListId root_rows = new_list();
  for (std::vector<std::pair<ExprId, ListId>> pending{{root, root_rows}}; !pending.empty(); skip = 0) {
    const auto [id, rows] = pending.back();
    pending.pop_back();
    const Expr& expr = terms_[id];
    for (const Statement& original : terms_[expr.statements].subspan(skip)) {
      const Statement statement = renamed(original);
      const auto* let = std::get_if<LetCont>(&statement.form);
      if (let == nullptr) {
        prepare(rows, row(statement));
        continue;
      }
      for (const Handler& handler : terms_[let->handlers]) {
        pending.emplace_back(handler.body, new_list());
        prepare(rows, row(handler, let->recursive, statement.origin, pending.back().second));
      }
    }
    const Origin origin = renamed(expr.origin);
    prepare(rows, row(renamed(expr.terminator), origin));
  }
  return root_rows;
}

auto WorkingTree::link(ListId list, NodeId previous, Node row) -> NodeId {
  const NodeId id{size_of(trace_.nodes)};
  List& ends = trace_.lists[list.index];
  NodeId& link_to_it = previous ? trace_.nodes[previous.index].next : ends.first;
  row.next = link_to_it;
  row.born = now();
  row.died = {};
  if (!row.identity) row.identity = id;
  link_to_it = id;
  if (row.sort <= Node::Sort::handler) binders_[name_of(row.subject)] = id;
  (row.next ? positions_[row.next.index].previous : ends.last) = id;
  trace_.nodes.push_back(row);
  positions_.push_back({list, previous});
  return id;
}

auto WorkingTree::added(NodeId node) -> NodeId {
  trace_.edits.push_back({.after = node});
  return node;
}

auto WorkingTree::insert_before(NodeId next, const Node& row) -> NodeId {
  const Position position = positions_[next.index];
  return added(link(position.list, position.previous, row));
}

auto WorkingTree::exchange(NodeId old, Node row) -> NodeId {
  row.identity = trace_.nodes[old.index].identity;
  trace_.nodes[old.index].died = now();
  return link(positions_[old.index].list, old, row);
}

auto WorkingTree::row_binding(const Statement& statement) -> NodeId {
  Atom subject;
  if (const auto* let = std::get_if<LetCode>(&statement.form)) subject = words_.atom(let->code);
  for_each_bound_name(terms_, statement,
                      [&](Simple name) { subject = subject ? subject : words_.atom(name); });
  return row_binding(subject);
}

auto WorkingTree::terminator_of(ListId list) const -> NodeId {
  for (NodeId node = trace_.lists[list.index].last;;) {
    const Node& row = (*this)[node];
    if (!row.died && row.sort != Node::Sort::group) return node;
    node = row.died ? positions_[node.index].previous : trace_.lists[row.children.index].last;
  }
}

auto WorkingTree::replace(NodeId old, const Node& row) -> NodeId {
  const NodeId node = exchange(old, row);
  // A row that changes twice in one step is one edit.
  const bool is_edited =
      !trace_.edits.empty() && trace_.edits.back().after == old && trace_.nodes[old.index].born == now();
  if (is_edited) {
    trace_.edits.back().after = node;
  } else {
    trace_.edits.push_back({old, node});
  }
  return node;
}

void WorkingTree::remove(NodeId old) {
  trace_.nodes[old.index].died = now();
  trace_.edits.push_back({.before = old});
}

}  // namespace flambdascope::trace
