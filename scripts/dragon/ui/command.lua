-- The player's input during a mission: halting, choosing a soldier, and giving him an order.
local attacks = require("dragon.tactics.attacks")
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local cursor = require("dragon.ui.cursor")
local effects = require("dragon.effects")
local halt = require("dragon.tactics.halt")
local lines = require("dragon.tactics.lines")
local lists = require("lib.lists")
local menu = require("lib.menu")
local orders = require("dragon.tactics.orders")
local panel = require("dragon.ui.panel")
local screens = require("dragon.screens")

local command = {}

---@return MenuItem[]
function command.buttons()
    return menu.layout({
        { id = "halt", action = "fight", label = state.halt and "Go on" or "Halt" },
        { id = "back", action = "back", label = state.halt and "Cancel" or "Retreat" },
    }, { x = panel.LEFT, y = 330, width = 104, height = 20, columns = 2 })
end

---Halts with a soldier chosen. If that is what halts the battle, it goes on as soon as he has his order.
---@param soldier Entity
function command.choose(soldier)
    if not state.halt then
        halt.begin()
        state.halt.is_brief = true
    end
    state.halt.soldier = soldier
    state.cursor = cursor.new(soldier.x, soldier.y)
    effects.sound("choose")
end

---Chooses the next soldier who can march. Those in marked cells come first.
---@param change integer 1 or -1
function command.cycle(change)
    local queue, safe = {}, {}
    for _, soldier in ipairs(world.all("soldier")) do
        if lines.figures(soldier.kind).march_ticks then
            table.insert(attacks.threatens(soldier.x, soldier.y) and queue or safe, soldier)
        end
    end
    for _, soldier in ipairs(safe) do
        queue[#queue + 1] = soldier
    end
    local index = state.halt and lists.find(queue, state.halt.soldier)
    if queue[1] then
        command.choose(queue[index and menu.cycle(index, change, 1, #queue) or 1])
    end
end

---Chooses the soldier at the cursor, or sends the chosen one there.
function command.confirm()
    local name, chosen = cursor.take(state.cursor), state.halt.soldier
    local cell = cells.parse(name)
    local there = cell and world.inside(cell.x, cell.y) and world.at(cell.x, cell.y, "soldier")
    if there and there ~= chosen then
        command.choose(there)
    elseif not chosen or not chosen.alive then
        emit("refused", { reason = "nobody_there", cell = name })
    elseif there or not orders.give(chosen, name) then
        command.release()
    end
end

---Lets go of the chosen soldier.
function command.release()
    state.halt.soldier = nil
    if state.halt.is_brief then
        halt.finish()
    end
end

---Goes back to the placing, but not on the second half of a double click on Fight! or Cancel.
function command.retreat()
    local is_early = world.tick() < (state.retreat_opens_tick or 0)
    if input.pressed("back") or not is_early then
        screens.go("placing", { level = state.level, advise = true })
    end
end

for _, event in ipairs({ "battle_started", "resumed" }) do
    on(event, function()
        state.retreat_opens_tick = world.tick() + content.look.double_click_ticks
    end)
end

---@param button string
local function press(button)
    if not state.halt and button == "back" then
        command.retreat()
    elseif not state.halt then
        halt.begin()
        state.cursor = cursor.new(state.princess.x, state.princess.y)
    elseif button == "back" and state.halt.soldier then
        command.release()
    else
        halt.finish()
    end
end

function command.tick()
    local pointer = input.pointer()
    local clicked = pointer and pointer.pressed and pointer.cell_x and { x = pointer.cell_x, y = pointer.cell_y }
    local is_typing = state.halt and state.cursor.typed.text ~= ""
    local button = menu.pressed(command.buttons())
    if state.halt then
        state.commanded_tick = world.tick()
        cursor.update(state.cursor)
    end
    if button and not (is_typing and input.pressed("back")) then
        press(button.id)
    elseif input.pressed("next_tool") or input.pressed("previous_tool") then
        command.cycle(input.pressed("next_tool") and 1 or -1)
    elseif state.halt and (clicked or input.pressed("confirm")) then
        command.confirm()
    elseif state.halt and input.pressed("remove") then
        command.release()
    elseif clicked and world.at(clicked.x, clicked.y, "soldier") then
        command.choose(assert(world.at(clicked.x, clicked.y, "soldier")))
    end
end

-- The keys and the click that give an order must not also send the princess there.
override("dragon.princess", "listen", function(previous, unit)
    local pointer = input.pointer()
    if campaign.is_tactics() and (state.halt or state.commanded_tick) then
        if state.halt or state.commanded_tick == world.tick() or pointer and pointer.held and not pointer.pressed then
            return
        end
        state.commanded_tick = nil
    end
    previous(unit)
end)

return command
