// The mouse, fingers and keys on the stage.
import { byId, element, positionText } from "./dom.js";
import { areaName, summaryOf } from "./items.js";
import { spaceGestures } from "./space_input.js";
import { VIEWS } from "./viewport.js";

const PAN_STEP = 80, ZOOM_STEP = 1.4, CLICK_SLACK = 4;

export const planGestures = (plan) => ({
  drag: (dx, dy) => plan.moveTo(plan.viewport.panned(dx, dy)),
  zoom: (factor, x, y) => plan.moveTo(plan.viewport.zoomed(factor, x, y)),
});

function showWhatIsAt(state, view, x, y) {
  const items = view.itemsAt(x, y), surface = view.surfaceAt(x, y), tip = byId("tip"), { canvas } = view, stage = canvas.parentElement;
  byId("pointer").textContent = surface ? [areaName(state.report, surface.area), positionText(surface.position)].filter(Boolean).join(" · ") : "";
  canvas.classList.toggle("pointing", items.length > 0);
  tip.hidden = items.length === 0;
  if (tip.hidden) return;
  const lines = items.slice(0, 3).map((item) => element("div", {}, summaryOf(state.report, item)));
  if (items.length > 1) lines.push(element("div", { className: "muted" }, `Click to step through all ${items.length}`));
  tip.replaceChildren(...lines);
  const top = canvas.offsetTop + y;
  tip.style.left = `${Math.max(0, Math.min(canvas.offsetLeft + x + 14, stage.clientWidth - 350))}px`;
  tip.style.top = `${top + 16 + tip.offsetHeight > stage.clientHeight ? top - 12 - tip.offsetHeight : top + 16}px`;
}

/** `view` is the plan or the 3D view. `pick` gets what was clicked, or null. */
export function setUpPointer(state, view, gestures, pick) {
  const { canvas } = view, fingers = new Map();
  let travelled = 0;
  canvas.onpointerdown = (event) => {
    if (event.button === 2 && !canvas.oncontextmenu) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
    if (fingers.size === 1) travelled = 0;
    view.held = byId("tip").hidden = true;
  };
  canvas.onpointermove = (event) => {
    const { pointerId, offsetX: x, offsetY: y } = event;
    if (!fingers.has(pointerId)) return showWhatIsAt(state, view, x, y);
    const [lastX, lastY] = fingers.get(pointerId), other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    fingers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - lastX, y - lastY);
    const spread = (fromX, fromY) => Math.max(1, Math.hypot(fromX - other[0], fromY - other[1]));
    return other ? gestures.zoom(spread(x, y) / spread(lastX, lastY), ...other) : gestures.drag(x - lastX, y - lastY, event);
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId, type, button, offsetX: x, offsetY: y }) => {
    if (fingers.delete(pointerId) && travelled < CLICK_SLACK && type === "pointerup" && button === 0) {
      const items = view.itemsAt(x, y);
      pick(items[(items.indexOf(state.selection) + 1) % items.length] ?? view.surfaceAt(x, y));
    }
    view.held = fingers.size > 0;
  };
  canvas.onpointerleave = () => { byId("tip").hidden = true; };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    gestures.zoom(ZOOM_STEP ** (-pixels / 120), event.offsetX, event.offsetY);
  }, { passive: false });
}

export function setUpButtons(stage) {
  for (const button of document.querySelectorAll("[data-view]")) button.onclick = () => stage.setView(button.dataset.view);
  byId("fit").onclick = () => stage.active.fit();
  byId("cut").oninput = () => stage.setCut(Number(byId("cut").value));
  byId("storey-up").onclick = () => stage.stepStorey(1);
  byId("storey-down").onclick = () => stage.stepStorey(-1);
}

/** `pageKeys` are more keys that work wherever the focus is, except in a field. */
export function setUpKeys(stage, pageKeys) {
  const { plan } = stage, pan = (dx, dy) => () => planGestures(plan).drag(dx * PAN_STEP, dy * PAN_STEP);
  const zoom = (factor) => () => (stage.view === "3d" ? spaceGestures(stage.space) : planGestures(plan)).zoom(factor);
  const anywhere = {
    ...pageKeys,
    ...Object.fromEntries([...Object.keys(VIEWS), "3d"].map((name, i) => [i + 1, () => stage.setView(name)])),
    0: () => {
      stage.active.fit();
      stage.setCut(Infinity);
    },
    v: () => stage.changeSide(),
    "+": zoom(ZOOM_STEP), "=": zoom(ZOOM_STEP), "-": zoom(1 / ZOOM_STEP),
    PageUp: () => stage.stepStorey(1), PageDown: () => stage.stepStorey(-1),
  };
  const onPlan = { ArrowLeft: pan(1, 0), ArrowRight: pan(-1, 0), ArrowUp: pan(0, 1), ArrowDown: pan(0, -1) };
  document.onkeydown = (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("[type=search], select")) return;
    const pans = target === plan.canvas || (target === document.body && stage.active === plan);
    const action = anywhere[key] ?? (pans ? onPlan[key] : null);
    if (!action) return;
    event.preventDefault();
    action();
  };
}

/** Enter or Down in a search field goes to the first row of its list, and Up and Down go from row to row. */
export function setUpListKeys(field, list) {
  const rows = () => [...list.querySelectorAll("button.row")].filter((row) => !row.closest("details:not([open])"));
  const choose = (row) => {
    row?.focus();
    if (row?.ariaExpanded !== "true") row?.click();
  };
  field.onkeydown = (event) => {
    if (event.key === "Escape") field.blur();
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    list.querySelector("details")?.setAttribute("open", "");
    choose(rows()[0]);
  };
  list.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key], all = step ? rows() : [], at = all.indexOf(event.target);
    if (at < 0) return;
    event.preventDefault();
    if (at + step < 0) field.focus();
    else choose(all[at + step]);
  };
}
