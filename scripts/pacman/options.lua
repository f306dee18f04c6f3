-- The player's settings: in `state.options`, and in the profile between runs.
local options = {}

---@param value any
---@param most integer
---@return integer? number `nil` unless it is a whole number from 1 to `most`
local function within(value, most)
    return type(value) == "number" and value % 1 == 0 and value >= 1 and value <= most and value or nil
end

---Stored values are checked, since a mod that allowed more lives or levels may be off by now.
function options.load()
    local stored, defaults = profile.get("options"), content.rules.default_options
    if type(stored) ~= "table" or input.seat(1) == "bot" then
        stored = {}
    end
    state.options = {
        name = type(stored.name) == "string" and stored.name or nil,
        sound = stored.sound == true or stored.sound == nil and defaults.sound,
        lives = within(stored.lives, content.rules.most_starting_lives) or defaults.lives,
        level = within(stored.level, content.levels.last) or defaults.level,
    }
end

---@param key "name"|"sound"|"lives"|"level"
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
