// RULE(name, title, phase, first level, last level, optional or always, explanation)
RULE(start_unit, "Start of the unit", convert, classic, max, always,
     "Conversion starts from the unit's Lambda, with one continuation to return to and one to raise to.")
RULE(fold_constant, "Constant folding", down, o1, max, optional,
     "A primitive whose operands are known numbers is worked out at the machine's width.")
