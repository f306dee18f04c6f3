-- Questions about kinds that need no entity on the board.
local lists = require("lib.lists")

local kinds = {}

---As `Entity:is`, for the name of a kind.
---@param name string
---@param selector Selector
---@return boolean
function kinds.is(name, selector)
    local kind = content.kinds[name] or error(tostring(name) .. " is not a kind", 2)
    return selector == "*" or selector == name or lists.find(kind.tags or {}, selector) ~= nil
end

---The names of the matching kinds in alphabetical order, those of mods too.
---@param selector Selector
---@return string[]
function kinds.all(selector)
    return lists.filter(lists.keys(content.kinds), function(name)
        return kinds.is(name, selector)
    end)
end

return kinds
