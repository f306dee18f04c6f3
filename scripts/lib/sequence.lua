-- Runs a list of steps, one after the other, for scenes. The steps and how far they have come are
-- kept in `state.sequences`, so a scene goes on after a reload, a save or a rewind.
local lists = require("lib.lists")
local tween = require("lib.tween")

local sequence = {}

local TICKS_FOR_A_CELL = 8
local BOX_LAYER = 200

---@class SpokenLine
---@field text string
---@field who? string

---@class Sequence
---@field name string
---@field steps table[]
---@field at integer The step that it is at
---@field age integer The ticks that this step has taken so far
---@field line? SpokenLine
---@field is_stopped? boolean

---@class StepKind
---@field options string[] The fields that the step may have besides its own name
---@field run fun(step: table, run: Sequence): any Called in each tick, until it returns true

---@param subject any An entity, a table, or a selector
---@return any
local function find(subject)
    if type(subject) == "string" then
        return world.first(subject)
    end
    return subject
end

---@param key string|true An action, or `true` for any action or a click
---@param player? integer
---@return boolean
local function is_pressed(key, player)
    if key ~= true then
        return input.pressed(key, player)
    end
    for action in pairs(content.game.actions or {}) do
        if input.pressed(action, player) then
            return true
        end
    end
    local pointer = input.pointer(player)
    return pointer ~= nil and pointer.pressed
end

---A press counts only after the tick in which its step began, so that one press ends one step.
---@param step table
---@param run Sequence
---@return boolean
local function wait_for_key(step, run)
    local is_done = run.age > 0 and is_pressed(step.key, step.player)
    if is_done then
        run.line = nil
        emit("sequence_key", { name = run.name, player = step.player or 1 })
    end
    return is_done
end

---@param step table
---@param run Sequence
---@return boolean
local function say(step, run)
    run.line = step.say ~= "" and { text = step.say, who = step.who } or nil
    if step.ticks and run.age >= step.ticks then
        run.line = nil
        return true
    elseif step.key then
        return wait_for_key(step, run)
    end
    return not step.ticks
end

---Finds the way afresh before each step, since the board may have changed.
---@param step table
---@param run Sequence
---@return boolean
local function walk(step, run)
    local walker, goal = find(step.walk), find(step.to)
    if not (walker and world.has(walker) and goal) then
        return true
    end
    local glide_ticks = math.ceil(walker.glide_ticks or 1)
    if run.age % (step.ticks or glide_ticks > 1 and glide_ticks or TICKS_FOR_A_CELL) ~= 0 then
        return false
    end
    local path = world.path(walker.x, walker.y, goal.x or goal[1], goal.y or goal[2], walker)
    if path and path[1] and walker:can_step(path[1]) then
        walker:step(path[1])
        return false
    elseif not path or path[2] then
        emit("sequence_blocked", walker, { name = run.name })
    elseif path[1] then
        walker.facing = path[1]
    end
    return true
end

---The kinds of step, by the field that names each. A game or mod may add its own.
---@type table<string, StepKind>
sequence.kinds = {
    walk = { options = { "to", "ticks" }, run = walk },
    say = { options = { "who", "ticks", "key", "player" }, run = say },
    key = { options = { "player" }, run = wait_for_key },
    wait = {
        options = {},
        run = function(step, run)
            return run.age >= step.wait
        end,
    },
    wait_until = {
        options = { "with" },
        run = function(step)
            return step.wait_until(unpack(step.with or {}))
        end,
    },
    call = {
        options = { "with" },
        run = function(step)
            step.call(unpack(step.with or {}))
            return true
        end,
    },
    emit = {
        options = { "with" },
        run = function(step)
            emit(step.emit, unpack(step.with or {}))
            return true
        end,
    },
    tween = {
        options = { "to", "ticks", "ease" },
        run = function(step, run)
            local target = find(step.tween)
            if target and run.age == 0 then
                tween.to(target, step.to, step.ticks, { ease = step.ease })
            end
            return not target or run.age >= step.ticks
        end,
    },
}

---@param step table
---@param name string
---@return any field A field of the step that this kind does not have
local function stray_field(step, name)
    for field in pairs(step) do
        if field ~= name and not lists.find(sequence.kinds[name].options, field) then
            return field
        end
    end
end

