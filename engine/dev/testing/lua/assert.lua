-- `assert`: finding the assertion that a phrase names, running it, and wording its failure.
local parts = ...
local checks, engine, globals = parts.checks, parts.engine, parts.globals
local phrases, values = parts.phrases, parts.values

---The calls that come before an assertion, and what each gives it.
local PREFACES = { spy = "spy", stub = "spy", array = "array", message = "message" }
local NO_ASSERTION = "this names no assertion; end it with one, as in assert.is_not_nil(value)"

local vocabulary = { owner = "assert", names = {}, examples = "equal, same, near, is_true, is_nil, has_error" }
for _, names in ipairs({ checks.all, PREFACES }) do
    for name in pairs(names) do
        vocabulary.names[name] = true
    end
end

---Counts the arguments as the calling line has them. In `assert.equal(nil, f())` there are two,
---although only one arrives if `f` returns nothing.
---@param name string
---@return integer
local function count_written_arguments(name)
    local code = engine.calling_code()
    local call = code:match("^[^\n]-" .. name .. "%s*(%b())") or code:match("^[^\n(]*(%b())") or "()"
    local outermost = call:sub(2, -2):gsub("%b()", "_"):gsub("%b{}", "_"):gsub("%b[]", "_")
    local _, commas = outermost:gsub(",", "")
    return outermost:find("%S") and commas + 1 or 0
end

---@param name string
---@param least integer
---@param count integer
local function check_argument_count(name, least, count)
    if count < least and (engine.is_strict or count_written_arguments(name) < least) then
        local needed = least == 1 and "an argument" or least .. " arguments"
        engine.fail(("assert.%s needs %s, and was given %d"):format(name, needed, count))
    end
end

---@param finding Finding
---@param is_negated boolean
---@param message any
---@return string
local function describe_failure(finding, is_negated, message)
    local lines = { message and tostring(message) or nil }
    if is_negated then
        table.insert(lines, "expected: not " .. finding.expected)
    else
        table.insert(lines, (finding.actual and "expected: " or "") .. finding.expected)
    end
    if finding.actual then
        table.insert(lines, "  actual: " .. finding.actual)
    end
    return table.concat(lines, "\n")
end

---@param prefaces table<string, ValueList>
---@param phrase Phrase
---@param ... any
---@return any ...
local function run_check(prefaces, phrase, ...)
    local check, arguments = checks.all[phrase.name], values.pack(...)
    check_argument_count(phrase.name, check.least, arguments.n)
    if check.is_never_negated and phrase.is_negated then
        engine.fail(("assert.%s cannot be negated"):format(phrase.name))
    end
    local finding
    if not check.about then
        finding = check.run(...)
    elseif prefaces[check.about] then
        finding = check.run(prefaces[check.about][1], ...)
    else
        engine.fail(("%s must come after assert.%s(...)"):format(phrase.name, check.about))
    end
    if finding.holds == phrase.is_negated then
        local prefaced = prefaces.message and prefaces.message[1] or prefaces.spy and prefaces.spy[2]
        local message = finding.message or arguments[check.count + 1] or prefaced
        engine.fail(describe_failure(finding, phrase.is_negated, message))
    end
    return values.unpack(finding.results or arguments)
end

---@param prefaces table<string, ValueList> The arguments of the calls that have come before
---@param is_negated boolean
---@return table
local function new_assert(prefaces, is_negated)
    local function call(phrase, ...)
        if PREFACES[phrase.name] then
            local more = table.clone(prefaces)
            more[PREFACES[phrase.name]] = values.pack(...)
            return new_assert(more, phrase.is_negated)
        elseif phrase.name ~= "" then
            return run_check(prefaces, phrase, ...)
        elseif next(prefaces) then
            engine.fail(NO_ASSERTION)
        elseif phrase.is_negated then
            checks.refuse_or_warn(NO_ASSERTION)
        end
        local value, message = ...
        if value then
            return ...
        elseif message and type(message) ~= "string" then
            error(message, 0)
        end
        engine.fail(message or "assertion failed!")
    end
    return phrases.new(vocabulary, call, { is_negated = is_negated, name = "" })
end

globals.assert = new_assert({}, false)

local MODULES = {
    luassert = globals.assert,
    ["luassert.match"] = globals.match,
    ["luassert.mock"] = globals.mock,
    ["luassert.spy"] = globals.spy,
    ["luassert.stub"] = globals.stub,
}

---Specs that were written for busted often require these by name.
---@param name string
---@return any
function globals.require(name)
    return MODULES[name] or engine.require(name)
end
