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
SECTION(slot_offsets, acc, "Slot constraints", ":", "Which slots must lie together, from each set of closures so far.")
SECTION(classic_layouts, acc, "Closure layouts", ":", "The byte offset of each slot, at the machine's width.")
SECTION(cost_metrics, acc, "Cost metrics", "=", "The size of the function being converted.")
SECTION(conversion_state, acc, "State", ":", "The machine width, and what conversion has met so far.")

SECTION(types, down, "Types", ":", "What is known about each variable and symbol.")
SECTION(cse, down, "Common subexpressions", "=", "Operations that have been worked out, and what holds their results.")
SECTION(comparison_results, down, "Comparison results", "=", "Variables that hold a three-way comparison.")
SECTION(symbol_projections, down, "Symbol projections", "=", "Variables that were loaded from static data.")
SECTION(code, down, "Code", ":", "Simplified functions, and which code each is a newer version of.")
SECTION(resolver, down, "From other units", ":", "Types and code that other units export, fetched when first needed.")
SECTION(inlining_state, down, "Inlining state", ":", "How deep in inlined code this is, and what may be inlined here.")
SECTION(context, down, "Context", ":", "Where this code stands.")
SECTION(join_analysis, down, "Join analysis", "=", "The value that each use of a join fixes for its switch.")
SECTION(specialisation, down, "Continuation specialisation", ":",
        "What a join's handler holds up to its switch, and what copying it for each use would cost.")

SECTION(continuations, up, "Continuations", ":", "What the uses of each rebuilt handler are to do.")
SECTION(apply_cont_rewrites, up, "Apply-cont rewrites", ":", "How the arguments of each use are to change.")
SECTION(closure_layouts, up, "Closure layouts", ":", "The byte offset of each slot, at the machine's width.")
