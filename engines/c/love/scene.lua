-- Draws what a run shows: its art, and plain shapes for the objects that have none.

local bit = require("bit")
local cholla = require("cholla")

local C, graphics = cholla.C, love.graphics
local scene = {}

--- An object that is white has no colour of its own, and takes its kind's.
local WHITE = 0xffffffff
local COLORS = {
  [C.CHOLLA_KIND_PLAYER] = 0x2f5fb3ff,
  [C.CHOLLA_KIND_SOLID] = 0x8a5a44ff,
  [C.CHOLLA_KIND_SLOPE] = 0x8a5a44ff,
  [C.CHOLLA_KIND_LADDER] = 0xd9a05b99,
  [C.CHOLLA_KIND_RUNG] = 0xd9a05bff,
  [C.CHOLLA_KIND_CRATE] = 0xb9772fff,
  [C.CHOLLA_KIND_CACTUS] = 0x3d9a5fff,
  [C.CHOLLA_KIND_ENEMY] = 0xa94fc4ff,
  [C.CHOLLA_KIND_MARKER] = 0xffcc33ff,
  [C.CHOLLA_KIND_GOAL] = 0xf2555aff,
  [C.CHOLLA_KIND_CHECKPOINT] = 0x4fc4b0aa,
  [C.CHOLLA_KIND_ZONE] = 0x3d8bfd44,
}

---@param bits integer
---@param wanted integer
---@return boolean
local function has(bits, wanted)
  return bit.band(bits, wanted) ~= 0
end

---@param color integer 0xRRGGBBAA
---@return number, number, number, number
local function channels(color)
  local function at(shift)
    return bit.band(bit.rshift(color, shift), 255) / 255
  end
  return at(24), at(16), at(8), at(0)
end

---@type table<string, table|false>
local images = {}

---@param path string
---@param see_through integer A colour to leave out, or 0.
---@return table|false image False if the file is missing.
local function load_image(path, see_through)
  -- LÖVE's own files end at the game's folder, and the levels lie outside it.
  local file = io.open(path, "rb")
  if not file then
    return false
  end
  local pixels = love.image.newImageData(love.filesystem.newFileData(file:read("*a"), path))
  file:close()
  if see_through ~= 0 then
    local red, green, blue = channels(see_through)
    pixels:mapPixel(function(_, _, r, g, b, a)
      local distance = math.abs(r - red) + math.abs(g - green) + math.abs(b - blue)
      return r, g, b, distance < 0.001 and 0 or a
    end)
  end
  local image = graphics.newImage(pixels)
  image:setFilter("nearest")
  return image
end

local quad, transform = graphics.newQuad(0, 0, 1, 1, 1, 1), love.math.newTransform()

---@alias Box {x: number, y: number, w: number, h: number} In pixels, from the top left.

---@param drawn any A ChollaDrawn.
---@param path string
---@param box Box
local function draw_image(drawn, path, box)
  local key = drawn.see_through .. " " .. path
  if images[key] == nil then
    images[key] = load_image(path, drawn.see_through)
  end
  local image, source = images[key], drawn.source
  if not image then
    return graphics.rectangle("line", box.x, box.y, box.w, box.h)
  end
  quad:setViewport(source.x, source.y, source.w, source.h, image:getDimensions())
  transform:reset():translate(box.x + box.w / 2, box.y + box.h / 2)
  transform:scale(
    has(drawn.flip, C.CHOLLA_FLIP_HORIZONTAL) and -box.w or box.w,
    has(drawn.flip, C.CHOLLA_FLIP_VERTICAL) and -box.h or box.h
  )
  if has(drawn.flip, C.CHOLLA_FLIP_DIAGONAL) then
    transform:rotate(math.pi / 2):scale(1, -1)
  end
  transform:translate(-0.5, -0.5):scale(1 / source.w, 1 / source.h)
  graphics.draw(image, quad, transform)
end

---@param drawn any A ChollaDrawn.
---@param box Box
local function draw_object(drawn, box)
  local x, y, w, h = box.x, box.y, box.w, box.h
  graphics.setColor(channels(drawn.color ~= WHITE and drawn.color or COLORS[drawn.kind] or 0))
  if drawn.kind == C.CHOLLA_KIND_SLOPE then
    local peak = has(drawn.flags, C.CHOLLA_RISES_LEFT) and x or x + w
    graphics.polygon("fill", x, y + h, x + w, y + h, peak, y)
  elseif drawn.kind == C.CHOLLA_KIND_MARKER then
    graphics.ellipse("fill", x + w / 2, y + h / 2, w / 2, h / 2)
  else
    local is_ground = drawn.kind == C.CHOLLA_KIND_SOLID
    graphics.rectangle("fill", x, y, w, h, is_ground and 0 or math.min(w, h) / 6)
  end
end

local sky = graphics.newMesh({
  { 0, 0, 0, 0, channels(0x6db3e8ff) },
  { 1, 0, 0, 0, channels(0x6db3e8ff) },
  { 1, 1, 0, 0, channels(0xfbe8c8ff) },
  { 0, 1, 0, 0, channels(0xfbe8c8ff) },
})

--- A sky, and two ranges of hills that pass more slowly than the level.
---@param width number
---@param height number
---@param scrolled number In pixels.
local function draw_backdrop(width, height, scrolled)
  graphics.setColor(1, 1, 1)
  graphics.draw(sky, 0, 0, 0, width, height)
  for range, color in ipairs({ 0xe9c9b0ff, 0xddb092ff }) do
    graphics.setColor(channels(color))
    for x = 0, width, 4 do
      local along = (x + scrolled * range / 6) / height * 5 + range * 2
      local top = 0.5 + range * 0.12 + 0.05 * math.sin(along) + 0.02 * math.sin(along * 2.7)
      graphics.rectangle("fill", x, math.floor(top * height / 4) * 4, 4, height)
    end
  end
end

--- Fits the run's view into the middle of the window.
---@param game Game
function scene.draw(game)
  local view, width, height = game.summary.view, graphics.getDimensions()
  local scale = math.min(width / view.w, height / view.h)
  local w, h = math.floor(view.w * scale), math.floor(view.h * scale)
  local left, top = math.floor((width - w) / 2), math.floor((height - h) / 2)
  ---@param units number
  local function pixels(units)
    return math.floor(units * scale + 0.5)
  end

  graphics.push("all")
  graphics.setScissor(left, top, w, h)
  graphics.translate(left, top)
  draw_backdrop(w, h, pixels(view.x))
  -- Y points down from here on. Edges fall on whole pixels, or seams would show between tiles.
  graphics.translate(-pixels(view.x), pixels(view.y) + h)
  local drawing, count = cholla.list("ChollaDrawn", "run_drawing", game.run, view)
  for index = 0, count - 1 do
    local drawn, rect = drawing[index], drawing[index].rect
    local x, y = pixels(rect.x), -pixels(rect.y + rect.h)
    local box = { x = x, y = y, w = pixels(rect.x + rect.w) - x, h = -pixels(rect.y) - y }
    graphics.setColor(channels(drawn.color))
    if drawn.sort == C.CHOLLA_DRAWN_SORT_IMAGE then
      draw_image(drawn, game.images[drawn.image], box)
    elseif drawn.sort == C.CHOLLA_DRAWN_SORT_FILL then
      graphics.rectangle("fill", box.x, box.y, box.w, box.h)
    else
      draw_object(drawn, box)
    end
  end
  graphics.pop()
end

return scene
