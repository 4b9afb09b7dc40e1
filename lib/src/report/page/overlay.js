// Draws the layers over the plan, anew in each frame.
import { SEVERITY_COLOURS } from "./colours.js";
import { ENTITY_LAYERS, LAYERS } from "./layers.js";
import { plus } from "./vectors.js";
import { outlineOf } from "./viewport.js";

/** In units: how far above the cut a lamp may hang, and how far under a floor a thing is on another storey. */
const STOREY_SLACK = 56;
const FAINT = 0.3;
/** In pixels. Findings that are closer share a marker. */
const CLUSTER_SIZE = 30;

export class Overlay {
  /** What can be pointed at, the topmost last: `{ x, y, radius, items }`. */
  targets = [];
  #taken = [];

  constructor(context, state, viewport, backdrop, cut) {
    Object.assign(this, { context, state, viewport, backdrop, cut });
    const { layers, report, selection } = state;
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    if (layers.volumes) this.#volumes(report.lights.volumes.filter((light) => this.#strength(light.position) === 1));
    if (layers.portals) this.#portals(report.portals.filter((portal) => portal.state === "working"), LAYERS.portals.colour, 3);
    if (layers.failed) this.#portals(report.portals.filter((portal) => portal.state !== "working"), LAYERS.failed.colour, 4.5);
    for (const [kind, layer] of Object.entries(ENTITY_LAYERS))
      if (layers[kind]) this.#entities(state.entitiesByKind.get(kind) ?? [], layer, kind === "player");
    if (state.foundEntities) this.#entities(state.foundEntities, { colour: state.palette.accent, radius: 5 }, true);
    for (const view of report.views) if (layers.views || view === selection) this.#view(view);
    for (const [id, layer] of Object.entries(LAYERS))
      if (layers[id] && layer.onPlan) this.#shapes((layer.made ??= layer.shapes(state)), true);
    this.#shapes(state.shapes, false);
    if (selection?.type === "entity") this.#volumes(report.lights.volumes.filter((light) => light.entity === selection.number));
    if (layers.findings) this.#findings(state.shownFindings);
    if (layers.names && !state.eye) this.#names();
    if (selection?.position) this.#ring(selection.position);
    if (state.eye) this.#eye(state.eye);
  }

