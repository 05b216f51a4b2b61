"""The level panel: the list of levels, the map, the room, its properties and its problems."""
