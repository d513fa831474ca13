-- The canyon's levels as a LÖVE game. `play` starts it, with the header, the library and a level.

local bit = require("bit")
local cholla = require("cholla").open(assert(io.open(arg[2])):read("*a"), arg[3])
local Game = require("game")
local scene = require("scene")

local C, graphics = cholla.C, love.graphics

local KEYS = {
  [C.CHOLLA_BUTTON_LEFT] = { "left", "a" },
  [C.CHOLLA_BUTTON_RIGHT] = { "right", "d" },
  [C.CHOLLA_BUTTON_UP] = { "up", "w" },
  [C.CHOLLA_BUTTON_DOWN] = { "down", "s" },
  [C.CHOLLA_BUTTON_JUMP] = { "space" },
  [C.CHOLLA_BUTTON_SWAP] = { "q" },
  [C.CHOLLA_BUTTON_DASH] = { "lshift", "x" },
}
local HINT = "Arrows move   ·   Space jumps   ·   R restarts   ·   Tab shows the way"

local small, large = graphics.newFont(15), graphics.newFont(34)
local game = Game.new(arg[4])

---@param seconds number
function love.update(seconds)
  local held = 0
  for button, keys in pairs(KEYS) do
    held = love.keyboard.isScancodeDown(unpack(keys)) and bit.bor(held, button) or held
  end
  game:update(seconds, held)
end

---@param key string
function love.keypressed(key)
  local status = game.summary.status
  if key == "return" and status == C.CHOLLA_STATUS_DEAD then
    game:respawn()
  elseif key == "return" and status == C.CHOLLA_STATUS_WON and game.next then
    game:close()
    game = Game.new(game.next)
  elseif key == "r" then
    game:restart()
  elseif key == "tab" then
    game:watch()
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param title string
---@param advice string
local function draw_banner(title, advice)
  local width, height = graphics.getDimensions()
  graphics.setColor(0.13, 0.1, 0.16, 0.85)
  graphics.rectangle("fill", width / 2 - 190, height / 3 - 24, 380, 116, 12)
  graphics.setColor(1, 0.97, 0.9)
  graphics.printf(title, large, 0, math.floor(height / 3), width, "center")
  graphics.printf(advice, small, 0, math.floor(height / 3) + 50, width, "center")
end

function love.draw()
  scene.draw(game)
  local width = graphics.getWidth()
  graphics.setColor(0.13, 0.1, 0.16, 0.7)
  graphics.rectangle("fill", 0, 0, width, 34)
  graphics.setColor(1, 0.97, 0.9)
  graphics.print(game.name, small, 14, 8)
  local hint = game.watching and "A replay   ·   R starts your own run" or HINT
  graphics.printf(hint, small, 0, 8, width, "center")
  graphics.printf("Score " .. tonumber(game.summary.score), small, 0, 8, width - 14, "right")
  if game.summary.status == C.CHOLLA_STATUS_DEAD then
    draw_banner("Ouch!", "Enter goes back to the last checkpoint")
  elseif game.summary.status == C.CHOLLA_STATUS_WON then
    draw_banner("You made it!", game.next and "Enter goes on to the next level" or "R plays again")
  end
end
