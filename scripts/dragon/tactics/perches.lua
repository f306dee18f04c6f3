-- The places between which a mission's dragons fly. Each dragon starts on one.
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local lists = require("lib.lists")

local perches = {}

---@return Entity[] perches In the order in which they are visited
function perches.all()
    local all = world.all("perch")
    table.sort(all, function(a, b)
        if a.order ~= b.order then
            return a.order < b.order
        end
        return a.id < b.id
    end)
    return all
end

---@param perch Entity
---@return boolean
local function is_taken(perch)
    for _, dragon in ipairs(world.all("dragon")) do
        if dragon.perch == perch or dragon.warning and dragon.warning.perch == perch then
            return true
        end
    end
    return false
end

---A perch that was painted at the edge or against terrain has no room for a dragon.
---@param perch Entity
---@return boolean
local function has_room(perch)
    for _, part in ipairs(cells.of(perch)) do
        if not world.inside(part.x, part.y) or world.at(part.x, part.y, "terrain") then
            return false
        end
    end
    return true
end

---The next perch in order that no dragon sits on or is bound for.
---@param dragon Entity
---@return Entity? perch
function perches.after(dragon)
    local all = perches.all()
    local here = lists.find(all, dragon.perch) or 0
    for step = 1, #all do
        local perch = all[(here + step - 1) % #all + 1]
        if not is_taken(perch) and has_room(perch) then
            return perch
        end
    end
end

---Moves a unit to the nearest free cell that is not on a perch.
---@param unit Entity
local function shove(unit)
    local around = world.distance_map(unit, { diagonal = true }):cells()
    local free = lists.filter(around, function(cell)
        return cells.free(cell.x, cell.y) and not world.at(cell.x, cell.y, "perch")
    end)
    local nearest = assert(lists.least(free, function(cell)
        return cell.value
    end))
    unit:stop()
    unit:place(nearest.x, nearest.y, { glide = true })
end

---Puts a dragon on a perch, and whoever stood there beside it.
---@param dragon Entity
---@param perch Entity
function perches.land(dragon, perch)
    for _, part in ipairs(cells.of(perch)) do
        local unit = world.at(part.x, part.y, "unit")
        if unit and not unit:is("dragon") then
            shove(unit)
        end
    end
    dragon.perch = perch
    dragon:place(perch.x, perch.y, { glide = content.look.flight_ticks })
    emit("perched", dragon, perch)
end

override("dragon.army", "is_forbidden", function(previous, x, y)
    return previous(x, y) or campaign.is_tactics() and world.at(x, y, "station") ~= nil
end)

return perches
