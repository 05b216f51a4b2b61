// The player's runs, kept in the browser. A run is its controls from power-on, and its remarks.
// The build that it was played on is kept too, since the page may be replaced before it is saved.

class Runs {
  unstored = new Map();  // what the browser would not take, by name

  constructor(title) {
    this.prefix = `hero ${JSON.stringify(title)} `;
  }

  begin(build) {
    const random = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const id = `${new Date().toISOString().slice(0, 19)}-${random}`;
    this.build = build;
    this.run = {id, began: Date.now(), build: build.id, frames: 0, inputs: [], remarks: []};
  }

  add(controls) {
    const {run} = this, last = run.inputs.at(-1);
    last?.[1] === controls ? last[0]++ : run.inputs.push([1, controls]);
    run.frames++;
  }

  // Store the present run, unless the player has only watched.
  keep() {
    const {run, build} = this;
    if (!run.remarks.length && !run.inputs.some(([, controls]) => controls)) return;
    if (!this.names("build").includes(`build ${build.id}`)) this.write(`build ${build.id}`, build);
    this.write(`run ${run.id}`, run);
  }

  // Every run with its build, the oldest first.
  all() {
    const runs = this.names("run").map(name => this.read(name)).sort((a, b) => a.began - b.began);
    return runs.map(run => [run, this.read(`build ${run.build}`)]).filter(([, build]) => build);
  }

  forget() {
    for (const name of [...this.names("run"), ...this.names("build")]) {
      this.unstored.delete(name);
      this.storage(it => it.removeItem(this.prefix + name));
    }
  }

  names(kind) {
    const keys = (this.storage(Object.keys) ?? []).filter(key => key.startsWith(this.prefix));
    const names = [...keys.map(key => key.slice(this.prefix.length)), ...this.unstored.keys()];
    return [...new Set(names)].filter(name => name.startsWith(`${kind} `));
  }

  read(name) {
    const text = this.unstored.get(name) ?? this.storage(it => it.getItem(this.prefix + name));
    return JSON.parse(text ?? null);
  }

  write(name, value) {
    const text = JSON.stringify(value);
    this.unstored.set(name, text);
    this.storage(it => {
      it.setItem(this.prefix + name, text);
      this.unstored.delete(name);
    });
  }

  // A browser's storage may be full, or forbidden. The runs then last as long as the page does.
  storage(use) {
    try {
      return use(localStorage);
    } catch {}
  }
}
