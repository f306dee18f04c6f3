-- The night, the mountains and the gorge.
local modes = require("bridge.modes")
local storm = require("bridge.storm")

local backdrop = {}

local RIDGES = {
    { color = "#3a2f6b", base = 72, height = 26, width = 46, start = -14 },
    { color = "#2a2356", base = 92, height = 28, width = 62, start = -40 },
    { color = "#1c1840", base = 122, height = 30, width = 84, start = -8 },
}
-- Each ledge of the gorge's walls: how far it reaches from the screen's side, its top and its colour.
local LEDGES = { { 62, 104, "#191536" }, { 40, 88, "#141029" }, { 18, 70, "#0e0b1e" } }
local BOLT = { 262, 22, 250, 44, 263, 50, 244, 78, 254, 82, 238, 112 }
local GLARE_TICKS = 45

---A fixed scatter, from 0 to 1.
---@param index integer
---@return number
local function scatter(index)
    return (index * index * 7919 + index * 104729) % 1009 / 1009
end

function backdrop.sky()
    for band = 0, 12 do
        draw.rect(0, 20 + band * 4, 320, 4, draw.mix("#120f33", "#7a4a86", band * band / 144))
    end
    for star = 1, 40 do
        local twinkle = 0.55 + 0.45 * math.sin(draw.time() / 25 + star * 2)
        local x, y = math.floor(scatter(star) * 320), 24 + math.floor(scatter(star + 50) * 30)
        draw.rect(x, y, 0.75, 0.75, draw.mix("#ffffff00", "#ffffff", twinkle))
    end
    draw.circle(255, 43, 19, "#f4efd20c")
    draw.circle(255, 43, 15, "#f4efd214")
    draw.sprite("moon", 244, 32)
end

function backdrop.gorge()
    for depth, ridge in ipairs(RIDGES) do
        for x = ridge.start, 340, ridge.width * 0.7 do
            local top = ridge.base - ridge.height * (0.5 + scatter(math.floor(x) + 99) / 2)
            local half = ridge.width * 0.7
            draw.polygon({ x - half, ridge.base, x, top, x + half, ridge.base }, ridge.color)
            draw.polygon({ x + 4, ridge.base - 6, x, top, x + half * 0.6, ridge.base - 9 }, "#b9b0f00e")
        end
        for band = 0, 9 do
            draw.rect(0, ridge.base + band * 6, 320, 6, draw.mix(ridge.color, "#07061a", band / 11))
        end
        for cloud = 1, 4 do
            local x = (cloud * 110 + depth * 47 + draw.time() * 0.03 * depth) % 440 - 120
            draw.sprite("cloud", x, ridge.base - 8 + cloud % 3 * 6 * depth, { scale = 0.5 + depth * 0.4 })
        end
    end
    for _, ledge in ipairs(LEDGES) do
        local reach, top, color = ledge[1], ledge[2], ledge[3]
        for edge = 0, 320, 320 do
            local inward = edge == 0 and 1 or -1
            local lip = edge + inward * reach
            draw.polygon(
                { edge, top - 4, lip, top, lip + inward * 7, top + 24, lip - inward * 4, 200, edge, 200 },
                color
            )
            draw.sprite("pine", lip - inward * 8 - 6, top - 15)
        end
    end
end

---Cloud, rain and the bolt, for a bridge with a flash.
function backdrop.weather()
    local age = state.storm and state.storm.age - storm.wait_ticks()
    local glare = age and age >= 0 and math.max(0, 1 - age / GLARE_TICKS) or 0
    draw.rect(0, 0, 320, 200, draw.mix("#060818a0", "#aab8f060", glare))
    for cloud = 1, 9 do
        local x = (cloud * 53 + draw.time() * 0.12) % 440 - 110
        draw.sprite("cloud", x, 12 + cloud % 3 * 9, { scale = 2, tint = "#8088b0" })
    end
    for point = 1, glare > 0 and #BOLT - 3 or 0, 2 do
        local color = draw.mix("#ffffff00", "#ffffff", glare)
        draw.line(BOLT[point], BOLT[point + 1], BOLT[point + 2], BOLT[point + 3], color, 0.5 + 2 * glare)
    end
    for drop = 1, 70 do
        local x, y = (drop * 53 - draw.time()) % 324, (drop * drop * 17 + draw.time() * 4) % 200
        draw.line(x, y, x - 1.5, y + 6, "#9fb4ff50", 0.5)
    end
end

on("draw", function()
    if state.menu then
        return
    end
    backdrop.sky()
    backdrop.gorge()
    if (modes.bridge() or {}).flash then
        backdrop.weather()
    end
end)

return backdrop
