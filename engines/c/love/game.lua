-- A level being played, with nothing of LÖVE in it.

local cholla = require("cholla")

--- The most time that one frame catches up, in seconds, so that a stall does not fast-forward.
local LONGEST_FRAME = 0.1

---@class Game
---@field name string
---@field images table<integer, string> Each image's path, by its index from 0.
---@field run ffi.cdata*
---@field summary any The run's ChollaSummary.
---@field next string? After a win, the path of the level that follows.
---@field watching boolean Whether the level's first replay is playing.
---@field private level ffi.cdata*
---@field private folder string
---@field private owed number Seconds that have yet to be stepped.
local Game = {}
Game.__index = Game

---@param path string
---@return Game
function Game.new(path)
  local game = setmetatable({ folder = path:match("^.*[/\\]") or "", images = {} }, Game)
  game.level = cholla.get("ChollaLevel *", "level_load_file", path, #path)
  game.name = game:text(cholla.C.CHOLLA_TEXT_NAME, 0)
  for index = 0, game:count(cholla.C.CHOLLA_TEXT_IMAGE) - 1 do
    game.images[index] = game:path(game:text(cholla.C.CHOLLA_TEXT_IMAGE, index))
  end
  for index = 0, game:count(cholla.C.CHOLLA_TEXT_WARNING) - 1 do
    io.stderr:write(game:text(cholla.C.CHOLLA_TEXT_WARNING, index), "\n")
  end
  game:restart()
  return game
end

---@private
---@param list integer
---@return integer
function Game:count(list)
  return tonumber(cholla.get("size_t", "level_count", self.level, list)) --[[@as integer]]
end

---@private
---@param list integer
---@param index integer
---@return string
function Game:text(list, index)
  return cholla.text("level_text", self.level, list, index)
end

--- Where a file is that the level names.
---@private
---@param file string
---@return string
function Game:path(file)
  local is_absolute = file:find("^/") or file:find("^%a:/")
  return is_absolute and file or self.folder .. file
end

---@private
---@param run ffi.cdata*
---@param watching boolean
function Game:begin(run, watching)
  if self.run then
    cholla.call("run_close", self.run)
  end
  self.run, self.watching, self.owed, self.next = run, watching, 0, nil
  self.summary = cholla.get("ChollaSummary", "run_summary", run)
end

function Game:restart()
  self:begin(cholla.get("ChollaRun *", "level_start", self.level), false)
end

--- Plays the level's first replay, if it has any.
function Game:watch()
  if self:count(cholla.C.CHOLLA_TEXT_REPLAY) > 0 then
    local name = self:text(cholla.C.CHOLLA_TEXT_REPLAY, 0)
    self:begin(cholla.get("ChollaRun *", "level_start_replay", self.level, name, #name), true)
  end
end

function Game:respawn()
  cholla.call("run_respawn", self.run)
end

---@private
---@param buttons integer
function Game:step(buttons)
  self.watching = self.watching and cholla.get("bool", "run_step_replay", self.run)
  if not self.watching then
    cholla.call("run_step", self.run, buttons)
  end
  local events, count = cholla.list("ChollaEvent", "run_events", self.run)
  for index = 0, count - 1 do
    if events[index].kind == cholla.C.CHOLLA_EVENT_KIND_WIN then
      local file = self:text(cholla.C.CHOLLA_TEXT_NEXT, events[index].object.index)
      self.next = file ~= "" and self:path(file) or nil
    end
  end
end

--- Steps at the level's own rate, whatever the frame rate is.
---@param seconds number
---@param buttons integer
function Game:update(seconds, buttons)
  local tick = 1 / self.summary.tick_rate
  self.owed = self.owed + math.min(seconds, LONGEST_FRAME)
  while self.owed >= tick do
    self.owed = self.owed - tick
    self:step(buttons)
  end
  self.summary = cholla.get("ChollaSummary", "run_summary", self.run)
end

function Game:close()
  cholla.call("run_close", self.run)
  cholla.call("level_close", self.level)
end

return Game
