-- The score attack's medals and best runs. A stored run has its splits, so that the next can race it.
local options = require("pacman.options")

local records = {}

local KEY = "attack_scores"

---The best runs, best first.
---@return { name: string, score: integer, splits: integer[] }[]
function records.list()
    return profile.get(KEY) or {}
end

---The best medal that a score earns.
---@param score integer
---@return { title: string, points: integer, color: Color }?
function records.medal(score)
    local best
    for _, medal in ipairs(content.attack.medals) do
        if score >= medal.points then
            best = medal
        end
    end
    return best
end

---How many points ahead of the best run this one was at the last split, if there is one to compare.
---@return integer?
function records.lead()
    local splits, rival = state.attack.splits, state.attack.rival_splits
    return rival and rival[#splits] and splits[#splits] - rival[#splits]
end

---Stores the run that has just ended.
---@return integer? place `nil` if it is not among the best
function records.add()
    if state.score > 0 then
        local run = { name = options.name(), score = state.score, splits = state.attack.splits }
        return profile.rank(KEY, run, content.attack.records_kept)
    end
end

on("game_started", function()
    if state.attack then
        local best = records.list()[1]
        state.best_score, state.attack.rival_splits = best and best.score or 0, best and best.splits
    end
end)

on("second_passed", function(time)
    if time.left % content.attack.split_seconds == 0 then
        table.insert(state.attack.splits, state.score)
    end
end)

return records
