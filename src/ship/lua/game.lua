-- What the module gives its host. docs/lua.md describes each part.
local need = ...

local bundle, errors, json, numbers = need("bundle"), need("errors"), need("json"), need("numbers")
local load, paths, program, run, steps = need("load"), need("paths"), need("program"), need("run"), need("steps")

local game = json.decode(need("about"))
game.none = json.null

local function scenario_named(name)
  return name == nil and bundle.usual_scenario or errors.find(bundle.scenarios, name, "scenario")
end

local function stops_at_pauses(settings)
  local given = settings.stop_at_pauses
  if given == nil or type(given) == "boolean" then return given end
  errors.raise("bad_argument", "`stop_at_pauses` must be true or false")
end

function game.start(settings)
  settings = errors.settings(settings, { "scenario", "seed", "run", "params", "language", "stop_at_pauses" })
  local scenario = scenario_named(settings.scenario)
  local schema = program.named(scenario)
  local setup = {
    scenario = scenario,
    seed = errors.within("seed", settings.seed == nil and 1 or settings.seed, 0, numbers.MOST),
    run = errors.within("run", settings.run == nil and 1 or settings.run, 1, numbers.MOST),
    max_decisions = bundle.max_decisions,
    max_pauses = bundle.max_pauses,
    stops_at_pauses = stops_at_pauses(settings),
    store = steps.store_for(schema, settings.params),
  }
  return run.new(steps.start(schema, setup), settings.language)
end

function game.load(replay, settings)
  settings = errors.settings(settings, { "language", "stop_at_pauses" })
  return run.new(load.replay(replay, stops_at_pauses(settings)), settings.language)
end

function game.restore(snapshot, settings)
  return run.new(run.stop_of(snapshot), errors.settings(settings, { "language" }).language)
end

function game.read(path, settings)
  settings = errors.settings(settings, { "scenario", "language" })
  local language = settings.language == nil and 1 or errors.find(bundle.languages, settings.language, "language")
  local schema = program.named(scenario_named(settings.scenario))
  return paths.read(steps.reader(schema, steps.store_for(schema), nil, language), path)
end

-- With a colon, the game itself would be taken for the first argument.
for _, name in ipairs({ "start", "load", "restore", "read" }) do
  local plain = game[name]
  game[name] = function(first, second)
    if first == game then errors.raise("bad_argument", "write `game.%s(...)`, with a dot", name) end
    return plain(first, second)
  end
end

return game
