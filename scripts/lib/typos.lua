-- Warnings about keys that look like slips, in tables that may also hold keys of the author's own.
local typos = {}

---A key of fewer letters is one slip away from too many words.
local SHORTEST_NAME = 4
local DEEPEST_CALL = 12

-- What has been printed must not change a match or its hash, so it cannot be in `state`. It is behind a metatable
-- because `gridwright check` would take a plain local that changes for a part of the match that has gone astray.
local memory = setmetatable({}, { __index = { printed = {} } })

---@return string place The file and line that called into the library, or "" if none did
local function calling_place()
    for level = 2, DEEPEST_CALL do
        local place = tostring(select(2, pcall(error, "", level)))
        if place:find(".lua:", 1, true) and not place:find("scripts/lib/", 1, true) then
            return place
        end
    end
    return ""
end

---Prints a warning, once for each time that the scripts load.
---@param message string
function typos.warn(message)
    if not memory.printed[message] then
        memory.printed[message] = true
        print("warning: " .. calling_place() .. message)
    end
end

---Whether two words differ by no more than one letter, or by two neighbours that have changed places.
---@param word string
---@param other string
---@return boolean
local function is_one_slip_from(word, other)
    if math.abs(#word - #other) > 1 then
        return false
    end
    local at = 1
    while at <= #word and word:byte(at) == other:byte(at) do
        at = at + 1
    end
    local rest, other_rest = word:sub(at + 1), other:sub(at + 1)
    local is_swapped = word:sub(at, at + 1) == other:sub(at, at + 1):reverse() and rest:sub(2) == other_rest:sub(2)
    return rest == other_rest or rest == other:sub(at) or word:sub(at) == other_rest or is_swapped
end

---@param key string
---@return string
local function plain(key)
    return (key:lower():gsub("_", ""):gsub("colour", "color"))
end

---@param key string
---@param name string
---@param synonyms string[]
---@return boolean
local function is_slip_for(key, name, synonyms)
    local word = plain(key)
    for _, synonym in ipairs(synonyms) do
        if word == plain(synonym) then
            return true
        end
    end
    return word == plain(name) or #name >= SHORTEST_NAME and is_one_slip_from(word, plain(name))
end

---Warns of each key that is nearly one that the table lacks, or another word for it.
---@param what string Names the table in the warning
---@param given any Anything but a table is left alone
---@param known table<string, string[]> The keys that are read, each with the words that people write for it
---@param value_type? string Only keys with values of this type can be slips
function typos.check(what, given, known, value_type)
    if type(given) ~= "table" then
        return
    end
    for key, value in pairs(given) do
        if type(key) == "string" and not known[key] and (value_type == nil or type(value) == value_type) then
            for name, synonyms in pairs(known) do
                if given[name] == nil and is_slip_for(key, name, synonyms) then
                    typos.warn(('%s has the key "%s", which is ignored; did you mean "%s"?'):format(what, key, name))
                end
            end
        end
    end
end

return typos
