// A jump on the way down only records what its target will be able to know.
#include "simplify/simplifier.h"

namespace flambdascope {

void simplify_jump(Simplifier& s, const Jump& jump) {
  Use& use = record_use(s, Use::Sort::jump, jump.target, s.terms[jump.args], s.env);
  // A handler that was bound outside a loop must not be moved into it.
  use.is_inlinable = !jump.trap.handler && !use.target->is_exit &&
                     use.target->fork.context().loop_depth == s.context().loop_depth;
  s.minor_step(Rule::note_use, s.block->row, s.block->origin, [&](trace::Phrasebook& words) {
    if (use.target->is_exit) return words.say("This jump leaves by {0}.", jump.target);
    return words.say("This jump is noted as a use of {0}, with all that is known here.", jump.target);
  });
}

}  // namespace flambdascope
