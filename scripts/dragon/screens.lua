-- The machine on `state.screen`. main.lua adds the screens, so that each of them can require this.
local machine = require("lib.machine")

return machine.new("screen", {})
