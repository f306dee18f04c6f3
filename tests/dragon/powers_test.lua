local helpers = require("helpers")
local life = require("dragon.life")

local function hit(kind, unit)
    helpers.shoot(kind, unit.x - 1, unit.y, "right")
    sim.tick()
    return unit
end

describe("the cleric", function()
    local cleric
    before_each(function()
        helpers.arena()
        cleric = helpers.rouse(world.spawn("cleric", 5, 5, { life = 50 }), "still")
    end)

    it("heals the soldiers within 5 cells by 30 every 24 ticks, up to their full life", function()
        local near, far = world.spawn("lancer", 10, 10, { life = 250 }), world.spawn("lancer", 11, 5, { life = 250 })
        sim.tick(24)
        assert.equal(280, near.life)
        sim.tick(24)
        assert.same({ 300, 250 }, { near.life, far.life })
    end)

    it("heals neither himself, the princess nor a dragon, and never fires", function()
        local princess, dragon =
            world.spawn("princess", 6, 5, { life = 50 }), world.spawn("dragon", 2, 2, { life = 50 })
        sim.tick(50)
        assert.same({ 50, 50, 50, 0 }, { cleric.life, princess.life, dragon.life, #sim.events("fired") })
    end)

    it("cures poison", function()
        local lancer = hit("venom_dragon", world.spawn("lancer", 8, 5))
        sim.tick(100)
        assert.equal(300, lancer.life)
    end)
end)

describe("the later dragons:", function()
    before_each(helpers.arena)

    it("the moss dragon mends 5 life every 25 ticks, up to its full life", function()
        local dragon = helpers.rouse(world.spawn("moss_dragon", 9, 9, { life = 992 }), "quiet")
        sim.tick(49)
        assert.equal(997, dragon.life)
        sim.tick(51)
        assert.equal(1000, dragon.life)
    end)

    it("its burrs fly over walls and shots", function()
        local lancer, stronger = world.spawn("lancer", 8, 5), world.spawn("fireball", 7, 5)
        world.spawn("wall", 6, 5)
        helpers.shoot("moss_dragon", 5, 5, "right")
        sim.tick(13)
        assert.same({ 250, true }, { lancer.life, stronger.alive })
    end)

    it("a frost shard stops a soldier's steps and shots until he thaws", function()
        world.spawn("dragon", 17, 17)
        local archer = helpers.rouse(hit("frost_dragon", world.spawn("archer", 5, 5)))
        sim.tick(content.kinds.shard.freeze_ticks - 1)
        assert.same({ "F6", 0 }, { helpers.cell(archer), world.count("arrow") })
        sim.tick(13)
        assert.is_true(archer == sim.events("fired")[2].first)
    end)

    it("a frost shard takes 25 from a soldier or the princess", function()
        assert.equal(75, hit("frost_dragon", world.spawn("archer", 5, 5)).life)
        assert.equal(275, hit("frost_dragon", world.spawn("princess", 5, 9)).life)
    end)

    it("an arrow breaks a frost shard", function()
        local arrow, shard = helpers.shoot("archer", 5, 5, "right"), helpers.shoot("frost_dragon", 7, 5, "left")
        sim.tick()
        assert.same({ true, false }, { arrow.alive, shard.alive })
    end)

    it("venom goes on hurting, a dose at a time, until the doses run out", function()
        local venom = content.kinds.venom
        local lancer = hit("venom_dragon", world.spawn("lancer", 5, 5, { life = 1000 }))
        sim.tick(venom.poison.dose_ticks)
        assert.equal(1000 - venom.damage - venom.poison.damage, lancer.life)
        sim.tick(venom.poison.dose_ticks * (venom.poison.doses + 2))
        assert.equal(1000 - venom.damage - venom.poison.damage * venom.poison.doses, lancer.life)
    end)

    it("the princess is wounded, but never frozen or poisoned", function()
        local princess = hit("venom_dragon", hit("frost_dragon", world.spawn("princess", 5, 5)))
        local left = princess.life
        sim.tap("up")
        sim.tick(60)
        assert.is_true(left < 300)
        assert.same({ "F5", left }, { helpers.cell(princess), princess.life })
    end)

    it("iron takes 20 off every blow but a spell", function()
        local dragon = world.spawn("iron_dragon", 5, 5)
        for kind, damage in pairs({ archer = 0, lancer = 5, mage = 50, catapult = 80 }) do
            local before = dragon.life
            assert.equal(damage, before - hit(kind, dragon).life, kind)
        end
    end)

    it("lightning kills a lancer outright, and takes 100 from the princess", function()
        assert.is_false(hit("storm_dragon", world.spawn("lancer", 5, 5)).alive)
        assert.equal(200, hit("storm_dragon", world.spawn("princess", 5, 9)).life)
    end)

    it("the storm dragon leaps only to where its whole body fits", function()
        sim.board([[
            S.#..
            ..#..
        ]])
        local dragon = helpers.rouse(world.first("dragon"), "quiet")
        sim.tick(dragon.leap_ticks)
        assert.equal("D1", helpers.cell(dragon))
    end)

    it("one that mends never fires twice at the same mark", function()
        local fields = { mend_ticks = 10, mend_life = 200, shot_ticks = false }
        local dragon = helpers.rouse(world.spawn("dragon", 9, 9, fields), "still")
        life.hurt(dragon, 150)
        sim.tick(10)
        assert.equal(1000, dragon.life)
        life.hurt(dragon, 150)
        sim.tick()
        assert.equal(1, #sim.events("volley"))
    end)

    it("of two, soldiers aim at the nearer, and neither aims at the other", function()
        helpers.rouse(world.spawn("iron_dragon", 9, 9), "still")
        world.spawn("venom_dragon", 9, 3)
        helpers.rouse(world.spawn("archer", 6, 9), "still")
        sim.tick()
        assert.same({ "left", "right" }, { world.first("fireball").direction, world.first("arrow").direction })
    end)
end)
