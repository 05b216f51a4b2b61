// Strokes on a canvas, for the game's page and for the lockstep report.

// Set a canvas's pen to count in units with y upward, and to show `reach` of them about `centre`.
function frameView(pen, reach, centre = [0, 0]) {
  const half = pen.canvas.width / 2, scale = half / reach;
  pen.resetTransform();
  pen.clearRect(0, 0, 2 * half, 2 * half);
  pen.setTransform(scale, 0, 0, -scale, half - centre[0] * scale, half + centre[1] * scale);
  pen.lineCap = pen.lineJoin = "round";
}

// Strokes are a flat list of x0, y0, x1, y1 and an intensity. Gives a path for each intensity.
function pathsOf(strokes) {
  const paths = new Map();
  for (let at = 0; at < strokes.length; at += 5) {
    const [x0, y0, x1, y1, level] = strokes.slice(at, at + 5);
    if (!paths.has(level)) paths.set(level, new Path2D());
    const path = paths.get(level);
    const goesOn = strokes[at - 1] === level && strokes[at - 3] === x0 && strokes[at - 2] === y0;
    if (!goesOn) path.moveTo(x0, y0);
    path.lineTo(x0 === x1 && y0 === y1 ? x1 + 0.01 : x1, y1);  // A canvas may leave out a dot.
  }
  return paths;
}

// Draw those paths. `strength` turns a brightness from 0 to 1 into an opacity.
function drawPaths(pen, paths, colour, width, strength = brightness => brightness) {
  Object.assign(pen, {strokeStyle: colour, lineWidth: width});
  for (const [level, path] of paths) {
    pen.globalAlpha = strength(level / 127);
    pen.stroke(path);
  }
  pen.globalAlpha = 1;
}
