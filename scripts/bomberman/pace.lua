-- The numbers of a battle, which a quick one takes from `quick` in rules.ron where that has them.
local pace = {}

---@param name string A field of `battle` in rules.ron
---@return any
function pace.rule(name)
    local quick = state.setup and state.setup.quick and content.rules.quick[name]
    return quick or content.rules.battle[name]
end

return pace
