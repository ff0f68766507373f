// Runs inside the page. It sends one input event a frame, as a mouse does, and times the frames.

const frame = () => new Promise(requestAnimationFrame);
const canvas = () => document.querySelector("#canvas");

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}

function pointer(target, type, x, y, button = 0) {
  const options = { clientX: x, clientY: y, button, bubbles: true, isPrimary: true, pointerId: 1 };
  target.dispatchEvent(new PointerEvent(type, options));
}

/** The mean time of a frame, so that a dropped one counts. */
async function frameTime(act, count = 120) {
  let start = 0;
  for (let index = -10; index < count; index += 1) {
    if (index === 0) start = performance.now();
    act(index);
    await frame();
  }
  return (performance.now() - start) / count;
}

async function drag(selector, { button = 0, radius = 60 } = {}) {
  const target = document.querySelector(selector);
  const { x, y } = centreOf(target);
  pointer(target, "pointerdown", x, y, button);
  const time = await frameTime((index) =>
    pointer(
      canvas(),
      "pointermove",
      x + radius * Math.sin(index / 9),
      y + radius * Math.cos(index / 13),
    ),
  );
  pointer(canvas(), "pointerup", x, y);
  return time;
}

function zoom() {
  const { x, y } = centreOf(canvas());
  return frameTime((index) => {
    const deltaY = index < 55 ? -3 : 3;
    canvas().dispatchEvent(
      new WheelEvent("wheel", { clientX: x, clientY: y, deltaY, ctrlKey: true, cancelable: true }),
    );
  });
}

/** Frames from a key until its outputs are drawn, counting the frame that draws them. */
async function framesToAnswer(key) {
  await frame();
  await new Promise((resolve) => setTimeout(resolve));
  const start = performance.now();
  for (const type of ["keydown", "keyup"]) {
    document.activeElement.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
  }
  do {
    await frame();
    await new Promise((resolve) => setTimeout(resolve));
  } while (canvas().ariaBusy === "true");
  return (performance.now() - start) / (1000 / 60);
}

/** Resolves with the time from a file being chosen until its outputs have been painted. */
function timeOpening() {
  return new Promise((resolve) => {
    const watch = async () => {
      const start = performance.now();
      while (!document.querySelector(".neuron:not([data-state=waiting])")) await frame();
      await frame();
      await frame();
      resolve(performance.now() - start);
    };
    addEventListener("change", watch, { capture: true, once: true });
  });
}

window.probes = { frameTime, drag, zoom, framesToAnswer, timeOpening };
