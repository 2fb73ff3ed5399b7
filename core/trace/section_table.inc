// SECTION(name, environment, title, what links a key to its value, explanation)
SECTION(declared_symbols, acc, "Declared symbols", "=", "Constants and code, to be bound around the unit.")
SECTION(types, down, "Types", ":", "What is known about each name.")
SECTION(continuations, up, "Continuations", ":", "How each rebuilt handler is to be used.")
