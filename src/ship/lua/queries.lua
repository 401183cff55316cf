-- What a host may ask at a stop: its options, the events that led to it, its view, a rule's answer and the results.
local need = ...
local queries = {}

local bundle, compose, describe, errors = need("bundle"), need("compose"), need("describe"), need("errors")
local inputs, machine, numbers = need("inputs"), need("machine"), need("numbers")
local steps, store, values = need("steps"), need("store"), need("values")

function queries.option_count(schema, stop)
  return stop.status == "choosing" and stop.s[schema.at.option_count] or 0
end

function queries.options(schema, stop, language)
  local s, options = stop.s, {}
  local reader = steps.reader(schema, stop.setup.store, s, language)
  for number = 1, queries.option_count(schema, stop) do
    local option, at = steps.option(schema, s, number)
    options[number] = {
      label = describe.fill(reader, option.label, s.options, at),
      name = option.name,
      arguments = values.read(reader, option.shape, s.options, at),
    }
  end
  return options
end

local function composer_for(its_store, s, language, offers)
  return compose.new({ position = s, texts = its_store.texts, language = language }, offers)
end

local function event_of(reader, composer, site, words)
  if site.kind == "emitted" then
    return { kind = "emitted", name = site.shape.name, fields = values.read(reader, site.shape, words, 1) }
  elseif site.kind == "chosen" then
    return { kind = "chosen", player = bundle.players[words[1]], label = describe.fill(reader, site.text, words, 2) }
  elseif site.kind == "said" then
    return { kind = "said", text = compose.take_text(composer), tone = bundle.tones[words[1]] }
  end
  compose.add(composer, site, words)
end

-- The move is made again to tell of it, so a host that does not ask pays nothing. `with_readers` also gives a reader
-- of the game as it was at each event.
function queries.events(schema, stop, language, with_readers)
  local events, readers = {}, {}
  if not stop.before then return events, readers end
  local s, its_store = machine.clone(stop.before, schema.block_words), stop.setup.store
  local reader, composer = steps.reader(schema, its_store, s, language), composer_for(its_store, s, language)
  steps.listen(schema, s, function(site, words)
    local event = event_of(reader, composer, site, words)
    events[#events + 1] = event
    if event and with_readers then
      readers[#events] = steps.reader(schema, its_store, machine.clone(s, schema.block_words), language)
    end
  end)
  steps.perform(schema, stop.setup, s, stop.answer, stop.policy)
  return events, readers
end

local function is_to_choose(schema, stop, viewer)
  return stop.status == "choosing" and (not viewer or viewer == stop.s[schema.at.player])
end

-- A copy of the machine, for a view or a rule to run on.
local function aside(schema, stop, viewer)
  local s, at = machine.clone(stop.s, schema.block_words), schema.at
  local is_choosing = is_to_choose(schema, stop, viewer)
  s.options = stop.s.options
  s[at.stride] = is_choosing and schema.sites[s[at.stop] + 1].stride or 0
  s[at.option_count] = is_choosing and queries.option_count(schema, stop) or 0
  s[at.player] = viewer or is_choosing and s[at.player] or 1
  s[at.suspended] = 0
  return s
end

function queries.view(schema, stop, language, viewer)
  local offers = is_to_choose(schema, stop, viewer) and queries.options(schema, stop, language) or {}
  for _, offer in ipairs(offers) do offer.text, offer.tone, offer.arguments, offer.preview = "", "plain", {}, {} end
  local s = aside(schema, stop, viewer)
  local composer = composer_for(stop.setup.store, s, language, offers)
  steps.listen(schema, s, function(site, words) compose.add(composer, site, words) end)
  steps.call(schema, stop.setup.store, s, schema.view)
  return compose.screen(composer)
end

function queries.call(schema, stop, language, name, arguments)
  local rule = schema.rules[errors.find(schema.rule_names, name, "pure rule")]
  local s, its_store = aside(schema, stop), store.extend(stop.setup.store)
  local reader, composer = steps.reader(schema, its_store, s, language), composer_for(its_store, s, language)
  local answer
  s.transfer = inputs.arguments({ store = its_store, reader = reader }, rule, arguments)
  steps.listen(schema, s, function(site, words)
    if site.kind ~= "answered" then
      compose.add(composer, site, words)
    elseif rule.result then
      answer = values.read(reader, rule.result.shape, rule.answers_in_memory and s.transfer or words, 1)
    else
      answer = compose.take_text(composer)
    end
  end)
  steps.call(schema, its_store, s, rule.entry)
  return answer
end

local function metric_of(metric, s)
  local divisor = metric.divisor and s[metric.divisor] or 1
  local value = s[metric.start] * metric.divisor_scale
  return divisor ~= 0 and values.ratio(divisor < 0 and -value or value, math.abs(divisor) * metric.scale) or nil
end

function queries.results(schema, stop, language)
  local s, outcome, result = stop.s, steps.outcome(stop), schema.result
  local results = { decisions = numbers.whole(s[schema.at.decisions]), pauses = stop.pauses, metrics = {} }
  for _, metric in ipairs(schema.metrics) do results.metrics[metric.name] = metric_of(metric, s) end
  if not outcome then return results end
  results.outcome, results.worths = outcome.name, {}
  for player, worth in ipairs(outcome.worths) do
    results.worths[bundle.players[player]] = values.ratio(worth[1], worth[2])
  end
  if result then
    results.result = values.read(steps.reader(schema, stop.setup.store, s, language), result.shape, s, result.start)
  end
  return results
end

return queries
