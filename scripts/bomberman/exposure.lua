-- When an invincibility ends, the flames and monsters that it kept off do their harm after all.
local contact = require("bomberman.contact")
local flames = require("bomberman.flames")

on("invincibility_ended", "actor", function(actor)
    if not actor.alive or world.at(actor.x, actor.y, "soft_block") then
        return
    end
    for _, flame in ipairs(world.all_at(actor.x, actor.y, "flame")) do
        -- A mod may have kept it off him. One that goes out later in this tick has already burnt for its time.
        if flame.reached and flame.reached[actor.id] and flame:age() <= flame.burn_ticks then
            flames.burn_actor(actor, flame)
        end
    end
    if actor:is("bomber") then
        contact.meet_all(actor)
    end
end)
