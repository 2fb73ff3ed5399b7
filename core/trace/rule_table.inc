// RULE(name, title, phase, first level, last level, optional or always, explanation)
// clang-format off

// Closure conversion.
RULE(start_unit, "Start of the unit", convert, classic, max, always,
     "Conversion starts from the unit's Lambda, with one continuation to return to and one to raise to.")
RULE(declare_constant, "Static constant", convert, classic, max, always,
     "A constant too big for a register becomes static data, named by a symbol.")
RULE(share_constant, "Shared constant", convert, classic, max, always,
     "An immutable constant that equals an earlier one takes that one's symbol.")
RULE(convert_primitive, "Primitive", convert, classic, max, always,
     "An operation's result gets a name, and its tagging, boxing and checks are spelt out.")
RULE(pass_value, "Pass a value on", convert, classic, max, always,
     "An expression's value is passed to the continuation that waits for it.")
RULE(bind_join, "Join point", convert, classic, max, always,
     "What follows a branching expression becomes a continuation that each branch jumps to.")
RULE(convert_if, "Conditional", convert, classic, max, always,
     "A conditional becomes a switch on an untagged boolean.")
RULE(convert_match, "Match", convert, classic, max, always,
     "A match becomes switches on whether the value is an integer, on the integer, and on the block's tag.")
RULE(convert_catch, "Shared branch", convert, classic, max, always,
     "Code that several branches share becomes a continuation.")
RULE(convert_exit, "Jump to a shared branch", convert, classic, max, always,
     "A branch that goes on with shared code jumps to its continuation.")
RULE(convert_try, "Exception handler", convert, classic, max, always,
     "A try pushes its handler on a stack, and each way out of its body pops it.")
RULE(convert_raise, "Raise", convert, classic, max, always,
     "A raise is a jump that pops the nearest exception handler and goes to it.")
RULE(convert_loop, "Loop", convert, classic, max, always,
     "A for or while loop becomes a continuation that jumps to itself.")
RULE(bind_mutable, "Mutable variable", convert, classic, max, always,
     "A ref that never escapes is passed along as a parameter of the continuations in its scope.")
RULE(assign_mutable, "Assignment", convert, classic, max, always,
     "Assigning to such a ref only changes which value stands for it.")
RULE(convert_call, "Call", convert, classic, max, always,
     "A call ends its block, and what follows it becomes the continuation that it returns to.")
RULE(convert_direct_call, "Direct call", convert, classic, max, always,
     "A call that gives a known function all its arguments names that function's code.")
RULE(open_continuation, "Enter a continuation", convert, classic, max, always,
     "A continuation's handler is converted after the code that jumps to it.")
RULE(drop_continuation, "Unused continuation", convert, classic, max, always,
     "A continuation that is not among the free names of its scope is dropped.")
RULE(open_function, "Function", convert, classic, max, always,
     "A function becomes closed code, with its closure and two continuations as extra parameters.")
RULE(capture_variable, "Captured variable", convert, classic, max, always,
     "A variable from outside a function is stored in its closure and loaded on entry.")
RULE(project_sibling, "Sibling function", convert, classic, max, always,
     "Mutually recursive functions share one set of closures, and find each other within it.")
RULE(close_function, "Function complete", convert, classic, max, always,
     "Finished code is set aside, to be bound around the unit.")
RULE(make_closures, "Closure", convert, classic, max, always,
     "Where a function was defined, a closure is allocated with its code and what it captures.")
RULE(define_module_block, "Module block", convert, classic, max, always,
     "The values that a unit exports are the fields of one static block.")
RULE(finish_conversion, "End of conversion", convert, classic, max, always,
     "The code and constants are bound around the unit, which gives the raw term.")

// Classic mode.
RULE(classic_static_block, "Static block", convert, classic, classic, optional,
     "An immutable block of constants, or one made once at toplevel, is static data.")
RULE(classic_static_closure, "Static closure", convert, classic, classic, optional,
     "Functions that capture nothing have static closures.")
RULE(classic_known_field, "Known field", convert, classic, classic, optional,
     "A load of a field whose approximation is a constant or a symbol gives that.")
RULE(classic_unbox, "Box undone", convert, classic, classic, optional,
     "Unboxing a number that was boxed in the same function gives the number.")
RULE(classic_partial_application, "Partial application", convert, classic, classic, optional,
     "A known function that is given too few arguments gives the closure of a stub.")
RULE(classic_over_application, "Over-application", convert, classic, classic, optional,
     "A known function that is given too many arguments is called first, and its result after.")
RULE(classic_inline, "Inlining by substitution", convert, classic, classic, optional,
     "The body of a small or annotated function is copied in place of the call, and not simplified.")
RULE(classic_keep_call, "Not inlined", convert, classic, classic, always,
     "A call stays if its function is large, defines a function, or is marked never to be inlined.")
RULE(classic_unused_let, "Unused binding", convert, classic, classic, optional,
     "A binding with no effect that is not among the free names of its scope is dropped.")

// The simplifier, downwards.
RULE(fold_constant, "Constant folding", down, o1, max, optional,
     "A primitive whose operands are known numbers is worked out at the machine's width.")
