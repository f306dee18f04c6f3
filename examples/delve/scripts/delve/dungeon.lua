-- The floors, which are made on the first visit and then stay as they were left.
local rooms = require("lib.rooms")

on("tread", "hero", "stairs", function(hero, stairs)
    world.lift(hero)
    state.floors[state.depth] = world.stash()
    state.depth = state.depth + stairs.descent
    local plan = content.floors[state.depth]
    if state.floors[state.depth] then
        world.restore(state.floors[state.depth])
    elseif plan.map then
        world.load(content.maps[plan.map])
    else
        world.load(rooms.join(content.rooms, plan.rooms_across, plan.rooms_down))
        rooms.scatter(plan.things, "floor")
    end
    local landing, exit = assert(world.first(stairs.leads_to)), world.first("stairs_up")
    world.put(hero, landing.x, landing.y)
    if hero.embers > 0 and exit and exit ~= landing then
        world.spawn("wraith", exit.x, exit.y)
    end
    state.news = language.text("floor." .. state.depth)
    audio.play("stairs")
    world.forget_checkpoints()
end)

on("bump", "*", "door", function(_, door)
    world.spawn("doorway", door.x, door.y)
    door:remove()
    audio.play("door")
end)
