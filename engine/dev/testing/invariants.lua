-- Tries an invariant. It returns why the invariant is broken, or nothing if it holds.

---@param has_run boolean
---@return string? reason
local function judge(has_run, ...)
    local result, reason = ...
    if not has_run then
        return tostring(result)
    elseif select("#", ...) > 0 and not result then
        return reason ~= nil and tostring(reason) or "it returned " .. tostring(result)
    end
end

return function(body)
    return judge(pcall(body))
end
