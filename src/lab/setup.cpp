#include "lab/setup.h"

namespace spar::lab {

Setup Setup::with(const Names& settings) const {
  Setup changed = *this;
  changed.request.settings.insert(changed.request.settings.end(), settings.begin(), settings.end());
  return changed;
}

Heading heading_of(const game::Request& request, const ir::Schema& schema, const game::Seats& seats, uint64_t seed) {
  Heading heading{request.folder, schema.entries[0].name, {}, request.overlays, request.settings, request.params, seed};
  for (const game::Seat& seat : seats)
    heading.policies.emplace_back(schema.players[heading.policies.size()], seat.name);
  return heading;
}

}  // namespace spar::lab
