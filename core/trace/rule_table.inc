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
RULE(convert_region, "Region", convert, classic, max, always,
     "A region begins, and each way out of it frees what has been put on the stack since.")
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
RULE(split_partial_application, "Partial application", convert, classic, max, optional,
     "A known function that is given too few arguments gives the closure of a stub.")
RULE(split_over_application, "Over-application", convert, classic, max, optional,
     "A known function that is given too many arguments is called first, and its result after.")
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
RULE(classic_inline, "Inlining by substitution", convert, classic, classic, optional,
     "The body of a small or annotated function is copied in place of the call, and not simplified.")
RULE(classic_keep_call, "Not inlined", convert, classic, classic, always,
     "A call stays if its function is large, defines a function, or is marked never to be inlined.")
RULE(classic_unused_let, "Unused binding", convert, classic, classic, optional,
     "A binding with no effect that is not among the free names of its scope is dropped.")
RULE(classic_slot_offsets, "Slot offsets", convert, classic, classic, always,
     "Once all of a unit's closures are known, each slot gets its offset.")

// Downwards: lets.
RULE(start_simplify, "Start of the simplifier", down, o1, max, always,
     "The simplifier goes down through the raw term gathering facts, and rebuilds it on the way up.")
RULE(keep_binding, "Binding stays", down, o1, max, always,
     "A binding that no rule changes still gives its name a type.")
RULE(substitute, "Copy propagation", down, o1, max, always,
     "An operand gives way to the constant, symbol or earliest variable that it is known to equal.")
RULE(fold_constant, "Constant folding", down, o1, max, optional,
     "A primitive whose operands are known integers is worked out at the machine's width.")
RULE(fold_float, "Float folding", down, o1, max, optional,
     "A primitive whose operands are known floats is worked out, bit for bit.")
RULE(apply_identity, "Algebraic identity", down, o1, max, optional,
     "An operation with a neutral or absorbing operand, such as adding 0, needs no work.")
RULE(reuse_expression, "Common subexpression", down, o1, max, optional,
     "A pure operation that has been worked out already on the same operands gives that earlier result.")
RULE(compare_directly, "Direct comparison", down, o1, max, optional,
     "Testing the result of a three-way comparison against 0 is a comparison of its operands.")
RULE(project_field, "Known field", down, o1, max, optional,
     "A load from an immutable block whose type holds that field gives it.")
RULE(project_closure, "Known closure slot", down, o1, max, optional,
     "A load from a closure whose type holds that slot gives it.")
RULE(unwrap_known, "Known untagging or unboxing", down, o1, max, optional,
     "Untagging or unboxing a value whose type holds the number gives it.")
RULE(answer_test, "Test decided by type", down, o1, max, optional,
     "A question about a value's shape, tag, length or identity is answered from its type.")
RULE(find_unreachable, "Unreachable code", down, o1, max, optional,
     "A primitive whose operand cannot be what it needs can never run, and becomes invalid.")
RULE(lift_constant, "Constant lifted", down, o1, max, optional,
     "An immutable allocation whose fields are all constant becomes static data, shared with equal data.")
RULE(lift_at_toplevel, "Lifted at toplevel", down, o1, max, optional,
     "An immutable allocation or a closure in code that runs once becomes static data, filled in there.")
RULE(lift_projections, "Lifted out of a function", down, o1, max, optional,
     "An allocation that holds only what was loaded from symbols is made once, at toplevel.")

// Downwards: continuations and switches.
RULE(postpone_handler, "Continuation bound", down, o1, max, always,
     "A continuation's handler waits until the code in its scope has been visited.")
RULE(note_use, "Use noted", down, o1, max, always,
     "A jump, arm or call is noted as a use of its continuation, with the environment there.")
RULE(fold_switch, "Switch decided", down, o1, max, optional,
     "A switch that can take only one arm becomes that arm's jump.")
RULE(narrow_switch, "Arms ruled out", down, o1, max, optional,
     "The arms that the scrutinee's type rules out are deleted.")
RULE(learn_from_arm, "What a branch teaches", down, o1, max, always,
     "In an arm the scrutinee is known, and so is the shape or tag that it was a test of.")
RULE(inherit_env, "Single use", down, o1, max, always,
     "A handler with one use knows all that was known at that use.")
RULE(join_uses, "Join", down, o2, max, optional,
     "A handler with several uses knows what holds at every one of them.")
RULE(skip_join, "No join", down, o1, max, always,
     "Without joins, a handler with several uses knows only its parameters' declared types.")
RULE(enter_loop, "Loop", down, o1, max, always,
     "A loop is visited once, knowing only the declared types of its parameters.")
RULE(join_expressions, "Common subexpression through a join", down, o1, max, optional,
     "What every use of a continuation has worked out is passed to it as an extra parameter.")
RULE(unbox_parameter, "Parameter unboxed", down, o1, max, optional,
     "A parameter that is always a number, block, variant or closure has its contents passed as well.")
RULE(demote_handler, "Handler demoted", down, o1, max, optional,
     "An exception handler that no call can reach becomes an ordinary continuation.")
