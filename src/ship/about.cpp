// What a host may want to know of a game before it starts one.
#include <nlohmann/json.hpp>

#include "ship/bundle.h"

namespace spar::ship {
namespace {

int most_options(const runtime::Image& image) {
  int most = 0;
  for (const ir::Site& site : image.schema.sites) {
    if (site.kind == ir::Site::Kind::Choice) most = std::max(most, site.number);
  }
  return most;
}

}  // namespace

std::string about_json(const Bundle& bundle) {
  using Json = nlohmann::ordered_json;
  const ir::Schema& usual = bundle.schema();
  Json about{{"name", bundle.name},
             {"scenario", bundle.scenarios[bundle.usual_scenario].name},
             {"players", usual.players},
             {"outcomes", names_of(usual.outcomes)},
             {"languages", usual.dictionary.languages},
             {"scenarios", Json::object()}};
  for (const Scenario& scenario : bundle.scenarios) {
    const ir::Schema& schema = scenario.engine->image().schema;
    about["scenarios"][scenario.name] = {{"parameters", names_of(schema.reflection.parameters)},
                                         {"policies", schema.policies},
                                         {"rules", names_of(schema.reflection.rules)},
                                         {"most_options", most_options(scenario.engine->image())},
                                         {"position_words", schema.reflection.state_words}};
  }
  return about.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spar::ship
