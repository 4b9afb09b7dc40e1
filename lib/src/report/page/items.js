// The things that can be selected. Each has a `type`, and most have a `position`.
import { SEVERITY_COLOURS } from "./colours.js";
import { counted, element, positionText } from "./dom.js";
import { boundsOf, distanceBetween, middleOf, plus, radiusOf } from "./vectors.js";

/** A place is shown with this many of the nearest entities, so that some of the level is around it. */
const CONTEXT_ENTITIES = 6;
const PORTAL_STATES = {
  working: "Working portal",
  dropped: "Dropped portal: the same area is on both sides",
  useless: "Dropped portal: it is in no opening",
  superseded: "Dropped portal: others cover its opening",
};

/** Gives the report's lists the fields that the page adds to them. */
export function prepareItems(report) {
  const severities = Object.keys(SEVERITY_COLOURS), { findings } = report.lint;
  findings.sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  const names = Map.groupBy(report.entities, (entity) => entity.name);
  report.entities.forEach((entity, number) => {
    const key = /\D/.test(entity.name) && names.get(entity.name)[0] === entity ? entity.name : `${number}`;
    Object.assign(entity, { type: "entity", number, owner: number, key });
  });
  for (const twins of Map.groupBy(findings, (finding) => finding.id).values()) {
    twins.forEach((finding, i) => {
      const whole = finding.primitive === null && finding.entity > 0 ? report.entities[finding.entity] : null;
      Object.assign(finding, { type: "finding", key: i > 0 ? `${finding.id}-${i}` : finding.id, owner: whole?.number });
      // A finding about an entity's origin may lie far from its brushes.
      const holds = (bounds) => finding.position?.every((value, axis) => value > bounds.min[axis] - 64 && value < bounds.max[axis] + 64);
      if (whole?.bounds && holds(whole.bounds)) finding.bounds = whole.bounds;
    });
  }
  for (const light of report.lights.volumes) light.position = middleOf(light.corners);
  for (const portal of report.portals) {
    const position = middleOf(portal.points);
    const radius = Math.max(...portal.points.map((point) => Math.hypot(...point.map((value, axis) => value - position[axis]))));
    Object.assign(portal, { type: "portal", key: `${portal.entity}-${portal.primitive}`, position, radius });
  }
  report.changes?.lines.forEach((change, number) => {
    const entity = change.nodes.length === 1 ? report.entities[change.nodes[0].entity] : null;
    const corners = [change.bounds, entity?.number > 0 && entity.bounds].flatMap((bounds) => Object.values(bounds || {}));
    const before = change.nodes.flatMap((node) => node.before?.polygons?.flat() ?? (node.before?.origin ? [node.before.origin] : []));
    const bounds = corners.length > 0 ? boundsOf([...corners, ...before]) : null;
    Object.assign(change, { type: "change", key: `${number + 1}`, number, owner: entity?.number, position: bounds && middleOf(corners) });
    change.bounds = bounds && radiusOf([bounds.min, bounds.max]) > 1 ? bounds : null;
  });
  report.views = report.survey.views;
  report.views.forEach((view, i) => Object.assign(view, { type: "view", key: `${i + 1}`, rank: i + 1, areas: view.reaches }));
  report.areas.forEach((area, number) => {
    const location = area.location.replace(/^(info_)?location[_-](?=\D)/i, "");
    Object.assign(area, { type: "area", key: `${number}`, number, location, areas: [number] });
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
    case "change": return `${item.verb} ${item.subject}`;
    case "view": return `View ${item.rank}: ${counted(item.triangles, "triangle")}`;
    case "area": return areaName(report, item.number);
    default: return areaName(report, item.area) || "This spot";
  }
}

function detailsOf(report, item) {
  switch (item.type) {
    case "entity": return `Entity ${item.number}, ${item.position ? `at ${positionText(item.position)}` : "which has no place of its own"}`;
    case "change": return item.position ? `At ${positionText(item.position)}` : "It has no place in the level";
    case "portal": return `Entity ${item.entity}, primitive ${item.primitive}`;
    case "view": return `${counted(item.batches, "batch", "batches")} and ${counted(item.lights, "light")}, from the ${counted(item.areas.length, "area")} in colour`;
    case "area": return `${counted(item.triangles, "triangle")}, ${counted(item.entities, "entity", "entities")}, ${counted(item.lights, "light")}`;
    default: return [
      item.primitive >= 0 && `Entity ${item.entity}, primitive ${item.primitive}`,
      report.materials[item.material]?.name,
      `at ${positionText(item.position)}`,
    ].filter(Boolean).join(" · ");
  }
}

/** What the card over the stage says of anything but a finding. */
export const cardOf = (report, item) =>
  element("div", {}, element("strong", {}, summaryOf(report, item)), element("div", { className: "muted" }, detailsOf(report, item)));

const listsByField = (report) =>
  ({ finding: report.lint.findings, entity: report.entities, portal: report.portals, cost: report.views, area: report.areas, change: report.changes?.lines ?? [] });

/** The field of the address that names an item. Names and fingerprints outlast most edits of the map. */
export function keyOf(item) {
  if (item.type === "spot") return { spot: item.position.map((value) => Math.round(10 * value) / 10).join() };
  return { [item.type === "view" ? "cost" : item.type]: item.key };
}

/** The item that the fields of an address name, or null. */
export function itemIn(state, fields) {
  for (const [field, items] of Object.entries(listsByField(state.report)))
    if (fields[field]) return items.find((item) => item.key === fields[field]) ?? null;
  const position = fields.spot?.split(",").map(Number);
  if (position?.length !== 3 || !position.every(Number.isFinite)) return null;
  const [hit] = [[0, 0, 2], [0, 2, 0], [2, 0, 0]].flatMap((way) => state.cells.hits(plus(position, way), plus(position, way, -1)));
  return hit ? state.facets.spot(hit.id, position) : null;
}

/**
 * Where an item is, or null: the `position` that must not be hidden, the points of the thing itself as `own`, those with
 * its trail as `points`, and some of the level around it as `context`.
 */
export function placeOf({ located }, item) {
  if (item.type === "area") {
    const { min, max } = item.bounds;
    return { position: middleOf([min, max]).with(2, Math.min(max[2], min[2] + 256) - 40), own: [min, max], points: [min, max], context: [] };
  }
  const { position } = item;
  if (!position) return null;
  const polygonsAs = (role) => (item.highlights ?? []).filter((each) => each.role === role).flatMap((each) => each.polygon);
  const faults = polygonsAs("fault"), own = faults.length > 0 ? faults : [...polygonsAs("subject"), ...(item.points ?? Object.values(item.bounds ?? {}))];
  const points = [position, ...own, ...(item.trail ?? item.corners ?? [])];
  const others = located.map((entity) => [distanceBetween(entity.position, position), entity.position]).sort((a, b) => a[0] - b[0]);
  const reach = 2 * Math.max((others[1] ?? others[0])?.[0] ?? 0, 128, radiusOf(points));
  return { position, own, points, context: others.slice(0, CONTEXT_ENTITIES).filter(([distance]) => distance <= reach).map(([, point]) => point) };
}
