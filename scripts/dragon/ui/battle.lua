-- The battle screen.
local army = require("dragon.army")
local banner = require("lib.banner")
local campaign = require("dragon.campaign")
local command = require("dragon.ui.command")
local field = require("dragon.ui.field")
local lists = require("lib.lists")
local menu = require("lib.menu")
local mission_panel = require("dragon.ui.mission_panel")
local panel = require("dragon.ui.panel")
local prompts = require("lib.prompts")
local style = require("dragon.ui.style")

local battle = {}

local LEFT, WIDTH = panel.LEFT, panel.WIDTH
local RETREAT = { { id = "back", action = "back", label = "Retreat", x = LEFT, y = 330, width = WIDTH, height = 20 } }
local colors = content.look.colors

function battle.tick()
    if campaign.is_tactics() then
        command.tick()
    elseif menu.pressed(RETREAT) then
        command.retreat()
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

---How each kind that has fought is faring: how many stand, and its share of the damage.
---@param top number
function battle.draw_tally(top)
    local fielded, dealt, most = state.fielded or {}, state.dealt or {}, 1
    local kinds = lists.filter(soldier_kinds(), function(kind)
        return fielded[kind]
    end)
    kinds[#kinds + 1] = campaign.is_tactics() and "princess" or nil
    for _, damage in pairs(dealt) do
        most = math.max(most, damage)
    end
    draw.rect(LEFT, top, WIDTH, 1, colors.edge)
    draw.text("Standing", LEFT + 56, top + 5, { color = colors.dim })
    draw.text("Damage done", LEFT + 126, top + 5, { color = colors.dim })
    for index, kind in ipairs(kinds) do
        local y, standing = top + 16 + (index - 1) * math.min(12, (312 - top) / #kinds), world.count(kind)
        local label = panel.title(kind == "princess" and "siege_ballista" or kind)
        draw.text(label, LEFT, y, { color = (standing > 0 or not fielded[kind]) and colors.text or colors.bad })
        if fielded[kind] then
            style.bar(LEFT + 56, y + 2, 44, 4, standing / fielded[kind], colors.good)
            draw.text(standing, LEFT + 104, y, { color = colors.text })
        end
        style.bar(LEFT + 126, y + 2, 60, 4, (dealt[kind] or 0) / most, colors.gold)
        draw.text(dealt[kind] or 0, LEFT + WIDTH, y, { color = colors.gold, align = "right" })
    end
end

---@param top number
---@return number bottom
local function draw_units(top)
    local kinds = soldier_kinds()
    for _, dragon in ipairs(state.dragons) do
        kinds[#kinds + 1] = not lists.find(kinds, dragon.kind) and dragon.kind or nil
    end
    kinds[#kinds + 1] = "princess"
    panel.draw_headings(top + 2)
    local pitch = math.min(panel.ROW_HEIGHT, (250 - top) / #kinds)
    for index, kind in ipairs(kinds) do
        panel.draw_figures(kind, top + 12 + (index - 1) * pitch, colors.text)
    end
    return top + 16 + #kinds * pitch
end

---Lives, the time, each unit's figures or a mission's supplies, and the tally.
function battle.draw_panel()
    local y = 33
    panel.draw_frame()
    for _, dragon in ipairs(state.dragons) do
        panel.draw_life(dragon, y)
        y = campaign.is_tactics() and mission_panel.draw_routine(dragon, y + 22) or y + 22
    end
    panel.draw_life(state.princess, y)
    y = panel.draw_dusk(y + 24)
    battle.draw_tally(campaign.is_tactics() and mission_panel.draw_supplies(y) or draw_units(y))
end

function battle.draw()
    field.draw(state.halt and state.cursor)
    battle.draw_panel()
    if campaign.is_tactics() then
        style.buttons(command.buttons())
        mission_panel.draw_advice()
        banner.draw({ box = panel.NOTICE, fill = colors.panel, size = 9 })
    else
        style.buttons(RETREAT)
        panel.draw_notice(prompts.fill("Steer the princess out of the fire: {steering}, or click a cell."), colors.text)
    end
end

return battle
