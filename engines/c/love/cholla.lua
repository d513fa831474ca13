-- Cholla through LuaJIT's FFI, which reads cholla.h itself. Copy this file into a game.
-- A function goes by its name without `cholla_`, and a failure raises the library's message.
-- Text is two arguments: `id, #id`.

local ffi = require("ffi")

---@class Cholla
---@field C table The library: its functions and constants under their own names.
local cholla = {}

--- The FFI has no preprocessor. This does what the header needs of one, as for C99.
---@param header string
---@return string
local function declarations(header)
  local kept, skipping = {}, false
  for line in header:gmatch("[^\r\n]+") do
    local name, number = line:match("^#define (%S+) (%-?%d+)%s*$")
    if name then
      kept[#kept + 1] = ("static const int %s = %s;"):format(name, number)
    elseif line:find("^#if") then
      -- It only ever asks whether this is C++ or C23.
      skipping = not line:find("^#ifndef")
    elseif line:find("^#else") or line:find("^#endif") then
      skipping = false
    elseif not skipping and not line:find("^#") and not line:find("^%s*//") then
      kept[#kept + 1] = line
    end
  end
  return table.concat(kept, "\n")
end

local LIBRARY = ({ Windows = "cholla.dll", OSX = "libcholla.dylib" })[ffi.os] or "libcholla.so"

--- For each struct, the C type of each of its fields.
---@type table<string, table<string, string>>
local structs = {}

--- Loads the library. Call it once, before all else.
---@param header string The text of cholla.h.
---@param lib string The folder of the shared library.
---@return Cholla
function cholla.open(header, lib)
  local source = declarations(header)
  ffi.cdef(source)
  for name, body in source:gmatch("struct (%w+) (%b{})") do
    structs[name] = {}
    for ctype, field in body:gmatch("([%w_]+)[ *]+([%w_]+);") do
      structs[name][field] = ctype
    end
  end
  cholla.C = ffi.load(lib .. "/" .. LIBRARY)
  if cholla.C.cholla_abi() ~= cholla.C.CHOLLA_ABI then
    error(("%s/%s and cholla.h are of different releases"):format(lib, LIBRARY), 0)
  end
  return cholla
end

--- The same in LÖVE. In a .love archive or a fused game, the library cannot be loaded from within,
--- so FOLDER/lib goes beside it.
---@param folder string What `build` made, within the game.
---@return Cholla
function cholla.open_in_love(folder)
  local header = assert(love.filesystem.read(folder .. "/include/cholla.h"))
  local lib = "/" .. folder .. "/lib"
  local within = io.open(love.filesystem.getSource() .. lib .. "/" .. LIBRARY)
  if within then
    within:close()
    return cholla.open(header, love.filesystem.getSource() .. lib)
  end
  return cholla.open(header, love.filesystem.getSourceBaseDirectory() .. lib)
end

---@param result integer
local function check(result)
  if result ~= cholla.C.CHOLLA_RESULT_OK then
    local last = cholla.C.cholla_last_error()
    error(ffi.string(last.message, last.message_length), 0)
  end
end

--- Calls a function with its inputs, and then the pointers for its answer.
---@param name string
---@param inputs table With its length in `n`, since a null handle is nil.
---@return integer result
local function invoke(name, inputs, ...)
  local arguments, count = { unpack(inputs, 1, inputs.n) }, select("#", ...)
  for index = 1, count do
    arguments[inputs.n + index] = select(index, ...)
  end
  return cholla.C["cholla_" .. name](unpack(arguments, 1, inputs.n + count))
end

--- Calls a function that gives no answer.
---@param name string
function cholla.call(name, ...)
  check(cholla.C["cholla_" .. name](...))
end

--- Turns a struct into a table, since a struct's fields do not keep it from being collected.
---@param ctype string
---@param value any
---@return any
local function plain(ctype, value)
  if not structs[ctype] then
    return value
  end
  local fields = {}
  for field, inner in pairs(structs[ctype]) do
    fields[field] = plain(inner, value[field])
  end
  return fields
end

--- Calls a function that stores one value of that C type, and gives it. A struct comes as a table,
--- which other functions take in its place.
---@param ctype string
---@param name string
---@return any
function cholla.get(ctype, name, ...)
  local place = ffi.new(ctype .. "[1]")
  check(invoke(name, { n = select("#", ...), ... }, place))
  return plain(ctype, place[0])
end

--- The same for a function that may find nothing: `run_player`, `run_get` or `overlap`.
---@param ctype string
---@param name string
---@return table?
function cholla.find(ctype, name, ...)
  local place, found = ffi.new(ctype .. "[1]"), ffi.new("bool[1]")
  check(invoke(name, { n = select("#", ...), ... }, place, found))
  return found[0] and plain(ctype, place[0]) or nil
end

---@type table<string, {items: ffi.cdata*, capacity: integer, outgrown: table}>
local buffers = {}
local count = ffi.new("size_t[1]")

--- Calls a function that fills a buffer of that C type. The next such call overwrites the items.
---@param ctype string
---@param name string
---@return any items Counted from 0.
---@return integer count
function cholla.list(ctype, name, ...)
  local buffer = buffers[ctype] or { capacity = 0 }
  local result = invoke(name, { n = select("#", ...), ... }, buffer.items, buffer.capacity, count)
  local size = tonumber(count[0]) --[[@as integer]]
  if result == cholla.C.CHOLLA_RESULT_TOO_SMALL then
    -- The old one is kept, since the game may still refer to an item of it.
    local capacity = 2 * size + 1
    local items = ffi.new(ctype .. "[?]", capacity)
    buffers[ctype] = { items = items, capacity = capacity, outgrown = buffer }
    return cholla.list(ctype, name, ...)
  end
  check(result)
  return buffer.items, size
end

--- Calls a function that gives text.
---@param name string
---@return string
function cholla.text(name, ...)
  return ffi.string(cholla.list("char", name, ...))
end

return cholla
