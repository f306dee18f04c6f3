-- Points, and the life that they earn.
local score = {}

---Whether the score has just earned the extra life.
---@return boolean
function score.earns_life()
    return not state.extra_life_given and state.score >= content.rules.extra_life_points
end

---@param points integer
function score.add(points)
    state.score = state.score + points
    if score.earns_life() then
        state.extra_life_given = true
        state.lives = state.lives + 1
        emit("extra_life")
    end
end

return score
