-- Changes fields smoothly over some ticks. The changes under way are kept in `state.tweens`.
local lists = require("lib.lists")

local tween = {}

---@alias Easing fun(done: number): number
---@alias TweenValue number|Color|number[]

---@class TweenOptions
---@field ease? string|Easing The name of an easing, or a module's function: "linear"
---@field delay? integer Ticks before it begins
---@field done? fun(target: any) A module's function, to call at the end

---@class Tween
---@field target table|Entity
---@field goals table<string, TweenValue>
---@field starts? table<string, TweenValue> The fields as they were when it began
---@field age integer It is negative during the delay
---@field ticks integer
---@field ease string|Easing
---@field done? fun(target: any)

local OPTIONS = { ease = true, delay = true, done = true }

-- What the engine takes these fields of an entity to be while they are not set.
local UNSET = { scale = 1, gw_scale_x = 1, gw_scale_y = 1, gw_rotation = 0, shift = { 0, 0 }, tint = "#ffffff" }

-- `back` swings a tenth of the way past its end.
local OVERSHOOT = 1.70158

---A ball that falls, and then bounces three times, each a quarter as high as the last.
---@param done number
---@return number
local function falling_ball(done)
    local time = done * 2.75
    if time < 1 then
        return time ^ 2
    elseif time < 2 then
        return (time - 1.5) ^ 2 + 3 / 4
    elseif time < 2.5 then
        return (time - 2.25) ^ 2 + 15 / 16
    end
    return (time - 2.625) ^ 2 + 63 / 64
end

---Each starts slowly.
---@type table<string, Easing>
local CURVES = {
    quad = function(done)
        return done ^ 2
    end,
    cubic = function(done)
        return done ^ 3
    end,
    sine = function(done)
        return 1 - math.cos(done * math.pi / 2)
    end,
    back = function(done)
        return done ^ 2 * ((OVERSHOOT + 1) * done - OVERSHOOT)
    end,
    elastic = function(done)
        return 2 ^ (10 * (done - 1)) * math.cos((done - 1) * 2 * math.pi / 0.3)
    end,
    bounce = function(done)
        return 1 - falling_ball(1 - done)
    end,
}

---The easings by name. A game or mod may add its own.
---@type table<string, Easing>
tween.easings = {
    linear = function(done)
        return done
    end,
}

for name, curve in pairs(CURVES) do
    tween.easings[name .. "_in"] = curve
    tween.easings[name .. "_out"] = function(done)
        return 1 - curve(1 - done)
    end
    tween.easings[name .. "_in_out"] = function(done)
        return done < 0.5 and curve(2 * done) / 2 or 1 - curve(2 - 2 * done) / 2
    end
end

---@param ease string|Easing
---@return Easing
local function easing_of(ease)
    if type(ease) == "function" then
        return ease
    end
    return tween.easings[ease] or error(('there is no easing %q; write one such as "quad_out"'):format(ease), 3)
end

---How far along an easing is when a part of its time, from 0 to 1, has passed.
---@param ease string|Easing
---@param done number
---@return number
function tween.ease(ease, done)
    local easing = easing_of(ease)
    if done <= 0 or done >= 1 then
        return done <= 0 and 0 or 1
    end
    return easing(done)
end

---A value between two numbers, two colours or two lists of numbers.
---@param from any
---@param to any
---@param amount number 0 gives `from`, and 1 gives `to`
---@return any
function tween.mix(from, to, amount)
    if type(to) == "string" then
        return draw.mix(from, to, math.max(0, math.min(1, amount)))
    elseif type(to) == "number" then
        return amount == 1 and to or from + (to - from) * amount
    end
    local mixed = {}
    for index, part in ipairs(to) do
        mixed[index] = tween.mix(from[index], part, amount)
    end
    return mixed
end

---@param target table|Entity
---@param field string
---@return any
local function value_of(target, field)
    return target[field] or type(target) == "userdata" and UNSET[field] or nil
end

