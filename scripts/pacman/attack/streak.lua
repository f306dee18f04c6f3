-- In the score attack, dots are worth more the longer Pac-Man goes without being caught.
local streak = {}

---What a dot's points are multiplied by.
---@return integer
function streak.multiplier()
    return math.min(1 + math.floor(state.attack.streak / content.attack.streak_dots), content.attack.top_multiplier)
end

---How near the next multiplier is, from 0 to 1.
---@return number
function streak.progress()
    local dots = content.attack.streak_dots
    return streak.multiplier() == content.attack.top_multiplier and 1 or state.attack.streak % dots / dots
end

on("dot_eaten", function()
    if state.attack then
        local was = streak.multiplier()
        state.attack.streak = state.attack.streak + 1
        if streak.multiplier() > was then
            emit("multiplier_raised", { multiplier = streak.multiplier() })
        end
    end
end)

on("pacman_caught", function()
    if state.attack then
        state.attack.streak, state.attack.catches = 0, state.attack.catches + 1
    end
end)

return streak
