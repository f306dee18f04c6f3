-- Reading names such as `is_not.equal` and `has_no_error` word by word, as luassert does.
local parts = ...
local engine = parts.engine

---The words that may come first, and whether each turns the meaning round.
local NEGATES = { is = false, are = false, was = false, has = false, does = false, ["not"] = true, no = true }

local phrases = {}

---@class Phrase
---@field is_negated boolean
---@field name string The words after the leading ones, joined by underscores

---@class Vocabulary
---@field owner string What the phrases begin with, such as `assert`
---@field names table<string, any> The names that a phrase may end in
---@field examples string Some of them, for the message about one that is not there

---@param vocabulary Vocabulary
---@param start string
---@return boolean
local function has_name_from(vocabulary, start)
    if start == "" or vocabulary.names[start] then
        return true
    end
    for name in pairs(vocabulary.names) do
        if name:sub(1, #start + 1) == start .. "_" then
            return true
        end
    end
    return false
end

---@param phrase Phrase
---@param words string
---@return Phrase
local function extend(phrase, words)
    local is_negated, name = phrase.is_negated, phrase.name
    for word in words:lower():gmatch("[^_]+") do
        if name ~= "" then
            name = name .. "_" .. word
        elseif NEGATES[word] == nil then
            name = word
        elseif NEGATES[word] then
            is_negated = not is_negated
        end
    end
    return { is_negated = is_negated, name = name }
end

---Makes a table whose every field is a longer phrase. Calling it gives its phrase to `call`.
---@param vocabulary Vocabulary
---@param call fun(phrase: Phrase, ...): ...
---@param phrase? Phrase
---@return table
function phrases.new(vocabulary, call, phrase)
    phrase = phrase or { is_negated = false, name = "" }
    local metatable = { is_phrase = true }

    function metatable.__index(known, words)
        local longer = extend(phrase, tostring(words))
        if not has_name_from(vocabulary, longer.name) then
            local owner, examples = vocabulary.owner, vocabulary.examples
            engine.fail(("there is no %s.%s; there are %s and more"):format(owner, tostring(words), examples))
        end
        known[words] = phrases.new(vocabulary, call, longer)
        return known[words]
    end

    function metatable.__call(_, ...)
        if phrase.name ~= "" and not vocabulary.names[phrase.name] then
            engine.fail(("%s.%s is only the start of a name"):format(vocabulary.owner, phrase.name))
        end
        return call(phrase, ...)
    end

    function metatable.shown_as()
        return vocabulary.owner .. "." .. phrase.name
    end

    return setmetatable({}, metatable)
end

---Returns whether a value is a phrase that has not been called.
---@param value any
---@return boolean
function phrases.is_phrase(value)
    local metatable = getmetatable(value)
    return type(metatable) == "table" and rawget(metatable, "is_phrase") == true
end

return phrases
