-- Words appear on screen only if their sound reaches the thief.
local lists = require("lib.lists")

---@param line table
---@return boolean
local function is_fresh(line)
    return world.tick() - line.tick < content.rules.words_ticks
end

on("level_started", function()
    state.speech = {}
end)

on("heard", "thief", function(_, sound)
    local data = sound.data
    if type(data) == "table" and data.words then
        state.speech = lists.filter(state.speech, function(line)
            return is_fresh(line) and line.speaker ~= data.speaker
        end)
        local loud = data.type == "shout"
        table.insert(
            state.speech,
            { words = data.words, speaker = data.speaker, x = sound.x, y = sound.y, loud = loud, tick = world.tick() }
        )
    end
end)

---@param line table
---@return number x
---@return number y
local function mouth(line)
    for _, guard in ipairs(world.all("guard")) do
        if guard.id == line.speaker then
            return draw.position(guard)
        end
    end
    return draw.cell(line.x, line.y)
end

on("draw", function()
    for _, line in ipairs(state.screen ~= "title" and lists.filter(state.speech, is_fresh) or {}) do
        local x, y = mouth(line)
        local width, paper = draw.measure(line.words) + 6, line.loud and "#ffe0d6" or "#e4e6f7"
        local left, top = math.max(1, math.min(383 - width, x + 8 - width / 2)), math.max(17, y - 25)
        draw.rect(left - 1, top - 1, width + 2, 12, "#0c0d1c")
        draw.rect(left, top, width, 10, paper)
        draw.polygon({ x + 1, top + 10, x + 6, top + 10, x + 4, top + 14 }, paper)
        draw.text(line.words, left + 3, top + 1, { color = line.loud and "#b3202f" or "#232647" })
    end
end)
