// The keyboard, any gamepads and the touch controls, as one Vectrex controller.

const LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, BUTTONS = [16, 32, 64, 128];
// Keys go by their position, whatever the layout prints on them.
const KEYS = {
  ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN, Space: BUTTONS[0],
  ...Object.fromEntries([..."ASDF"].map((letter, at) => [`Key${letter}`, BUTTONS[at]])),
  ...Object.fromEntries(BUTTONS.map((bit, at) => [`Digit${at + 1}`, bit])),
};
// By their numbers in the standard gamepad: the four face buttons, Start, and the direction pad.
const PAD_BUTTONS = {...BUTTONS, 9: BUTTONS[2], 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT};
const PAD_LEAN = 0.5, THUMB_LEAN = 0.28;

function direction(x, y, lean) {
  return (x < -lean) * LEFT | (x > lean) * RIGHT | (y < -lean) * UP | (y > lean) * DOWN;
}

class Controller {
  held = new Map();  // the bits that each key, finger or gamepad holds down
  fresh = 0;
  last = 0;

  get down() {
    return [...this.held.values()].reduce((all, bits) => all | bits, 0);
  }

  hold(part, bits) {
    this.fresh |= bits & ~this.down;
    bits ? this.held.set(part, bits) : this.held.delete(part);
  }

  // The bits for one frame. Every press counts, however short. What was let go and pressed again
  // within a frame is up for this one and down for the next.
  read() {
    const again = this.fresh & this.last;
    this.last = (this.down | this.fresh) & ~again;
    this.fresh = again;
    return this.last;
  }

  releaseAll() {
    this.held.clear();
    this.fresh = this.last = 0;
  }

  // Gamepads send no events. Says whether anything on them is down.
  pollGamepads() {
    let bits = 0;
    try {
      for (const pad of navigator.getGamepads().filter(Boolean)) {
        bits |= direction(pad.axes[0], pad.axes[1], PAD_LEAN);
        pad.buttons.forEach((button, at) => bits |= button.pressed && PAD_BUTTONS[at]);
      }
    } catch {}  // A host may forbid gamepads to a page in a frame.
    this.hold("gamepads", bits);
    return bits !== 0;
  }

  // `bitsAt` is given a finger's place, from -1 to 1 across the element. A finger may slide.
  watchTouches(element, bitsAt) {
    const follow = event => {
      const {left, top, width, height} = element.getBoundingClientRect();
      const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
      this.hold(event.pointerId, bitsAt(2 * x - 1, 2 * y - 1));
    };
    element.onpointerdown = event => {
      element.setPointerCapture(event.pointerId);
      follow(event);
    };
    element.onpointermove = event => element.hasPointerCapture(event.pointerId) && follow(event);
    element.onpointerup = element.onpointercancel = event => this.hold(event.pointerId, 0);
    element.oncontextmenu = event => event.preventDefault();
  }
}