---@param target table|Entity
---@param goals table<string, TweenValue>
---@param ticks integer
---@param options TweenOptions
---@return string? mistake
local function mistake_in(target, goals, ticks, options)
    if type(ticks) ~= "number" or ticks < 1 or ticks % 1 ~= 0 then
        return "the ticks must be a whole number from 1, not " .. tostring(ticks)
    end
    for name in pairs(options) do
        if not OPTIONS[name] then
            return ("there is no option %s; there are ease, delay and done"):format(tostring(name))
        end
    end
    if options.done ~= nil and type(options.done) ~= "function" then
        return "done must be a module's function, not " .. tostring(options.done)
    end
    for field, goal in pairs(goals) do
        local now = value_of(target, field)
        if type(target) == "userdata" and (field == "x" or field == "y") then
            return "an entity is always in one cell; use e:place(x, y, { glide = ticks }), or change its shift"
        elseif type(target) == "userdata" and now == nil and UNSET["gw_" .. tostring(field)] then
            return ("the entity has no %s; the field that is drawn is gw_%s"):format(field, field)
        elseif type(goal) == "table" and #goal ~= #lists.keys(goal) then
            return ("the goal of %s has named keys; make that table itself the target"):format(field)
        elseif not pcall(tween.mix, now, goal, 0.5) then
            return ("%s cannot go from %s to %s"):format(field, tostring(now), tostring(goal))
        end
    end
end

---Moves fields of a table or an entity to new values. It takes them over from any earlier tween.
---@param target table|Entity
---@param goals table<string, TweenValue>
---@param ticks integer
---@param options? TweenOptions
function tween.to(target, goals, ticks, options)
    options = options or {}
    local mistake = mistake_in(target, goals, ticks, options)
    if mistake then
        error("tween.to: " .. mistake, 2)
    end
    local ease = options.ease or "linear"
    easing_of(ease)
    local delay = options.delay or 0
    local new = { target = target, goals = {}, age = 0 - delay, ticks = ticks, ease = ease, done = options.done }
    for field, goal in pairs(goals) do
        new.goals[field] = goal
    end
    state.tweens = state.tweens or {}
    table.insert(state.tweens, new)
end

---Whether a tween of this target, or of any if none is given, has yet to end.
---@param target? table|Entity
---@return boolean
function tween.running(target)
    for _, change in ipairs(state.tweens or {}) do
        if target == nil or rawequal(change.target, target) then
            return true
        end
    end
    return false
end

---@param is_kept fun(change: Tween): boolean
local function keep_only(is_kept)
    local kept = lists.filter(state.tweens or {}, is_kept)
    state.tweens = kept[1] and kept or nil
end

---Stops the tweens of a target, or all if none is given. The fields stay as they are.
---@param target? table|Entity
function tween.stop(target)
    keep_only(function(change)
        return target ~= nil and not rawequal(change.target, target)
    end)
end

---Notes where a tween's fields start from, and takes them from the tweens that have begun before it.
---@param change Tween
local function begin(change)
    local starts = {}
    for field in pairs(change.goals) do
        starts[field] = value_of(change.target, field)
    end
    for _, other in ipairs(state.tweens) do
        if other.starts and rawequal(other.target, change.target) then
            for field in pairs(change.goals) do
                other.goals[field] = nil
            end
        end
    end
    change.starts = starts
end

---@param change Tween
local function advance(change)
    change.age = change.age + 1
    if change.starts then
        local amount = tween.ease(change.ease, change.age / change.ticks)
        for field, goal in pairs(change.goals) do
            change.target[field] = tween.mix(change.starts[field], goal, amount)
        end
    end
end

on("tick", function()
    local changes = state.tweens
    if not changes then
        return
    end
    for _, change in ipairs(changes) do
        if change.age >= 0 and not change.starts then
            begin(change)
        end
    end
    for _, change in ipairs(changes) do
        advance(change)
    end
    keep_only(function(change)
        return change.age < change.ticks and next(change.goals) ~= nil
    end)
    for _, change in ipairs(changes) do
        if change.done and change.age >= change.ticks then
            change.done(change.target)
        end
    end
end)

return tween
