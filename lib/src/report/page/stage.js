// The plan and the 3D view, of which one fills the stage, and the controls that they share.
import { byId } from "./dom.js";
import { Eye } from "./eye.js";
import { Plan } from "./plan.js";
import { Space } from "./space.js";
import { boundsOf } from "./vectors.js";
import { VIEWS } from "./viewport.js";

/** In units above a floor: over the doors' handles, and under the next storey. */
const CUT_HEIGHT = 72;

export class Stage {
  /** One of VIEWS, or "3d". */
  view = "top";
  plan;
  /** Made when first shown. */
  space = null;
  #state;
  #onSpace;
  /** Whether the 3D view shows the selection from its second choice of place. */
  #otherSide = false;

  constructor(state, onSpace) {
    this.#state = state;
    this.#onSpace = onSpace;
    this.plan = new Plan(state);
  }

  get active() { return this.view === "3d" ? this.space : this.plan; }
  get #all() { return this.view === "3d" ? [this.plan, this.space] : [this.plan]; }

  /** In 3D, the plan is an inset that shows where the eye is. */
  setView(name) {
    if (name === this.view) return;
    byId("space").hidden = name !== "3d";
    if (name === "3d" && !this.space) {
      this.space = Space.create(this.#state);
      if (this.space) this.#onSpace(this.space);
    }
    if (name === "3d" && !this.space) {
      byId("space").hidden = true;
      byId("no-webgl").hidden = false;
      return;
    }
    this.view = name;
    byId("no-webgl").hidden = true;
    if (name === "3d" && byId("space").clientWidth < 900) byId("layers").open = false;
    document.body.classList.toggle("in-3d", name === "3d");
    this.plan.setView(name === "3d" ? "top" : name);
    this.space?.repaint();
    this.reveal();
  }

  /** Moves to the selection. */
  reveal() {
    const { selection, place } = this.#state;
    this.#otherSide = false;
    if (place) this.plan.reveal(place);
    if (place && this.view === "3d") this.space.reveal(selection, place);
  }

  /** Between the player's view of the selection and that from above. */
  changeSide() {
    if (this.view !== "3d") return this.setView("3d");
    this.#otherSide = !this.#otherSide;
    return this.#state.place && this.space.reveal(this.#state.selection, this.#state.place, this.#otherSide);
  }

  redraw() { for (const each of this.#all) each.redraw(); }
  repaint() { for (const each of this.#all) each.repaint(); }

  #cutRange() {
    const { depth, toward } = this.plan.viewport.view;
    const [low, high] = Object.values(boundsOf(this.#state.extent)).map((corner) => corner[depth] * toward).sort((a, b) => a - b);
    return { min: Math.floor(low), max: Math.ceil(high) + 1 };
  }

  /** Hides what is nearer than this depth, or in 3D higher. */
  setCut(depth) {
    const { min, max } = this.#cutRange();
    this.active.setCut(depth >= max ? Infinity : Math.max(min, Math.round(depth)));
  }

  /** `direction` is 1 for up or nearer, and -1 for down. With nothing cut away, it counts from the selection's storey. */
  stepStorey(direction) {
    const { storeys, place } = this.#state, { cut } = this.active, { max } = this.#cutRange();
    if (this.plan.viewport.view !== VIEWS.top) return this.setCut(Math.min(cut, max) + 128 * direction);
    const height = cut === Infinity && place && !this.#state.stepped ? place.position[2] + 8 : cut - 1;
    const cuts = storeys.map((floor) => floor + CUT_HEIGHT).filter((each) => each < max);
    const onCut = cuts.indexOf(cut), now = onCut >= 0 ? onCut : height === Infinity ? cuts.length : storeys.findLastIndex((floor) => floor <= height);
    this.#state.stepped = true;
    return this.setCut(cuts[Math.max(Math.min(now + direction, cuts.length - (direction < 0 ? 1 : 0)), 0)] ?? Infinity);
  }

  /** Where it looks from, in a few numbers; none while the plan is fitted to the level. */
  get lookout() {
    if (this.view !== "3d") return this.plan.lookout;
    const { position, yaw, pitch, distance, fov } = this.space.eye;
    return [...position, yaw, pitch, distance, ...(fov ? [fov] : [])].map((number) => Math.round(10 * number) / 10);
  }

  set lookout(numbers) {
    const [yaw, pitch, distance, fov] = numbers.slice(3);
    if (this.view !== "3d") this.plan.lookout = numbers;
    else if (numbers.length >= 6) this.space.moveTo(new Eye({ position: numbers.slice(0, 3), yaw, pitch, distance, fov: fov > 1 && fov < 179 ? fov : null }));
  }

  /** Makes the buttons and the slider say what is shown. */
  showControls() {
    const { cut } = this.active, { depth, toward } = this.plan.viewport.view, slider = Object.assign(byId("cut"), this.#cutRange());
    for (const button of document.querySelectorAll("[data-view]")) button.ariaPressed = button.dataset.view === this.view;
    byId("cut-name").textContent = "XYZ"[depth];
    slider.value = cut === Infinity ? slider.max : cut;
    slider.ariaValueText = byId("cut-value").value = cut === Infinity ? "all" : `${cut * toward}`;
    const eye = this.view === "3d" ? this.space.eye : null;
    if (eye !== this.#state.eye) this.plan.redraw();
    this.#state.eye = eye;
  }
}
