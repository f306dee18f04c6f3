local cells = require("dragon.cells")

override("dragon.targeting", "of_dragon", function(previous, dragon)
    local princess = world.first("princess")
    if princess and cells.distance(dragon, princess.x, princess.y) <= settings.hunt_cells then
        return princess
    end
    return previous(dragon)
end)