  /** 0 above the cut, faint under another floor, else 1. */
  #strength(position) {
    const depth = this.viewport.depth(position);
    if (depth > this.cut + STOREY_SLACK) return 0;
    return this.backdrop.raster.depthOver(position) > depth + STOREY_SLACK ? FAINT : 1;
  }

  #paint(fill, stroke, lineWidth, alpha = 1) {
    const { context } = this;
    Object.assign(context, { globalAlpha: alpha, fillStyle: fill, strokeStyle: stroke, lineWidth });
    if (fill) context.fill();
    if (stroke) context.stroke();
    context.globalAlpha = 1;
  }

  #outline(points) {
    this.context.beginPath();
    for (const [x, y] of outlineOf(points, this.viewport)) this.context.lineTo(x, y);
    this.context.closePath();
  }

  #badge(x, y, radius, colour, text, alpha = 1) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#paint(colour, "#fff", 1.5, alpha);
    Object.assign(context, { font: "bold 10px system-ui, sans-serif", fillStyle: "#fff" });
    if (text) context.fillText(text, x, y + 0.5);
    this.#taken.push([x - radius, y - radius, x + radius, y + radius]);
  }

  #volumes(lights) {
    for (const light of lights) {
      this.#outline(light.corners);
      this.#paint("#f5c21114", LAYERS.volumes.colour, 1);
    }
  }

  #portals(portals, colour, width) {
    const { viewport } = this;
    for (const portal of portals) {
      const x = viewport.x(portal.position), y = viewport.y(portal.position);
      if (!viewport.holds(x, y, portal.radius * viewport.scale) || portal.points.every((point) => viewport.depth(point) > this.cut)) continue;
      this.#outline(portal.points);
      this.#paint(`${colour}18`, colour, width * Math.min(1, 0.3 + 3 * viewport.scale), this.#strength(portal.position) || 1);
      this.targets.push({ x, y, radius: 6, items: [portal] });
    }
  }

  #entities(entities, layer, onEveryStorey = false) {
    const { context, viewport } = this, radius = layer.radius * Math.min(1.3, (layer.radius < 5 ? 0.2 : 0.5) + 3 * viewport.scale);
    for (const entity of entities) {
      const x = viewport.x(entity.position), y = viewport.y(entity.position);
      const strength = viewport.holds(x, y, radius) && (onEveryStorey ? 1 : this.#strength(entity.position));
      if (!strength) continue;
      this.targets.push({ x, y, radius, items: [entity] });
      if (radius < 2.2) {
        Object.assign(context, { fillStyle: layer.colour, globalAlpha: strength });
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      context.beginPath();
      if (entity.forward && viewport.view.depth === 2) {
        const angle = -Math.atan2(entity.forward[1], entity.forward[0]);
        context.arc(x, y, radius, angle + 1, angle - 1);
        context.lineTo(x + 2 * radius * Math.cos(angle), y + 2 * radius * Math.sin(angle));
        context.closePath();
      } else {
        context.arc(x, y, radius, 0, 2 * Math.PI);
      }
      this.#paint(layer.colour, layer.radius < 5 ? "#000000a0" : "#fff", layer.radius < 5 ? 0.8 : 1.5, strength);
    }
    context.globalAlpha = 1;
  }

  #view(view) {
    const x = this.viewport.x(view.position), y = this.viewport.y(view.position), { colour } = LAYERS.views;
    this.#outline(view.corners);
    this.#paint(`${colour}22`, colour, 1.5);
    this.#badge(x, y, 9, colour, view.rank);
    this.targets.push({ x, y, radius: 9, items: [view] });
  }

  /** Those of shapes.js. */
  #shapes(shapes, obeysCut) {
    const { context, viewport } = this;
    for (const { polygon, line, dot: point, colour, fill = 0, width = 0, radius, item, only3d } of shapes) {
      const points = polygon ?? line ?? [point];
      if (only3d || (obeysCut && !line && points.every((each) => viewport.depth(each) > this.cut + (point ? STOREY_SLACK : 0)))) continue;
      context.beginPath();
      if (point) context.arc(viewport.x(point), viewport.y(point), radius, 0, 2 * Math.PI);
      else for (const each of points) context.lineTo(viewport.x(each), viewport.y(each));
      if (polygon) context.closePath();
      if (fill > 0) this.#paint(colour, null, 0, fill / 2);
      if (width > 0) this.#paint(null, colour, width);
      if (point) this.#paint(colour, "#fff", 1.5);
      if (item) this.targets.push({ x: viewport.x(point), y: viewport.y(point), radius, items: [item] });
    }
  }

  /** Where the 3D view looks from, and which way. */
  #eye({ position, yaw }) {
    const ray = (turn) => plus(position, [Math.cos((yaw + turn) * Math.PI / 180), Math.sin((yaw + turn) * Math.PI / 180), 0], 44 / this.viewport.scale);
    this.#outline([position, ray(-40), ray(0), ray(40)]);
    this.#paint(`${this.state.palette.accent}40`, this.state.palette.accent, 1.5);
  }

  /** They come sorted by severity, so a cluster has the place and the colour of its worst. */
  #findings(findings) {
    const { viewport } = this, clusters = new Map(), cell = CLUSTER_SIZE / viewport.scale;
    for (const finding of findings) {
      const { position } = finding;
      if (!position || !viewport.holds(viewport.x(position), viewport.y(position), CLUSTER_SIZE)) continue;
      const key = Math.floor(position[viewport.view.right] / cell) * 1e6 + Math.floor(position[viewport.view.up] / cell);
      if (!clusters.get(key)?.push(finding)) clusters.set(key, [finding]);
    }
    for (const items of [...clusters.values()].reverse()) {
      const { position, severity } = items[0], x = viewport.x(position), y = viewport.y(position);
      const radius = (severity === "info" ? 5 : 7) + (items.length > 1 ? 2 : 0);
      const text = items.length > 99 ? "99+" : items.length > 1 ? items.length : severity === "info" ? "" : "!";
      const above = items.every((item) => viewport.depth(item.position) > this.cut + STOREY_SLACK);
      this.#badge(x, y, radius, SEVERITY_COLOURS[severity], text, above ? FAINT : 1);
      this.targets.push({ x, y, radius, items });
    }
  }

  /** Each name once, where there is most room for it. An area without a location shows its number if it is large. */
  #names() {
    const { context, viewport, state: { palette, report } } = this, written = new Set();
    Object.assign(context, { font: "600 11px system-ui, sans-serif", fillStyle: palette.ink, strokeStyle: palette.halo, lineWidth: 3.5 });
    for (const { area, position, room } of this.backdrop.areaMiddles) {
      const { location } = report.areas[area], text = location || `area ${area}`;
      if (room * viewport.scale < (location ? 7 : 30) || written.has(text)) continue;
      const x = viewport.x(position), half = context.measureText(text).width / 2 + 3;
      const isFree = (y) => !this.#taken.some(([left, top, right, bottom]) => left < x + half && right > x - half && top < y + 7 && bottom > y - 7);
      const y = [0, 17, -17].map((offset) => viewport.y(position) + offset).find(isFree);
      if (y === undefined) continue;
      written.add(text);
      this.#taken.push([x - half, y - 8, x + half, y + 8]);
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }

  #ring(position) {
    this.context.beginPath();
    this.context.arc(this.viewport.x(position), this.viewport.y(position), 15, 0, 2 * Math.PI);
    this.#paint(null, this.state.palette.halo, 7);
    this.#paint(null, this.state.palette.accent, 3);
  }

  /** The items of the topmost target near the pixel. */
  itemsAt(x, y) {
    return this.targets.findLast((target) => Math.hypot(target.x - x, target.y - y) <= target.radius + 3)?.items ?? [];
  }
}
