"""Solid 3D: scenes drawn with their hidden lines removed. docs/3d.md is the manual.

scene, partition     a tree of faces and lines, and how any faces become one
mask, sight          the inner loops, compiled by Cython where there is a C compiler
renderer             a scene and a camera to strokes
caves, flight        a level as a scene, and flying through it
wad, doom, walk      a Doom map: read, made a scene, and walked
cartridge, smart.c   the two ends of the smart cartridge
tour, viewer         what a flight and a walk have in common, and the window that shows either
"""
