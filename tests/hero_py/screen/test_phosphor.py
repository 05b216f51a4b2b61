import os
import random
import subprocess
import sys

import numpy as np
import pygame
import pytest

from hero_py.screen import View, draw, render, trace

SIZE = (528, 528)  # Two pixels to the unit.


def green(strokes, size=SIZE):
    return pygame.surfarray.array3d(render(strokes, size))[..., 1].astype(int)


def test_y_points_up_and_the_view_is_centred_in_a_wide_surface():
    picture = green([(50, 100, 50, 100, 127)], (1000, 528))
    x, y = np.unravel_index(picture.argmax(), picture.shape)
    assert (x, y) == pytest.approx((600, 64), abs=1)


def test_a_stroke_has_a_core_and_a_glow_that_fades_to_black():
    across = green([(-100, 0.25, 100, 0.25, 127)])[264]
    assert across[263] == 255
    assert across[263] > across[265] > across[269] > across[275] > across[300] == 0


def test_the_colour_overlay_tints_a_stroke_by_its_height_and_leaves_the_dark_black():
    strokes = [(-50, y + 0.25, 50, y + 0.25, 127) for y in (90, -90)]
    column = pygame.surfarray.array3d(render(strokes, SIZE, coloured=True))[264].astype(int)
    high, middle, low = column[[83, 264, 443]]
    assert (high.argmax(), middle.max(), low.argmax()) == (2, 0, 0)


def test_brightness_follows_intensity():
    totals = [green([(-100, 0, 100, 30, level)]).sum() for level in (0, 0x3F, 0x5F, 0x6F, 0x7F)]
    assert totals[0] == 0
    assert totals == sorted(set(totals))


def test_antialiasing_gives_a_stroke_the_same_light_at_any_angle_and_offset():
    chance = random.Random(1)
    totals = []
    for angle in np.linspace(0, 2 * np.pi, 41):
        x, y = chance.random(), chance.random()
        stroke = (x, y, x + 100 * np.cos(angle), y + 100 * np.sin(angle), 127)
        surface = pygame.Surface((1056, 1056), depth=32)
        trace(surface, [stroke], View(surface.get_rect()), (255, 255, 255))
        totals.append(pygame.surfarray.array_green(surface).sum())
    assert max(totals) < 1.15 * min(totals)


def test_nothing_is_drawn_outside_the_view_however_wild_the_strokes():
    chance = random.Random(2)
    strokes = [
        [chance.uniform(-1, 1) * 10 ** chance.randrange(7) for _ in "xyxy"] for _ in range(300)
    ]
    surface = pygame.Surface((300, 300), depth=32)
    rect = pygame.Rect(100, 50, 120, 130)
    draw(surface, [(*stroke, 300) for stroke in strokes], View(rect))
    assert pygame.transform.average_color(surface, rect)[1] > 0
    surface.fill(0, rect)
    assert not pygame.surfarray.array3d(surface).any()


@pytest.mark.parametrize("strokes", [[], [(200, -50, 200, 50, 127)], [(-500, 0, 0, 500, 127)]])
def test_a_picture_with_nothing_in_view_is_black(strokes):
    assert not green(strokes).any()


@pytest.mark.parametrize(("flags", "depth"), [(0, 16), (0, 24), (pygame.SRCALPHA, 32)])
def test_a_surface_of_another_layout_is_refused(flags, depth):
    surface = pygame.Surface((9, 9), flags, depth)
    with pytest.raises(ValueError, match="32 bits"):
        draw(surface, [(0, 0, 9, 9, 99)], View(surface.get_rect()))


def test_drawing_needs_no_display_and_prints_no_banner():
    code = "from hero_py.screen import render; render([(0, 0, 9, 9, 99)], (1, 1))"
    bare = {k: v for k, v in os.environ.items() if not k.startswith(("DISPLAY", "PYGAME", "SDL"))}
    done = subprocess.run([sys.executable, "-c", code], env=bare, capture_output=True, check=True)
    assert done.stdout == b""
