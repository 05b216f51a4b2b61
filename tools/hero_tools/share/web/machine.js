// The game itself: WebAssembly with the functions of portable.h.

async function transformed(bytes, stream) {
  const piped = new Blob([bytes]).stream().pipeThrough(stream);
  return new Uint8Array(await new Response(piped).arrayBuffer());
}

class Machine {
  static modules = new Map();

  static async powerOn(build) {
    if (!Machine.modules.has(build.id)) {
      const packed = Uint8Array.from(atob(build.wasm), letter => letter.charCodeAt(0));
      const bytes = await transformed(packed, new DecompressionStream("deflate"));
      Machine.modules.set(build.id, await WebAssembly.compile(bytes));
    }
    const machine = new Machine();
    const env = {portable_stroke: (...stroke) => machine.drawn.push(...stroke)};
    const game = (await WebAssembly.instantiate(Machine.modules.get(build.id), {env})).exports;
    game.portable_boot();
    machine.game = game;
    const {buffer} = game.memory;
    machine.values = new Int32Array(buffer, game.portable_snapshot(), build.fields.length);
    machine.sound = new Uint8Array(buffer, game.portable_sound(), 11);
    return machine;
  }

  step(controls) {
    this.game.portable_step(controls);
  }

  strokes() {
    this.drawn = [];
    this.game.portable_draw();
    return this.drawn;
  }

  // The state, in an array that the next snapshot writes over.
  snapshot() {
    this.game.portable_snapshot();
    return this.values;
  }

  restore(values) {
    this.values.set(values);
    this.game.portable_restore();
  }
}
