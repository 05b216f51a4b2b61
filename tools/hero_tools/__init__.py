"""What joins the game, the toolchain and the emulator."""
