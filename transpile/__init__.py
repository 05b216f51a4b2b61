"""The toolchain: Python to C, C to 6809, the assembler and the beam model. It knows no game."""
