"""Playing, playtesting and tuning.

`session`, `timeline`, `keeping` and `presets` hold the logic, and load no pygame. The rest is
windows.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