RULE(remove_unreached_handler, "Continuation never reached", down, o1, max, always,
     "A continuation that has no use is deleted without being visited.")

// Downwards: functions and calls.
RULE(keep_closures, "Closure stays", down, o1, max, always,
     "A closure that captures variables is allocated, and its code gets a version for that place.")
RULE(lift_closures, "Closure lifted", down, o1, max, optional,
     "A closure that captures no variable becomes static data.")
RULE(define_closures, "Static closure defined", down, o1, max, always,
     "A lifted closure is defined once its code is finished.")
RULE(enter_function, "Function", down, o1, max, always,
     "A function is simplified where its closure is made, under a new code id.")
RULE(loopify, "Function made a loop", down, o1, max, optional,
     "The body of a function that calls itself only in tail position is wrapped in a loop.")
RULE(self_tail_call, "Tail call made a jump", down, o1, max, optional,
     "In such a function, a tail call of itself jumps back to the loop.")
RULE(resimplify, "Second pass", down, o1, max, optional,
     "A function is simplified again if flow analysis has unboxed a block or found a constant loop parameter.")
RULE(infer_result_type, "Functor result type", down, o3, max, optional,
     "The type of what a functor returns is kept, so that its functions are known where it is applied.")
RULE(make_call_direct, "Call made direct", down, o1, max, optional,
     "A call of a closure whose code is known goes straight to that code.")
RULE(keep_indirect_call, "Indirect call", down, o1, max, always,
     "A call of a closure whose code is not known goes through the closure.")
RULE(partial_application, "Partial application", down, o1, max, optional,
     "A function that turns out to be given too few arguments gives the closure of a stub.")
RULE(over_application, "Over-application", down, o1, max, optional,
     "A function that turns out to be given too many arguments is called first, and its result after.")
RULE(drop_callee, "Closure not passed", down, o1, max, optional,
     "A direct call of code that never reads its closure passes none.")
RULE(specialise_comparison, "Comparison specialised", down, o1, max, optional,
     "A polymorphic comparison of two numbers of a known kind becomes a primitive.")
RULE(inline_call, "Inlining", down, o1, max, optional,
     "A call is replaced by the body of its function, which is then simplified in that place.")
RULE(try_inlining, "Inlining on trial", down, o1, max, optional,
     "A function that is neither small nor large is inlined on trial, to measure what would be left.")
RULE(finish_trial, "End of a trial", down, o1, max, always,
     "A trial is thrown away, and only its size and the operations that it removed are kept.")
RULE(keep_call, "Not inlined", down, o1, max, always,
     "A direct call stays a call, for a reason that is recorded.")
RULE(specialise_function, "Function specialised", down, max, max, optional,
     "A function that calls an argument and never changes it is copied for the function that it is given.")
RULE(keep_general, "Not specialised", down, max, max, always,
     "A call that passes a known function keeps the general code, for a reason that is recorded.")
RULE(unroll_on_structure, "Recursion unrolled", down, max, max, optional,
     "A recursion over a structure that the caller has just built is inlined all the way down.")
RULE(weigh_match, "Match in a match", down, max, max, always,
     "A join that ends in a switch is marked for copying if its uses decide that switch.")
RULE(simplify_again, "Simplified again", down, max, max, always,
     "A body that has been copied or rewritten goes through the simplifier once more.")
RULE(commute_operands, "Operands commuted", down, max, max, optional,
     "An operation is found to have been worked out already with its operands the other way round.")

// Flow analysis.
RULE(unbox_mutable, "Mutable block unboxed", flow, o1, max, optional,
     "A mutable block that never escapes becomes a variable for each field.")
RULE(replace_parameter, "Parameter always the same", flow, o1, max, optional,
     "A parameter that always equals one value, as a loop invariant does, is replaced by it.")
RULE(find_live, "Liveness", flow, o1, max, always,
     "Whatever no effect, branch, call or result depends on is dead.")

// Upwards.
RULE(add_exits, "Return and exception continuations", up, o1, max, always,
     "The upward pass starts knowing only the two continuations that lead out, whose signatures are fixed.")
RULE(add_non_inlinable, "Non-inlinable continuation", up, o1, max, always,
     "A rebuilt handler with work to do and more than one plain use stays a continuation.")
RULE(add_invalid, "Invalid continuation", up, o1, max, optional,
     "A handler that can never run makes the jumps to it invalid.")
RULE(add_shortcut, "Shortcut", up, o1, max, optional,
     "A handler that is only a jump lets its uses go straight to that jump's target.")
RULE(add_linearly_used, "Linearly used continuation", up, o1, max, always,
     "A handler whose one use is a plain jump is kept aside, to be put in that jump's place.")
RULE(inline_continuation, "Continuation inlined", up, o1, max, optional,
     "The only jump to a continuation is replaced by its handler.")
RULE(take_shortcut, "Shortcut taken", up, o1, max, always,
     "A use of a handler that is only a jump goes to that jump's target.")
