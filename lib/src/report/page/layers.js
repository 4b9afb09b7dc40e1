// What can be drawn over the plan, and the switches for it.
import { COLOURINGS } from "./colouring.js";
import { SEVERITY_COLOURS, cssColour } from "./colours.js";
import { byId, element, grouped, swatch } from "./dom.js";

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

export const LAYERS = {
  findings: { name: "Findings", colour: SEVERITY_COLOURS.warning, on: true, count: (report) => report.lint.findings.length },
  leaks: { name: "Leak path", colour: SEVERITY_COLOURS.error, on: true, count: (report) => report.leaks.length },
  names: { name: "Location names", colour: "inherit", on: true, count: (report) => new Set(report.areas.map((area) => area.location)).size },
  portals: { name: "Portals", colour: "#12a150", on: true, count: (report) => report.portals.filter((portal) => portal.state === "working").length },
  failed: { name: "Dropped portals", colour: "#e020b4", on: true, count: (report) => report.portals.filter((portal) => portal.state !== "working").length },
  views: { name: "Worst views", colour: "#f0542d", on: false, count: (report) => report.views.length },
  volumes: { name: "Light volumes", colour: "#d9a400", on: false, count: (report) => report.lights.volumes.length },
  roofs: { name: "Roofs and beams", colour: "#8d93a1", on: false },
};

export function setUpLayers(state, plan) {
  const { report } = state;
  const layerSwitch = (id, layer, count) => {
    state.layers[id] = layer.on;
    if (count === 0) return null;
    const box = element("input", { type: "checkbox", id: `layer-${id}`, checked: layer.on });
    box.onchange = () => {
      state.layers[id] = box.checked;
      if (id === "roofs") plan.repaint();
      else plan.redraw();
    };
    const shownCount = count && id !== "names" ? grouped(count) : "";
    return element("label", {}, box, swatch(layer.colour), layer.name, element("span", { className: "count" }, shownCount));
  };
  byId("layer-list").append(element("div", {},
    Object.entries(LAYERS).map(([id, layer]) => layerSwitch(id, layer, layer.count?.(report))),
    Object.entries(ENTITY_LAYERS).reverse().map(([id, layer]) => layerSwitch(id, layer, state.entitiesByKind.get(id)?.length ?? 0))));

  const choice = byId("colouring");
  for (const [value, colouring] of Object.entries(COLOURINGS))
    if (colouring.applies(report)) choice.append(element("option", { value }, colouring.name));
  state.colouring = choice.value;
  choice.onchange = () => {
    state.colouring = choice.value;
    byId("legend").replaceChildren(...(COLOURINGS[choice.value].legend?.(report) ?? []).map(([rgb, text]) => {
      const step = element("span", {}, text);
      step.style.borderColor = cssColour(rgb);
      return step;
    }));
    plan.repaint();
  };
}
