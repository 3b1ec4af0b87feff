// A pre-rendered figure. Its frames load at the first touch, as a script so that it works from disk.

const figure = document.currentScript.closest("figure");
const { name, axes, size } = JSON.parse(figure.dataset.figure);
const frameView = figure.querySelector(".rl-frame-view");
const showFrame = frameShower(frameView);
const at = axes.map((axis) => axis.start);
const notice = figure.querySelector(".rl-notice");
let loading = null;
let updates = 0;

const stored = () => window.rasterlibFrames?.[name];

/** Settles once the frames have come, or have failed to. After a failure it tries again. */
function load() {
  loading ??= new Promise((settle) => {
    const script = document.createElement("script");
    script.src = `${document.documentElement.dataset.content_root ?? ""}_static/frames/${name}.js`;
    script.onload = script.onerror = settle;
    document.head.append(script);
  }).then(() => (loading = null));
  return loading;
}

/** Dims the picture and says why it does not match the controls. With no arguments, undoes that. */
function announce(...content) {
  notice.replaceChildren(...content);
  frameView.style.opacity = content.length ? 0.35 : "";
}

async function update() {
  const number = ++updates;
  frameView.ariaBusy = true;
  if (!stored()) {
    announce("Loading the pictures…");
    await load();
  }
  if (stored()) {
    const { pieces, lists } = stored();
    const list = lists[axes.reduce((index, axis, i) => index * axis.labels.length + at[i], 0)];
    await showFrame(list.map((i) => pieces[i]).join(""));
    announce();
  } else {
    const retry = document.createElement("button");
    Object.assign(retry, { textContent: "Try again", onclick: update });
    announce("The pictures did not load, so this one still shows the first settings. ", retry);
  }
  if (number === updates) frameView.ariaBusy = false;
}

for (const input of figure.querySelectorAll("[data-axis]")) {
  input.addEventListener("input", () => {
    const i = Number(input.dataset.axis);
    at[i] = Number(input.type === "checkbox" ? input.checked : input.value);
    if (input.type === "range") {
      input.nextElementSibling.textContent = axes[i].labels[at[i]];
      input.setAttribute("aria-valuetext", axes[i].labels[at[i]]);
    }
    update();
  });
}

const yawAxis = axes.findIndex((axis) => axis.kind === "yaw");
if (yawAxis >= 0) {
  const turns = axes[yawAxis].labels.length;
  const pitches = axes[yawAxis + 1].labels.map(Number);
  let [yaw, pitch] = [0, pitches[at[yawAxis + 1]]];
  onOrbit(frameView, (dYaw, dPitch) => {
    yaw += dYaw;
    pitch = clamp(pitch + dPitch, pitches[0], pitches.at(-1));
    const gaps = pitches.map((p) => Math.abs(p - pitch));
    at[yawAxis] = ((Math.round((yaw / (2 * Math.PI)) * turns) % turns) + turns) % turns;
    at[yawAxis + 1] = gaps.indexOf(Math.min(...gaps));
    update();
  });
}

const xAxis = axes.findIndex((axis) => axis.kind === "x");
if (xAxis >= 0) {
  const nearest = (axis, position) => {
    const gaps = axes[axis].labels.map((pixel) => Math.abs(Number(pixel) + 0.5 - position));
    return gaps.indexOf(Math.min(...gaps));
  };
  const choose = (column, row) => {
    at[xAxis] = clamp(column, 0, axes[xAxis].labels.length - 1);
    at[xAxis + 1] = clamp(row, 0, axes[xAxis + 1].labels.length - 1);
    update();
  };
  onPick(
    frameView,
    (u, v) => choose(nearest(xAxis, u * size[0]), nearest(xAxis + 1, v * size[1])),
    (dx, dy) => choose(at[xAxis] + dx, at[xAxis + 1] + dy),
  );
}
