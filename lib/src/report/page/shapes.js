// What is drawn for the selection, on the plan and in 3D alike. A shape has a `colour` as "#rrggbb", and is one of:
//   { polygon, fill, width, striped }   convex; `fill` is an opacity, and `width` that of its edge in pixels
//   { line, width }                     through points
//   { dot, radius, ring, item }         `radius` in pixels; a click on it selects `item`
// `through` is how much of it shows through walls in 3D, from 0 to 1. With `only3d`, the plan leaves it out.
import { Kind } from "./facets.js";
import { readMesh } from "./packed.js";
import { cornersOf, facesOf, placed } from "./vectors.js";

export const ROLE_STYLES = {
  other: { colour: "#1e8bff", fill: 0.3, width: 2, through: 0.35 },
  subject: { colour: "#ffb400", fill: 0.42, width: 2.5, through: 0.45 },
  fault: { colour: "#ff1744", fill: 0.85, width: 3, through: 0.6, striped: true },
};
export const TRAIL_COLOUR = "#ff1744";
/** With more faces, a thing is tinted without its edges. */
const MOST_OUTLINED_FACES = 200;

export const boxShapes = (bounds, style) => facesOf(cornersOf(bounds)).map((polygon) => ({ ...style, polygon }));

export const trailShapes = (line, colour) =>
  [{ line, colour: "#ffffff", width: 7, through: 0.5 }, { line, colour, width: 4, through: 0.75 }];

function modelTriangles({ models }, entity) {
  const { text } = models[entity.model] ?? {};
  if (!text) return [];
  const { points, indices } = readMesh(text), corner = (i) => placed(entity.placement, points.subarray(3 * indices[i], 3 * indices[i] + 3));
  return Array.from({ length: indices.length / 3 }, (_, triangle) => [0, 1, 2].map((i) => corner(3 * triangle + i)));
}

/** The faces of an entity, or of one of its primitives; its box if the page has none of them. */
export function nodeShapes({ facets, report }, entity, primitive, bounds, style) {
  const polygons = primitive === null ? modelTriangles(report, report.entities[entity]) : [];
  for (let id = 0; id < facets.count; id++) {
    if (facets.entity[id] === entity && facets.material[id] >= 0 && (primitive === null || facets.primitive[id] === primitive))
      polygons.push(facets.polygon(id));
  }
  if (polygons.length === 0) return bounds ? boxShapes(bounds, { ...style, fill: style.fill / 3 }) : [];
  if (polygons.length <= MOST_OUTLINED_FACES && polygons.some((polygon) => polygon.length > 3))
    return polygons.map((polygon) => ({ ...style, polygon }));
  return [
    ...polygons.map((polygon) => ({ ...style, polygon, fill: 0.6, width: 0, through: 0.15, only3d: true })),
    ...(bounds ? boxShapes(bounds, { ...style, fill: 0, width: 1.5 }) : []),
  ];
}

function findingShapes(state, finding) {
  const highlights = finding.highlights ?? [], hasFault = highlights.some((each) => each.role === "fault");
  // Around an opening, whole brushes would fill the picture with their colour.
  const lesser = finding.trail ? { fill: 0.08, width: 1.5, through: 0.2 } : { fill: 0.22 };
  const shapes = Object.entries(ROLE_STYLES).flatMap(([role, style]) =>
    highlights.filter((each) => each.role === role).map(({ polygon }) => ({ ...style, polygon, ...(hasFault && role !== "fault" && lesser) })));
  if (!highlights.some((each) => each.role === "subject") && (finding.entity > 0 || finding.primitive !== null))
    shapes.unshift(...nodeShapes(state, finding.entity, finding.primitive, finding.bounds, ROLE_STYLES.subject));
  return finding.trail ? [...shapes, ...trailShapes(finding.trail, TRAIL_COLOUR)] : shapes;
}

export function shapesOf(state, item) {
  const { subject } = ROLE_STYLES;
  switch (item?.type) {
    case "finding": return findingShapes(state, item);
    case "entity": return item.number > 0 ? nodeShapes(state, item.number, null, item.bounds, subject) : [];
    case "portal": return [{ ...subject, polygon: item.points }];
    case "spot": return item.primitive >= 0 && state.facets.kind[item.id] !== Kind.sky
      ? nodeShapes(state, item.entity, item.primitive, null, { ...subject, fill: 0.2, only3d: true })
      : [];
    default: return [];
  }
}
