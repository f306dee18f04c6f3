-- Searching and drawing from lists. `roll` is `random` unless another stream is given.
local lists = {}

---@generic T
---@param list T[]
---@param value T
---@return integer? index
function lists.find(list, value)
    for index, item in ipairs(list) do
        if item == value then
            return index
        end
    end
end

---@generic T
---@param list T[]
---@param keep fun(item: T): any
---@return T[]
function lists.filter(list, keep)
    local kept = {}
    for _, item in ipairs(list) do
        if keep(item) then
            kept[#kept + 1] = item
        end
    end
    return kept
end

---The item with the lowest cost, and the earliest of equals.
---@generic T
---@param list T[]
---@param cost fun(item: T): number
---@return T?
function lists.least(list, cost)
    local best, lowest
    for _, item in ipairs(list) do
        local value = cost(item)
        if not lowest or value < lowest then
            best, lowest = item, value
        end
    end
    return best
end

---An item, or the last one past the end: for tables whose last value holds from there on.
---@generic T
---@param list T[]
---@param index integer
---@return T
function lists.at_most(list, index)
    return list[math.min(index, #list)]
end

---A table's keys, in the order of `pairs`.
---@generic K
---@param map table<K, any>
---@return K[]
function lists.keys(map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    return keys
end

---@generic T
---@param list T[]
---@param roll? function
---@return T? item `nil` from an empty list
function lists.pick(list, roll)
    return #list > 0 and list[(roll or random)(#list)] or nil
end

---Draws a key with a chance in proportion to its value.
---@generic K
---@param weights table<K, number>
---@param roll? function
---@return K?
function lists.weighted(weights, roll)
    local total = 0
    for _, weight in pairs(weights) do
        total = total + weight
    end
    local left = (roll or random)() * total
    for key, weight in pairs(weights) do
        left = left - weight
        if left < 0 then
            return key
        end
    end
end

---A new list in a random order.
---@generic T
---@param list T[]
---@param roll? function
---@return T[]
function lists.shuffled(list, roll)
    local shuffled = {}
    for index, item in ipairs(list) do
        local place = (roll or random)(index)
        shuffled[index] = shuffled[place]
        shuffled[place] = item
    end
    return shuffled
end

return lists
