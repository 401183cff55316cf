-- Writes a host's values as words: parameters, and the arguments of rules. A writer has the `store`, and if there is a
-- game in which to find entities, its `reader`. The words start as zeros, and `name` is for messages.
local need = ...
local inputs = {}

local bag, bundle, describe, errors = need("bag"), need("bundle"), need("describe"), need("errors")
local machine, numbers, store, values = need("machine"), need("numbers"), need("store"), need("values")
local NONE = need("json").null
local format, match = string.format, string.match

local function reject(name, value, wanted, ...)
  errors.raise("bad_argument", "`%s` cannot be %s: it takes %s", name, errors.shown(value), format(wanted, ...))
end

-- Of a number, or of a text such as "-0.25", "40%" or "1/3". Nothing unless both parts fit in a word.
local function ratio_of(value)
  -- To 15 digits, a double gives back the decimal that was written. The point is the locale's.
  local text = type(value) == "number" and string.gsub(format("%.15g", value), "[^-+%w]+", ".") or value
  if type(text) ~= "string" then return nil end
  local digits, places, rest = match(text, "^(%-?%d+)%.?(%d*)(.*)$")
  if not digits then return nil end
  places = match(places, "^%d*[1-9]") or ""
  if #digits + #places > 16 then return nil end
  local exponent = rest == "%" and -2 or tonumber(match(rest, "^[eE]([-+]?%d%d?)$") or "")
  local num, den = tonumber(digits .. places), tonumber(match(rest, "^/(%d+)$") or "")
  if rest ~= "" and not exponent and not den then return nil end
  local power = (exponent or 0) - #places
  num, den = num * 10 ^ math.max(power, 0), (den or 1) * 10 ^ math.max(-power, 0)
  if den == 0 or den > numbers.MOST or math.abs(num) > numbers.MOST then return nil end
  num, den = numbers.reduce(num, den)
  if num >= -2147483648 and num <= 2147483647 and den <= 2147483647 then return num, den end
end

local function scaled_word(shape, name, value, scale, wanted)
  local num, den = ratio_of(value)
  local word = num and scale % den == 0 and num * math.floor(scale / den)
  if word and word >= shape.low and word <= shape.high then return word end
  reject(name, value, "%s from %s to %s", wanted, numbers.text(shape.low, scale), numbers.text(shape.high, scale))
end

local KINDS = {}

local function is_optional(shape)
  return shape.kind == "flagged" or ((shape.kind == "named" or shape.kind == "entity") and shape.low == 0)
end

local function write(writer, shape, name, value, words, at)
  local is_collection = shape.kind == "list" or shape.kind == "bag" or shape.kind == "placed"
  if (value == NONE or value == "-") and (is_collection or is_optional(shape)) then return end
  KINDS[shape.kind](writer, shape, name, value, words, at)
end

function KINDS.int(_, shape, name, value, words, at)
  words[at] = scaled_word(shape, name, value, 1, "a whole number")
end

function KINDS.decimal(_, shape, name, value, words, at)
  words[at] = scaled_word(shape, name, value, numbers.DECIMAL_SCALE, "a number of four places at most,")
end

function KINDS.fraction(_, _, name, value, words, at)
  words[at], words[at + 1] = ratio_of(value)
  if words[at + 1] == 0 then reject(name, value, 'a number, or a fraction such as "1/3"') end
end

function KINDS.bool(_, _, name, value, words, at)
  if type(value) ~= "boolean" then reject(name, value, "true or false") end
  words[at] = value and 1 or 0
end

-- The characters past ASCII.
local UTF8 = {
  "[\194-\223][\128-\191]", "\224[\160-\191][\128-\191]", "[\225-\236\238\239][\128-\191][\128-\191]",
  "\237[\128-\159][\128-\191]", "\240[\144-\191][\128-\191][\128-\191]",
  "[\241-\243][\128-\191][\128-\191][\128-\191]", "\244[\128-\143][\128-\191][\128-\191]",
}

-- A Lua string may hold any bytes, but a replay may not.
local function is_text(value)
  if type(value) ~= "string" then return false end
  for _, character in ipairs(UTF8) do value = string.gsub(value, character, "_") end
  return not match(value, "[^\1-\127]")
end

function KINDS.text(writer, _, name, value, words, at)
  if not is_text(value) then reject(name, value, "a text in UTF-8") end
  words[at] = store.add_text(writer.store, value)
end

function KINDS.named(_, shape, name, value, words, at)
  local id = numbers.is_whole(value, 0, numbers.MOST) and numbers.whole_text(value) or value
  for number, each in ipairs(shape.names) do
    if each == id then words[at] = number end
  end
  if words[at] == 0 then reject(name, value, "a name from %s: there are %s", shape.name, errors.listed(shape.names)) end
end

-- By its id, or else by its name in the log.
function KINDS.entity(writer, shape, name, value, words, at)
  local reader, by_id, by_name = writer.reader, nil, nil
  for _, slot in ipairs(reader and values.slots_of(reader, values.holder_of(reader, shape)) or {}) do
    by_id = by_id or value == values.entity_id(shape, slot) and slot
    by_name = by_name or value == describe.entity(reader, shape, slot) and slot
  end
  words[at] = by_id or by_name or reject(name, value, "the id of an entity in the game, of the kind %s", shape.name)
