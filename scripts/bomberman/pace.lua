-- The numbers of a battle. Those of a quick one follow from `battle` in rules.ron and from the bomber's kind,
-- so that a mod which changes these changes both sorts of battle.
local pace = {}

---@param name string A field of `battle` or of `quick` in rules.ron
---@return any
function pace.rule(name)
    local classic, quick = content.rules.battle[name], content.rules.quick
    if not (state.setup and state.setup.quick) then
        return classic
    elseif name == "closing_from_tick" and classic >= content.rules.battle.round_ticks then
        -- The blocks never close in.
        return classic
    elseif quick.shares[name] then
        return math.max(1, math.round(classic * quick.shares[name]))
    end
    return quick[name] or classic
end

return pace
