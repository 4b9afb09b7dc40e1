-- Runs before every script: takes away what is unsafe or varies from run to run, adds the API, and starts the script.
-- Safety does not rest on this file's locals: the host checks all that it is given.
local script, host, real_metatable, Vector, Node = ...

local error, ipairs, pcall, rawequal, rawget, select, type = error, ipairs, pcall, rawequal, rawget, select, type
local raw_next, raw_setmetatable, raw_tostring = next, setmetatable, tostring
local concat, move, pack, raw_sort, unpack = table.concat, table.move, table.pack, table.sort, table.unpack
local find, gsub, raw_format = string.find, string.gsub, string.format
local create, raw_close, resume, status = coroutine.create, coroutine.close, coroutine.resume, coroutine.status
local raw_seed = math.randomseed

local function fail(message, ...) error(raw_format(message, ...), 0) end

-- Files, code and the collector

dofile, loadfile, load, collectgarbage, warn, string.dump = nil

function setmetatable(object, metatable)
  -- The collector would run a finalizer where the time limit cannot reach it, and clear weak tables at any moment.
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    fail("a script cannot use __gc or __mode")
  end
  return raw_setmetatable(object, metatable)
end

-- Each new vector gets this metatable without that check, so a script must not be able to add to it.
Vector.__metatable = "vector"

-- Lua 5.4.4 gives each coroutine that it closes a fresh share of the C stack, so a chain of them would overflow it.
local closing, most_closing = 0, 3
local function close(thread)
  if closing == most_closing then fail("coroutine.close is nested more than %d deep", most_closing) end
  closing = closing + 1
  local results = pack(pcall(raw_close, thread))
  closing = closing - 1
  if not results[1] then error(results[2], 0) end
  return unpack(results, 2, results.n)
end
coroutine.close = close

-- Lua's own would close a failed coroutine without that count.
function coroutine.wrap(body)
  if type(body) ~= "function" then fail("wrap needs a function, not %s", type(body)) end
  local thread = create(body)
  local function finish(resumed, ...)
    if resumed then return ... end
    if status(thread) == "dead" then
      local closed, reason = close(thread)
      if not closed then error(reason, 0) end
    end
    error((...), 0)
  end
  return function(...) return finish(resume(thread, ...)) end
end

-- Lua's own would call the handler for the time limit's error where the limit cannot reach it.
function xpcall(body, handler, ...)
  local results = pack(pcall(body, ...))
  if results[1] then return unpack(results, 1, results.n) end
  return false, (handler(results[2]))
end

-- The same output on every run

raw_seed(0)
function math.randomseed(seed, ...) return raw_seed(seed or 0, ...) end

local function metamethod(value, name)
  local metatable = real_metatable(value)
  return metatable and rawget(metatable, name)
end

local has_address = { table = true, ["function"] = true, thread = true }

local function text_of(value)
  if has_address[type(value)] and not metamethod(value, "__tostring") then return type(value) end
  return raw_tostring(value)
end
tostring = text_of

function string.format(template, ...)
  if type(template) == "string" and find(gsub(template, "%%%%", ""), "%%[-%d]*p") then
    fail("a script cannot use %%p")
  end
  local values = pack(...)
  for i = 1, values.n do
    if has_address[type(values[i])] then values[i] = text_of(values[i]) end
  end
  return raw_format(template, unpack(values, 1, values.n))
end

local key_rank = { number = 1, string = 2, userdata = 3, boolean = 4 }

local function precedes(a, b)
  local rank_a, rank_b = key_rank[type(a)] or 5, key_rank[type(b)] or 5
  if rank_a ~= rank_b then return rank_a < rank_b end
  if rank_a == 4 then return b and not a end
  if rank_a == 5 and a ~= b then fail("tables and functions as keys have no order: keep a list of them") end
  return rank_a < 5 and a < b
end

