-- A state machine whose current state is a string in `state`, so it survives reloads and saves.
local typos = require("lib.typos")

local machine = {}

---The functions of a state, each with the names that other engines give it.
local HOOKS = {
    enter = { "on_enter", "entered", "init", "start", "begin" },
    tick = { "on_tick", "update", "on_update", "step", "process" },
    draw = { "on_draw", "render", "paint" },
    leave = { "on_leave", "exit", "on_exit" },
}

---@class MachineState
---@field enter? fun(data: table)
---@field tick? fun()
---@field draw? fun()
---@field leave? fun()

---@class Machine
---@field states table<string, MachineState> A mod may add to them, or replace their functions
---@field go fun(name: string, data?: table) Changes state now, and cancels a timed change
---@field after fun(ticks: integer, name: string) Changes state later, unless it changes first
---@field age fun(now?: number): number Ticks in this state. Give `draw.time()` for fractions

---Makes a machine on `state[field]`. Call it while scripts load. Each change emits
---`FIELD_changed` with `from` and `to`.
---@param field string
---@param states table<string, MachineState>
---@return Machine
function machine.new(field, states)
    local timer, since = field .. "_due", field .. "_tick"

    ---@param hook string
    ---@param data? table
    local function run(hook, data)
        local current = states[state[field]]
        if current and current[hook] then
            current[hook](data)
        elseif current then
            typos.check(("the %s %s"):format(field, tostring(state[field])), current, HOOKS, "function")
        end
    end

    ---@param name string
    local function expect(name)
        if not states[name] then
            error(("state.%s has no state %q"):format(field, tostring(name)), 3)
        end
    end

    ---@param name string
    ---@param data? table
    local function go(name, data)
        expect(name)
        cancel(timer)
        run("leave")
        emit(field .. "_changed", { from = state[field], to = name })
        state[field], state[since] = name, world.tick()
        run("enter", data or {})
    end

    ---@param ticks integer
    ---@param name string
    local function go_after(ticks, name, ...)
        expect(name)
        if ... ~= nil then
            typos.warn(("the data for the %s %s is ignored; only go takes data, and not after"):format(field, name))
        end
        cancel(timer)
        after(ticks, timer, { to = name })
    end

    ---@param now? number
    ---@return number
    local function age(now)
        return math.max(0, (now or world.tick()) - (state[since] or 0))
    end

    on(timer, function(data)
        go(data.to)
    end)
    on("tick", function()
        run("tick")
    end)
    on("draw", function()
        run("draw")
    end)
    return { states = states, go = go, after = go_after, age = age }
end

return machine
