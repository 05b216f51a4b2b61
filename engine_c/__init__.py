"""Hand-written C and assembly for the console: start-up, frame loop and drivers."""
