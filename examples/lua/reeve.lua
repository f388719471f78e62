-- Reeve for LuaJIT. It reads the declarations from reeve.h, so it needs no upkeep.
--
--   local reeve = require("reeve")(text_of_reeve_h, "reeve")
--
-- Names lose their prefix, and a function that fails raises Reeve's message: reeve.map_set_weight(map, tile,
-- reeve.WALL). The helpers below supply the arguments that a function's answer is written to.
local ffi = require("ffi")

return function(header, library)
  ffi.cdef((header:match('extern "C" {%s*#endif(.*)#ifdef __cplusplus'):gsub("REEVE_API ", "")))
  local C = ffi.load(library)
  local reeve = { C = C }

  local function check(status)
    if status ~= C.REEVE_OK then error(ffi.string(C.reeve_message()), 0) end
  end

  -- A call whose last arguments are still to come. Those that are given may include nil.
  local function partly(name, ...)
    local arguments, given = { ... }, select("#", ...)
    return function(...)
      local more = select("#", ...)
      for i = 1, more do arguments[given + i] = (select(i, ...)) end
      check(C["reeve_" .. name](unpack(arguments, 1, given + more)))
    end
  end

  local function can_grow(kind) return ffi.offsetof(kind, "size") ~= nil end

  -- reeve.create("rules", "rules_create", "village") is a handle that the collector destroys.
  function reeve.create(kind, name, ...)
    local out = ffi.new("reeve_" .. kind .. "*[1]")
    partly(name, ...)(out)
    return ffi.gc(out[0], C.reeve_destroy)
  end

  -- reeve.get("reeve_unit", "world_get_unit", world, id) is one struct or number.
  function reeve.get(kind, name, ...)
    local is_struct = kind:match("^reeve_")
    local out = ffi.new(is_struct and kind or kind .. "[1]")
    if can_grow(kind) then partly(name, ...)(out, ffi.sizeof(kind)) else partly(name, ...)(out) end
    return is_struct and out or out[0]
  end

  -- reeve.new("grid", { width = 8 }) is a struct with its defaults.
  function reeve.new(kind, fields)
    local struct = reeve.get("reeve_" .. kind, kind .. "_init")
    for field, value in pairs(fields or {}) do struct[field] = value end
    return struct
  end

  -- reeve.list("reeve_unit", "world_units", world) is an array, from 0, and its length.
  function reeve.list(kind, name, ...)
    local call, count = partly(name, ...), ffi.new("int32_t[1]")
    local function fill(out)
      if can_grow(kind) then call(out, count[0], ffi.sizeof(kind), count) else call(out, count[0], count) end
      return out, count[0]
    end
    fill(nil)
    return fill(ffi.new(kind .. "[?]", count[0]))
  end

  function reeve.text(name, ...) return ffi.string((reeve.list("char", name, ...))) end

  return setmetatable(reeve, {
    __index = function(_, name)
      local found = name == name:upper() and C["REEVE_" .. name] or C["reeve_" .. name]
      reeve[name] = type(found) == "number" and found or function(...) check(found(...)) end
      return reeve[name]
    end,
  })
end