RULE(jump_to_invalid, "Jump to invalid code", up, o1, max, always,
     "A jump to a handler that can never run is invalid, and such an arm is deleted.")
RULE(remove_trap, "Push or pop removed", up, o1, max, always,
     "A handler that is no exception handler any more is neither pushed nor popped.")
RULE(remove_parameter, "Parameter removed", up, o1, max, optional,
     "A continuation does without a parameter that nothing needs.")
RULE(rewrite_use, "Use rewritten", up, o1, max, always,
     "A jump, call or operand is brought into line with the parameters that are left.")
RULE(remove_unused_handler, "Unused continuation", up, o1, max, always,
     "A rebuilt handler that nothing mentions any more is deleted.")
RULE(end_recursion, "No loop after all", up, o1, max, always,
     "A loop that never jumps back becomes an ordinary continuation.")
RULE(remove_alias, "Alias removed", up, o1, max, always,
     "A binding that only gave another name to something goes, once that has taken its place.")
RULE(remove_region, "Empty region", up, o1, max, optional,
     "A region in which nothing is allocated any more is neither begun nor ended.")
RULE(remove_binding, "Dead binding", up, o1, max, optional,
     "A binding that nothing uses and that has no effect goes, allocation or not.")
RULE(keep_phantom, "Phantom binding", up, o1, max, always,
     "With phantom lets on, a deleted binding of a source variable stays for the debugger, at no cost.")
RULE(merge_arms, "Arms merged", up, o1, max, optional,
     "A switch whose arms all make the same jump is that jump.")
RULE(identity_switch, "Identity switch", up, o1, max, optional,
     "A switch whose arms each pass on their own discriminant is a jump with the scrutinee.")
RULE(negation_switch, "Negation switch", up, o1, max, optional,
     "A switch that passes 1 for 0 and 0 for 1 is a boolean negation.")
RULE(affine_switch, "Arithmetic switch", up, o1, max, optional,
     "A switch whose arms pass evenly spaced integers is a multiplication and an addition.")
RULE(table_switch, "Table switch", up, o1, max, optional,
     "A switch whose three or more arms each pass a constant is a look-up in a static array.")
RULE(finish_function, "Function rebuilt", up, o1, max, always,
     "A rebuilt function's size and attributes decide how its calls will be treated.")
RULE(raise_as_jump, "Raise as a jump", up, max, max, optional,
     "A raise that is caught in the same function jumps past the handler that calls need.")
RULE(lift_continuation, "Continuation lifted", up, max, max, always,
     "A continuation moves out of a handler that is to be copied, and takes that handler's variables as parameters.")
RULE(specialise_continuation, "Continuation specialised", up, max, max, optional,
     "A join that ends in a switch is copied for each use, so that each goes straight to its arm.")
RULE(decide_by_range, "Decided by ranges", up, max, max, optional,
     "A comparison, such as a bounds check, is decided by earlier tests and by the bounds of loops.")
RULE(raise_arity, "Arity raised", up, max, max, optional,
     "A function whose result is called at once gets a copy that takes those arguments too.")
RULE(make_wrapper, "Worker and wrapper", up, max, max, always,
     "A function gets a worker with another signature, and a stub with the old one that calls it.")
RULE(unbox_closure, "Closure unboxed", up, max, max, optional,
     "A direct call passes what the callee captures as arguments, so that it needs no closure.")
RULE(unbox_argument, "Argument unboxed", up, max, max, optional,
     "A direct call passes the parts of a box, block or closure in its place.")
RULE(unbox_result, "Result unboxed", up, max, max, optional,
     "A direct call gets back the parts of a box, block or variant in its place.")
RULE(split_parameter, "Parameter split", up, max, max, optional,
     "A parameter of a join or loop is passed as its parts, and allocated only where it is needed whole.")
RULE(delay_allocation, "Allocation delayed", up, max, max, optional,
     "A closure or block is allocated only on the paths that use it.")
RULE(unbox_free_variables, "Free variables unboxed", up, max, max, optional,
     "A closure that only looks into a value captures the parts that it reads instead.")
RULE(replace_by_wrapper, "Original becomes the wrapper", up, max, max, optional,
     "A large function that has a worker, and is still needed, becomes a stub that calls it.")
RULE(keep_surrogate, "Direct-call surrogate", up, max, max, always,
     "A small function that has a worker is kept too, so that indirect calls pay for no stub.")
RULE(remove_value_slots, "Value slot removed", up, o1, max, optional,
     "A captured value that no code reads any more is not stored in the closure.")
RULE(remove_dead_code, "Dead code", up, o1, max, always,
     "Code and constants that nothing leads to are deleted, the raw versions among them.")
RULE(sink_allocation, "Allocation sunk", up, classic, max, optional,
     "An immutable block or box that is used once is made in the branch that uses it, as OxCaml's back end does.")
RULE(assign_slot_offsets, "Slot offsets", up, o1, max, always,
     "Once all of a unit's closures are known, each slot gets its offset.")
RULE(finish_unit, "End of the unit", up, o1, max, always,
     "The simplified code and constants are bound around the unit, and their types are exported.")
