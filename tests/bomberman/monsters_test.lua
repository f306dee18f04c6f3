local helpers = require("helpers")

describe("a monster", function()
    for _, kind in ipairs({ "slime", "beetle", "bat", "ghost", "golem" }) do
        it("such as the " .. kind .. " moves 1/16 cell a tick", function()
            helpers.board(".....")
            local monster = helpers.monster(0, 0, "right", kind)
            sim.tick(48)
            assert.same({ 3, 0 }, helpers.position(monster))
        end)
    end

    it("of the basic sort goes straight past side turnings", function()
        helpers.board(".......\n.......\n.......")
        local monster = helpers.monster(0, 1, "right")
        sim.tick(96)
        assert.same({ 6, 1 }, helpers.position(monster))
    end)

    for name, blocker in pairs({ ["a block"] = "#", ["a bomb"] = "o" }) do
        it("picks a random new way when it meets " .. name, function()
            local ways = {}
            for _ = 1, 20 do
                helpers.board("...\n.." .. blocker .. "\n...")
                local monster = helpers.monster(0, 1, "right")
                sim.tick(19)
                ways[monster:going()] = true
            end
            assert.same({ up = true, down = true, left = true }, ways)
        end)
    end

    it("waits when it is walled in", function()
        helpers.board("#.+")
        local monster = helpers.monster(1, 0, "right")
        sim.tick(20)
        assert.same({ 1, 0 }, helpers.position(monster))
    end)

    it("that is a beetle takes side turnings", function()
        helpers.board("............\n............")
        local beetle = helpers.monster(0, 0, "right", "beetle")
        sim.tick_until(function()
            return beetle.y == 1
        end, 170)
        assert.is_true(beetle.x < 11)
    end)

    it("that is a bat hunts a bomber round corners", function()
        local bomber = helpers.board(".......\n.#.####\n@#.####")
        helpers.monster(2, 0, "right", "bat")
        sim.tick(64)
        assert.is_false(bomber.alive)
    end)

    it("that is a ghost drifts through soft blocks", function()
        helpers.board(".++.")
        local ghost = helpers.monster(0, 0, "right", "ghost")
        sim.tick(48)
        assert.equal(3, ghost.x)
    end)

    it("that is a golem takes three blasts, and is invincible for a while after each", function()
        helpers.board(".")
        local golem = helpers.monster(0, 0, nil, "golem")
        for left = 2, 0, -1 do
            helpers.blast(0, 0, 1)
            helpers.blast(0, 0, 1)
            assert.equal(left, golem.health)
            sim.tick(45)
        end
        assert.is_false(golem.alive)
    end)
end)
