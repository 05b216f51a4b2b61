# Distances are in units, speeds in units a frame, and times in frames, at 50 a second.
format: 1
default: classic
presets:
  classic:
    gravity: 1
    terminal_velocity: 4
    thrust: 3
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

  # The same paths in slower time: speeds and drain by 0.6, accelerations by 0.36, times by 1/0.6.
  gentle:
    gravity: 0.36
    terminal_velocity: 2.4
    thrust: 1.08
    walk_speed: 1.2
    air_speed: 1.8
    fuel_drain: 0.6
    start_fuel: 255
    start_lives: 3
    start_dynamite: 6
    hazard_speed: 0.6
    laser_length: 40
    laser_frames: 17
    fuse_frames: 100
    blast_radius: 25
    blast_harm_radius: 10
    blast_frames: 33
    death_frames: 50
    wall_points: 75
    enemy_points: 50