---@param step any
---@return StepKind? kind
---@return string? mistake
local function kind_of(step)
    if type(step) ~= "table" then
        return nil, "is not a table such as { wait = 30 }"
    elseif (step.walk or step.tween) and not step.to then
        return nil, "needs a field named to"
    elseif step.say and step.player and not step.key then
        return nil, "has a player, but waits for no key"
    end
    local mistake = "names no kind of step, or names it with nil"
    for name in pairs(step) do
        if sequence.kinds[name] then
            local field = stray_field(step, name)
            if field == nil then
                return sequence.kinds[name]
            end
            mistake = ("is a %s, which has no field %s"):format(name, tostring(field))
        end
    end
    return nil, mistake
end

---@param name any
local function check_name(name)
    if type(name) == "table" then
        error('a sequence is named by a string such as "scene", and takes no table of options', 3)
    end
end

---Ends the sequence of a name, or all if none is given, without `sequence_done`.
---@param name? string
function sequence.stop(name)
    check_name(name)
    for _, run in ipairs(state.sequences or {}) do
        run.is_stopped = name == nil or run.name == name or nil
    end
    local others = lists.filter(state.sequences or {}, function(run)
        return not run.is_stopped
    end)
    state.sequences = others[1] and others or nil
end

---Starts a sequence at the end of this tick, in place of any with the same name.
---@param steps table[]
---@param name? string "scene" if not given. Sequences with different names run side by side
function sequence.start(steps, name)
    for number, step in pairs(steps) do
        local kind, mistake = kind_of(step)
        if type(number) ~= "number" or (number > 1 and steps[number - 1] == nil) then
            error("sequence.start: the steps must be a list, such as { { wait = 30 } }, with no nil in it", 2)
        elseif not kind then
            error(("sequence.start: step %d %s"):format(number, mistake), 2)
        end
    end
    check_name(name)
    name = name or "scene"
    sequence.stop(name)
    state.sequences = state.sequences or {}
    table.insert(state.sequences, { name = name, steps = steps, at = 1, age = 0 })
end

---Whether the sequence of a name, or any if none is given, has yet to end.
---@param name? string
---@return boolean
function sequence.running(name)
    check_name(name)
    for _, run in ipairs(state.sequences or {}) do
        if name == nil or run.name == name then
            return true
        end
    end
    return false
end

---What is being said, by the newest sequence that is saying something.
---@return SpokenLine?
function sequence.line()
    local line
    for _, run in ipairs(state.sequences or {}) do
        line = run.line or line
    end
    return line
end

---Draws a line in a box at the bottom of the screen. Use `override` for a look of your own.
---@param line SpokenLine
function sequence.draw(line)
    local cell = content.game.cell_pixels
    local width, height = unpack(content.game.screen or { world.width() * cell, world.height() * cell })
    local _, font_size = draw.measure("")
    local size = font_size * math.max(1, math.floor(height / (25 * font_size)))
    local style = { size = size, width = width - 2 * size }
    local _, text_height = draw.measure(line.text, style)
    local top = height - size - text_height
    local box_top = top - size / 2 - (line.who and 1.25 * size or 0)
    draw.layer(BOX_LAYER)
    draw.rect(size / 2, box_top, width - size, height - size / 2 - box_top, "#10101cee")
    draw.rect(size / 2, box_top, width - size, height - size / 2 - box_top, "#c8c8d8", size / 8)
    if line.who then
        draw.text(line.who, size, box_top + size / 2, { size = size, color = "#ffd23f" })
    end
    draw.text(line.text, size, top, style)
end

---Runs steps until one has to wait. A step may stop its own sequence, or start another.
---@param run Sequence
local function advance(run)
    while not run.is_stopped do
        local step = run.steps[run.at]
        if step == nil then
            sequence.stop(run.name)
            emit("sequence_done", { name = run.name })
            return
        end
        local kind, mistake = kind_of(step)
        if not kind then
            error(("step %d of the sequence %q %s"):format(run.at, run.name, mistake))
        elseif not kind.run(step, run) then
            run.age = run.age + 1
            return
        end
        run.at, run.age = run.at + 1, 0
    end
end

-- At the tick's end, so that the game's own handlers take the press that ends a scene as the scene's.
on("tick_end", function()
    for _, run in ipairs(state.sequences or {}) do
        advance(run)
    end
end)

on("draw", function()
    local line = sequence.line()
    if line then
        sequence.draw(line)
    end
end)

return sequence
