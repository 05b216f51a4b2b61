# The defaults in lander.py are the preset `default`. A preset here gives only what differs.
format: 1
presets:
  mars: {gravity: 26, thrust: 64}
