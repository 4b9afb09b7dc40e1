// The canvas: what it shows, and when that is drawn.
import { Backdrop } from "./backdrop.js";
import { byId, grouped } from "./dom.js";
import { Overlay } from "./overlay.js";
import { VIEWS, Viewport, boundsOf } from "./viewport.js";

/** In units above a floor: over the doors' handles, and under the next storey. */
const CUT_HEIGHT = 72;
const REST_MILLISECONDS = 120;
const MOST_PIXELS = 3e6;

export class Plan {
  #state;
  #context;
  /** A sharp picture of what was in sight at the last rest, and a coarse one of everything to fill in around it. */
  #backdrop = null;
  #overview = null;
  #overlay = null;
  #frame = 0;
  #restTimer = 0;
  /** The points that the view is fitted to, until the user moves it. */
  #fitted;
  /** While it is, the view does not come to rest. */
  held = false;

  constructor(state) {
    this.#state = state;
    this.#fitted = state.core;
    this.canvas = byId("plan");
    this.#context = this.canvas.getContext("2d");
    this.viewport = new Viewport({ view: VIEWS.top, centre: [0, 0, 0], scale: 1, ...this.#size() });
    new ResizeObserver(() => {
      this.viewport = this.viewport.with(this.#size());
      if (this.#fitted) this.fit(this.#fitted);
      this.repaint();
    }).observe(this.canvas);
    this.setView("top");
  }

  #size() { return { width: Math.max(this.canvas.clientWidth, 1), height: Math.max(this.canvas.clientHeight, 1) }; }
  #inset() { return byId("layers").open && this.viewport.width > 600 ? 170 : 0; }

  moveTo(viewport) {
    this.viewport = viewport;
    this.#fitted = null;
    this.redraw();
    this.#restSoon(() => {
      this.#backdrop = null;
      this.redraw();
    });
  }

  /** By default to the level proper, and if it is fitted to that already, to everything. */
  fit(points = this.#fitted === this.#state.core ? this.#state.extent : this.#state.core) {
    this.moveTo(this.viewport.fitted(points, this.#inset()));
    this.#fitted = points;
  }

  setView(name) {
    const view = VIEWS[name], { min, max } = boundsOf(this.#state.extent);
    for (const button of document.querySelectorAll("[data-view]")) button.ariaPressed = button.dataset.view === name;
    this.viewport = this.viewport.with({ view });
    const [low, high] = [min, max].map((corner) => this.viewport.depth(corner)).sort((a, b) => a - b);
    Object.assign(byId("cut"), { min: Math.floor(low), max: Math.ceil(high) + 1 });
    byId("cut-name").textContent = "XYZ"[view.depth];
    this.setCut(Infinity);
    if (this.#fitted) this.fit(this.#fitted);
  }

  /** Hides what is nearer than this depth. */
  setCut(depth) {
    const slider = byId("cut"), all = depth >= Number(slider.max);
    slider.value = all ? slider.max : Math.round(depth);
    this.#state.cut = all ? Infinity : Number(slider.value);
    slider.ariaValueText = byId("cut-value").value = all ? "all" : `${slider.value * this.viewport.view.toward}`;
    this.repaint();
  }

  /** `direction` is 1 for up or nearer, and -1 for down. */
  stepStorey(direction) {
    const { cut, storeys } = this.#state, now = Number(byId("cut").value);
    if (this.viewport.view !== VIEWS.top) return this.setCut(now + 128 * direction);
    const cuts = storeys.map((height) => height + CUT_HEIGHT);
    return this.setCut(direction > 0 ? cuts.find((each) => each > cut) ?? Infinity : cuts.findLast((each) => each < now) ?? cut);
  }

  /** Brings the points into sight. If something hides `position`, the cut moves to just before it. */
  reveal(points, position) {
    const wanted = this.viewport.fitted(points, this.#inset());
    const scale = Math.min(wanted.scale, this.viewport.scale > 0.3 ? this.viewport.scale : 0.6);
    this.moveTo(wanted.zoomed(scale / wanted.scale, (wanted.width + this.#inset()) / 2));
    const depth = this.viewport.depth(position);
    const over = this.#backdrop?.raster.surfaceOver(position) ?? this.#overview?.raster.surfaceOver(position);
    const inSight = over && depth <= this.#state.cut && this.viewport.depth(over.position) <= depth + 32;
    if (inSight) this.repaint();
    else this.setCut(depth + 32);
  }

  itemsAt(x, y) { return this.#overlay?.itemsAt(x, y) ?? []; }
  surfaceAt(x, y) { return this.#backdrop?.raster.surfaceOver(this.viewport.pointAt(x, y)) ?? null; }

  /** After a change to the floors and walls. */
  repaint() {
    this.#backdrop = this.#overview = null;
    this.redraw();
  }

  /** After a change to what lies over them. */
  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #restSoon(action) {
    clearTimeout(this.#restTimer);
    this.canvas.ariaBusy = true;
    this.#restTimer = setTimeout(() => (this.held ? this.#restSoon(action) : action()), REST_MILLISECONDS);
  }

  #draw() {
    const { canvas, viewport } = this, context = this.#context, state = this.#state;
    if (!this.#backdrop) {
      const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (viewport.width * viewport.height)));
      this.#backdrop = new Backdrop(state, viewport, ratio);
      if (this.#fitted === state.extent) this.#overview = this.#backdrop;
      this.#restSoon(() => {
        this.#overview ??= new Backdrop(state, viewport.fitted(state.extent), 0.75);
        canvas.ariaBusy = false;
      });
    }
    const width = Math.round(viewport.width * devicePixelRatio), height = Math.round(viewport.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, viewport.width, viewport.height);
    if (this.#overview !== this.#backdrop) this.#overview?.draw(context, viewport);
    this.#backdrop.draw(context, viewport);
    this.#drawGrid();
    this.#overlay = new Overlay(context, state, viewport, this.#backdrop);
  }

  /** The grid has the spacing of the scale bar: a power of two, as in the editors. */
  #drawGrid() {
    const { left, top, scale, width, height } = this.viewport, context = this.#context;
    const units = 2 ** Math.floor(Math.log2(240 / scale)), pixels = units * scale, metres = units * 0.0254;
    byId("scale").style.width = `${pixels}px`;
    byId("scale").textContent = `${grouped(units)} u · ${grouped(Number(metres.toPrecision(2)))} m`;
    context.fillStyle = this.#state.palette.grid;
    for (let line = 0; line * pixels < Math.max(width, height) + pixels; line++) {
      context.fillRect(Math.round(line * pixels - (left % units) * scale), 0, 1, height);
      context.fillRect(0, Math.round(line * pixels + (top % units) * scale), width, 1);
    }
  }
}
