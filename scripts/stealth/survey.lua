-- Sight, sound and moves as they would be with other doors open. The engine works on the real board,
-- so a survey sets the real doors as it needs them, and `restore` puts them back.
local directions = require("lib.directions")
local doors = require("stealth.doors")
local grid = require("lib.grid")
local moves = require("stealth.moves")
local sight = require("stealth.sight")

local survey = {}

---A cell as one number, to key tables with.
---@param cell Cell|Entity
---@return integer
function survey.number(cell)
    return grid.key(cell.x, cell.y)
end

---@param number integer
---@return Cell
function survey.cell(number)
    local x, y = grid.cell(number)
    return { x = x, y = y }
end

---For each door on the board, 1 if it is open and 0 if not.
---@return string open
function survey.openness()
    local open = ""
    for _, door in ipairs(world.all("door")) do
        open = open .. (door.open and 1 or 0)
    end
    return open
end

---@param memory table Where it keeps its answers, as plain data. They hold until the board changes
---@return StealthSurvey
function survey.new(memory)
    local real = survey.openness()
    memory.views, memory.sounds, memory.moves = memory.views or {}, memory.sounds or {}, memory.moves or {}
    local shown, views, sounds, known_moves = real, memory.views, memory.sounds, memory.moves

    ---@class StealthSurvey
    local self = {}

    ---@param open string
    function self.show(open)
        if open ~= shown then
            for index, door in ipairs(world.all("door")) do
                doors.set(door, open:sub(index, index) == "1")
            end
            shown = open
        end
    end

    function self.restore()
        self.show(real)
    end

    ---@param open string
    ---@param door Entity
    ---@return string open
    function self.toggle(open, door)
        self.show(open)
        doors.set(door, not door.open)
        shown = survey.openness()
        return shown
    end

    ---@param open string
    ---@param guard Entity
    ---@return table<integer, boolean> seen By cell number
    function self.view(open, guard)
        local key = open .. guard.id .. guard.facing .. survey.number(guard)
        if not views[key] then
            self.show(open)
            views[key] = {}
            for _, cell in ipairs(sight.cells(guard)) do
                views[key][survey.number(cell)] = true
            end
        end
        return views[key]
    end

    ---@param open string
    ---@param sound StealthNoise
    ---@return Map
    function self.spread(open, sound)
        local key = sound.volume .. " " .. survey.number(sound)
        sounds[open] = sounds[open] or {}
        if not sounds[open][key] then
            self.show(open)
            sounds[open][key] = world.sound_map(sound.x, sound.y, sound.volume)
        end
        return sounds[open][key]
    end

    ---@param open string
    ---@param number integer The thief's cell
    ---@param step StealthStep
    ---@return StealthMove?
    function self.move(open, number, step)
        self.show(open)
        return moves.types[step.type](survey.cell(number), step.direction)
    end

    ---@param open string
    ---@param number integer The thief's cell
    ---@return StealthMove[]
    function self.moves(open, number)
        known_moves[open] = known_moves[open] or {}
        if not known_moves[open][number] then
            self.show(open)
            local list, from = {}, survey.cell(number)
            for name, work_out in pairs(moves.types) do
                for index = 1, name == "wait" and 1 or 4 do
                    list[#list + 1] = work_out(from, directions.four[index])
                end
            end
            known_moves[open][number] = list
        end
        return known_moves[open][number]
    end

    return self
end

return survey
