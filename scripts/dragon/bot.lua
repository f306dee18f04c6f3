-- The bot buys the army named in bot.ron, places it, and dodges with the princess.
local aim = require("dragon.aim")
local army = require("dragon.army")
local battle = require("dragon.battle")
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local directions = require("lib.directions")
local lists = require("lib.lists")
local seats = require("lib.seats")

local bot = {}

local roll = random_stream("bots")

---@return Cell[] cells Where a soldier may stand, in a random order
function bot.places()
    local places = {}
    for y = 0, world.height() - 1 do
        for x = 0, world.width() - 1 do
            if cells.free(x, y) and not army.is_forbidden(x, y) then
                places[#places + 1] = { x = x, y = y }
            end
        end
    end
    return lists.shuffled(places, roll)
end

---Whether a cell is one that the `placing` of bot.ron asks for.
---@param kind string
---@param place Cell
---@return boolean
function bot.likes(kind, place)
    local placing = content.bot.placing
    if placing == "InLine" then
        local _, unit = aim.trace(content.kinds[kind], place.x, place.y)
        return unit ~= nil and unit:is("dragon")
    end
    return placing ~= "Far" or cells.clearance(world.all("dragon"), place.x, place.y) >= content.bot.far_cells
end

---@param kind string
---@param places Cell[] It loses the one that is taken
---@return Cell
local function take_place(kind, places)
    for index, place in ipairs(places) do
        if bot.likes(kind, place) then
            return table.remove(places, index)
        end
    end
    return table.remove(places, 1)
end

function bot.hire()
    local name = content.bot.army
    local wanted = content.bot.armies[name] or error(("there is no army %q in bot.ron"):format(tostring(name)))
    local roster, places = army.roster(), bot.places()
    repeat
        local left = #places
        for _, kind in ipairs(wanted) do
            if lists.find(roster, kind) and not army.why_not_add(kind, places[1]) then
                local place = take_place(kind, places)
                army.add(kind, cells.name(place.x, place.y))
            end
        end
    until #places == left
end

---@param level string
function bot.play(level)
    campaign.load(level)
    bot.hire()
    if battle.start() then
        error(("the army %q has nobody to hire in the level %q"):format(content.bot.army, level))
    end
end

---How soon the shots in the air would reach a cell: 0 for not within foresight, more for sooner.
---@param shots Entity[]
---@param x integer
---@param y integer
---@return number
function bot.danger(shots, x, y)
    local danger = 0
    for _, shot in ipairs(shots) do
        local dx, dy = directions.offset(shot.direction)
        local gap_x, gap_y = x - shot.x, y - shot.y
        local gap = math.max(math.abs(gap_x), math.abs(gap_y))
        if gap_x == dx * gap and gap_y == dy * gap then
            danger = danger + math.max(0, content.bot.foresight_ticks - gap * shot.cell_ticks) * shot.damage
        end
    end
    return danger
end

---@param princess Entity
---@return Direction? direction `nil` to stay
function bot.dodge(princess)
    -- No shot changes cell faster than this, and looking less often saves most of the bot's time.
    if world.tick() % content.bot.think_ticks ~= 0 then
        return nil
    end
    local shots, dragons = world.all("shot"), world.all("dragon")
    local function cost(x, y)
        return bot.danger(shots, x, y) + math.max(0, content.bot.wary_cells - cells.clearance(dragons, x, y))
    end
    local best, lowest = nil, cost(princess.x, princess.y)
    for _, direction in ipairs(lowest > 0 and directions.four or {}) do
        local there = princess:can_step(direction) and cost(directions.ahead(princess.x, princess.y, direction))
        if there and there < lowest then
            best, lowest = direction, there
        end
    end
    return best
end

on("tick", function()
    if state.screen == "battle" or not seats.is_bot() then
        return
    elseif state.screen ~= "ending" then
        bot.play(state.level or content.bot.level)
    elseif world.tick() >= state.ended_tick + content.bot.linger_ticks then
        bot.play(campaign.after(state.level) or campaign.order(state.level)[1])
    end
end)

return bot