end

function KINDS.flagged(writer, shape, name, value, words, at)
  words[at] = 1
  write(writer, shape.parts[1], name, value, words, at + 1)
end

local function is_table(value)
  return type(value) == "table" and value ~= NONE
end

-- A key that starts with `#` is a comment. Keys from 1 to `in_order` are allowed too.
local function check_keys(given, names, noun, in_order)
  for key in pairs(given) do
    local is_comment = type(key) == "string" and match(key, "^#")
    if not is_comment and not numbers.is_whole(key, 1, in_order) then errors.find(names, key, noun) end
  end
end

-- Nil if it is left to its default. That is what `game.none` asks for, where there can be no none.
local function given_for(shape, field, given)
  local key = shape.names[field]
  local value = given[key]
  if value == nil then
    value = given[field]
  elseif given[field] ~= nil then
    errors.raise("bad_argument", "`%s` is given twice", key)
  end
  if value == nil and getmetatable(given) == values.COMPLETE then value = NONE end
  if value ~= NONE or is_optional(shape.parts[field]) then return value end
end

local function write_fields(writer, shape, name, given, words, at)
  for field, part in ipairs(shape.parts) do
    local key, value = shape.names[field], given_for(shape, field, given)
    if value ~= nil then
      write(writer, part, key, value, words, at)
    else
      words[at] = shape.fallbacks[field] or errors.raise("bad_argument", "`%s` needs a value for `%s`", name, key)
    end
    at = at + part.words
  end
end

function KINDS.record(writer, shape, name, value, words, at)
  if not is_table(value) then reject(name, value, "a table of fields") end
  check_keys(value, shape.names, "field", 0)
  write_fields(writer, shape, name, value, words, at)
end

-- Nil unless its keys run from 1 with no gap.
function inputs.length_of(list)
  if not is_table(list) then return nil end
  local count = 0
  for _ in pairs(list) do
    count = count + 1
    if list[count] == nil then return nil end
  end
  return count
end

local function count_items(name, value, capacity)
  local count = inputs.length_of(value)
  if not count or count > capacity then reject(name, value, "a list of %d items at most", capacity) end
  return count
end

function KINDS.list(writer, shape, name, value, words, at)
  local item = shape.parts[1]
  words[at] = count_items(name, value, shape.kind == "list" and shape.capacity or bundle.limits.capacity)
  for i = 1, words[at] do write(writer, item, name, value[i], words, at + 1 + (i - 1) * item.words) end
end

function KINDS.placed(writer, shape, name, value, words, at)
  local list = machine.space()
  KINDS.list(writer, shape, name, value, list, 1)
  words[at] = store.add_list(writer.store, list, 1 + list[1] * shape.parts[1].words)
end

local function ordinal_of(shape, words, at)
  if shape.kind ~= "record" then return words[at] - shape.low end
  local ordinal = 0
  for _, part in ipairs(shape.parts) do
    ordinal, at = ordinal * values.variety(part) + ordinal_of(part, words, at), at + part.words
  end
  return ordinal
end

function KINDS.bag(writer, shape, name, value, words, at)
  local add = values.has_wide_keys(shape) and bag.wide_add or bag.narrow_add
  for i = 1, count_items(name, value, shape.capacity) do
    local item = machine.space()
    write(writer, shape.parts[1], name, value[i], item, 1)
    add(words, at, shape.high - ordinal_of(shape.parts[1], item, 1))
  end
end

-- Here the words start as the default, which a map keeps for each key that is left out.
local function write_parameter(writer, shape, name, value, at)
  if not (shape.is_map and is_table(value)) then
    machine.zero(writer.store.data, at, shape.words)
    return write(writer, shape, name, value, writer.store.data, at)
  end
  check_keys(value, shape.names, "field", 0)
  for field, part in ipairs(shape.parts) do
    local item = given_for(shape, field, value)
    if item ~= nil then write_parameter(writer, part, shape.names[field], item, at + (field - 1) * part.words) end
  end
end

-- Gives a store with those parameters. Any that are missing keep their defaults.
function inputs.parameters(schema, given)
  if not is_table(given) then errors.raise("bad_argument", "the parameters must be a table, by name") end
  local writer = { store = store.copy() }
  check_keys(given, schema.parameter_names, "parameter", 0)
  for _, parameter in ipairs(schema.parameters) do
    local value = given[parameter.name]
    if value ~= nil then write_parameter(writer, parameter.shape, parameter.name, value, parameter.start) end
  end
  return writer.store
end

-- Gives their words. They are by name, or in order.
function inputs.arguments(writer, rule, given)
  if not is_table(given) then errors.raise("bad_argument", "`%s` takes its arguments as a table", rule.name) end
  local words = machine.space()
  check_keys(given, rule.shape.names, "argument", #rule.shape.names)
  write_fields(writer, rule.shape, rule.name, given, words, 1)
  return words
end

return inputs
