"""Maps the folders to their import names."""

from setuptools import find_packages, setup

FOLDERS = {
    "hero_py": "hero_py",
    "transpile": "transpile",
    "hero_engine": "engine_c",
    "hero_levels": "levels",
    "vectrex": "tools/vectrex",
    "hero_tools": "tools/hero_tools",
}

setup(
    package_dir=FOLDERS,
    packages=[
        package
        for name, folder in FOLDERS.items()
        for package in (name, *(f"{name}.{inner}" for inner in find_packages(folder)))
    ],
)
