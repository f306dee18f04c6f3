-- The player's settings: in `state.options`, and in the profile between runs.
local menu = require("lib.menu")
local seats = require("lib.seats")

local options = {}

---Stored values are checked, since a mod that allowed more lives or levels may be off by now.
function options.load()
    local stored, defaults = profile.get("options"), content.rules.default_options
    if type(stored) ~= "table" or seats.is_bot() then
        stored = {}
    end
    state.options = {
        name = type(stored.name) == "string" and stored.name or nil,
        sound = stored.sound == true or stored.sound == nil and defaults.sound,
        skips_freeze = stored.skips_freeze == true or nil,
        lives = menu.within(stored.lives, 1, content.rules.most_starting_lives) or defaults.lives,
        level = menu.within(stored.level, 1, content.levels.last) or defaults.level,
    }
end

---@param key "name"|"sound"|"lives"|"level"|"skips_freeze"
---@param value any
function options.set(key, value)
    state.options[key] = value
    profile.set("options", state.options)
end

---@return string
function options.name()
    return state.options.name or content.rules.default_name
end

return options
