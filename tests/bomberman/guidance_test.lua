local helpers = require("helpers")

describe("gentle speed-ups", function()
    it("add 1/32 cell a tick each, up to 1/4", function()
        sim.click_text("Speed-ups: Classic")
        sim.click_text("Stages: 1 player")
        local bomber = helpers.bomber(1)
        helpers.give(bomber, "speed_up")
        assert.equal(5 / 32, bomber.speed)
        for _ = 1, 5 do
            helpers.give(bomber, "speed_up")
        end
        assert.equal(1 / 4, bomber.speed)
    end)

    it("are remembered, and apply to battles too", function()
        sim.restart({ profile = { gentle = true } })
        sim.tap("confirm")
        sim.tap("confirm")
        helpers.give(helpers.bomber(1), "speed_up")
        assert.equal(5 / 32, helpers.bomber(1).speed)
    end)
end)

describe("the exit", function()
    it("is marked from the moment that it is uncovered", function()
        helpers.stages()
        local exit = world.first("exit")
        assert.is_false(sim.shows("EXIT"))
        helpers.blast(exit.x, exit.y, 1)
        sim.tick(60)
        assert.is_true(sim.shows("EXIT"))
        helpers.destroy_all("monster")
        assert.is_true(sim.shows("EXIT") and sim.shows("Take the exit"))
    end)
end)

describe("the help", function()
    it("states each goal, and has a page of tips that names the player's keys", function()
        sim.click_text("How to play")
        assert.is_true(sim.shows("last bomber standing") and sim.shows("take the exit"))
        sim.click_text("Tips")
        assert.is_true(sim.shows("Hold Space to aim"))
    end)

    it("names the buttons of a pad that is in use, in place of the defaults", function()
        sim.click_text("How to play")
        assert.is_true(sim.shows("Stick"))
        sim.seat("gamepad", 3)
        sim.tick()
        assert.is_false(sim.shows("Stick"))
        assert.is_true(sim.shows("D-pad"))
    end)
end)

describe("every tune", function()
    it("lasts a minute or more, in each of its voices", function()
        for _, name in ipairs({ "title_tune", "battle_tune", "hurry_tune", "stage_tune", "lair_tune" }) do
            local tune = content.sounds[name]
            for _, voice in ipairs(tune.voices) do
                local beats = 0
                for note in voice.notes:gmatch("[^%s|]+") do
                    beats = beats + (tonumber(note:match(":(.+)") or "") or 1)
                end
                assert.is_true(beats >= tune.beats_per_minute, name)
            end
        end
    end)
end)
