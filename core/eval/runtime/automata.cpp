#include "eval/runtime/registry.h"

// The engines behind `Lexing` and `Parsing`, which run the tables that ocamllex and ocamlyacc write.
namespace flambdascope::eval {
namespace {

// An OCaml record or array, with checked access. A table is a string of 16-bit numbers.
class Record {
 public:
  Record(Machine& machine, Value value) : machine_(machine), fields_(fields_of(machine, value)) {}

  auto operator[](Int field) const -> Value& { return stretch(machine_, fields_, field, 1)[0]; }
  auto number(Int field) const -> Int { return int_of(machine_, (*this)[field]); }
  void set(Int field, Int number) const { (*this)[field] = box(machine_, Kind::value, number); }
  auto part(Int field) const -> Record { return {machine_, (*this)[field]}; }
  auto byte(Int field, Int index) const -> Int {
    return static_cast<unsigned char>(stretch(machine_, bytes_of(machine_, (*this)[field]), index, 1)[0]);
  }
  auto unsigned_entry(Int table, Int index) const -> Int {
    return byte(table, 2 * index) + 256 * byte(table, 2 * index + 1);
  }
  auto entry(Int table, Int index) const -> Int { return static_cast<int16_t>(unsigned_entry(table, index)); }

 private:
  Machine& machine_;
  std::span<Value> fields_;
};

// A DFA that finds the longest match. With `has_memory`, it also records the positions that `as` binds.
class Lexer {
 public:
  Lexer(Machine& machine, Value tables, Value lexbuf, bool has_memory)
      : machine_(machine), tables_(machine, tables), lexbuf_(machine, lexbuf), has_memory_(has_memory) {}

  // Gives an action; or, when the buffer needs refilling, the complement of the state to go on from.
  auto run(Int start) -> Int {
    if (start >= 0) {
      lexbuf_[start_position] = lexbuf_[accepted_position] = lexbuf_[position];
      lexbuf_.set(accepted_action, -1);
    }
    for (Int state = start >= 0 ? start : ~start; state >= 0; state = step(state)) {
      machine_.spend(1);
      if (const Int row = tables_.entry(rows, state); row < 0) {
        remember(code_rows, state, Value::of_int(-1));
        return ~row;
      }
      note_match(state);
      if (is_drained() && lexbuf_[is_at_end] == unit) return ~state;
    }
    lexbuf_[position] = lexbuf_[accepted_position];
    if (lexbuf_.number(accepted_action) < 0) fail(machine_, "lexing: empty token");
    return lexbuf_.number(accepted_action);
  }

 private:
  enum Table : uint8_t {
    rows,
    matches,
    defaults,
    targets,
    owners,
    code_rows,
    code_matches,
    code_defaults,
    code_targets,
    code_owners,
    code
  };
  enum Lexbuf : uint8_t {
    buffer = 1,
    length,
    start_position = 4,
    position,
    accepted_position,
    accepted_action,
    is_at_end,
    memory
  };
  static constexpr Int end_of_input = 256;

  auto is_drained() const -> bool { return lexbuf_.number(position) >= lexbuf_.number(length); }

  void note_match(Int state) {
    const Int action = tables_.entry(matches, state);
    if (action < 0) return;
    remember(code_matches, state, Value::of_int(-1));
    lexbuf_[accepted_position] = lexbuf_[position];
    lexbuf_.set(accepted_action, action);
  }

  // Rows overlap in one table, and each cell names the state that owns it.
  auto step(Int state) -> Int {
    const Int symbol = is_drained() ? end_of_input : lexbuf_.byte(buffer, lexbuf_.number(position));
    if (symbol != end_of_input) lexbuf_.set(position, lexbuf_.number(position) + 1);
    const Int cell = tables_.entry(rows, state) + symbol;
    const Int next =
        tables_.entry(owners, cell) == state ? tables_.entry(targets, cell) : tables_.entry(defaults, state);
    if (next >= 0 && symbol == end_of_input) lexbuf_[is_at_end] = unit;
    if (next >= 0 && has_memory_) {
      const Int code_cell = tables_.unsigned_entry(code_rows, state) + symbol;
      const bool is_own = tables_.entry(code_owners, code_cell) == state;
      remember(is_own ? code_targets : code_defaults, is_own ? code_cell : state, lexbuf_[position]);
    }
    return next;
  }

  // Runs a list of moves between memory cells. The source 255 stands for `otherwise`, and as a target it
  // ends the list.
  void remember(Table table, Int index, Value otherwise) {
    if (!has_memory_) return;
    const Record cells = lexbuf_.part(memory);
    for (Int at = tables_.unsigned_entry(table, index); tables_.byte(code, at) != UINT8_MAX; at += 2) {
      const Int source = tables_.byte(code, at + 1);
      cells[tables_.byte(code, at)] = source == UINT8_MAX ? otherwise : cells[source];
    }
  }

  Machine& machine_;
  Record tables_;
  Record lexbuf_;
  bool has_memory_;
};

// An LALR parser with yacc's error recovery. It is a coroutine: it returns a request to OCaml code, which
// calls again with the answer.
class Parser {
 public:
  enum Answer : uint8_t {
    started,
    token_read,
    grown_for_shift,
    grown_for_reduction,
    action_done,
    error_reported
  };
  enum Request : uint8_t {
    read_token,
    give_up,
    grow_for_shift,
    grow_for_reduction,
    run_action,
    report_error
  };

