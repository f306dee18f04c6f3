-- Ordinary Lua that any interpreter runs. A workload's `step` works on what its `begin` has made.

---@class Workload
---@field items integer How many items one step works on
---@field begin fun(): table
---@field step fun(data: table)

---@type table<string, Workload>
local workloads = {}

local SIDE, ENTRIES, PASSES, NUMBERS = 128, 1000, 10, 2000

workloads.life = {
    items = SIDE * SIDE,
    begin = function()
        local rows = {}
        for y = 1, SIDE do
            rows[y] = {}
            for x = 1, SIDE do
                rows[y][x] = (x * 7 + y * y * 13) % 5 < 2 and 1 or 0
            end
        end
        return { rows = rows }
    end,
    step = function(data)
        local rows, next_rows = data.rows, {}
        for y = 1, SIDE do
            local up, row, down, next_row = rows[(y - 2) % SIDE + 1], rows[y], rows[y % SIDE + 1], {}
            for x = 1, SIDE do
                local left, right = (x - 2) % SIDE + 1, x % SIDE + 1
                local living = up[left] + up[x] + up[right] + row[left] + row[right]
                living = living + down[left] + down[x] + down[right]
                next_row[x] = (living == 3 or living == 2 and row[x] == 1) and 1 or 0
            end
            next_rows[y] = next_row
        end
        data.rows = next_rows
    end,
}

---Adds up a table's values with `pairs`.
---@param key_of fun(number: integer): any
---@return Workload
local function adding_up(key_of)
    return {
        items = ENTRIES * PASSES,
        begin = function()
            local values = {}
            for number = 1, ENTRIES do
                values[key_of(number)] = number
            end
            return { values = values }
        end,
        step = function(data)
            local total = 0
            for _ = 1, PASSES do
                for _, value in pairs(data.values) do
                    total = total + value
                end
            end
            data.total = total
        end,
    }
end

workloads.list = adding_up(function(number)
    return number
end)

workloads.names = adding_up(function(number)
    return "item" .. number
end)

workloads.records = {
    items = ENTRIES,
    begin = function()
        local units = {}
        for number = 1, ENTRIES do
            units[number] = { attack = number, defence = 2, speed = 3, luck = 4 }
        end
        return { units = units }
    end,
    step = function(data)
        local total = 0
        for _, unit in ipairs(data.units) do
            for _, value in pairs(unit) do
                total = total + value
            end
        end
        data.total = total
    end,
}

workloads.sort = {
    items = NUMBERS,
    begin = function()
        return { offset = 0 }
    end,
    step = function(data)
        local numbers = {}
        for place = 1, NUMBERS do
            numbers[place] = (place * 7919 + data.offset) % 10007
        end
        table.sort(numbers)
        data.offset = numbers[NUMBERS / 2]
    end,
}

return workloads
