// The page: the loop that runs the game, and all that the player can press.

const FRAME_RATE = 50, FRAME_MS = 1000 / FRAME_RATE;
const MOST_STEPS = 5;  // After a longer stall the game loses time, and does not rush ahead.
const $ = selector => document.querySelector(selector);
const tube = new Tube($("#core"), $("#glow"), $("#sheet"), data.view), speaker = new Speaker();
const controller = new Controller(), runs = new Runs(data.title);
let machine, paused = false, crashed = false, padWasDown = false, due = 0;

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function tick(now) {
  requestAnimationFrame(tick);
  const padIsDown = controller.pollGamepads();
  if (padIsDown && !padWasDown) resume();
  padWasDown = padIsDown;
  if (paused || crashed) return;
  if (now - due > MOST_STEPS * FRAME_MS) due = now;
  if (due > now) return;
  try {
    for (; due <= now; due += FRAME_MS) step();
    tube.draw(machine.strokes());
  } catch (error) {
    crashed = true;
    pause();
    throw error;
  }
}

function step() {
  const controls = controller.read();
  runs.add(controls);
  machine.step(controls);
  speaker.play(machine.sound);
  for (const key of document.querySelectorAll("[data-bit]")) {
    key.classList.toggle("down", (controls & key.dataset.bit) !== 0);
  }
  if (runs.run.frames % FRAME_RATE === 0) keep();
}

function keep() {
  runs.keep();
  const count = runs.names("run").length;
  $("#save").disabled = $("#forget").disabled = !count;
  $("#save").textContent = count > 1 ? `Save ${count} runs` : "Save run";
  $("#unkept").hidden = !runs.unstored.size;
}

function pause() {
  paused = true;
  controller.releaseAll();
  document.body.classList.add("paused");
  $("#crashed").hidden = !crashed;
  $("#resume").hidden = crashed;
  keep();
}

function resume() {
  if (!paused || crashed || $("#remark-box").open || document.hidden) return;
  paused = false;
  controller.fresh = 0;
  due = 0;
  document.body.classList.remove("paused");
  $("#message").textContent = "";
}

async function powerOn() {
  machine = await Machine.powerOn(data.build);
  runs.begin(data.build);
  crashed = false;
  resume();
  keep();
}

function remark() {
  const mark = {frame: runs.run.frames, text: ""};
  runs.run.remarks.push(mark);
  pause();
  $("#remark-text").value = "";
  $("#remark-text").oninput = ({target}) => mark.text = target.value;
  $("#remark-box").onclose = ({target}) => {
    if (target.returnValue === "drop") runs.run.remarks.pop();
    target.returnValue = "";
    keep();
  };
  $("#remark-box").showModal();
}

async function save() {
  pause();
  const player = $("#player").value;
  const files = await recordingsOf(runs.all(), player, data.limits);
  const words = `${data.title.replaceAll(".", "")} ${player}`.match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = [words.join("-").slice(0, 40).toLowerCase(), "runs"].filter(Boolean).join("-");
  const names = files.map((text, at) => {
    const href = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
    const download = `${stem}${at ? `-${at + 1}` : ""}.yaml`;
    Object.assign(document.createElement("a"), {href, download}).click();
    return download;
  });
  $("#message").textContent = `Send ${names.join(" and ")} from your downloads to the maker.`;
}

function toggleSound() {
  speaker.muted = !speaker.muted;
  $("#sound").textContent = speaker.muted ? "Sound off" : "Sound on";
}

function toggleColour() {
  tube.toggleOverlay();
}

function togglePause() {
  paused ? resume() : pause();
}

const PAGE_KEYS = {
  KeyR: remark, KeyM: toggleSound, KeyO: toggleColour, KeyP: togglePause, Escape: togglePause,
};

function onKey(event) {
  const down = event.type === "keydown";
  if (!down) return controller.hold(event.code, 0);
  const typing = $("#remark-box").open || event.target === $("#player");
  const pressingButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
  if (typing || pressingButton || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = PAGE_KEYS[event.code];
  if (!action && !KEYS[event.code]) return;
  event.preventDefault();
  if (event.repeat) return;
  if (action) return action();
  controller.hold(event.code, KEYS[event.code]);
  resume();
}

async function listKeys() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);
  const name = (_, letter) => (layout?.get(`Key${letter.toUpperCase()}`) ?? letter).toUpperCase();
  const named = keys => keys.replace(/\{(\w)\}/g, name);
  const brief = data.briefKeys.map(([keys, meaning]) => `${named(keys)}: ${meaning}`);
  $("#brief-keys").textContent = brief.join(" · ");
  const own = [["{r}", "remark on this moment"], ["{p}", "freeze"], ["{m}, {o}", "sound, colour"]];
  for (const [keys, meaning] of [...data.keys, ...own]) {
    element($("#keys"), "dt", {textContent: named(keys)});
    element($("#keys"), "dd", {textContent: meaning});
  }
}

function layOutTouchControls() {
  controller.watchTouches($("#stick"), (x, y) => direction(x, y, THUMB_LEAN));
  data.buttons.forEach((name, at) => {
    const button = element($("#buttons"), "div");
    button.dataset.bit = BUTTONS[at];
    element(button, "b", {textContent: at + 1});
    if (name !== `${at + 1}`) element(button, "span", {textContent: name});
    controller.watchTouches(button, () => BUTTONS[at]);
  });
  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchstart", () => document.body.classList.add("touch"));
  for (const id of ["#tube", "#stick", "#buttons"]) $(id).addEventListener("pointerdown", resume);
}

function restart() {
  keep();
  powerOn();
}

function forget() {
  if (!confirm("Delete all runs and remarks from this browser?")) return;
  runs.forget();
  runs.begin(data.build);  // Or the present run could be stored again.
  powerOn();
}

function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function wireButtons() {
  const toggles = {menu: togglePause, sound: toggleSound, colour: toggleColour};
  const actions = {remark, save, resume, restart, forget, fullscreen: toggleFullscreen, ...toggles};
  for (const [id, action] of Object.entries(actions)) {
    $(`#${id}`).onclick = event => {
      if (event.detail) event.target.blur();  // With the focus, it would take Space from the game.
      action();
    };
  }
  $("#fullscreen").hidden = !document.fullscreenEnabled;
  $("#player").value = runs.read("player") ?? "";
  $("#player").onfocus = pause;
  $("#player").oninput = ({target}) => runs.write("player", target.value);
  $("#player").onkeydown = event => event.key === "Enter" && event.target.blur();
}

async function start() {
  document.title = $("h1").textContent = data.title;
  listKeys();
  await powerOn();
  layOutTouchControls();
  wireButtons();
  onkeydown = onkeyup = onKey;
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => speaker.wake(), true);
  onblur = onpagehide = pause;
  document.onvisibilitychange = () => document.hidden && pause();
  onbeforeunload = event => runs.unstored.size ? event.preventDefault() : undefined;
  requestAnimationFrame(tick);
}

start().catch(error => {
  document.body.classList.add("paused");
  $("#message").textContent = `This browser cannot run the game: ${error.message}`;
});
