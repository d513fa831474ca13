-- LuaJIT reads the generated header, and the example's game can be lost, retried and won.
-- Usage, from the root of the checkout: luajit engines/c/tests/ffi.lua INSTALLED_FOLDER

package.path = "engines/c/love/?.lua"
local header = assert(io.open(arg[1] .. "/include/cholla.h")):read("*a")
local cholla = require("cholla").open(header, arg[1] .. "/lib")
local Game = require("game")
local C = cholla.C

assert(C.CHOLLA_NO_OBJECT == -1 and C.CHOLLA_FLIP_DIAGONAL == 4 and C.CHOLLA_KIND_ZONE == 12)

local worked, message = pcall(Game.new, "engines/c/Cargo.toml")
assert(not worked and tostring(message):find("Cargo.toml:1:1: ", 1, true), message)

local game = Game.new("levels/canyon-1.ron")
assert(game.name == "Slime Creek" and game.images[0] == "levels/art/canyon.png")
assert(select(2, cholla.list("ChollaDrawn", "run_drawing", game.run, game.summary.view)) > 10)

local view = cholla.get("ChollaSummary", "run_summary", game.run).view
assert(type(view) == "table" and view.w == 864, "a field outlives its struct")
local player = assert(cholla.find("ChollaPlaced", "run_player", game.run))
assert(player.kind == C.CHOLLA_KIND_PLAYER and player.object.serial == 0)
assert(cholla.find("ChollaOverlap", "overlap", player.rect, view).percent_a == 100)
assert(cholla.find("ChollaPlaced", "run_get", game.run, "ghost", #"ghost") == nil)

---@param buttons integer
---@param status integer
local function play_until(buttons, status)
  for _ = 1, 4000 do
    game:update(1 / 60, buttons)
    if game.summary.status == status then
      return
    end
  end
  error("the status is still " .. game.summary.status)
end

game:update(0.25, C.CHOLLA_BUTTON_RIGHT)
cholla.call("run_place", game.run, 920, 64)
play_until(0, C.CHOLLA_STATUS_DEAD)
game:respawn()
play_until(0, C.CHOLLA_STATUS_RUNNING)
game:watch()
play_until(0, C.CHOLLA_STATUS_WON)
assert(game.next == "levels/canyon-2.ron" and game.summary.score > 0)
game:close()
print("All passed.")
