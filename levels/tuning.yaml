# Distances are in units, speeds in units a frame, and times in frames, at 50 a second.
format: 1
default: normal
presets:
  # The flight of the C version, frame for frame. That game ran near 31 frames a second, so this is fast.
  classic:
    gravity: 1
    terminal_velocity: 4
    climb_speed: 3
    thrust: 3
    spin_up_frames: 0
    hover_frames: 0
    walk_speed: 2
    air_speed: 3
    fuel_drain: 1
    start_fuel: 255
    start_lives: 3
    start_dynamite: 6
    hazard_speed: 1
    laser_length: 40
    laser_frames: 10
    fuse_frames: 60
    blast_radius: 25
    blast_harm_radius: 10
    blast_frames: 20
    death_frames: 30
    wall_points: 75
    enemy_points: 50
    life_points: 20000
    time_points: 0

  # The flight of `normal` at about 0.8 of the speed, with slower hazards, more fuel and more lives.
  gentle:
    gravity: 0.23
    terminal_velocity: 1.9
    climb_speed: 1.6
    thrust: 0.69
    spin_up_frames: 9
    hover_frames: 25
    walk_speed: 1
    air_speed: 1.4
    fuel_drain: 0.2
    start_fuel: 255
    start_lives: 6
    start_dynamite: 6
    hazard_speed: 0.4
    laser_length: 40
    laser_frames: 20
    fuse_frames: 110
    blast_radius: 25
    blast_harm_radius: 10
    blast_frames: 33
    death_frames: 50
    wall_points: 75
    enemy_points: 50
    life_points: 5000
    time_points: 1500

  # Tuned for people: the rotor spins up and hovers, so tapping up holds the player's height.
  normal:
    gravity: 0.36
    terminal_velocity: 2.4
    climb_speed: 2
    thrust: 1.08
    spin_up_frames: 7
    hover_frames: 20
    walk_speed: 1.2
    air_speed: 1.8
    fuel_drain: 0.3
    start_fuel: 255
    start_lives: 4
    start_dynamite: 6
    hazard_speed: 0.7
    laser_length: 40
    laser_frames: 17
    fuse_frames: 80
    blast_radius: 25
    blast_harm_radius: 10
    blast_frames: 33
    death_frames: 50
    wall_points: 75
    enemy_points: 50
    life_points: 20000
    time_points: 1000
