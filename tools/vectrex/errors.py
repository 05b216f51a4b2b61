"""What can go wrong in the emulator."""


class EmulationError(Exception):
    """The program cannot go on. `pc` is the instruction at fault, if there is one."""

    def __init__(self, message: str, pc: int | None = None) -> None:
        super().__init__(message)
        self.pc = pc


class StrictError(EmulationError):
    """The program did something that an emulator forgives and a console may not."""
