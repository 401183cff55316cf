#include "report/catalogue.h"

#include "report/json_parts.h"

namespace spar::report {
namespace {

// `type` is empty for a scenario.
Json titled(const check::Game& rules, const std::string& type, const std::string& name) {
  const Dictionary& dictionary = rules.dictionary;
  Json titles = Json::object();
  for (int language = 0; const std::string& code : dictionary.languages) {
    titles[code] = type.empty() ? dictionary.text(name, language) : dictionary.member(type, name, language);
    ++language;
  }
  return {{"name", name}, {"titles", titles}};
}

Json catalogued_scenario(const check::Game& rules, int index) {
  const check::Entry& scenario = rules.scenarios[index];
  Json json = titled(rules, "", scenario.name);
  json["policies"] = policy_names(rules, index);
  json["policy"] = scenario.policy >= 0 ? rules.policies[scenario.policy].name : "random";
  json["may_undo"] = scenario.may_undo;
  return json;
}

}  // namespace

std::string catalogue_json(const check::Game& rules, const std::string& name) {
  Json json{{"name", name},
            {"scenario", rules.scenario >= 0 ? Json(rules.scenarios[rules.scenario].name) : Json()},
            {"languages", rules.dictionary.languages},
            {"scenarios", Json::array()},
            {"players", Json::array()},
            {"outcomes", Json::array()}};
  for (int index = 0; index < std::ssize(rules.scenarios); ++index)
    json["scenarios"].push_back(catalogued_scenario(rules, index));
  for (const std::string& player : rules.shape(rules.player).members)
    json["players"].push_back(titled(rules, "Player", player));
  const Names& outcomes = rules.shape(rules.outcome).members;
  for (size_t index = 0; index < outcomes.size(); ++index) {
    Json outcome = titled(rules, "Outcome", outcomes[index]);
    for (const Fraction worth : rules.worths[index]) outcome["worths"].push_back(worth.to_double());
    json["outcomes"].push_back(std::move(outcome));
  }
  return on_one_line(json);
}

}  // namespace spar::report
