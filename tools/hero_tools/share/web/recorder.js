// Runs as the text of recordings. Each is played again on its own build, which gives the states
// that the player saw. recordings/states.py describes their blocks.

// A text that YAML reads back as it is, on one line.
function plain(text) {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, " ").trim();
}

async function packBlock(states, columns) {
  const words = new Int32Array(states.length * columns.length);
  let at = 0;
  for (const column of columns) {
    states.forEach((state, row) => words[at++] = state[column] - (row && states[row - 1][column]));
  }
  const bytes = await transformed(words, new CompressionStream("deflate"));
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}

// As much of a run as one script holds. It starts at power-on, or where the one before it ended.
class Part {
  frames = 0;
  inputs = [];
  blocks = [];
  size = 0;
  states = [];
  visited = new Set();

  constructor(build, first, state) {
    Object.assign(this, {build, first, start: state.slice()});
    this.telling = [...new Set(build.topics.flatMap(([, when]) => when ? [when[0]] : []))];
    this.see(state);
  }

  see(state) {
    this.states.push(state.slice());
    for (const column of this.telling) this.visited.add(`${column},${state[column]}`);
  }

  add(controls) {
    const last = this.inputs.at(-1);
    last?.[1] === controls ? last[0]++ : this.inputs.push([1, controls]);
    this.frames++;
  }

  async seal() {
    if (!this.states.length) return;
    this.blocks.push(await packBlock(this.states.splice(0), this.build.kept));
    this.size += this.blocks.at(-1).length;
  }

  isFull(limits) {
    const {size, frames, inputs} = this;
    const shares = [size / limits.bytes, frames / limits.frames, inputs.length / limits.inputs];
    return Math.max(...shares) > 1 / 3;
  }

  text(run, player, continued, limits) {
    const {build, first} = this, json = JSON.stringify, end = first + this.frames;
    const spelt = (value, how) => typeof how === "string" ? value + how : how[value];
    const state = build.fields.map(([name, how], at) => [name, spelt(this.start[at], how)]);
    const held = controls => build.controls.filter((_, bit) => controls >> bit & 1).join(" ");
    const remarks = run.remarks
      .filter(({frame}) => frame >= first && (frame < end || !continued))
      .map(({frame, text}) => json({frame: frame - first, text: plain(text) || undefined}));
    const topics = build.topics.filter(([, when]) => !when || this.visited.has(`${when}`));
    return [
      build.opening.trimEnd(),
      ...first ? [`state: ${json(Object.fromEntries(state))}`] : [],
      "inputs:",
      ...this.inputs.map(([frames, controls]) => `  - ${frames} ${held(controls) || "idle"}`),
      "recorded:",
      `  id: ${json(first ? `${run.id}+${first}` : run.id)}`,
      ...plain(player) ? [`  player: ${json(plain(player))}`] : [],
      ...continued ? ["  continued: true"] : [],
      ...remarks.length ? ["  remarks:"] : [],
      ...remarks.slice(0, limits.remarks).map(remark => `    - ${remark}`),
      "  made_on:",
      ...topics.map(([line]) => `    ${line}`),
      `  fields: ${json(build.kept.map(column => build.fields[column][0]))}`,
      "  states:",
      ...this.blocks.map(block => `    - ${block}`),
      "",
    ].join("\n");
  }
}

async function* scriptsOf(run, build, player, limits) {
  const machine = await Machine.powerOn(build);
  let part = new Part(build, 0, machine.snapshot());
  for (const [frames, controls] of run.inputs) {
    for (let frame = 0; frame < frames; frame++) {
      if (part.states.length === build.blockStates) {
        await part.seal();
        if (part.isFull(limits)) {
          yield [part.text(run, player, true, limits), part.frames];
          part = new Part(build, part.first + part.frames, machine.snapshot());
        }
      }
      part.add(controls);
      try {
        machine.step(controls);
        part.see(machine.snapshot());
      } catch {}  // The frame in which the game crashed is the run's last, and has no state.
    }
  }
  await part.seal();
  yield [part.text(run, player, false, limits), part.frames];
}

// The texts of the files that hold some runs. It takes many hours of play to need a second.
async function recordingsOf(runs, player, limits) {
  const files = [];
  for (const [run, build] of runs) {
    for await (const [text, frames] of scriptsOf(run, build, player, limits)) {
      const sizes = {bytes: new Blob([text, "---\n"]).size, frames, runs: 1};
      const fits = file => Object.keys(sizes).every(key => file[key] + sizes[key] <= limits[key]);
      if (!files.length || !fits(files.at(-1))) {
        files.push({texts: [], bytes: 0, frames: 0, runs: 0});
      }
      files.at(-1).texts.push(text);
      for (const key in sizes) files.at(-1)[key] += sizes[key];
    }
  }
  return files.map(file => file.texts.join("---\n"));
}
