#pragma once

#include "eval/assembler.h"

namespace flambdascope::eval {

// Gives a function its bytecode, from its verified body.
void translate_body(Image& image, Function& function);
void translate_builtins(Image& image);

// Gives the operand that holds the primitive's result.
auto translate_primitive(Image& image, Assembler& out, const LetPrimitive& let, const Operands& args)
    -> int32_t;

// Whether a branch can compute this primitive itself.
auto is_test(const Primitive& primitive) -> bool;
// Jumps if the test gives `outcome`.
void translate_test(Assembler& out, const Primitive& test, const Operands& args, bool outcome, Label target);

// Calls the runtime, or stops the run if it has nothing of that name and type.
void translate_external(Image& image, Assembler& out, std::string_view name, ExternalCall call,
                        const Operands& args, const Destination& destination, Counter counter = nullptr);

}  // namespace flambdascope::eval
