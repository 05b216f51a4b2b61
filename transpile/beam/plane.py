"""Points and steps, which the encoders keep as complex numbers: x + yj."""


def extent(step: complex) -> float:
    """The length along the longer axis, which is what the DAC limits."""
    return max(abs(step.real), abs(step.imag))


def rounded(point: complex) -> complex:
    """The nearest point whose coordinates are whole."""
    return complex(round(point.real), round(point.imag))


def pair(step: complex) -> list[int]:
    """Two bytes in the driver's order: y, then x."""
    return [int(step.imag) & 0xFF, int(step.real) & 0xFF]


def divided(start: complex, end: complex, parts: int) -> list[complex]:
    """The ends of the equal parts of a step."""
    return [start + (end - start) * part / parts for part in range(1, parts + 1)]
