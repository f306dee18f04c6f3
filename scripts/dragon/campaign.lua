-- The levels, their order, and the stars kept in the profile.
local life = require("dragon.life")
local lists = require("lib.lists")
local seats = require("lib.seats")

local campaign = {}

---@return table level The file in levels/ that is being played
function campaign.level()
    return content.levels[state.level]
end

---Whether a level is a mission, which is played by the rules in tactics/.
---@param name? string The one that is loaded, if not given
---@return boolean
function campaign.is_tactics(name)
    local level = content.levels[name or state.level]
    return level ~= nil and level.tactics == true
end

---@return boolean is_on Whether a mission's battle is going on
function campaign.in_mission()
    return state.screen == "battle" and campaign.is_tactics()
end

---@return string[] missions In order, but for those that a mod has taken out of levels/
function campaign.missions()
    return lists.filter(content.campaign.missions, campaign.is_tactics)
end

---@param name string
---@return string[] levels Those of its campaign, in order
function campaign.order(name)
    return campaign.is_tactics(name) and campaign.missions() or content.campaign.levels
end

---Lays out a level with no soldiers and the whole budget.
---@param name string
function campaign.load(name)
    local level = content.levels[name] or error(("there is no level %q in levels/"):format(tostring(name)))
    world.finish(nil)
    world.load(level.board)
    state.level = name
    state.campaign = campaign.is_tactics() and "tactics" or nil
    state.points = level.budget_points
    state.dragons = world.all("dragon")
    state.princess = world.first("princess")
    state.ending = nil
    emit("level_loaded", { level = name })
end

---@param name string
---@return string? next `nil` after the last
function campaign.after(name)
    local index = lists.find(campaign.order(name), name)
    return index and campaign.order(name)[index + 1]
end

---@param name string
---@return integer stars The most ever earned there; 0 if it has not been won
function campaign.stars(name)
    local stars = profile.get("stars." .. name)
    return type(stars) == "number" and stars or 0
end

---@param name string
---@return boolean
function campaign.is_open(name)
    local order = campaign.order(name)
    local previous = order[(lists.find(order, name) or 1) - 1]
    return not previous or campaign.stars(previous) > 0 or campaign.stars(name) > 0
end

---What the battle just won is worth, a star each.
---@return { title: string, earned: boolean }[]
function campaign.feats()
    local thrift = content.campaign.thrift_points
    return {
        { title = "Dragon slain", earned = true },
        { title = "Princess unhurt", earned = state.princess.life >= life.full(state.princess) },
        { title = thrift .. " points saved", earned = state.points >= thrift },
    }
end

on("battle_ended", function(ending)
    if ending.outcome == "win" and not seats.is_bot() then
        local earned = lists.filter(campaign.feats(), function(feat)
            return feat.earned
        end)
        profile.set("stars." .. state.level, math.max(#earned, campaign.stars(state.level)))
    end
end)

return campaign
