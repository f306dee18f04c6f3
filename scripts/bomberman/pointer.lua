-- Play by pointer: a click on a cell walks there, and one on the bomber or on a button below the board acts.
local menu = require("lib.menu")
local movement = require("bomberman.movement")

local pointer = {}

---The buttons below the board. Each id is an action.
---@return MenuItem[]
function pointer.buttons()
    local view = content.game.view
    return menu.layout(
        { { id = "bomb", label = "Bomb" }, { id = "remote", label = "Remote" }, { id = "glove", label = "Glove" } },
        { x = view[1] + 2, y = view[2] + view[4] + 2, width = 76, height = 10, columns = 3 }
    )
end

---Takes this tick's click, which is either an action or a new goal.
---@param actor Entity
---@param player BombermanPlayer
---@return string? action
function pointer.action(actor, player)
    local at = input.pointer(player.seat)
    if not at or not (at.pressed or at.held and at.moved) then
        return nil
    elseif at.pressed and at.cell_x == actor.x and at.cell_y == actor.y then
        return "bomb"
    elseif at.cell_x and at.cell_y then
        player.goal = { x = at.cell_x, y = at.cell_y }
    else
        local button = menu.pressed(pointer.buttons(), player.seat)
        return button and button.id
    end
end

---The way to the player's goal. A goal that blocks is walked at once, so that a bomb can be kicked.
---@param actor Entity
---@param player BombermanPlayer
---@return Direction?
function pointer.direction(actor, player)
    local goal = player.goal
    if not goal then
        return nil
    end
    local path = world.inside(goal.x, goal.y) and world.path(actor.x, actor.y, goal.x, goal.y, actor)
    local next_step = path and path[1]
    if next_step and actor:can_step(next_step) then
        return next_step
    end
    local settling = movement.to_centre(actor)
    if not settling then
        player.goal = nil
    end
    return settling or next_step or nil
end

-- The walk back to a clicked cell would lead through the teleport again.
on("teleported", "bomber", function(bomber)
    if bomber.seat then
        state.players[bomber.seat].goal = nil
    end
end)

return pointer
