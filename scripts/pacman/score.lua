-- Points, and the life that they earn.
local score = {}

---@param points integer
function score.add(points)
    state.score = state.score + points
    if not state.extra_life_given and state.score >= content.rules.extra_life_points then
        state.extra_life_given = true
        state.lives = state.lives + 1
        emit("extra_life")
    end
end

return score
