// What can be drawn over the plan and in 3D, and the switches for it.
import { changeLayerShapes } from "./changes.js";
import { COLOURINGS } from "./colouring.js";
import { SEVERITY_COLOURS, cssColour } from "./colours.js";
import { byId, element, grouped, swatch } from "./dom.js";
import { Kind } from "./facets.js";
import { readIntegers } from "./packed.js";
import { trailShapes } from "./shapes.js";
import { boundsOf, cornersOf, facesOf } from "./vectors.js";

/** By the kinds of markers.hpp, in the order of drawing. `radius` is in pixels. */
export const ENTITY_LAYERS = {
  model: { name: "Static models", colour: "#8d93a1", radius: 2, on: false },
  other: { name: "Other entities", colour: "#a08c78", radius: 2.5, on: false },
  location: { name: "Locations", colour: "#5f9ea0", radius: 3, on: false },
  logic: { name: "Triggers, targets", colour: "#d6609a", radius: 3, on: false },
  sound: { name: "Speakers", colour: "#19a7c4", radius: 3, on: false },
  item: { name: "Items", colour: "#2aa889", radius: 2.5, on: false },
  path: { name: "Path nodes", colour: "#b48be0", radius: 3, on: false },
  door: { name: "Doors", colour: "#b5651d", radius: 3, on: false },
  light: { name: "Lights", colour: "#f5c211", radius: 3.2, on: true },
  ai: { name: "AI", colour: "#8e44d6", radius: 5, on: true },
  player: { name: "Player start", colour: "#1769e0", radius: 6.5, on: true },
};

const portalsThat = (report, work) => report.portals.filter((portal) => (portal.state === "working") === work);
const portalShapes = (work) => function shapes({ report }) {
  return portalsThat(report, work).map((portal) => ({ polygon: portal.points, colour: this.colour, fill: 0.12, width: 2, through: work ? 0 : 0.25 }));
};

function toolShapes({ facets, report }) {
  const colours = report.materials.map(({ name }) => (/monster/.test(name) ? "#3fbf5a" : /clip/.test(name) ? "#e0523f" : /trig/.test(name) ? "#d6609a" : "#c9b458"));
  return [...facets.kind.keys()].filter((id) => facets.kind[id] === Kind.tool)
    .map((id) => ({ polygon: facets.polygon(id), colour: colours[facets.material[id]], fill: 0.12, width: 1 }));
}

/** Green where a way leads from a start, and yellow where only loot, an AI or a door says that the player comes. */
function reachShapes({ report }) {
  const numbers = readIntegers(report.reach), shapes = [];
  for (let i = 0, x = 0, y = 0, z = 1; i < numbers.length; i += 6) {
    const [dx, dy, dz, length, width, certain] = numbers.subarray(i, i + 6);
    [x, y, z] = [x + dx, y + dy, z + dz];
    shapes.push({ polygon: [[x, y, z], [x, y + width, z], [x + length, y + width, z], [x + length, y, z]], colour: certain ? "#19c37d" : "#e6c229", fill: 0.55 });
  }
  return shapes;
}

/**
 * `shapes(state)` gives what shapes.js describes, once, or whenever `source(state)` is another. The 3D view draws them,
 * and with `onPlan` so does the plan; overlay.js draws the other layers there in ways of its own. A layer whose `count`
 * is 0 is not listed.
 */
