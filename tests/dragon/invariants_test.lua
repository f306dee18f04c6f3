-- What is true after every tick of any game. `gridwright check dragon` tries these.
local army = require("dragon.army")
local campaign = require("dragon.campaign")
local life = require("dragon.life")

invariant("the points left and the army's cost make up the budget", function()
    if state.screen ~= "placing" then
        return
    end
    local total = state.points
    for _, soldier in ipairs(world.all("soldier")) do
        total = total + soldier.cost
    end
    return state.points >= 0 and total == campaign.level().budget_points,
        ("%s of %s are left"):format(state.points, total)
end)

invariant("no soldier is placed on a forbidden cell", function()
    for _, soldier in ipairs(state.screen == "placing" and world.all("soldier") or {}) do
        if army.is_forbidden(soldier.x, soldier.y) then
            return false, soldier
        end
    end
end)

invariant("a unit shares its cell with no other, nor with terrain", function()
    for _, unit in ipairs(world.all("unit")) do
        if #world.all_at(unit.x, unit.y, "unit") > 1 or world.at(unit.x, unit.y, "terrain") then
            return false, unit
        end
    end
end)

invariant("a unit has some life, and no more than it began with", function()
    for _, unit in ipairs(world.all("unit")) do
        if unit.life <= 0 or unit.life > life.full(unit) then
            return false, ("%s has %s"):format(tostring(unit), unit.life)
        end
    end
end)

invariant("shots fly only in a battle", function()
    return state.screen == "battle" or world.count("shot") == 0, state.screen
end)

invariant("a battle goes on only while the dragon, the princess and a soldier live", function()
    if state.screen == "battle" then
        return world.count("dragon") > 0 and world.count("princess") > 0 and world.count("soldier") > 0
    end
end)

invariant("a battle is won exactly when it ends with no dragon", function()
    if state.screen == "ending" then
        return (world.outcome() == "win") == (world.count("dragon") == 0)
    end
end)

invariant("a shot has ended on meeting a unit, unless both are on the dragon's side", function()
    -- In a mission, the army's shots pass its own side.
    if campaign.is_tactics() then
        return
    end
    for _, shot in ipairs(world.all("shot")) do
        local unit = world.at(shot.x, shot.y, "unit")
        if unit and not (unit:is("dragon") and shot.shooter:is("dragon")) then
            return false, shot
        end
    end
end)

invariant("a mission's dragon sits on a perch, and fires nothing unannounced", function()
    for _, dragon in ipairs(campaign.is_tactics() and world.all("dragon") or {}) do
        if not world.at(dragon.x, dragon.y, "perch") then
            return false, dragon
        end
    end
    for _, shot in ipairs(campaign.is_tactics() and world.all("shot") or {}) do
        if shot.shooter:is("dragon") then
            return false, shot
        end
    end
end)

invariant("a battle is halted only in a mission", function()
    return not state.halt or campaign.in_mission()
end)

invariant("a mission has one bolt at most, and no order is owed", function()
    if campaign.in_mission() then
        local orders = content.tactics.orders
        return world.count("siege_bolt") + (state.princess.has_bolt and 1 or 0) <= 1
            and (state.orders_due_ticks or 0) <= orders.most * orders.regain_ticks
    end
end)
