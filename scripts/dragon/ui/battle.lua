-- The battle screen.
local army = require("dragon.army")
local field = require("dragon.ui.field")
local lists = require("lib.lists")
local menu = require("lib.menu")
local panel = require("dragon.ui.panel")
local prompts = require("lib.prompts")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")

local battle = {}

local LEFT, WIDTH = panel.LEFT, panel.WIDTH
local RETREAT = { { id = "back", action = "back", label = "Retreat", x = LEFT, y = 330, width = WIDTH, height = 20 } }
local colors = content.look.colors

function battle.tick()
    if menu.pressed(RETREAT) then
        screens.go("placing", { level = state.level })
    end
end

---The kinds on offer, and then those of any soldiers who joined in another way.
---@return string[]
local function soldier_kinds()
    local kinds = army.roster()
    for kind in pairs(state.fielded or {}) do
        kinds[#kinds + 1] = not lists.find(kinds, kind) and kind or nil
    end
    return kinds
end

---How each kind that has fought is faring.
---@param top number
function battle.draw_tally(top)
    local fielded = state.fielded or {}
    local kinds = lists.filter(soldier_kinds(), function(kind)
        return fielded[kind]
    end)
    draw.rect(LEFT, top, WIDTH, 1, colors.edge)
    draw.text("Standing", LEFT + 128, top + 5, { color = colors.dim, align = "right" })
    draw.text("Damage done", LEFT + WIDTH - 2, top + 5, { color = colors.dim, align = "right" })
    for index, kind in ipairs(kinds) do
        local y, standing = top + 16 + (index - 1) * math.min(11, (312 - top) / #kinds), world.count(kind)
        local color = standing > 0 and colors.text or colors.bad
        draw.text(panel.title(kind), LEFT, y, { color = color })
        draw.text(standing .. " of " .. fielded[kind], LEFT + 128, y, { color = color, align = "right" })
        draw.text(state.dealt[kind] or 0, LEFT + WIDTH - 2, y, { color = colors.gold, align = "right" })
    end
end

---Lives, each unit's figures, and the tally.
function battle.draw_panel()
    local kinds, y = soldier_kinds(), 33
    panel.draw_frame()
    for _, dragon in ipairs(state.dragons) do
        panel.draw_life(dragon, y)
        kinds[#kinds + 1] = not lists.find(kinds, dragon.kind) and dragon.kind or nil
        y = y + 22
    end
    panel.draw_life(state.princess, y)
    kinds[#kinds + 1] = "princess"
    panel.draw_headings(y + 26)
    y = y + 36
    local pitch = math.min(panel.ROW_HEIGHT, (254 - y) / #kinds)
    for index, kind in ipairs(kinds) do
        panel.draw_figures(kind, y + (index - 1) * pitch, colors.text)
    end
    battle.draw_tally(y + #kinds * pitch + 4)
end

function battle.draw()
    field.draw()
    battle.draw_panel()
    style.buttons(RETREAT)
    panel.draw_notice(prompts.fill("Steer the princess out of the fire: {steering}, or click a cell."), colors.text)
end

return battle