export const LAYERS = {
  changes: { name: "Changes", colour: "#8a4dff", on: true, onPlan: true, count: (report) => report.changes?.lines.length ?? 0, shapes: changeLayerShapes },
  findings: {
    name: "Findings", colour: SEVERITY_COLOURS.warning, on: true, count: (report) => report.lint.findings.length,
    source: (state) => state.shownFindings,
    shapes: (state) => state.shownFindings.filter((finding) => finding.position).reverse()
      .map((item) => ({ dot: item.position, colour: SEVERITY_COLOURS[item.severity], radius: item.severity === "info" ? 4 : 6, item })),
  },
  leaks: {
    name: "Leak path", colour: SEVERITY_COLOURS.error, on: true, onPlan: true, count: (report) => report.leaks.length,
    shapes: ({ report }) => report.leaks.flatMap((path) => trailShapes(path, SEVERITY_COLOURS.error)).map((shape) => ({ ...shape, width: shape.width - 1.5, through: 0.3 })),
  },
  names: { name: "Location names", colour: "inherit", on: true, count: (report) => new Set(report.areas.map((area) => area.location)).size },
  portals: { name: "Portals", colour: "#12a150", on: true, count: (report) => portalsThat(report, true).length, shapes: portalShapes(true) },
  failed: { name: "Dropped portals", colour: "#e020b4", on: true, count: (report) => portalsThat(report, false).length, shapes: portalShapes(false) },
  views: {
    name: "Worst views", colour: "#f0542d", on: false, count: (report) => report.views.length,
    shapes({ report }) { return report.views.map((item) => ({ dot: item.position, colour: this.colour, radius: 8, through: 0.5, item })); },
  },
  volumes: {
    name: "Light volumes", colour: "#d9a400", on: false, count: (report) => report.lights.volumes.length,
    shapes({ report }) { return report.lights.volumes.flatMap((light) => facesOf(cornersOf(boundsOf(light.corners)))).map((polygon) => ({ polygon, colour: this.colour, width: 1 })); },
  },
  reach: { name: "Reachable floor", colour: "#19c37d", on: false, onPlan: true, count: (report) => (report.reach ? undefined : 0), shapes: reachShapes },
  tools: { name: "Clip, trigger brushes", colour: "#e0523f", on: false, onPlan: true, shapes: toolShapes },
  roofs: { name: "Roofs and beams", colour: "#8d93a1", on: false },
};

/** In the order of drawing: `{ id, on, source, shapes }`. */
export function spaceLayers(state) {
  const dots = (entities, style) => () => entities.map((item) => ({ dot: item.position, ...style, item }));
  const own = Object.entries(LAYERS).filter(([, layer]) => layer.shapes).reverse()
    .map(([id, layer]) => ({ id, on: state.layers[id], source: layer.source?.(state), shapes: () => layer.shapes(state) }));
  return [
    ...Object.entries(ENTITY_LAYERS).map(([id, { colour, radius }]) =>
      ({ id, on: state.layers[id], shapes: dots(state.entitiesByKind.get(id) ?? [], { colour, radius }) })),
    { id: "found", on: state.foundEntities, source: state.foundEntities, shapes: dots(state.foundEntities, { colour: "#1e8bff", radius: 5, through: 0.6 }) },
    ...own,
  ];
}

export class LayerSwitches {
  #state;
  #stage;

  constructor(state, stage) {
    const { report } = state;
    this.#state = state;
    this.#stage = stage;
    const layerSwitch = (id, layer, count) => {
      if (count === 0) return null;
      const box = element("input", { type: "checkbox", id: `layer-${id}`, autocomplete: "off" });
      box.onchange = () => {
        state.layers[id] = box.checked;
        if (id === "roofs") stage.plan.repaint();
        stage.redraw();
        state.changed();
      };
      const shownCount = count && id !== "names" ? grouped(count) : "";
      return element("label", { className: id in LAYERS && !layer.shapes ? "if-plan" : "" }, box, swatch(layer.colour), layer.name, element("span", { className: "count" }, shownCount));
    };
    byId("layer-list").append(element("div", {},
      Object.entries(LAYERS).map(([id, layer]) => layerSwitch(id, layer, layer.count?.(report))),
      Object.entries(ENTITY_LAYERS).reverse().map(([id, layer]) => layerSwitch(id, layer, state.entitiesByKind.get(id)?.length ?? 0))));

    const choice = byId("colouring");
    for (const [value, colouring] of Object.entries(COLOURINGS))
      if (colouring.applies(report)) choice.append(element("option", { value }, colouring.name));
    this.usualColouring = choice.options[0].value;
    choice.onchange = () => this.set(choice.value, this.flipped);
  }

  /** The layers that are not as the page starts. */
  get flipped() { return Object.entries({ ...LAYERS, ...ENTITY_LAYERS }).filter(([id, layer]) => this.#state.layers[id] !== layer.on).map(([id]) => id); }

  set(colouring, flipped) {
    const state = this.#state, choice = byId("colouring");
    for (const [id, layer] of Object.entries({ ...LAYERS, ...ENTITY_LAYERS })) {
      state.layers[id] = layer.on !== flipped.includes(id);
      if (byId(`layer-${id}`)) byId(`layer-${id}`).checked = state.layers[id];
    }
    state.colouring = choice.value = [...choice.options].some((option) => option.value === colouring) ? colouring : this.usualColouring;
    byId("legend").replaceChildren(...(COLOURINGS[state.colouring].legend?.(state.report) ?? []).map(([rgb, text]) => {
      const step = element("span", {}, text);
      step.style.borderColor = cssColour(rgb);
      return step;
    }));
    this.#stage.repaint();
    state.changed();
  }
}
