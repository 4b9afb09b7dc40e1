// The mouse, fingers and keys on the plan.
import { byId, element, positionText } from "./dom.js";
import { areaName, summaryOf } from "./items.js";
import { VIEWS } from "./viewport.js";

const PAN_STEP = 80, ZOOM_STEP = 1.4, CLICK_SLACK = 4;

function showWhatIsAt(state, plan, x, y) {
  const items = plan.itemsAt(x, y), surface = plan.surfaceAt(x, y), tip = byId("tip");
  byId("pointer").textContent = surface ? [areaName(state.report, surface.area), positionText(surface.position)].filter(Boolean).join(" · ") : "";
  plan.canvas.classList.toggle("pointing", items.length > 0);
  tip.hidden = items.length === 0;
  if (tip.hidden) return;
  const lines = items.slice(0, 3).map((item) => element("div", {}, summaryOf(state.report, item)));
  if (items.length > 1) lines.push(element("div", { className: "muted" }, `Click to step through all ${items.length}`));
  tip.replaceChildren(...lines);
  tip.style.left = `${Math.max(0, Math.min(x + 14, plan.viewport.width - 350))}px`;
  tip.style.top = `${y + 16 + tip.offsetHeight > plan.viewport.height ? y - 12 - tip.offsetHeight : y + 16}px`;
}

export function setUpPointer(state, plan, select) {
  const { canvas } = plan, fingers = new Map();
  let travelled = 0;
  const pick = (x, y) => {
    const items = plan.itemsAt(x, y), surface = plan.surfaceAt(x, y);
    select(items[(items.indexOf(state.selection) + 1) % items.length] ?? (surface && { type: "spot", ...surface }));
  };
  canvas.onpointerdown = (event) => {
    if (event.button === 2) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
    if (fingers.size === 1) travelled = 0;
    plan.held = byId("tip").hidden = true;
  };
  canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    if (!fingers.has(pointerId)) return showWhatIsAt(state, plan, x, y);
    const [lastX, lastY] = fingers.get(pointerId), other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    fingers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - lastX, y - lastY);
    const spread = (fromX, fromY) => Math.max(1, Math.hypot(fromX - other[0], fromY - other[1]));
    return plan.moveTo(other ? plan.viewport.zoomed(spread(x, y) / spread(lastX, lastY), ...other) : plan.viewport.panned(x - lastX, y - lastY));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (fingers.delete(event.pointerId) && travelled < CLICK_SLACK && event.type === "pointerup") pick(event.offsetX, event.offsetY);
    plan.held = fingers.size > 0;
  };
  canvas.onpointerleave = () => { byId("tip").hidden = true; };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    plan.moveTo(plan.viewport.zoomed(ZOOM_STEP ** (-pixels / 120), event.offsetX, event.offsetY));
  }, { passive: false });
}

export function setUpButtons(plan) {
  for (const button of document.querySelectorAll("[data-view]")) button.onclick = () => plan.setView(button.dataset.view);
  byId("fit").onclick = () => plan.fit();
  byId("cut").oninput = () => plan.setCut(Number(byId("cut").value));
  byId("storey-up").onclick = () => plan.stepStorey(1);
  byId("storey-down").onclick = () => plan.stepStorey(-1);
}

/** `pageKeys` are more keys that work wherever the focus is, except in a field. */
export function setUpKeys(plan, pageKeys) {
  const pan = (dx, dy) => () => plan.moveTo(plan.viewport.panned(dx * PAN_STEP, dy * PAN_STEP));
  const zoom = (factor) => () => plan.moveTo(plan.viewport.zoomed(factor));
  const anywhere = {
    ...pageKeys,
    ...Object.fromEntries(Object.keys(VIEWS).map((name, i) => [i + 1, () => plan.setView(name)])),
    0: () => {
      plan.fit();
      plan.setCut(Infinity);
    },
    "+": zoom(ZOOM_STEP), "=": zoom(ZOOM_STEP), "-": zoom(1 / ZOOM_STEP),
  };
  const onPlan = {
    ArrowLeft: pan(1, 0), ArrowRight: pan(-1, 0), ArrowUp: pan(0, 1), ArrowDown: pan(0, -1),
    PageUp: () => plan.stepStorey(1), PageDown: () => plan.stepStorey(-1),
  };
  document.onkeydown = (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("[type=search], select")) return;
    const action = anywhere[key] ?? (target === plan.canvas || target === document.body ? onPlan[key] : null);
    if (!action) return;
    event.preventDefault();
    action();
  };
}
