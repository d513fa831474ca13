---@param settings table
function love.conf(settings)
  settings.version = "11.4"
  settings.window.title = "Cholla in LÖVE"
  settings.window.width, settings.window.height = 864, 540
  settings.window.resizable = true
  settings.modules.audio, settings.modules.physics = false, false
end
