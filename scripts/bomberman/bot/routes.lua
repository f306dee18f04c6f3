-- The bot's search through space and time: it may wait for a flame to pass, and stops only where none will come.
local directions = require("lib.directions")
local terrain = require("bomberman.bot.terrain")

local routes = {}

---@class BombermanRoute
---@field cell integer Where it ends
---@field safe boolean If not, it is merely the one that lasts longest
---@field direction? Direction The first step
---@field waits? boolean The first step is not safe yet

local DX, DY = { 0, -1, 0, 1 }, { -1, 0, 1, 0 }

---When the next danger begins, of those that last until `tick` and begin from `earliest` on.
---@param spans number[]
---@param tick number
---@param earliest number
---@return number?
local function next_danger(spans, tick, earliest)
    local soonest
    for index = 1, #spans, 2 do
        local from = spans[index]
        if spans[index + 1] >= tick and from >= earliest and (not soonest or from < soonest) then
            soonest = from
        end
    end
    return soonest
end

---The first tick from `tick` on at which a cell can be entered and stays clear for `stay` ticks.
---@param spans number[]
---@param tick number
---@param stay number
---@param margin number
---@return number
local function first_clear(spans, tick, stay, margin)
    local index = 1
    while index < #spans do
        local clear = spans[index + 1] + margin + 2
        if spans[index] < tick + stay + margin and clear > tick then
            tick, index = clear, 1
        else
            index = index + 2
        end
    end
    return tick
end

---The route to the safe cell with the most worth left after the walk.
---@param view BombermanForecast
---@param actor Entity
---@param margin number Ticks to keep from any danger
---@param wishes? BombermanWishes With none, the nearest safe cell
---@param turn? integer Which of equal ways comes first, from 0 to 3
---@return BombermanRoute
function routes.best(view, actor, margin, wishes, turn)
    local ground, steps, dangers, bombs = view.land.ground, view.land.steps, view.dangers, view.bombs
    local now, start, pace = world.tick(), terrain.cell(view.land, actor), 1 / math.max(actor.speed, 1e-3)
    local belts, leads = view.land.belts or {}, view.land.leads or {}
    local offset_x, offset_y = actor:offset()
    local latest = now + content.bot.horizon_ticks
    -- A stop is a cell in one lull between its dangers: slipping in ahead of a flame must not rule out following it.
    local cells, ticks, firsts, waits, seen = { start }, { now }, { 0 }, { false }, {}
    local best, best_worth, refuge, refuge_tick = nil, -math.huge, 1, -math.huge
    local most = wishes and wishes.most or 0
    seen[start] = not dangers[start]

    for stop, cell in ipairs(cells) do
        local tick, spans = ticks[stop], dangers[cell]
        local deadline = spans and next_danger(spans, tick, -math.huge)
        if not deadline then
            local worth = (wishes and wishes.worth(cell) or 0) - (tick - now)
            -- Nobody can stay on a belt.
            if worth > best_worth and not belts[cell] then
                best, best_worth = stop, worth
            end
        elseif deadline > refuge_tick then
            refuge, refuge_tick = stop, deadline
        end
        if deadline and stop == 1 then
            -- A danger that is already here has done its worst, and is no reason to stay.
            deadline = next_danger(spans, tick, now)
        end
        for count = 0, most - (tick - now) > best_worth and 3 or -1 do
            local way = (count + (turn or 0)) % 4 + 1
            local onward = cell + steps[way]
            if leads[onward] and not bombs[onward] and not bombs[leads[onward]] then
                onward = leads[onward]
            end
            local sort, ahead = ground[onward], dangers[onward]
            if (sort == "open" or sort == "passage") and not bombs[onward] then
                local soonest = tick + pace
                if stop == 1 then
                    local aside = math.abs(offset_x * DY[way] + offset_y * DX[way])
                    soonest = now + (0.5 - offset_x * DX[way] - offset_y * DY[way] + aside) * pace
                end
                if belts[cell] == -steps[way] or belts[onward] == -steps[way] then
                    soonest = soonest + pace
                end
                ---@type number?
                local arrival = ahead and first_clear(ahead, soonest, pace, margin) or soonest
                while arrival and arrival + margin <= (deadline or latest) do
                    local lull_ends = ahead and next_danger(ahead, arrival, arrival)
                    local lull = lull_ends and onward - lull_ends * #ground or onward
                    if not seen[lull] then
                        local new = #cells + 1
                        seen[lull], cells[new], ticks[new] = true, onward, arrival
                        firsts[new] = stop == 1 and way or firsts[stop]
                        waits[new] = waits[stop] or stop == 1 and arrival > soonest
                    end
                    arrival = lull_ends and first_clear(ahead, lull_ends + 1, pace, margin)
                end
            end
        end
    end
    local stop = best or refuge
    return { cell = cells[stop], safe = best ~= nil, direction = directions.four[firsts[stop]], waits = waits[stop] }
end

return routes
