// The mouse, fingers and keys in the 3D view.
import { Eye } from "./eye.js";
import { clamp, plus } from "./vectors.js";

const DEGREES_PER_PIXEL = 0.3, TURN_SPEED = 100;
/** By the key's place on the keyboard: forward, right, up, and turning left. */
const FLIGHT_KEYS = {
  KeyW: [1, 0, 0, 0], KeyS: [-1, 0, 0, 0], KeyD: [0, 1, 0, 0], KeyA: [0, -1, 0, 0], KeyE: [0, 0, 1, 0], KeyQ: [0, 0, -1, 0],
  ArrowUp: [1, 0, 0, 0], ArrowDown: [-1, 0, 0, 0], ArrowLeft: [0, 0, 0, 1], ArrowRight: [0, 0, 0, -1],
};

/** What the gestures of input.js do here. */
export const spaceGestures = (space) => ({
  drag(dx, dy, { buttons, shiftKey, ctrlKey }) {
    const { eye, size } = space, unitsPerPixel = 2 * eye.distance * eye.slope(size.width / size.height) / size.height;
    if (shiftKey || buttons & 4) space.moveTo(eye.moved(eye.right, -dx * unitsPerPixel).moved(eye.up, dy * unitsPerPixel));
    else space.moveTo(eye[ctrlKey || buttons & 2 ? "turned" : "orbited"](-dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL));
  },
  zoom: (factor) => space.moveTo(space.eye.approached(factor)),
});

export function setUpFlight(space) {
  const { canvas } = space, held = new Set();
  let lastTime = 0, hurry = 1, flying = false;
  const advance = (seconds) => {
    const [ahead, aside, rise, turn] = [0, 1, 2, 3].map((i) => [...held].reduce((sum, code) => sum + FLIGHT_KEYS[code][i], 0));
    const eye = space.eye.turned(turn * TURN_SPEED * seconds, 0), step = hurry * clamp(eye.distance, 320, 4000) * seconds;
    const way = plus(plus([0, 0, rise], eye.forward, ahead), eye.right, aside);
    // The pivot stays where it is until it is near, so that flight slows down on the way in.
    space.moveTo(eye.moved(way, step).with({ distance: Math.max(eye.distance - Math.max(ahead, 0) * step, Math.min(eye.distance, 192)) }));
  };
  const fly = (time) => {
    flying = held.size > 0;
    if (!flying) return;
    advance(clamp((time - lastTime) / 1000, 0, 0.25));
    lastTime = time;
    requestAnimationFrame(fly);
  };
  document.addEventListener("keydown", (event) => {
    const { code, target } = event;
    hurry = event.shiftKey ? 4 : 1;
    if (canvas.hidden || !(code in FLIGHT_KEYS) || event.ctrlKey || event.metaKey || event.altKey || target.matches("[type=search], select")) return;
    if (code.startsWith("Arrow") && target !== canvas && target !== document.body) return;
    event.preventDefault();
    if (held.has(code)) return;
    held.add(code);
    advance(0.03);
    lastTime = performance.now();
    if (!flying) requestAnimationFrame(fly);
    flying = true;
  });
  document.addEventListener("keyup", (event) => {
    hurry = event.shiftKey ? 4 : 1;
    held.delete(event.code);
  });
  addEventListener("blur", () => held.clear());
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.ondblclick = ({ offsetX, offsetY }) => {
    const surface = space.surfaceAt(offsetX, offsetY);
    if (surface) space.moveTo(Eye.towards(space.eye.position, surface.position).approached(2));
  };
}
