-- `spy`, `stub` and `mock`.
local parts = ...
local checks, engine, globals = parts.checks, parts.engine, parts.globals
local matchers, values = parts.matchers, parts.values

local spies = {}

local Spy = {}
Spy.__index = Spy

---For the file, and each group and test that is running, the spies that it has put into tables.
local scopes = { {} }

---@param ... any
---@return Call
local function new_call(...)
    local refs = values.pack(...)
    return { vals = values.copy(refs), refs = refs }
end

local function note_results(watcher, ...)
    table.insert(watcher.returnvals, new_call(...))
    return ...
end

function Spy.__call(watcher, ...)
    table.insert(watcher.calls, new_call(...))
    return note_results(watcher, watcher.callback(...))
end

function Spy.shown_as()
    return "a spy"
end

---Forgets the calls so far.
function Spy:clear()
    self.calls, self.returnvals = {}, {}
    return self
end

---Puts back what the spy has replaced, and returns that.
function Spy:revert()
    if self.target_table and not self.reverted then
        rawset(self.target_table, self.target_key, self.own_value)
    end
    self.reverted = true
    return self.original
end

---@param value any
---@return boolean
function spies.is_spy(value)
    return getmetatable(value) == Spy
end

---@param callback? function
---@return table
local function new_spy(callback)
    if callback ~= nil and not values.is_callable(callback) then
        checks.refuse("what a spy watches", "a function", callback)
    end
    callback = callback or function() end
    return setmetatable({ calls = {}, returnvals = {}, callback = callback, original = callback }, Spy)
end

---@param target any
---@param key any
local function check_target(target, key)
    if type(target) ~= "table" then
        checks.refuse("what holds the function", "a table", target)
    elseif key == nil then
        checks.refuse("the function's name", "given", key)
    elseif engine.is_frozen(target) then
        engine.fail("the engine's own functions cannot be replaced; sim.events and sim.sounds tell what they did")
    end
end

---@param watcher table
---@param target table
---@param key any
---@return table watcher
local function install(watcher, target, key)
    watcher.target_table, watcher.target_key = target, key
    watcher.original, watcher.own_value = target[key], rawget(target, key)
    rawset(target, key, watcher)
    table.insert(scopes[#scopes], watcher)
    return watcher
end

---@param target table
---@param key any
---@return table
local function spy_on(target, key)
    check_target(target, key)
    -- A spy on a misspelt name would never be called, and so would prove `was_not_called`.
    if not values.is_callable(target[key]) then
        checks.refuse("the field " .. values.show(key), "a function", target[key])
    end
    return install(new_spy(target[key]), target, key)
end

---Returns a function that returns some values.
---@param ... any
---@return function
local function returning(...)
    local results = values.pack(...)
    return function()
        return values.unpack(results)
    end
end

---Makes the `returns` and `invokes` of a stub, which give their answer to `accept`.
---@param stand_in table
---@param accept fun(answer: function)
---@return { returns: function, invokes: function }
local function answering(stand_in, accept)
    local function invokes(answer)
        if not values.is_callable(answer) then
            checks.refuse("what a stub invokes", "a function", answer)
        end
        accept(answer)
        return stand_in
    end
    local function returns(...)
        return invokes(returning(...))
    end
    return { returns = returns, invokes = invokes }
end

---@param default function
---@return table
local function new_stand_in(default)
    local cases = {}
    local stand_in = new_spy(function(...)
        local arguments = values.pack(...)
        for _, case in ipairs(cases) do
            if matchers.fits(case.pattern, { vals = arguments, refs = arguments }) then
                return case.answer(...)
            end
        end
        return default(...)
    end)
    stand_in.by_default = answering(stand_in, function(answer)
        default = answer
    end)
    stand_in.returns, stand_in.invokes = stand_in.by_default.returns, stand_in.by_default.invokes
    function stand_in.on_call_with(...)
        local pattern = values.copy(matchers.pattern(...))
        return answering(stand_in, function(answer)
            table.insert(cases, { pattern = pattern, answer = answer })
        end)
    end
    return stand_in
end

---@param target? table
---@param key any
---@param ... any What it returns, or one function for it to call
---@return table
local function new_stub(target, key, ...)
    local is_given_function = select("#", ...) == 1 and values.is_callable((...))
    local stand_in = new_stand_in(is_given_function and (...) or returning(...))
    if target == nil and key == nil then
        return stand_in
    end
    check_target(target, key)
    ---@cast target table
    if target[key] ~= nil and not values.is_callable(target[key]) then
        checks.refuse("the field " .. values.show(key), "a function or nil", target[key])
    end
    return install(stand_in, target, key)
end

---Visits the functions and spies in a table, at every depth. Content and the API are left out.
---@param object any
---@param visit fun(target: table, key: any, value: any)
---@param seen table<table, boolean>
local function visit_functions(object, visit, seen)
    if type(object) ~= "table" or seen[object] or engine.is_frozen(object) then
        return
    end
    seen[object] = true
    for key, value in pairs(object) do
        if type(value) == "function" or spies.is_spy(value) then
            visit(object, key, value)
        else
            visit_functions(value, visit, seen)
        end
    end
end

---@param object table|function
---@param wants_stubs? boolean
---@param answer? function
---@return table
local function new_mock(object, wants_stubs, answer)
    if type(object) == "function" then
        return wants_stubs and new_stub(nil, nil, answer) or new_spy(object)
    elseif spies.is_spy(object) then
        return object
    end
    check_target(object, "")
    visit_functions(object, function(target, key, value)
        if spies.is_spy(value) then
            return
        elseif wants_stubs then
            new_stub(target, key, answer)
        else
            spy_on(target, key)
        end
    end, {})
    return object
end

---Returns a function that calls a method of every spy in a mock.
---@param method fun(watcher: table): any
---@return fun(object: table): any
local function for_each_spy(method)
    return function(object)
        if spies.is_spy(object) then
            return method(object)
        end
        visit_functions(object, function(_, _, value)
            if spies.is_spy(value) then
                method(value)
            end
        end, {})
        return object
    end
end

---@param members table
---@return table members It can be called in place of its `new`
local function callable(members)
    return setmetatable(members, {
        __call = function(_, ...)
            return members.new(...)
        end,
    })
end

globals.spy = callable({ new = new_spy, on = spy_on, is_spy = spies.is_spy })
globals.stub = callable({ new = new_stub })
globals.mock = callable({ new = new_mock, clear = for_each_spy(Spy.clear), revert = for_each_spy(Spy.revert) })

---Begins a group or a test.
function spies.open_scope()
    table.insert(scopes, {})
end

---Ends it, and takes its spies out of their tables.
function spies.close_scope()
    local made = table.remove(scopes)
    for index = #made, 1, -1 do
        made[index]:revert()
    end
end

return spies
