// The things that can be selected. Each has a `type`, and most have a `position`.
import { SEVERITY_COLOURS } from "./colours.js";
import { command, counted, element, positionText } from "./dom.js";
import { boundsOf } from "./viewport.js";

const EYE_HEIGHT = 68;
const PORTAL_STATES = {
  working: "Working portal",
  dropped: "Dropped portal: the same area is on both sides",
  useless: "Dropped portal: it is in no opening",
  superseded: "Dropped portal: others cover its opening",
};

const middleOf = (points) => {
  const { min, max } = boundsOf(points);
  return min.map((low, axis) => (low + max[axis]) / 2);
};

/** Gives the report's lists the fields that the page adds to them. */
export function prepareItems(report) {
  const severities = Object.keys(SEVERITY_COLOURS), { findings } = report.lint;
  findings.sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  for (const finding of findings) finding.type = "finding";
  for (const entity of report.entities) entity.type = "entity";
  for (const light of report.lights.volumes) light.position = middleOf(light.corners);
  for (const portal of report.portals) {
    const position = middleOf(portal.points);
    const radius = Math.max(...portal.points.map((point) => Math.hypot(...point.map((value, axis) => value - position[axis]))));
    Object.assign(portal, { type: "portal", position, radius });
  }
  report.views.forEach((view, i) => Object.assign(view, { type: "view", rank: i + 1, areas: view.reaches }));
  report.areas.forEach((area, number) => {
    const location = area.location.replace(/^(info_)?location[_-](?=\D)/i, "");
    Object.assign(area, { type: "area", number, location, areas: [number] });
  });
}

export function areaName(report, number) {
  const area = report.areas[number];
  return area ? (area.location ? `${area.location} (${number})` : `area ${number}`) : "";
}

export function summaryOf(report, item) {
  switch (item.type) {
    case "finding": return `${item.rule}: ${item.message}`;
    case "entity": return `${item.name || `entity ${item.number}`} (${item.classname})`;
    case "portal": return PORTAL_STATES[item.state];
    case "view": return `View ${item.rank}: ${counted(item.triangles, "triangle")}`;
    case "area": return areaName(report, item.number);
    default: return areaName(report, item.area) || "This spot";
  }
}

function detailsOf(item) {
  switch (item.type) {
    case "entity": return `Entity ${item.number}, at ${positionText(item.position)}`;
    case "portal": return `Entity ${item.entity}, primitive ${item.primitive}`;
    case "view": return `${counted(item.batches, "batch", "batches")} and ${counted(item.lights, "light")}, from the ${counted(item.areas.length, "area")} in colour`;
    case "area": return `${counted(item.triangles, "triangle")}, ${counted(item.entities, "entity", "entities")}, ${counted(item.lights, "light")}`;
    default: return `At ${positionText(item.position)}`;
  }
}

/** What the card over the plan says of anything but a finding. */
export function cardOf(report, item) {
  const eye = item.position?.map((value, axis) => value + (axis === 2 && item.type === "spot" ? EYE_HEIGHT : 0));
  return element("div", {},
    element("strong", {}, summaryOf(report, item)),
    element("div", { className: "muted" }, detailsOf(item)),
    eye ? command(item.viewpos ?? `setviewpos ${positionText(eye)} 0`) : null);
}

/** The points to bring into sight, and the one that must not be hidden; null if it has no place. */
export function placeOf(item) {
  if (item.bounds) {
    const { min, max } = item.bounds;
    return [[min, max], middleOf([min, max]).with(2, Math.min(max[2], min[2] + 256) - 40)];
  }
  return item.position ? [[item.position, ...(item.trail ?? item.corners ?? [])], item.position] : null;
}
