-- The guards' half of a turn: they look, take in what they heard, and walk.
local directions = require("lib.directions")
local doors = require("stealth.doors")
local mind = require("stealth.mind")
local noise = require("stealth.noise")
local sight = require("stealth.sight")

local guards = {}

---Makes a newly spawned guard ready, once his `facing` and `route` are set.
---@param guard Entity
function guards.post(guard)
    mind.start(guard)
    guard.news, guard.sounds, guard.steps_left = {}, {}, 0
    guard.view = sight.cells(guard)
end

---He shouts if he sees the thief, and that is news to him.
---@param guard Entity
---@param thief Entity
function guards.look(guard, thief)
    guard.view = sight.cells(guard)
    if mind.has_seen(guard, thief) then
        return
    end
    for _, cell in ipairs(guard.view) do
        if cell.x == thief.x and cell.y == thief.y then
            mind.see(guard, thief)
            noise.make(sight.shout(guard, thief))
            emit("spotted", thief, guard)
        end
    end
end

---@param guard Entity
---@param before string His mode
local function remark(guard, before)
    local words = guard.mode ~= before and guard.words[guard.mode]
    if words then
        local data = { type = "talk", words = words, speaker = guard.id }
        noise.make({ x = guard.x, y = guard.y, volume = guard.talk_volume, data = data })
    end
end

---The engine's `heard` lasts one tick, so `sounds` keeps it until he next decides.
---@param guard Entity
function guards.decide(guard)
    local before = guard.mode
    guard.sounds, guard.news = guard.news, {}
    mind.hear(guard, guard.sounds)
    guard.steps_left = mind.pace(guard)
    remark(guard, before)
end

---Takes one step. Opening a door takes a step too.
---@param guard Entity
function guards.step(guard)
    local before = guard.mode
    local direction = mind.step(guard)
    guard.steps_left = direction and guard.steps_left - 1 or 0
    remark(guard, before)
    if direction then
        local door = doors.shut_at(directions.ahead(guard.x, guard.y, direction))
        guard.facing = direction
        if door then
            doors.use(door, guard)
        else
            guard:step(direction)
        end
    end
end

on("heard", "guard", function(guard, sound)
    if mind.heeds(guard, sound) then
        table.insert(guard.news, { x = sound.x, y = sound.y, volume = sound.volume, data = sound.data })
    end
end)

return guards
