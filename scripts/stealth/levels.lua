-- Setting a level up, and the stored record of each.
local doors = require("stealth.doors")
local guards = require("stealth.guards")
local turn = require("stealth.turn")

local levels = {}

---@class StealthLevel
---@field title string
---@field lesson string
---@field rows string[]
---@field par_turns integer
---@field solution? string Moves that win, as `notation.read` takes them
---@field star_solutions? table<string, string> By star, moves that win one which `solution` does not
---@field stones? integer
---@field open_doors? integer[][]
---@field guards? { route: integer[][], facing?: Direction, kind?: string }[]

---The place in levels.ron of the level that the night jobs are a sequel to.
---@return integer? number `nil` if a mod has put other levels in its place
local function last_classic()
    for number, level in ipairs(content.levels) do
        if level.title == content.rules.night_jobs_follow then
            return number
        end
    end
end

---How many levels are on offer: those of levels.ron, and then those of night_jobs.ron.
---@return integer
function levels.count()
    return #content.levels + (last_classic() and #content.night_jobs or 0)
end

---The number of the level that is being played.
---@return integer
function levels.number()
    return state.night_job and #content.levels + state.night_job or state.level
end

---Mods read `content.levels[state.level]`, so during a night job `state.level` stays at the last classic level.
---@param number integer
function levels.select(number)
    if number > #content.levels then
        state.level, state.night_job = last_classic() or #content.levels, number - #content.levels
    else
        state.level, state.night_job = number, nil
    end
end

---@param number integer
---@return StealthLevel
function levels.get(number)
    return content.levels[number] or content.night_jobs[number - #content.levels]
end

---The level that is being played.
---@return StealthLevel
function levels.current()
    return levels.get(levels.number())
end

---Puts a level on the board.
---@param level StealthLevel
function levels.build(level)
    world.load(level.rows)
    for _, cell in ipairs(level.open_doors or {}) do
        local door = world.at(cell[1], cell[2], "door")
        doors.set(door or error(("%s has no door at %d, %d"):format(level.title, cell[1], cell[2])), true)
    end
    for _, entry in ipairs(level.guards or {}) do
        local guard = world.spawn(entry.kind or "guard", entry.route[1][1], entry.route[1][2])
        guard.route, guard.facing = entry.route, entry.facing or guard.facing
    end
    for _, guard in ipairs(world.all("guard")) do
        guards.post(guard)
    end
    state.thief = world.first("thief") or error(level.title .. " has no thief")
    state.thief.stones, state.solution, state.turns, state.move = level.stones, level.solution, 0, nil
    world.finish(nil)
    world.forget_checkpoints()
    emit("level_started")
    turn.finish()
end

---@param number integer A place in levels.ron
function levels.enter(number)
    levels.select(number)
    levels.build(levels.get(number))
end

---Lays out a level of either series. Overrides of `enter` look their number up in levels.ron, so they get no night job.
---@param number integer
function levels.start(number)
    levels.select(number)
    if state.night_job then
        levels.build(levels.get(number))
    else
        levels.enter(number)
    end
end

---The fewest turns in which the player has won a level. Records go by title, since mods add levels.
---@param number integer
---@return integer?
function levels.best(number)
    return (profile.get("best_turns") or {})[levels.get(number).title]
end

---@param number integer
---@param turns integer
function levels.record(number, turns)
    local best = profile.get("best_turns") or {}
    best[levels.get(number).title] = math.min(turns, levels.best(number) or turns)
    profile.set("best_turns", best)
end

return levels