function pairs(object)
  local custom = metamethod(object, "__pairs")
  if custom then return custom(object) end
  if type(object) ~= "table" then fail("pairs needs a table, not %s", type(object)) end
  local keys, at = {}, 0
  for key in raw_next, object do keys[#keys + 1] = key end
  raw_sort(keys, precedes)
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(object, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(object, keys[at]) end
  end
end

function next(object, previous)
  local best
  for key in raw_next, object do
    if (previous == nil or precedes(previous, key)) and (best == nil or precedes(key, best)) then best = key end
  end
  if best == nil then return nil end
  return best, rawget(object, best)
end

-- A stable merge sort. Lua's own takes its pivots from the clock, so equal elements could end in any order.
function table.sort(list, less)
  if type(list) ~= "table" then fail("sort needs a table, not %s", type(list)) end
  less = less or function(a, b) return a < b end
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = math.min(low + width, count + 1), math.min(low + 2 * width, count + 1)
      local left, right = low, middle
      for at = low, high - 1 do
        if right < high and (left == middle or less(from[right], from[left])) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  if from ~= list then move(from, 1, count, 1, list) end
end

-- Vectors

local function vector(x, y, z) return raw_setmetatable({ x = x, y = y, z = z }, Vector) end
function vec(x, y, z) return vector(x or 0, y or 0, z or 0) end

function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector.__unm(a) return vector(-a.x, -a.y, -a.z) end
function Vector.__div(a, scale) return vector(a.x / scale, a.y / scale, a.z / scale) end
function Vector.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function Vector.__tostring(a) return host("describe", a) end
function Vector.__mul(a, scale)
  if type(a) == "number" then a, scale = scale, a end
  return vector(a.x * scale, a.y * scale, a.z * scale)
end
Vector.__index = {
  dot = function(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end,
  length = function(a) return math.sqrt(a:dot(a)) end,
}

-- Nodes, the map and the game

local members = host("members")

-- A member that is not there is an error, not nil, so that a slip cannot make an audit pass.
local function index_of(owner, callable)
  local functions = {}
  return function(self, name)
    local full_name = owner .. "." .. text_of(name)
    if members[full_name] == nil then host("no_member", owner, text_of(name)) end
    if members[full_name] == "property" then return callable(full_name)(self) end
    functions[name] = functions[name] or callable(full_name)
    return functions[name]
  end
end

Node.__index = index_of("node", function(name)
  return function(...) return host(name, ...) end
end)
function Node.__tostring(node) return host("describe", node) end
function Node.__lt(a, b) return host("precedes", a, b) end
function Node.__le(a, b) return not host("precedes", b, a) end

-- Its functions may be called with a dot or a colon.
local function singleton(owner)
  local object = {}
  return raw_setmetatable(object, {
    __index = index_of(owner, function(name)
      return function(...) return host(name, select(rawequal((...), object) and 2 or 1, ...)) end
    end),
  })
end
map, game = singleton("map"), singleton("game")

function walk(walker, start)
  if type(walker) ~= "table" or not (walker.pre or walker.post) then fail("walk needs a table with pre or post") end
  local function visit(node)
    if not walker.pre or walker.pre(node, node:path()) ~= false then
      for _, child in ipairs(node:children()) do visit(child) end
    end
    if walker.post then walker.post(node, node:path()) end
  end
  visit(start or host("map.root"))
end

-- Output and rules

function print(...)
  local words = pack(...)
  for i = 1, words.n do words[i] = text_of(words[i]) end
  host("print", concat(words, " ", 1, words.n))
end
function emit(value) host("emit", value) end
function report(node, message, options) host("report", node, message, options) end
function skip(reason) host("skip", reason) end
args = host("arguments")

local checks = {}
function rule(definition)
  if type(definition) ~= "table" or type(definition.check) ~= "function" then fail("a rule needs a check function") end
  local facts = {}
  for key, value in raw_next, definition do
    if key ~= "check" then facts[key] = value end
  end
  if host("declare", facts) then checks[#checks + 1] = { id = definition.id, run = definition.check } end
end

script()
for _, check in ipairs(checks) do
  host("begin", check.id)
  check.run()
end
