local army = require("dragon.army")
local helpers = require("helpers")
local life = require("dragon.life")

local FIGURES = {
    archer = { life = 100, gaps = { 12, 12, 12, 12 }, shot = "arrow", damage = 15, cell_ticks = 4 },
    lancer = { life = 300, gaps = { 12, 24, 12, 24 }, shot = "spear", damage = 25, cell_ticks = 6 },
    mage = { life = 200, gaps = { 24, 24, 24, 24 }, shot = "energy_ball", damage = 50, cell_ticks = 6 },
    catapult = { life = 100, gaps = { 36, 36, 36, 36 }, shot = "stone", damage = 100, cell_ticks = 3 },
    dragon = { life = 1000, gaps = { 12, 12, 12, 12 }, shot = "fireball", damage = 100, cell_ticks = 6 },
}

for kind, figures in pairs(FIGURES) do
    describe("the " .. kind, function()
        before_each(helpers.arena)

        it("dies of " .. figures.life .. " damage and no less", function()
            local unit = world.spawn(kind, 9, 9)
            life.hurt(unit, figures.life - 1)
            assert.is_true(unit.alive)
            life.hurt(unit, 1)
            assert.is_false(unit.alive)
        end)

        it("fires its " .. figures.shot .. " at gaps of " .. table.concat(figures.gaps, ", "), function()
            helpers.rouse(world.spawn(kind, 9, 9), "still")
            world.spawn("dragon", 0, 0).volley_life = false
            sim.tick_until(function()
                return #sim.events("fired") == 5
            end, 150)
            assert.same(figures.gaps, helpers.gaps("fired"))
            assert.equal(figures.shot, sim.events("fired")[1].second.kind)
        end)

        it("has a shot that moves a cell at once, then one every " .. figures.cell_ticks .. " ticks", function()
            local shot = helpers.shoot(kind, 5, 5, "right")
            sim.tick()
            assert.equal(6, shot.x)
            sim.tick_until(function()
                return shot.x == 7
            end, 10)
            sim.tick(3 * figures.cell_ticks - 1)
            assert.equal(9, shot.x)
            sim.tick()
            assert.equal(10, shot.x)
        end)

        it("takes " .. figures.damage .. " of the princess's 300 life", function()
            local princess = world.spawn("princess", 6, 5)
            local shot = helpers.shoot(kind, 5, 5, "right")
            sim.tick()
            assert.equal(300 - figures.damage, princess.life)
            assert.is_false(shot.alive)
        end)
    end)
end

describe("firing", function()
    it("begins for everyone in the battle's first tick, a cell from the shooter", function()
        helpers.place()
        for index, kind in ipairs({ "archer", "lancer", "mage", "catapult" }) do
            army.add(kind, "A" .. index + 2)
        end
        sim.tap("fight")
        assert.equal(0, world.count("shot"))
        sim.tick()
        assert.equal(5, world.count("shot"))
        assert.equal("B3", helpers.cell(world.first("arrow")))
    end)

    it("is skipped from a cell that holds a shot", function()
        helpers.arena()
        world.spawn("dragon", 9, 0)
        helpers.rouse(world.spawn("archer", 9, 9), "still")
        local spear = world.spawn("spear", 9, 9)
        sim.tick()
        assert.equal(0, world.count("arrow"))
        spear:remove()
        sim.tick(12)
        assert.equal(1, world.count("arrow"))
    end)
end)

describe("a shot", function()
    before_each(helpers.arena)

    for _, way in ipairs(helpers.WAYS) do
        it("flies straight " .. way.name .. " and ends at the edge", function()
            local stone = helpers.shoot("catapult", 10, 10, way.name)
            sim.tick(14)
            assert.same({ 10 + 5 * way.dx, 10 + 5 * way.dy }, { stone.x, stone.y })
            sim.tick(20)
            assert.is_false(stone.alive)
        end)
    end

    it("ends on the first unit that it meets", function()
        local first, second = world.spawn("lancer", 6, 5), world.spawn("lancer", 7, 5)
        helpers.shoot("dragon", 4, 5, "right")
        sim.tick(30)
        assert.same({ 200, 300 }, { first.life, second.life })
    end)

    it("from a friend is absorbed by a soldier unharmed, a stone too", function()
        local archer = world.spawn("archer", 6, 5)
        helpers.shoot("mage", 5, 5, "right")
        helpers.shoot("catapult", 6, 7, "up")
        sim.tick(6)
        assert.same({ 100, 0 }, { archer.life, world.count("shot") })
    end)

    it("hits a unit that walks into it", function()
        local princess = world.spawn("princess", 6, 6)
        helpers.shoot("dragon", 5, 5, "right")
        sim.tick()
        sim.tap("up")
        assert.equal(200, princess.life)
    end)

    it("hits a unit that walks at it head-on", function()
        local princess = world.spawn("princess", 6, 5)
        helpers.shoot("dragon", 5, 5, "right")
        sim.tap("left")
        assert.equal(200, princess.life)
    end)

    it("of fire flies through the dragon and never hits it", function()
        local dragon = world.spawn("dragon", 6, 5)
        local fireball = helpers.shoot("dragon", 5, 5, "right")
        sim.tick(20)
        assert.same({ 1000, 9, true }, { dragon.life, fireball.x, fireball.alive })
    end)

    it("is stopped by a wall unless it is a stone, and never by water", function()
        sim.board([[
            .#...
            .#...
            .~...
        ]])
        local arrow, stone = helpers.shoot("archer", 0, 0, "right"), helpers.shoot("catapult", 0, 1, "right")
        local spear = helpers.shoot("lancer", 0, 2, "right")
        sim.tick(7)
        assert.same({ false, true, true }, { arrow.alive, stone.alive, spear.alive })
    end)
end)

describe("the dragon's volley", function()
    local dragon
    before_each(function()
        helpers.arena()
        dragon = world.spawn("dragon", 9, 9)
    end)

    it("is twelve fireballs: two from each side and one from each corner", function()
        life.hurt(dragon, 101)
        sim.tick()
        local flying = {}
        for _, fireball in ipairs(world.all("fireball")) do
            flying[#flying + 1] = helpers.cell(fireball) .. " " .. fireball.direction
        end
        table.sort(flying)
        assert.equal(
            "I10 left, I11 left, I12 down_left, I9 up_left, J12 down, J9 up, "
                .. "K12 down, K9 up, L10 right, L11 right, L12 down_right, L9 up_right",
            table.concat(flying, ", ")
        )
    end)

    it("comes below each hundred from 900 to 100, not on it and not at death", function()
        local lives = {}
        on("volley", function()
            lives[#lives + 1] = dragon.life
        end)
        for _ = 1, 20 do
            life.hurt(dragon, 50)
            sim.tick()
        end
        assert.same({ 850, 750, 650, 550, 450, 350, 250, 150, 50 }, lives)
    end)
end)
