"""Where the kit keeps what belongs to the user and to no project."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The folder of this user's scores, last runs and trusted projects."""
    return user_data_path("vectrex-hero-kit", appauthor=False)
