-- In each tick one function gets every pair of awkward numbers, and the results go into the match.
local numbers =
    { 0, -0, 1, -1, 3, 0.1, -2.5, 33, 1e-310, 0 / 0, math.huge, -math.huge, 2 ^ 31, -2 ^ 31 - 1, 2 ^ 32 + 5 }
for _, more in ipairs({ 2 ^ 53, 2 ^ 63, -2 ^ 63, 2 ^ 64, 1e300, 1.7, 12345.678 }) do
    table.insert(numbers, more)
end

local cases = {
    function(a, b)
        return a + b, a - b, a * b, a / b, a % b, a ^ b, a ^ 4, a ^ -1, a ^ 0.5, a .. ""
    end,
    function(a, b)
        return ("abcdef"):sub(a, b), ("abcdef"):byte(a)
    end,
    function(a, b)
        return ("%d %5.2f %g %e"):format(a, b, a, b)
    end,
    function(a, b)
        return ("%x %u %c"):format(a, b, a)
    end,
    function(a, b)
        return ("<i8dI4f"):pack(a, b, 7, a)
    end,
    function(a)
        return select(a, "x", "y", "z")
    end,
    function(a, b)
        return table.concat({ 1, 2, 3 }, ",", a, b), tonumber("zz", 36), tonumber(tostring(a))
    end,
}
for _, library in ipairs({ math, bit32 }) do
    for name, call in pairs(library) do
        if type(call) == "function" and name ~= "randomseed" then
            table.insert(cases, function(a, b)
                return call(a, b, 3)
            end)
            table.insert(cases, function(a)
                return call(a)
            end)
        end
    end
end

on("tick", function()
    local case = cases[(world.tick() - 1) % #cases + 1]
    local results = {}
    for _, a in ipairs(numbers) do
        for _, b in ipairs(numbers) do
            table.insert(results, { pcall(case, a, b) })
        end
    end
    state[world.tick()] = results
end)
