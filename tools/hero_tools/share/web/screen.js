// The tube: a sharp core on a canvas with a pixel for each of the display's, and under it the glow
// on a small canvas, where blurring is cheap and which the browser stretches.

const MOST_PIXELS = 2400;
const GLOWS = [2, 5];  // the widths of the close bloom and of the halo
const CORE = "#eef7ff", PHOSPHOR = "#6eb9ff";

class Tube {
  strokes = [];

  // `view` has the units from the centre to the edge, and the overlay's colour at some heights.
  constructor(core, glow, sheet, view) {
    const canvases = [core, glow, glow.cloneNode()];
    [this.core, this.glow, this.bloom] = canvases.map(canvas => canvas.getContext("2d"));
    Object.assign(this, {sheet, reach: view.reach});
    const stops = view.sheet.map(([y, rgb]) => `rgb(${rgb}) ${50 + 50 * y / view.reach}%`);
    sheet.style.background = `linear-gradient(to top, ${stops})`;
    new ResizeObserver(() => this.draw()).observe(core);
  }

  // Behind the colour overlay, the picture is white.
  toggleOverlay() {
    this.sheet.hidden = !this.sheet.hidden;
    this.draw();
  }

  draw(strokes = this.strokes) {
    const {core, glow, bloom, reach} = this, paths = pathsOf(this.strokes = strokes);
    const [bright, dim] = this.sheet.hidden ? [CORE, PHOSPHOR] : ["#fff", "#fffb"];
    const pixels = Math.min(Math.round(core.canvas.clientWidth * devicePixelRatio), MOST_PIXELS);
    if (core.canvas.width !== pixels) core.canvas.width = core.canvas.height = pixels;
    frameView(core, reach);
    const width = Math.max(0.55, 1.2 * 2 * reach / pixels);
    drawPaths(core, paths, bright, width, brightness => brightness ** 0.7);
    frameView(bloom, reach);
    drawPaths(bloom, paths, "#fff", 1.7, brightness => 0.8 * brightness);
    // Those coarse strokes are put off the canvas, and only their blurred shadows fall on it.
    const size = glow.canvas.width;
    glow.clearRect(0, 0, size, size);
    for (const shadowBlur of GLOWS) {
      Object.assign(glow, {shadowColor: dim, shadowBlur, shadowOffsetX: size});
      glow.drawImage(bloom.canvas, -size, 0);
    }
  }
}
