-- A game in progress, as a host holds it. docs/lua.md describes each method.
local need = ...
local Run = {}
Run.__index = Run

local bundle, errors, numbers, paths = need("bundle"), need("errors"), need("numbers"), need("paths")
local program, queries, save, steps = need("program"), need("queries"), need("save"), need("steps")

local WAITING = {
  choosing = "the game waits for a choice",
  paused = "the game is paused: resume it",
  over = "the game is over",
}

local function stand_at(run, stop)
  run._stop, run._schema = stop, program.named(stop.setup.scenario)
  return run
end

local function require_status(run, status)
  if run._stop.status ~= status then errors.raise("bad_moment", WAITING[run._stop.status]) end
end

local function reader_of(run)
  return steps.reader(run._schema, run._stop.setup.store, run._stop.s, run._language)
end

local function move(run, answer, policy)
  run._stop = steps.move(run._schema, run._stop, answer, policy)
  return run._stop.answer
end

local function offered(run, option)
  require_status(run, "choosing")
  local count = run:option_count()
  if numbers.is_whole(option, 1, count) then return numbers.whole(option) end
  errors.raise("bad_argument", "there is no option %s: they run from 1 to %d", errors.shown(option), count)
end

function Run:set_language(code)
  self._language = errors.find(bundle.languages, code, "language")
end

function Run:status()
  return self._stop.status
end

function Run:scenario()
  return bundle.scenarios[self._stop.setup.scenario]
end

function Run:player()
  if self._stop.status ~= "choosing" then return nil end
  local player = self._stop.s[self._schema.at.player]
  return bundle.players[player], player
end

function Run:option_count()
  return queries.option_count(self._schema, self._stop)
end

function Run:options()
  return queries.options(self._schema, self._stop, self._language)
end

function Run:label(option)
  return steps.label(reader_of(self), offered(self, option))
end

function Run:choose(option)
  if type(option) == "table" then option = option.label or option end
  if type(option) ~= "string" then return move(self, offered(self, option)) end
  require_status(self, "choosing")
  local number, reason = steps.find_label(reader_of(self), option)
  return move(self, number or errors.raise("bad_argument", "%s", reason))
end

function Run:choose_by(policy)
  require_status(self, "choosing")
  local schema = self._schema
  if policy == nil then return move(self, 0, schema.usual_policies[self._stop.s[schema.at.player]]) end
  return move(self, 0, errors.find(schema.policies, policy, "policy"))
end

function Run:resume()
  require_status(self, "paused")
  move(self, 1)
end

function Run:events(listener)
  if listener ~= nil and type(listener) ~= "function" then
    errors.raise("bad_argument", "a listener is a function, not %s", errors.shown(listener))
  end
  local events, readers = queries.events(self._schema, self._stop, self._language, listener)
  for i, reader in ipairs(readers) do
    listener(events[i], function(path) return paths.read(reader, path or "") end)
  end
  return events
end

function Run:view(player)
  if type(player) == "string" then player = errors.find(bundle.players, player, "player") end
  local viewer = player ~= nil and errors.within("player", player, 1, #bundle.players)
  return queries.view(self._schema, self._stop, self._language, viewer)
end

function Run:read(path)
  return paths.read(reader_of(self), path or "")
end

function Run:read_number(path)
  return paths.read_number(reader_of(self), path)
end

function Run:call(rule, arguments)
  return queries.call(self._schema, self._stop, self._language, rule, arguments == nil and {} or arguments)
end

function Run:position()
  local words = {}
  for i = 1, self._schema.state_words do words[i] = numbers.whole(self._stop.s[i]) end
  return words
end

function Run:outcome()
  local outcome = steps.outcome(self._stop)
  return outcome and outcome.name
end

function Run:results()
  return queries.results(self._schema, self._stop, self._language)
end

function Run:snapshot()
  local stop = self._stop
  return {
    _fingerprint = bundle.fingerprint,
    _stop = { setup = stop.setup, s = stop.s, status = stop.status, history = stop.history, pauses = stop.pauses },
  }
end

local function stop_of(snapshot)
  if type(snapshot) ~= "table" or not snapshot._fingerprint then
    errors.raise("bad_snapshot", "%s is not a snapshot", errors.shown(snapshot))
  elseif snapshot._fingerprint ~= bundle.fingerprint then
    errors.raise("bad_snapshot", "this snapshot is of other rules")
  end
  return snapshot._stop
end

function Run:restore(snapshot)
  stand_at(self, stop_of(snapshot))
end

function Run:save()
  return save.replay(self._schema, self._stop)
end

-- `run.options()` would otherwise fail deep inside.
for name, method in pairs(Run) do
  Run[name] = type(method) ~= "function" and method or function(run, argument, other)
    if getmetatable(run) ~= Run then errors.raise("bad_argument", "write `run:%s(...)`, with a colon", name) end
    return method(run, argument, other)
  end
end

-- With no `language`, it has the first.
local function new(stop, language)
  local run = stand_at(setmetatable({ _language = 1 }, Run), stop)
  if language ~= nil then run:set_language(language) end
  return run
end

return { new = new, stop_of = stop_of }
