// SECTION(name, environment, title, what links a key to its value, explanation)
// clang-format off

SECTION(declared_symbols, acc, "Declared symbols", "=", "Constants and code, to be bound around the unit.")
SECTION(shareable_constants, acc, "Shareable constants", "=", "Immutable constants that an equal one can reuse.")
SECTION(free_names, acc, "Free names", ":", "What the term built so far mentions and has not bound.")
SECTION(continuation_applications, acc, "Continuation applications", ":",
        "The arguments of each continuation that has had just one jump.")
SECTION(closure_infos, acc, "Open functions", ":", "The functions whose bodies are being converted.")
SECTION(approximations, acc, "Approximations", "≈", "What names are known to hold.")
SECTION(cmx_loader, acc, "Loaded from other units", "≈", "What other units' symbols hold, looked up when first needed.")
SECTION(cost_metrics, acc, "Cost metrics", "=", "The size of the function being converted.")
SECTION(conversion_state, acc, "State", ":", "The machine width, and what conversion has met so far.")

SECTION(types, down, "Types", ":", "What is known about each name.")
SECTION(continuations, up, "Continuations", ":", "How each rebuilt handler is to be used.")
