"""A game as one web page, which keeps its players' runs for them to send back.

The page runs the same generated C as the cartridge, compiled to WebAssembly. Its JavaScript is
only what a console would be: a screen, a sound chip and a controller. It also writes recordings,
in the form that `hero_tools.recordings` reads.

    portable   the rules and the content as C for any compiler, with the files in c/
    wasm       that C, compiled by zig
    page       the page, from the files in web/
"""
