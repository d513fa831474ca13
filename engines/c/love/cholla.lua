-- Cholla through LuaJIT's FFI, which reads cholla.h itself. Copy this file into a game.
-- A function goes by its name without `cholla_`, and a failure raises the library's message.

local ffi = require("ffi")

---@class Cholla
---@field C table The library: its functions and constants under their own names.
local cholla = {}

--- The FFI has no preprocessor. This does what the header needs of one, as for C99.
---@param path string
---@return string
local function declarations(path)
  local kept, skipping = {}, false
  for line in io.lines(path) do
    local name, number = line:match("^#define (%S+) (%-?%d+)%s*$")
    if name then
      kept[#kept + 1] = ("static const int %s = %s;"):format(name, number)
    elseif line:find("^#if") then
      -- It only ever asks whether this is C++ or C23.
      skipping = not line:find("^#ifndef")
    elseif line:find("^#else") or line:find("^#endif") then
      skipping = false
    elseif not skipping and not line:find("^#") then
      kept[#kept + 1] = line
    end
  end
  return table.concat(kept, "\n")
end

--- Loads the library. Call it once, before all else.
---@param include string The folder of cholla.h.
---@param lib string The folder of the shared library.
---@return Cholla
function cholla.open(include, lib)
  local files = { Windows = "cholla.dll", OSX = "libcholla.dylib" }
  ffi.cdef(declarations(include .. "/cholla.h"))
  cholla.C = ffi.load(lib .. "/" .. (files[ffi.os] or "libcholla.so"))
  return cholla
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

--- Calls a function that stores one value of that C type, and gives it.
---@param ctype string
---@param name string
---@return any
function cholla.get(ctype, name, ...)
  local place = ffi.new(ctype .. "[1]")
  check(invoke(name, { n = select("#", ...), ... }, place))
  -- A struct is copied, since a reference to it would not keep `place` alive.
  return type(place[0]) == "cdata" and ffi.new(ctype, place[0]) or place[0]
end

---@type table<string, {items: ffi.cdata*, capacity: integer}>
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
    buffers[ctype] = { items = ffi.new(ctype .. "[?]", 2 * size + 1), capacity = 2 * size + 1 }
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
