-- The screen that offers the modes, with their records and the player's rank. The game waits behind it.
local backdrop = require("bridge.ui.backdrop")
local menu = require("lib.menu")
local modes = require("bridge.modes")
local money = require("bridge.money")
local phases = require("bridge.phases")
local prompts = require("lib.prompts")
local records = require("bridge.records")
local style = require("bridge.ui.style")
local ui = require("lib.ui")

local mode_menu = {}

local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]
local CARD_TOP, CARD_WIDTH, CARD_HEIGHT, GAP = 60, 98, 92, 6
local ABOVE_MODS = 250
local TIMERS = { "phase_due", "landed", "closing" }

function mode_menu.open()
    state.menu = { selected = table.find(modes.names(), modes.name()), from_tick = world.tick() }
    for _, timer in ipairs(TIMERS) do
        pause(timer)
    end
    emit("menu_toggled")
end

function mode_menu.close()
    -- The state's age drives the animations, so the time in the menu must not count towards it.
    state.phase_tick = math.min(world.tick(), state.phase_tick + world.tick() - state.menu.from_tick)
    state.menu = nil
    for _, timer in ipairs(TIMERS) do
        resume(timer)
    end
    emit("menu_toggled")
end

---A card for each mode, and then the way back.
---@return MenuItem[]
function mode_menu.items()
    local items = {}
    for index, name in ipairs(modes.names()) do
        items[index] = { id = name, label = content.modes[name].title or name }
    end
    local width = math.min(CARD_WIDTH, math.floor((WIDTH - GAP) / #items) - GAP)
    local x = (WIDTH - #items * (width + GAP) + GAP) / 2
    menu.layout(items, { x = x, y = CARD_TOP, width = width, height = CARD_HEIGHT, gap = GAP, columns = #items })
    table.insert(items, { id = false, action = "modes", label = "Back", x = 249, y = 169, width = 64, height = 16 })
    return items
end

function mode_menu.tick()
    local id = menu.update(state.menu, mode_menu.items())
    if id then
        mode_menu.close()
        phases.start(id)
    elseif id == false then
        mode_menu.close()
    end
end

---@param item MenuItem
---@param lit boolean
local function draw_card(item, lit)
    local mode, middle = content.modes[item.id], item.x + item.width / 2
    local top = item.y - (lit and 2 or 0)
    style.panel(item.x, top, item.width, item.height, lit and style.GOLD or nil)
    if mode.icon then
        draw.sprite(mode.icon, item.x + 6, top + 6, { height = 12 })
    end
    style.text(item.label, middle + 4, top + 5, lit and style.GOLD or mode.color, 12)
    ui.centered(mode.about or "", middle, top + 22, { color = style.PALE, width = item.width - 8 })
    draw.rect(item.x + 6, top + 50, item.width - 12, 0.5, style.DIM)
    local best = records.best(item.id)
    if #best == 0 then
        style.text("No record yet", middle, top + 66, style.DIM)
    end
    for place, record in ipairs(best) do
        local y, color = top + 44 + place * 11, place == 1 and style.GOLD or style.WHITE
        local bridges = record.bridges == 1 and "1 bridge" or record.bridges .. " bridges"
        draw.text(money.text(record.score), item.x + 7, y, { color = color })
        draw.text(bridges, item.x + item.width - 7, y, { color = style.PALE, align = "right" })
    end
end

local function draw_rank()
    local number, bank = records.rank(), records.bank()
    local rank, above = content.ranks[number], content.ranks[number + 1]
    style.panel(7, 159, 236, 36)
    draw.sprite(style.dressed("cheer", number), 13, 165)
    draw.text(rank.title, 35, 161, { size = 12 })
    draw.text(money.text(bank), 214, 161, { size = 12, color = style.GOLD, align = "right" })
    local share = above and (bank - rank.money) / (above.money - rank.money) or 1
    ui.bar(36, 177, 178, 3, share, { color = style.GOLD, empty = "#262050", border = style.SHADOW })
    local goal = "There is no higher rank."
    if above then
        goal = ("Win %s more to be a %s, in a new coat."):format(money.text(above.money - bank), above.title)
        draw.sprite(style.dressed("stand", number + 1), 221, 165, { tint = "#9088b0" })
    end
    draw.text(goal, 35, 184, { color = style.PALE })
end

on("draw", function()
    if not state.menu then
        return
    end
    draw.layer(ABOVE_MODS)
    draw.rect(0, 0, WIDTH, HEIGHT, "#120f33")
    backdrop.sky()
    backdrop.gorge()
    style.logo(WIDTH / 2, 6, 1.5)
    local items = mode_menu.items()
    local back = table.remove(items)
    for index, item in ipairs(items) do
        draw_card(item, index == state.menu.selected)
    end
    draw_rank()
    menu.draw(not items[state.menu.selected] and {} or nil, prompts.buttons({ back }), style.BUTTONS)
end)

return mode_menu
