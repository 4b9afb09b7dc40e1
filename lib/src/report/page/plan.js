// The canvas: what it shows, and when that is drawn.
import { Backdrop } from "./backdrop.js";
import { byId, grouped } from "./dom.js";
import { Kind } from "./facets.js";
import { Overlay } from "./overlay.js";
import { VIEWS, Viewport } from "./viewport.js";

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
  /** What is nearer than this depth is left out. */
  cut = Infinity;
  /** The place that was revealed, until the user moves the view. */
  #revealed = null;

  constructor(state) {
    this.#state = state;
    this.#fitted = state.core;
    this.canvas = byId("plan");
    this.#context = this.canvas.getContext("2d");
    this.viewport = new Viewport({ view: VIEWS.top, centre: [0, 0, 0], scale: 1, ...this.#size() });
    new ResizeObserver(() => {
      this.viewport = this.viewport.with(this.#size());
      if (this.#fitted) this.fit(this.#fitted);
      if (this.#revealed) this.#frameOn(this.#revealed);
      this.repaint();
    }).observe(this.canvas);
    this.setView("top");
  }

  #size() { return { width: Math.max(this.canvas.clientWidth, 1), height: Math.max(this.canvas.clientHeight, 1) }; }
  #inset() { return byId("layers").open && this.viewport.width > 600 ? 170 : 0; }

  moveTo(viewport) {
    this.viewport = viewport;
    this.#fitted = this.#revealed = null;
    this.#state.changed();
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

  /** The middle and the scale; nothing while it is fitted to the level proper. */
  get lookout() {
    const { centre, scale } = this.viewport;
    return this.#fitted === this.#state.core ? [] : [...centre.map(Math.round), Number(scale.toPrecision(4))];
  }

  set lookout(numbers) {
    const same = numbers.join() === this.lookout.join();
    if (numbers.length === 4 && numbers[3] > 0 && !same) this.moveTo(this.viewport.with({ centre: numbers.slice(0, 3), scale: numbers[3] }).zoomed(1));
  }

  setView(name) {
    this.viewport = this.viewport.with({ view: VIEWS[name], ...this.#size() });
    this.setCut(Infinity);
    if (this.#fitted) this.fit(this.#fitted);
  }

  setCut(depth) {
    this.cut = depth;
    this.#state.changed();
    this.repaint();
  }

  #frameOn(place) {
    const wanted = this.viewport.fitted([...place.points, ...place.context], this.#inset());
    const closest = this.viewport.width < 400 ? 0.2 : 0.6;
    // Around the thing itself, with as much of the level on its other side.
    const mirrored = place.context.map((point) => point.map((value, axis) => 2 * place.position[axis] - value));
    const centred = this.viewport.fitted([...place.points, ...place.context, ...mirrored], this.#inset());
    const chosen = centred.scale > closest / 2 ? centred : wanted;
    this.moveTo(chosen.zoomed(Math.min(1, closest / chosen.scale), (chosen.width + this.#inset()) / 2));
    this.#revealed = place;
  }

  /** Brings a place of items.js into sight. */
  reveal(place) {
    this.#frameOn(place);
    this.uncover(place.position);
    this.repaint();
  }

  /** If the cut or a surface hides the point, the cut moves to just before it. */
  uncover(position) {
    const { cells, facets, layers } = this.#state, { depth: axis, toward } = this.viewport.view, depth = this.viewport.depth(position);
    const at = (other) => position.with(axis, other * toward);
    const covers = cells.hits(at(1e6), at(depth + 8)).filter(({ id, front }) =>
      front && facets.kind[id] < Kind.sky && (!facets.overhead[id] || layers.roofs || axis !== 2));
    const nearest = covers.map(({ point }) => this.viewport.depth(point)).findLast((each) => each > depth + 32) ?? Infinity;
    if (this.cut >= depth && (this.cut < nearest || nearest === Infinity)) return;
    this.setCut(Math.floor(depth + 32));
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
      this.#backdrop = new Backdrop(state, viewport, this.cut, ratio);
      if (this.#fitted === state.extent) this.#overview = this.#backdrop;
      this.#restSoon(() => {
        this.#overview ??= new Backdrop(state, viewport.fitted(state.extent), this.cut, 0.75);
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
    this.#overlay = new Overlay(context, state, viewport, this.#backdrop, this.cut);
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
