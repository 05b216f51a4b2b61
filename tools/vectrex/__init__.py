"""A Vectrex emulator."""
