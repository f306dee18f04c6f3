-- The sunset behind the menus.
local style = require("dragon.ui.style")

local scenery = {}

local SKY = { "#1b1433", "#43205a", "#9c3558", "#f07a45", "#ffc468" }
local BANDS, HORIZON = 28, 280

---@param color Color
---@param base number
---@param height number
---@param pitch integer
local function ridge(color, base, height, pitch)
    for x = 0, style.WIDTH + pitch, pitch do
        local top = base - height * (0.55 + 0.45 * math.sin(x * 1.7 + pitch))
        draw.polygon({ x - pitch, base, x, top, x + pitch, base }, color)
        draw.polygon({ x, top, x + pitch, base, x + pitch / 5, base }, draw.mix(color, "#1b1433", 0.2))
    end
    draw.rect(0, base, style.WIDTH, style.HEIGHT - base, color)
end

---@param options? { hides_sun: boolean }
function scenery.draw(options)
    local time = draw.time()
    draw.board({ hidden = true })
    for band = 0, BANDS - 1 do
        local index, amount = math.modf(band / BANDS * (#SKY - 1))
        local color = draw.mix(SKY[index + 1], SKY[index + 2], amount)
        draw.rect(0, band * HORIZON / BANDS, style.WIDTH, HORIZON / BANDS + 1, color)
    end
    for star = 1, 40 do
        local color = draw.mix("#ffffff10", "#ffffffd0", 0.5 + 0.5 * math.sin(time / 20 + star))
        draw.rect(star * star * 37 % style.WIDTH, star * 53 % 120, 1, 1, color)
    end
    if not (options and options.hides_sun) then
        draw.circle(420, 190, 96, "#ffd98a22")
        draw.circle(420, 190, 80, "#ffe2a0")
    end
    ridge("#7a3560", HORIZON, 80, 58)
    ridge("#47264f", HORIZON + 22, 56, 44)
    draw.rect(0, 322, style.WIDTH, 40, "#211833")
    for ember = 1, 24 do
        local x = (ember * 97 + time * 0.2 + 9 * math.sin(time / 30 + ember)) % style.WIDTH
        draw.rect(x, style.HEIGHT - (ember * 61 + time * (0.3 + ember % 4 / 8)) % 240, 1.5, 1.5, "#ffb050b0")
    end
end

return scenery
