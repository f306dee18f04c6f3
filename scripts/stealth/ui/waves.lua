-- Sound made visible: the wave that spreads after each noise.
local lists = require("lib.lists")

local waves = {}

local COLORS = { shout = "#ff5d5d" }

---The option is in the profile, since taking back a turn would restore one in `state`.
---@return boolean
function waves.shows_numbers()
    return profile.get("numbers") == true
end

function waves.toggle_numbers()
    profile.set("numbers", not waves.shows_numbers())
end

---@param wave table
---@param now number
---@return boolean
local function is_spreading(wave, now)
    local rules = content.rules
    return now - wave.tick < wave.volume * rules.wave_ticks_per_cell + rules.wave_fade_ticks
end

on("level_started", function()
    state.waves = {}
end)

on("noise_made", function(sound)
    local name, now = sound.data and sound.data.type, world.tick()
    if name ~= "talk" then
        state.waves = lists.filter(state.waves, function(wave)
            return is_spreading(wave, now)
        end)
        local map = world.sound_map(sound.x, sound.y, sound.volume)
        table.insert(state.waves, { map = map, volume = sound.volume, tick = now, color = COLORS[name] or "#8fecff" })
    end
end)

---The wave whose numbers are on the board, while it spreads.
---@return table?
function waves.numbered()
    local wave = state.waves[#state.waves]
    return wave and waves.shows_numbers() and is_spreading(wave, world.tick()) and wave or nil
end

on("draw", function()
    if state.screen == "title" then
        return
    end
    local rules, now, numbered = content.rules, draw.time(), waves.numbered()
    draw.layer(15)
    for _, wave in ipairs(state.waves) do
        for _, cell in ipairs(is_spreading(wave, now) and wave.map:cells() or {}) do
            local age = now - wave.tick - (wave.volume - cell.value) * rules.wave_ticks_per_cell
            local x, y = draw.cell(cell.x, cell.y)
            if age >= 0 and age < rules.wave_fade_ticks then
                local left = 1 - age / rules.wave_fade_ticks
                local strength = left * left * left * (0.45 + 0.55 * cell.value / wave.volume)
                draw.rect(x + 0.5, y + 0.5, 15, 15, draw.mix(wave.color .. "00", wave.color .. "c0", strength))
            end
            if age >= 0 and wave == numbered then
                draw.text(cell.value, x + 8, y + 4, { align = "center", shadow = "#0c0d1c" })
            end
        end
    end
end)

return waves
