-- What the player needs to plan: the guards' light and routes, and the noise of the next move.
local moves = require("stealth.moves")
local noise = require("stealth.noise")
local turn = require("stealth.turn")
local waves = require("stealth.ui.waves")

local overlay = {}

local LIGHT = { chase = "#ff5040", investigate = "#ffa040", search = "#ffa040" }
local MARKS = { chase = "alert", investigate = "query", search = "query" }
local QUIET, HEARD = "#6fe3ff", "#ff6b6b"

---The move that is aimed, how its noise would spread, and the guards who would hear it.
---@return { move: StealthMove, map: Map, listeners: Entity[] }?
function overlay.preview()
    local move = turn.is_ready() and moves.of(state.thief, state.tool, state.aim)
    if not move or not move.noise then
        return nil
    end
    local listeners, map = noise.listeners(move.noise)
    return { move = move, map = map, listeners = listeners }
end

---@param guard Entity
local function route(guard)
    for index, stop in ipairs(guard.route) do
        local to = guard.route[index % #guard.route + 1]
        local dx, dy = to[1] - stop[1], to[2] - stop[2]
        local dots = dx * dy == 0 and 2 * math.abs(dx + dy) or 1
        for dot = 0, dots - 1 do
            local x, y = draw.cell(stop[1] + dx * dot / dots, stop[2] + dy * dot / dots)
            draw.rect(x + 7.5, y + 7.5, 1, 1, "#ffd97790")
        end
    end
end

---@param guard Entity
function overlay.guard(guard)
    local light = LIGHT[guard.mode] or guard.light or "#ffd977"
    draw.layer(5)
    route(guard)
    for _, cell in ipairs(guard.view) do
        local x, y = draw.cell(cell.x, cell.y)
        local far = math.min(1, (math.abs(cell.x - guard.x) + math.abs(cell.y - guard.y)) / 6)
        draw.rect(x, y, 16, 16, draw.mix(light .. "80", light .. "48", far))
    end
    if MARKS[guard.mode] then
        local x, y = draw.cell(guard.goal_x, guard.goal_y)
        draw.circle(x + 8, y + 8, 5, light, 1)
        x, y = draw.position(guard)
        draw.layer(30)
        draw.sprite(MARKS[guard.mode], x + 4, y - 12 + math.sin(draw.time() / 6))
    end
end

---@param map Map
---@param color Color
local function reach(map, color)
    local numbers = waves.shows_numbers()
    for _, cell in ipairs(map:cells()) do
        local x, y = draw.cell(cell.x, cell.y)
        draw.rect(x, y, 16, 16, color .. "1e")
        for side = -1, 1, 2 do
            if map:at(cell.x + side, cell.y) == 0 then
                draw.rect(x + 7.5 + side * 7.5, y, 1, 16, color .. "b0")
            end
            if map:at(cell.x, cell.y + side) == 0 then
                draw.rect(x, y + 7.5 + side * 7.5, 16, 1, color .. "b0")
            end
        end
        if numbers then
            draw.text(cell.value, x + 8, y + 4, { color = color, align = "center", shadow = "#0c0d1c" })
        end
    end
end

local function aim()
    local preview = overlay.preview()
    if not preview then
        return
    end
    local color, sound = #preview.listeners > 0 and HEARD or QUIET, preview.move.noise
    ---@cast sound StealthNoise
    draw.layer(14)
    -- The last noise's numbers would pass for this one's.
    if not waves.numbered() then
        reach(preview.map, color)
    end
    local x, y = draw.cell(sound.x, sound.y)
    draw.sprite("target", x, y, { tint = color })
    draw.layer(31)
    for _, guard in ipairs(preview.listeners) do
        x, y = draw.position(guard)
        draw.sprite("ear", x + 12, y - 6)
    end
end

local function flying_stone()
    local stone = state.phase == "act" and state.move.stone
    if stone then
        local thief, part = state.thief, 1 - (ticks_left("phase_due") or 0) / content.rules.throw.flight_ticks
        local x, y = draw.cell(thief.x + (stone.x - thief.x) * part, thief.y + (stone.y - thief.y) * part)
        draw.layer(30)
        draw.sprite("stone", x, y - 56 * part * (1 - part))
    end
end

local function glow()
    draw.layer(11)
    for _, goal in ipairs(world.all(state.thief.has_prize and "exit" or "prize")) do
        local x, y = draw.position(goal)
        for ring = 1, 2 do
            draw.circle(x + 8, y + 8, 4 + ring * 5 + math.sin(draw.time() / 14), "#7dffb022")
        end
    end
end

on("draw", function()
    if state.screen ~= "title" then
        for _, guard in ipairs(world.all("guard")) do
            overlay.guard(guard)
        end
        glow()
        aim()
        flying_stone()
    end
end)

return overlay
