-- Choosing a level.
local campaign = require("dragon.campaign")
local kinds = require("lib.kinds")
local menu = require("lib.menu")
local records = require("dragon.tactics.records")
local scenery = require("dragon.ui.scenery")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")

local map = {}

local CARD_WIDTH, CARD_HEIGHT, GAP = 128, 122, 8
local colors = content.look.colors

---@param level table
---@return table[] kinds The dragons on its board
local function dragons_of(level)
    local found = {}
    for character in table.concat(level.board):gmatch("[^.]") do
        for _, name in ipairs(content.game.legend[character] or {}) do
            if kinds.is(name, "dragon") then
                found[#found + 1] = content.kinds[name]
            end
        end
    end
    return found
end

---@return string[] levels Those of the campaign that was chosen on the title screen
function map.levels()
    return state.campaign == "tactics" and campaign.missions() or content.campaign.levels
end

---Two rows of cards, which narrow when mods add levels.
---@return MenuItem[]
function map.items()
    local items = {}
    for index, name in ipairs(map.levels()) do
        items[index] = { id = name, label = content.levels[name].title, disabled = not campaign.is_open(name) }
    end
    local columns = math.ceil(#items / 2)
    local width = math.min(CARD_WIDTH, math.floor((style.WIDTH - GAP) / columns) - GAP)
    local x = (style.WIDTH - columns * (width + GAP) + GAP) / 2
    menu.layout(items, { x = x, y = 40, width = width, height = CARD_HEIGHT, gap = GAP, columns = columns })
    for index = columns + 1, #items do
        items[index].x = items[index].x + #items % 2 * (width + GAP) / 2
    end
    items[#items + 1] = { id = "back", action = "back", label = "Back", x = 238, y = 332, width = 100, height = 20 }
    if state.campaign == "tactics" then
        items[#items].x = 186
        items[#items + 1] = { id = "briefing", label = "How to play", x = 290, y = 332, width = 100, height = 20 }
    end
    return items
end

function map.enter()
    state.cursor = { selected = 1 }
    for index, name in ipairs(map.levels()) do
        if campaign.is_open(name) then
            state.cursor.selected = index
        end
    end
end

function map.tick()
    local id = menu.update(state.cursor, map.items())
    if id == "back" then
        screens.go("title")
    elseif id == "briefing" and state.campaign == "tactics" then
        screens.go("briefing")
    elseif id then
        screens.go("placing", { level = id, advise = true })
    end
end

---@param item MenuItem
---@param number integer
---@param lit boolean
function map.draw_card(item, number, lit)
    local level, middle = content.levels[item.id], item.x + item.width / 2
    local shade = item.disabled and "#9890c0" or nil
    style.panel(item.x, item.y, item.width, item.height)
    local tiles = math.floor(item.width / 32)
    for tile = 0, tiles * 2 - 1 do
        local x, y = middle + (tile % tiles - tiles / 2) * 32, item.y + 18 + math.floor(tile / tiles) * 32
        draw.sprite(level.ground, x, y, { frame = 1, tint = shade })
    end
    local dragons = dragons_of(level)
    for index, kind in ipairs(dragons) do
        local options = { frame = not lit and 1 or nil, tint = item.disabled and "#000000" or nil, scale = 1.5 }
        style.portrait(kind, middle + (index - 1 - #dragons / 2) * 60, item.y + 22, options)
    end
    style.text(number .. ". " .. item.label, middle, item.y + 5, 8, lit and colors.gold or colors.text)
    local best = records.best(item.id)
    local note = best and ("Best: %.1f s"):format(best / content.game.ticks_per_second)
        or level.budget_points .. " points"
    style.text(item.disabled and "Locked" or note, middle, item.y + 88, 8, colors.dim)
    for star = 1, 3 do
        local sprite = star <= campaign.stars(item.id) and "land.star" or "land.no_star"
        draw.sprite(sprite, middle + star * 18 - 44, item.y + 100)
    end
    draw.rect(item.x, item.y, item.width, item.height, lit and colors.gold or colors.edge, lit and 2 or 1)
end

function map.draw()
    -- The sun would show only as bright slivers between the cards.
    scenery.draw({ hides_sun = true })
    style.text(
        state.campaign == "tactics" and "Choose a mission" or "Choose a battle",
        style.WIDTH / 2,
        8,
        24,
        colors.gold
    )
    local items, selected = map.items(), state.cursor.selected
    local buttons = {}
    while #items > #map.levels() do
        table.insert(buttons, 1, table.remove(items))
    end
    local stars = 0
    for index, item in ipairs(items) do
        map.draw_card(item, index, index == selected)
        stars = stars + campaign.stars(item.id)
    end
    draw.sprite("land.star", 506, 12)
    style.text(stars .. " / " .. 3 * #items, 540, 16, 8, colors.text)
    if items[selected] then
        style.panel(68, 303, 440, 18)
        style.text(content.levels[items[selected].id].story or "", style.WIDTH / 2, 308, 8, colors.text)
    end
    menu.draw(selected > #items and { selected = selected - #items } or nil, buttons, style.BUTTONS)
end

return map