  Parser(Machine& machine, Value tables, Value env)
      : machine_(machine), tables_(machine, tables), env_(machine, env) {}

  auto run(Int answer, Value argument) -> Request {
    std::optional<Request> request = take_up(answer, argument);
    while (!request) {
      machine_.spend(1);
      request = step();
    }
    return *request;
  }

 private:
  enum Table : uint8_t {
    constant_tokens = 1,
    block_tokens,
    heads,
    lengths,
    default_rules,
    default_gotos,
    shifts,
    reductions,
    gotos,
    last_cell,
    targets,
    owners
  };
  enum Env : uint8_t {
    states,
    values,
    starts,
    ends,
    capacity,
    base,
    token,
    token_value,
    token_start,
    token_end,
    action_top,
    rule_length,
    rule,
    top,
    state,
    shifts_to_recover
  };
  static constexpr Int error_token = 256;
  static constexpr Int quiet_shifts = 3;
  using Step = std::optional<Request>;

  auto take_up(Int answer, Value argument) -> Step {
    switch (answer) {
      case started:
        env_[state] = env_[shifts_to_recover] = unit;
        return {};
      case token_read:
        env_[token] = argument.is_int() ? tables_.part(constant_tokens)[argument.untagged()]
                                        : tables_.part(block_tokens)[argument.tag()];
        env_[token_value] = argument.is_int() ? unit : Record(machine_, argument)[0];
        return {};
      case grown_for_shift:
        return push_token();
      case grown_for_reduction:
        return run_action;
      case action_done:
        return push_result(argument);
      default:
        return recover();
    }
  }

  auto lookup(Table rows, Int row, Int key) const -> std::optional<Int> {
    const Int start = tables_.entry(rows, row);
    const Int cell = start + key;
    if (start == 0 || cell < 0 || cell > tables_.number(last_cell) || tables_.entry(owners, cell) != key)
      return {};
    return tables_.entry(targets, cell);
  }

  auto step() -> Step {
    const Int current = env_.number(state);
    if (const Int only_rule = tables_.entry(default_rules, current); only_rule != 0) return reduce(only_rule);
    if (env_.number(token) < 0) return read_token;
    if (const auto next = lookup(shifts, current, env_.number(token))) {
      env_.set(token, -1);
      env_.set(shifts_to_recover, std::max<Int>(env_.number(shifts_to_recover) - 1, 0));
      return shift(*next);
    }
    if (const auto chosen = lookup(reductions, current, env_.number(token))) return reduce(*chosen);
    return env_.number(shifts_to_recover) > 0 ? recover() : report_error;
  }

  auto has_room(Int new_top, Int new_state) -> bool {
    env_.set(top, new_top);
    env_.set(state, new_state);
    return new_top < env_.number(capacity);
  }
  auto on_top(Env stack) const -> Value& { return env_.part(stack)[env_.number(top)]; }

  auto shift(Int next) -> Step {
    return has_room(env_.number(top) + 1, next) ? push_token() : grow_for_shift;
  }
  auto push_token() -> Step {
    for (const auto& [stack, field] :
         {std::pair{states, state}, {values, token_value}, {starts, token_start}, {ends, token_end}}) {
      on_top(stack) = env_[field];
    }
    return {};
  }

  auto reduce(Int chosen) -> Step {
    env_[action_top] = env_[top];
    env_.set(rule, chosen);
    env_.set(rule_length, tables_.entry(lengths, chosen));
    const Int below = env_.number(top) - env_.number(rule_length);
    const Int head = tables_.entry(heads, chosen);
    const auto next = lookup(gotos, head, env_.part(states).number(below));
    return has_room(below + 1, next ? *next : tables_.entry(default_gotos, head)) ? run_action
                                                                                  : grow_for_reduction;
  }
  auto push_result(Value result) -> Step {
    on_top(states) = env_[state];
    on_top(values) = result;
    on_top(ends) = env_.part(ends)[env_.number(action_top)];
    if (env_.number(top) > env_.number(action_top)) on_top(starts) = on_top(ends);  // An empty rule.
    return {};
  }

  // Pops to a state that can shift `error`; or, straight after doing that, drops tokens.
  auto recover() -> Step {
    if (env_.number(shifts_to_recover) >= quiet_shifts) {
      if (env_.number(token) == 0) return give_up;
      env_.set(token, -1);
      return {};
    }
    env_.set(shifts_to_recover, quiet_shifts);
    while (true) {
      if (const auto next = lookup(shifts, int_of(machine_, on_top(states)), error_token))
        return shift(*next);
      if (env_.number(top) <= env_.number(base)) return give_up;
      env_.set(top, env_.number(top) - 1);
    }
  }

  Machine& machine_;
  Record tables_;
  Record env_;
};

template <bool has_memory>
auto lex(Machine& machine, Value tables, Int state, Value lexbuf) -> Int {
  return Lexer(machine, tables, lexbuf, has_memory).run(state);
}

}  // namespace

void define_automata(Registry& registry) {
  registry.add("caml_lex_engine", lex<false>);
  registry.add("caml_new_lex_engine", lex<true>);
  registry.add(
      "caml_parse_engine", +[](Machine& m, Value tables, Value env, Int answer, Value argument) {
        return Int{Parser(m, tables, env).run(answer, argument)};
      });
}

}  // namespace flambdascope::eval
