-- The floors, which are made on the first visit and then stay as they were left.
local lists = require("lib.lists")

---@param plan table How many random rooms to join within an outer wall, and what to scatter there
local function dig(plan)
    local rows, rooms = {}, lists.shuffled(content.rooms)
    for index = 0, plan.rooms_across * plan.rooms_down - 1 do
        for line, text in ipairs(rooms[index + 1]) do
            local y = math.floor(index / plan.rooms_across) * #rooms[1] + line
            rows[y] = (rows[y] and rows[y]:sub(1, -2) .. text or "#" .. text:sub(2)) .. "#"
        end
    end
    rows[1] = ("#"):rep(#rows[1])
    table.insert(rows, rows[1])
    world.load(rows)
    local spots = lists.shuffled(world.all("floor"))
    for kind, count in pairs(plan.things) do
        for _ = 1, count do
            local spot = table.remove(spots)
            world.spawn(kind, spot.x, spot.y)
        end
    end
end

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
        dig(plan)
    end
    local landing, exit = assert(world.first(stairs.leads_to)), world.first("stairs_up")
    world.put(hero, landing.x, landing.y)
    if hero.embers > 0 and exit and exit ~= landing then
        world.spawn("wraith", exit.x, exit.y)
    end
    state.goal, state.news = nil, language.text("floor." .. state.depth)
    audio.play("stairs")
end)

on("bump", "*", "door", function(_, door)
    world.spawn("doorway", door.x, door.y)
    door:remove()
    audio.play("door")
end)
