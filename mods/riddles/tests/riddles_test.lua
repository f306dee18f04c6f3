local notes = require("riddles.notes")

---Whether a way agrees with every note on the screen.
---@param way integer[]
---@param texts { text: string }[]
---@return boolean
local function fits(way, texts)
    local rights = 0
    for _, side in ipairs(way) do
        rights = rights + side
    end
    for _, shown in ipairs(texts) do
        local a, b, verb = shown.text:match("^Levels (%d+) and (%d+) (%a+)")
        local most = shown.text:match("^Most hold on the (%a+)")
        if a and (way[a + 1] == way[b + 1]) ~= (verb == "agree") or most and (rights > 3) ~= (most == "right") then
            return false
        end
    end
    return true
end

describe("the notes", function()
    it("fit the true way and none of the other 127", function()
        for seed = 1, 20 do
            sim.restart({ seed = seed })
            sim.tick(2)
            local texts, found = sim.texts(), {}
            for bits = 0, 127 do
                local way = {}
                for row = 1, 7 do
                    way[row] = bit32.extract(bits, row - 1)
                end
                found[#found + 1] = fits(way, texts) and way or nil
            end
            assert.same({ state.panes }, found)
        end
    end)

    it("name the last level when neither side has most", function()
        assert.equal("The last is on the right", notes.anchor({ 0, 1, 0, 1 }))
    end)

    it("are explained by the story", function()
        sim.tick(2)
        assert.is_true(sim.shows("the builder left notes"))
    end)

    it("allow no mistake", function()
        sim.tick(2)
        sim.tap(state.panes[1] == 0 and "right" or "left")
        sim.tick(150 + 2)
        assert.equal("loss", world.outcome())
    end)
end)
