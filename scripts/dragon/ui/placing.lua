-- The placing screen's input. placing_view.lua draws it.
local army = require("dragon.army")
local battle = require("dragon.battle")
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local cursor = require("dragon.ui.cursor")
local effects = require("dragon.effects")
local firing = require("dragon.firing")
local lists = require("lib.lists")
local menu = require("lib.menu")
local panel = require("dragon.ui.panel")
local screens = require("dragon.screens")
local view = require("dragon.ui.placing_view")

local placing = {}

---@param data { level: string, advise: boolean? } With `advise`, the level's advised soldier is chosen at first
function placing.enter(data)
    campaign.load(data.level)
    army.recall()
    state.cursor = cursor.new(state.princess.x, math.max(0, state.princess.y - 2))
    local advised = data.advise and campaign.level().advised or {}
    state.tool = lists.find(army.roster(), advised[1]) or 1
    state.notice = nil
end

---Places the chosen soldier, or removes one if the tool is the one after the roster.
function placing.use_tool()
    local kind, name = army.roster()[state.tool], cursor.take(state.cursor)
    if kind then
        army.add(kind, name)
    else
        army.remove(name)
    end
end

function placing.choose_tool()
    local change = input.pressed("next_tool") and 1 or input.pressed("previous_tool") and -1
    local pointer = input.pointer()
    if change or pointer and pointer.pressed then
        local tool = change and menu.cycle(state.tool, change, 1, #army.roster() + 1)
            or (menu.pressed(view.tools()) or {}).id
        if tool then
            state.tool = tool
            effects.sound("choose")
        end
    end
end

function placing.tick()
    local was_typing, pointer = state.cursor.typed.text ~= "", input.pointer()
    local button = (menu.pressed(view.BUTTONS) or {}).id
    cursor.update(state.cursor)
    placing.choose_tool()
    -- Space is also `confirm`, for the menus, so `fight` is looked at first.
    if button == "fight" or input.pressed("fight") then
        battle.start()
    elseif button == "clear" or input.pressed("clear") then
        army.clear()
    elseif button == "back" or input.pressed("back") and not was_typing then
        army.remember()
        screens.go("map")
    elseif input.pressed("remove") then
        army.remove(cursor.take(state.cursor))
    elseif input.pressed("confirm") or pointer and pointer.pressed and pointer.cell_x then
        placing.use_tool()
    end
end

function placing.draw()
    view.draw()
end

on("refused", function(refusal)
    state.notice = { text = effects.refusal(refusal), bad = true }
end)

on("hired", "soldier", function(soldier)
    soldier.facing = firing.direction(soldier) or soldier.facing
    state.notice = { text = ("%s placed on %s."):format(panel.title(soldier.kind), cells.name(soldier.x, soldier.y)) }
end)

on("dismissed", "soldier", function(soldier)
    state.notice = { text = ("%s removed: %d points back."):format(panel.title(soldier.kind), soldier.cost) }
end)

return placing
