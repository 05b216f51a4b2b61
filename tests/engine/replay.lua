-- Plays a run in MAME, and logs the game's state at the start of each frame.
-- run.lua, in the working folder, gives the addresses, the first state and the controls.
local run = dofile("run.lua")
local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local log = io.open("states.bin", "wb")
local frame = 0

local function axis(tag)
  local _, field = next(machine.ioport.ports[tag].fields)
  return field
end

local across, along = axis(":CONTR1X"), axis(":CONTR1Y")
local buttons = machine.ioport.ports[":BUTTONS"].fields

local function hold(controls)
  across:set_value(128 - 127 * (controls & 1) + 127 * (controls >> 1 & 1))
  along:set_value(128 + 127 * (controls >> 2 & 1) - 127 * (controls >> 3 & 1))
  for button = 1, 4 do
    buttons["P1 Button " .. button]:set_value(controls >> (3 + button) & 1)
  end
end

-- Taps live in globals, or they would be collected.
TIMER = memory:install_write_tap(0xD009, 0xD009, "timer", function()
  frame = frame + 1
  for index, byte in ipairs(run.first_state) do
    local address = run.state + index - 1
    if frame == 2 then memory:write_u8(address, byte) end
    if frame > 2 then log:write(string.char(memory:read_u8(address))) end
  end
  if frame == #run.controls + 2 then
    log:close()
    os.exit(0) -- MAME's own exit may crash once a script is loaded
  end
end)

-- MAME takes up new inputs only at 60 Hz, so each is held as soon as the one before has been
-- read. That is why the run starts on the second frame.
CONTROLLER = memory:install_write_tap(run.controller, run.controller, "controller", function()
  hold(run.controls[frame] or 0)
end)
