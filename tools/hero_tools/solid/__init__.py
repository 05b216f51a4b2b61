"""Solid 3D: scenes drawn with their hidden lines removed. docs/3d.md is the manual.

A scene is a binary space partition of faces, which hide, and lines, which are drawn. The renderer
walks it from near to far, keeps a mask of what the faces so far have covered, and gives the parts
of each line that the mask leaves. A level and a Doom map are two ways to make a scene, and each
has a tour that moves a camera through it. The strokes go to a window or to a smart cartridge.

scene, partition     a tree of faces and lines, and how any faces become one
mask, sight          the inner loops, compiled by Cython where there is a C compiler
renderer             a scene and a camera to strokes
caves, flight        a level as a scene, and flying through it
wad, doom, walk      a Doom map: read, made a scene, and walked
cartridge, smart.c   the two ends of the smart cartridge
bearings             a compass and a plan, for a view that has no lines
tour, viewer         what a flight and a walk have in common, and the window that shows either
"""
