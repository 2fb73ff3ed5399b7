#pragma once

#include "fexpr/statics.h"

// Makes terms of parsed bodies, by resolving their names. They are left for `finish_body`.
namespace flambdascope::fexpr {

struct Reading {
  const Cursor& cursor;
  Terms& terms;
  const syntax::Unit& source;
  Statics& statics;
};

auto build_function(const Reading& reading, const syntax::Function& function) -> Body;

// The unit's code, and the static data that it opens with, go into `definitions`.
auto build_toplevel(const Reading& reading, std::vector<Statement>& definitions) -> Body;

}  // namespace flambdascope::fexpr
