-- Falling ill and getting well. `bomber.disease` is the name of a kind with the tag "disease".
local kinds = require("lib.kinds")

local illness = {}

---The names of all diseases, those of other mods too.
---@return string[]
function illness.names()
    return kinds.all("disease")
end

---A new disease takes the place of any other.
---@param bomber Entity
---@param disease string
function illness.infect(bomber, disease)
    bomber.disease, bomber.tint = disease, content.look.sick_tint
    bomber:cancel("disease_ended")
    bomber:after(content.kinds[disease].sick_ticks, "disease_ended")
    emit("infected", bomber, { disease = disease })
end

---@param bomber Entity
function illness.cure(bomber)
    if bomber.disease then
        bomber.disease, bomber.tint = nil, nil
        bomber:cancel("disease_ended")
        emit("cured", bomber)
    end
end

override("bomberman.powerups", "apply", function(apply, bomber, powerup)
    apply(bomber, powerup)
    if powerup:is("disease") then
        illness.infect(bomber, powerup.kind)
    else
        illness.cure(bomber)
    end
end)

on("disease_ended", "bomber", illness.cure)

on("infected", function()
    audio.play("sicken")
end)

on("draw", "bomber", function(bomber)
    if bomber.disease then
        local x, y = draw.position(bomber)
        draw.sprite("diseases.skull", x + 4, y - 14 + math.sin(draw.time() / 3), { scale = 0.5 })
    end
end)

return illness
