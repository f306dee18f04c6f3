local modes = require("bridge.modes")
local notes = require("riddles.notes")

local function write()
    state.mods.riddles.lines = state.panes and not modes.bridge() and notes.write(state.panes) or nil
end

on("new_bridge", write)
on("migrate", write)

on("draw", function()
    if state.mods.riddles.lines and state.phase ~= "Win" then
        notes.draw(state.mods.riddles.lines)
    end
end)
