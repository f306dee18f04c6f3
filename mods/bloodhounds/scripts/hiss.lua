-- A burning fuse hisses. A remote bomb has none, and is silent.
on("tick", "grounded_bomb", function(bomb)
    if bomb:age() % bomb.hiss_every_ticks == 1 and bomb:ticks_left("fuse_ended") then
        world.sound(bomb.x, bomb.y, bomb.hiss_volume, { bomb = bomb })
    end
end)

on("draw", "grounded_bomb", function(bomb)
    if bomb:ticks_left("fuse_ended") and world.count("bloodhound") > 0 then
        local rules, x, y = content.rules.bloodhounds, draw.position(bomb)
        local spread = (bomb:age() + draw.time() % 1) % bomb.hiss_every_ticks / bomb.hiss_every_ticks
        draw.layer(1)
        draw.circle(x + 8, y + 9, 6 + spread * rules.ring_pixels, draw.mix(rules.ring_color, "#ffffff00", spread), 1)
    end
end)
