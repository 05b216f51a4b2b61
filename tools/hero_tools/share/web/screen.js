// The tube: a sharp core on a canvas with a pixel for each of the display's, and under it the glow
// on a small canvas, where blurring is cheap and which the browser stretches.

const REACH = 132, MOST_PIXELS = 2400;
const CORE = "#eef7ff", PHOSPHOR = "#6eb9ff";

class Tube {
  constructor(core, glow) {
    [this.core, this.glow] = [core, glow].map(canvas => canvas.getContext("2d"));
    this.strokes = [];
    new ResizeObserver(() => this.draw()).observe(core);
  }

  draw(strokes = this.strokes) {
    const {core, glow} = this, paths = pathsOf(this.strokes = strokes);
    const pixels = Math.min(Math.round(core.canvas.clientWidth * devicePixelRatio), MOST_PIXELS);
    if (core.canvas.width !== pixels) core.canvas.width = core.canvas.height = pixels;
    frameView(glow, REACH);
    Object.assign(glow, {shadowColor: PHOSPHOR, shadowBlur: 6});
    drawPaths(glow, paths, PHOSPHOR, 1.7, brightness => 0.8 * brightness);
    frameView(core, REACH);
    const width = Math.max(0.55, 1.2 * 2 * REACH / pixels);
    drawPaths(core, paths, CORE, width, brightness => brightness ** 0.7);
  }
}
