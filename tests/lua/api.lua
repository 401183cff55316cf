-- Tests the interface of an exported module. It takes the export of shop/, and one of it with another setting.
local sandbox = dofile("tests/lua/sandbox.lua")
local game, other = sandbox(arg[1]), sandbox(arg[2])
local ODD_WORD, ODD_NAME = [[it's "so" \]], [==[]] "lamp" \n */ ']=]]==]

-- As text, so that 2.0 is not 2 and -0 is not 0.
local function shown(value)
  if type(value) ~= "table" or value == game.none then return type(value) .. " " .. tostring(value) end
  local parts = {}
  for key, part in pairs(value) do parts[#parts + 1] = key .. " = " .. shown(part) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function expect(found, wanted)
  if shown(found) ~= shown(wanted) then error("expected " .. shown(wanted) .. "\nfound " .. shown(found), 2) end
end

local function refuses(code, part, action, ...)
  local is_done, message = pcall(action, ...)
  if is_done or message:match("^[%l_]+") ~= code or not message:find(part, 1, true) then
    error("expected " .. code .. " with " .. part .. ", found " .. tostring(message), 2)
  end
end

local function all_of(run)
  return { run:status(), run:options(), run:events(), run:position(), run:results(), run:save() }
end

local tests = {}

function tests.about()
  expect({ game.name, game.scenario, game.players, game.languages }, { "shop", "shop", { "player" }, { "en", "ko" } })
  expect(game.read("Item.lamp"), { id = "lamp", name = ODD_NAME, price = 3, cost = 6 })
  expect(game.read("Item.rope.name", { language = "ko" }), "밧줄")
  refuses("bad_argument", "the game has no `host`", game.read, "host")
  refuses("bad_argument", "write `game.start(...)`, with a dot", game.start, game)
end

function tests.playing()
  local run = game.start()
  expect({ run:status(), run:option_count(), run:player() }, { "choosing", 8, "player", 1 })
  expect(run:options()[2], { label = "buy(lamp)", name = "buy", arguments = { item = "lamp" } })
  expect({ run:choose(2), run:choose("buy(rope)") }, { 2, 1 })
  expect({ run:status(), run:outcome(), run:options(), run:player() }, { "over", "win", {} })
  expect(run:results(), {
    outcome = "win", worths = { player = 1 }, decisions = 2, pauses = 2, metrics = { sales = 2 },
    result = { bought = { { item = "rope", amount = 1 }, { item = "lamp", amount = 1 } }, rate = 0.5 },
  })
  refuses("bad_moment", "the game is over", run.choose, run, 1)
end

function tests.pauses()
  local run = game.start({ stop_at_pauses = true })
  refuses("bad_moment", "waits for a choice", run.resume, run)
  run:choose(1)
  refuses("bad_moment", "paused", run.choose_by, run)
  expect(game.load(run:save(), { stop_at_pauses = true }):status(), "paused")
  expect(game.load(run:save()):status(), "choosing")
  run:resume()
  local loaded = game.load(run:save(), { stop_at_pauses = true })
  expect(loaded:results(), { decisions = 1, pauses = 1, metrics = { sales = 1 } })
end

function tests.events()
  local run, purses = game.start({ language = "ko" }), {}
  run:choose("buy(rope)")
  expect(run:events(), {
    { kind = "chosen", player = "player", label = "buy(rope)" },
    { kind = "emitted", name = "paid", fields = { guest = "Guest#1", item = "rope" } },
    { kind = "said", text = "밧줄이 팔렸다", tone = "plain" },
  })
  coroutine.wrap(function()
    run:events(function(_, read) purses[#purses + 1] = read("host.purse") end)
  end)()
  expect(purses, { 10, 10, 8 })
  run:set_language("en")
  expect(run:events()[3].text, "Rope가 sold")
end

function tests.odd_names()
  local run = game.start({ params = { notes = { { word = ODD_WORD, line = ODD_NAME .. "\n\t\1곰" } } } })
  local words = {}
  for _, option in ipairs(run:options()) do words[#words + 1] = option.arguments.word end
  expect(words, { "end", "nil", "]]", ODD_WORD, "곰" })
  expect(run:read("*/ --[["), 7)
  expect(run:view().offers[2].text, "buy: " .. ODD_NAME)
  run:choose("utter(" .. ODD_WORD .. ")")
  expect(game.load(run:save()):read("notes"), { { word = ODD_WORD, line = ODD_NAME .. "\n\t\1곰" } })
end

function tests.reading()
  local run = game.start()
  expect(run:read("guests[1]"), { id = "Guest#3", item = "lamp", purse = 30, traits = { Rich = 2 } })
  expect({ run:read("Guest#3.Rich"), run:read("Guest[0].item.price"), run:read("Guest#2.purse") }, { 2, 1, 20 })
  expect(run:read().maybe, { game.none, 3 })
  expect({ run:read_number("luck"), run:read_number("guests"), run:read_number("host.item") }, { 5000, 2, 1 })
  refuses("bad_argument", "`guests` has no `[2]`", run.read, run, "guests[2]")
  refuses("bad_argument", "`guests` has no `[0`", run.read, run, "guests[0")
  refuses("bad_argument", "`host` has no `hp`", run.read, run, "host.hp")
  refuses("bad_argument", "a listener is a function", run.events, run, 5)
  refuses("bad_argument", "is not one number", run.read_number, run, "host.traits")
end

function tests.calling()
  local run = game.start()
  expect({ run:call("share", { 1 }), run:call("share", { 6 }) }, { 1 / 3, 2 })
  expect(run:call("share", { part = 1, whole = 8 }), 0.125)
  expect({ run:call("negated", { 0 }), run:call("purse_of", { "lamp#2" }), run:call("echo", { "새" }) }, { 0, 30, "새" })
  expect(run:call("doubled", { { 1, -2 } }), { 2, -4 })
  refuses("fault", "shop/rules.spar:31: ", run.call, run, "share", { 1, 0 })
  refuses("bad_argument", "needs a value for `part`", run.call, run, "share")
  refuses("bad_argument", "`part` is given twice", run.call, run, "share", { 1, part = 1 })
  refuses("bad_argument", "no argument is called `3`", run.call, run, "share", { 1, 2, 3 })
  refuses("bad_argument", "the id of an entity", run.call, run, "purse_of", { "Guest#4" })
  refuses("bad_argument", "no pure rule is called `shop`", run.call, run, "shop")
end

function tests.parameters()
  local params = {
    markup = 5, luck = 0.1 + 0.2, notes = { {}, { word = game.none } }, wishes = { "lamp", "lamp" },
    orders = { { item = "lamp", amount = 3 }, { item = "rope" } },
  }
  local started = game.start({ params = params })
  for _, run in ipairs({ started, game.load(started:save()) }) do
    expect({ run:read("Item.lamp.cost"), run:read("luck"), run:read("wishes") }, { 15, 0.3, { "lamp", "lamp" } })
    expect(run:read("notes"), { { word = "곰", line = "none" }, { line = "none" } })
    expect(run:read("orders"), { { item = "rope", amount = 1 }, { item = "lamp", amount = 3 } })
  end
  expect(game.start({ params = { luck = "25%" } }):read("luck"), 0.25)
  expect(game.start():read("Item.lamp.cost"), 6)
  local notes = started:read("notes")
  expect(game.start({ params = { notes = notes } }):read("notes"), notes)
end

function tests.slips()
  local run = game.start()
  refuses("bad_argument", "write `run:options(...)`", run.options)
  refuses("bad_argument", "must be true or false", game.start, { stop_at_pauses = 0 })
  expect(run:choose(run:options()[2]), 2)
end

function tests.bad_starts()
  for part, params in pairs({
    ["no parameter is called `mark`"] = { mark = 1 },
    ["`markup` cannot be `1.5`"] = { markup = 1.5 },
    ["`markup` cannot be `2147483648`"] = { markup = 2147483648 },
    ["`markup` cannot be `true`"] = { markup = true },
    ["a whole number from"] = { markup = 0 / 0 },
    ["four places at most"] = { luck = 0.00001 },
    ["nobody can pay that"] = { markup = 400 },
    ["a list of 2 items at most"] = { notes = { {}, {}, {} } },
    ["`wishes` cannot be a table"] = { wishes = { [2] = "rope" } },
    ["a text in UTF-8"] = { notes = { { line = "caf\233" } } },
    ["a name from Item"] = { wishes = { "axe" } },
    ["`orders` needs a value for `item`"] = { orders = { {} } },
    ["`amount` cannot be `4`"] = { orders = { { item = "rope", amount = 4 } } },
  }) do
    refuses("bad_argument", part, game.start, { params = params })
  end
  refuses("limit", "pass the limit", game.start, { params = { notes = { { line = string.rep("x", 70000) } } } })
  refuses("bad_argument", "no setting is called `sead`", game.start, { sead = 1 })
  refuses("bad_argument", "`seed` must be a whole number", game.start, { seed = -1 })
  refuses("bad_argument", "`run` must be a whole number", game.start, { run = 2 ^ 53 })
  refuses("bad_argument", "no scenario is called `fair`", game.start, { scenario = "fair" })
  refuses("bad_argument", "no language is called `fr`", game.start, { language = "fr" })
end

function tests.errors_change_nothing()
  local run = game.start()
  run:choose(3)
  local before = all_of(run)
  for _, option in ipairs({ 0, 9, 1.5, {}, "sell" }) do refuses("bad_argument", "", run.choose, run, option) end
  refuses("bad_argument", "no policy is called `best`", run.choose_by, run, "best")
  refuses("bad_argument", "no player is called `foe`", run.view, run, "foe")
  refuses("fault", "shop/rules.spar:51: ", run.choose, run, "divide")
  refuses("bad_snapshot", "of other rules", run.restore, run, other.start():snapshot())
  refuses("bad_snapshot", "not a snapshot", run.restore, run, run:save())
  expect(all_of(run), before)
end

function tests.snapshots()
  local run = game.start({ seed = 5, params = { markup = 3 } })
  local snapshot = run:snapshot()
  run:choose(3)
  local wanted = all_of(run)
  local elsewhere = game.start()
  elsewhere:restore(snapshot)
  for _, again in ipairs({ elsewhere, game.restore(snapshot), sandbox(arg[1]).restore(snapshot) }) do
    expect(again:events(), {})
    again:choose(3)
    expect(all_of(again), wanted)
  end
end

function tests.a_loaded_policy_goes_on_alike()
  for seed = 9007199254740984, 9007199254740991 do
    local run = game.start({ seed = seed, run = seed, params = { markup = 3 } })
    run:choose_by("random")
    local loaded = game.load(run:save())
    expect(loaded:choose_by("random"), run:choose_by("random"))
    expect(all_of(loaded), all_of(run))
  end
end

function tests.bad_replays()
  local run = game.start()
  run:choose(1)
  run:choose(1)
  local replay = run:save()
  for part, edit in pairs({
    ["a mistake at byte 1"] = { "^{", "x" },
    ["has a mistake"] = { "}%s*$", "" },
    ["this is not a replay"] = { "spar%-replay", "other" },
    ["newer version"] = { '"version": 1', '"version": 2' },
    ["`seed` must be"] = { '"seed": 1', '"seed": 1.5' },
    ["`markup` cannot be"] = { '"markup": 2', '"markup": "x"' },
    ["no list of `choices`"] = { '"choices"', '"moves"' },
    ["at choice 1: `sell` is not offered"] = { "buy%(rope%)", "sell" },
    ["it is the turn of `player`"] = { '{"player": "player"', '{"player": "foe"' },
    ["rules.spar:51"] = { "buy%(rope%)", "divide" },
    ["it now ends in `win`"] = { '"win"', '"loss"' },
  }) do
    refuses("bad_replay", part, game.load, (replay:gsub(edit[1], edit[2], 1)))
  end
  refuses("bad_replay", "the setting `Item.rope.price=2`", game.load, other.start():save())
  expect(other.load(replay):outcome(), "win")
  refuses("bad_replay", "a mistake", game.load, string.rep("[", 100000))
  refuses("bad_replay", "this is not a replay", game.load, "null")
  local spelt_otherwise = "\239\187\191" .. replay:gsub("rope", "r\\u006fpe"):gsub('"luck": 0.5', '"luck": 5.0E-1')
  expect(game.load(spelt_otherwise):save(), replay)
end

local failed = false
for name, test in pairs(tests) do
  local passed, message = pcall(test)
  if not passed then io.stderr:write(name, ": ", tostring(message), "\n") end
  failed = failed or not passed
end
os.exit(failed and 1 or 0)
