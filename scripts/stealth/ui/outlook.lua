-- The next turn on the board: where the guards will stand and see, the walk to the pointer, and a warning.
local foresight = require("stealth.foresight")
local grid = require("lib.grid")
local moves = require("stealth.moves")
local walking = require("stealth.walking")

local STRIPES, PATH, ALARM = "#ffb347", "#6fe3ff", "#ff6b6b"

---@param outlook StealthOutlook
local function sight(outlook)
    draw.layer(6)
    for number in pairs(outlook.seen) do
        local x, y = draw.cell(grid.cell(number))
        draw.sprite("outlook_stripes", x, y, { tint = STRIPES })
    end
    for index, guard in ipairs(world.all("guard")) do
        local later = outlook.guards[index]
        if later and guard.sprite and (later.x ~= guard.x or later.y ~= guard.y) then
            local x, y = draw.cell(later.x, later.y)
            draw.sprite(guard.sprite, x, y - 2, { facing = later.facing, tint = "#ffffff48" })
        end
    end
end

---An eye marks the aimed cell if the thief would be seen there.
---@param outlook StealthOutlook
local function warning(outlook)
    if outlook.danger == "seen" or outlook.danger == "caught" then
        local move = moves.of(state.thief, state.tool, state.aim)
        local cell = move and move.cells[#move.cells] or state.thief
        local x, y = draw.cell(cell.x, cell.y)
        draw.layer(31)
        draw.sprite(outlook.danger == "seen" and "outlook_eye" or "alert", x + 3, y + 4)
    end
end

local function path()
    draw.layer(14)
    for _, cell in ipairs(state.tool == "sneak" and walking.cells() or {}) do
        local x, y = draw.cell(cell.x, cell.y)
        draw.rect(x + 6, y + 6, 4, 4, "#0c0d1c")
        draw.rect(x + 7, y + 7, 2, 2, PATH)
    end
end

local function capture()
    local x, y = draw.position(state.thief)
    draw.layer(21)
    draw.circle(x + 8, y + 7, 17, ALARM .. "50")
    draw.circle(x + 8, y + 7, 18 + math.sin(draw.time() / 8), ALARM, 1)
end

on("draw", function()
    local outlook = foresight.shown()
    if outlook then
        sight(outlook)
        warning(outlook)
    end
    if state.screen == "play" then
        path()
    elseif state.screen == "caught" then
        capture()
    end
end)
