-- Turns played in the head, on copies of the guards and by the game's own rules. A scene is all the
-- guards and doors. Most moves go unnoticed and lead to the same scene, so each is worked out once.
local directions = require("lib.directions")
local doors = require("stealth.doors")
local mind = require("stealth.mind")
local sight = require("stealth.sight")
local survey = require("stealth.survey")

local forecast = {}

---@class StealthScene
---@field id integer
---@field key string Equal for scenes that play out alike
---@field guards table[]
---@field open string As `survey.openness`
---@field occupied table<integer, boolean> By cell number
---@field views table<integer, boolean>[] For each guard
---@field next table<string|integer, integer> The ids of scenes that have been worked out from here
---@field trodden? table<integer, boolean> Where guards step on the way to `next.march`

local number = survey.number

-- While a copy is worked on, it reads its other fields from the real guard.
local TWIN = {
    __index = function(twin, field)
        return twin.real[field]
    end,
}

---@param guards table[] Entities, or copies of them
---@return table[]
local function copy(guards)
    local copies = {}
    for index, guard in ipairs(guards) do
        local twin = { id = guard.id, news = { unpack(guard.news) }, real = guard.real or guard }
        for _, field in ipairs(mind.fields) do
            twin[field] = guard[field]
        end
        copies[index] = setmetatable(twin, TWIN)
    end
    return copies
end

---@param guards table[]
---@param open string
---@return string
local function key_of(guards, open)
    local parts = { open }
    for _, guard in ipairs(guards) do
        for _, field in ipairs(mind.fields) do
            parts[#parts + 1] = tostring(guard[field])
        end
        for _, sound in ipairs(guard.news) do
            local shouted = type(sound.data) == "table" and sound.data.x
            parts[#parts + 1] = shouted and "!" .. number(sound.data) or "?" .. number(sound)
        end
    end
    return table.concat(parts, " ")
end

---The key of the scene on the board.
---@return string
function forecast.key()
    return key_of(world.all("guard"), survey.openness())
end

---@param board StealthSurvey
---@param scenes StealthScene[] Those worked out so far. The first is the one on the board
---@param ids table<string, integer> Their places, by key
---@return StealthForecast
function forecast.new(board, scenes, ids)
    ---@param guards table[] Copies, which it keeps
    ---@param open string
    ---@return StealthScene
    local function scene_of(guards, open)
        local key = key_of(guards, open)
        if not ids[key] then
            local id = #scenes + 1
            local scene = { id = id, key = key, guards = guards, open = open, occupied = {}, views = {}, next = {} }
            for index, guard in ipairs(guards) do
                scene.occupied[number(guard)], scene.views[index] = true, board.view(open, guard)
                setmetatable(guard, nil)
            end
            scenes[id], ids[key] = scene, id
        end
        return scenes[ids[key]]
    end

    ---@param guards table[]
    ---@param sound StealthNoise
    ---@param open string
    local function deliver(guards, sound, open)
        local map = board.spread(open, sound)
        for _, guard in ipairs(guards) do
            local heard = { x = sound.x, y = sound.y, volume = map:at(guard.x, guard.y), data = sound.data }
            if heard.volume > 0 and guard.hears and mind.heeds(guard, heard) then
                table.insert(guard.news, heard)
            end
        end
    end

    ---@param scene StealthScene
    ---@param sound StealthNoise
    ---@return StealthScene
    local function hear(scene, sound)
        for _, guard in ipairs(scene.guards) do
            local near = math.abs(guard.x - sound.x) < sound.volume and math.abs(guard.y - sound.y) < sound.volume
            if near and board.spread(scene.open, sound):at(guard.x, guard.y) > 0 then
                local key = sound.volume .. " " .. number(sound)
                if not scene.next[key] then
                    local guards = copy(scene.guards)
                    deliver(guards, sound, scene.open)
                    scene.next[key] = scene_of(guards, scene.open).id
                end
                return scenes[scene.next[key]]
            end
        end
        return scene
    end

    ---@param scene StealthScene
    ---@param cell integer
    ---@return StealthScene
    local function look(scene, cell)
        if scene.next[cell] then
            return scenes[scene.next[cell]]
        end
        local guards
        for index, seen in ipairs(scene.views) do
            local thief = seen[cell] and survey.cell(cell)
            if thief and not mind.has_seen(scene.guards[index], thief) then
                guards = guards or copy(scene.guards)
                mind.see(guards[index], thief)
                deliver(guards, sight.shout(guards[index], thief), scene.open)
            end
        end
        scene.next[cell] = guards and scene_of(guards, scene.open).id
        return scenes[scene.next[cell] or scene.id]
    end

    ---@param scene StealthScene
    local function march(scene)
        local guards, open, trodden, paces = copy(scene.guards), scene.open, {}, {}
        board.show(open)
        for index, guard in ipairs(guards) do
            mind.hear(guard, guard.news)
            guard.news, paces[index] = {}, mind.pace(guard)
        end
        for step = 1, math.max(0, unpack(paces)) do
            for index, guard in ipairs(guards) do
                local direction = step <= paces[index] and mind.step(guard)
                if direction then
                    local x, y = directions.ahead(guard.x, guard.y, direction)
                    local door = doors.shut_at(x, y)
                    guard.facing = direction
                    if door then
                        open = board.toggle(open, door)
                    else
                        guard.x, guard.y = x, y
                        trodden[number(guard)] = true
                    end
                else
                    paces[index] = 0
                end
            end
        end
        scene.next.march, scene.trodden = scene_of(guards, open).id, trodden
    end

    scene_of(copy(world.all("guard")), survey.openness())

    ---@class StealthForecast
    local self = {}

    ---The two halves of a turn.
    ---@param scene StealthScene
    ---@param move StealthMove
    ---@param cell integer Where the move leaves the thief
    ---@return StealthScene before_march The guards have heard the move, and looked
    ---@return StealthScene after_march They have walked, and are yet to look again
    function self.halves(scene, move, cell)
        if move.door then
            scene = scene_of(copy(scene.guards), board.toggle(scene.open, move.door))
        end
        scene = look(move.noise and hear(scene, move.noise) or scene, cell)
        if not scene.trodden then
            march(scene)
        end
        return scene, scenes[scene.next.march]
    end

    ---The scene after a turn.
    ---@param scene StealthScene
    ---@param move StealthMove
    ---@param cell integer Where the move leaves the thief
    ---@return StealthScene? after `nil` if he is caught, or cannot make the move
    function self.play(scene, move, cell)
        if move.door and scene.occupied[number(move.door)] then
            return nil
        end
        local before_march, after_march = self.halves(scene, move, cell)
        return not before_march.trodden[cell] and look(after_march, cell) or nil
    end

    return self
end

return forecast
