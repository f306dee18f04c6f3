-- The three stars of a level. `state.slips` holds what has cost one in this attempt, and the profile
-- keeps each star that was ever won, so they need not all be won at once.
local levels = require("stealth.levels")
local lists = require("lib.lists")
local mind = require("stealth.mind")

local stars = {}

---@class StealthStar
---@field id string
---@field label string
---@field holds fun(slips: table<string, boolean>): boolean Whether an escape now would win it

---@type StealthStar[]
stars.all = {
    {
        id = "unseen",
        label = "Unseen",
        holds = function(slips)
            return not slips.seen
        end,
    },
    {
        id = "unheard",
        label = "Unheard",
        holds = function(slips)
            return not slips.heard
        end,
    },
    {
        id = "par",
        label = "Par, no hints",
        holds = function(slips)
            return not slips.hinted and state.turns <= levels.current().par_turns
        end,
    },
}

---The stars that an escape now would win. A save from before there were stars has none in reach.
---@return table<string, boolean> by_id
function stars.in_reach()
    local held = {}
    for _, star in ipairs(state.slips and stars.all or {}) do
        held[star.id] = star.holds(state.slips) or nil
    end
    return held
end

---The stars that the player has won on a level. A record within par from before there were three counts as one.
---@param number integer
---@return table<string, boolean> by_id
function stars.won(number)
    local level, best = levels.get(number), levels.best(number)
    return (profile.get("stars") or {})[level.title] or { par = best and best <= level.par_turns or nil }
end

---How many stars the player has won on all levels, and how many there are.
---@return integer won
---@return integer total
function stars.count()
    local won = 0
    for number = 1, levels.count() do
        won = won + #lists.keys(stars.won(number))
    end
    return won, levels.count() * #stars.all
end

---Adds this attempt's stars to the profile. Call it before `levels.record`.
function stars.record()
    local by_title, won = profile.get("stars") or {}, stars.won(levels.number())
    for id in pairs(stars.in_reach()) do
        won[id] = true
    end
    by_title[levels.current().title] = won
    profile.set("stars", by_title)
end

---Whether a sound costs the star for going unheard. A stone is meant to be heard.
---@param sound Sound
---@return boolean
function stars.gives_away(sound)
    return type(sound.data) == "table" and (sound.data.type == "step" or sound.data.type == "door")
end

---@param name string
local function slip(name)
    if state.slips then
        state.slips[name] = true
    end
end

on("level_started", function()
    state.slips = {}
    if profile.get("hinted") then
        profile.set("hinted", false)
    end
end)

on("spotted", function()
    slip("seen")
end)

on("heard", "guard", function(guard, sound)
    if stars.gives_away(sound) and mind.heeds(guard, sound) then
        slip("heard")
    end
end)

-- Taking back a turn restores `state`, but the player still knows the hint, so the profile notes it too.
on("hint_given", function()
    slip("hinted")
    profile.set("hinted", true)
end)

on("went_back", function()
    if profile.get("hinted") then
        slip("hinted")
    end
end)

return stars
