// Finds where a player could stand to look at something.
import { Kind } from "./facets.js";
import { Cells } from "./rays.js";
import { RADIANS, anglesTowards, between, boundsOf, clamp, cornersOf, distanceBetween, dot, meanOf, middleOf, minus, normalOf, plus, radiusOf, unit } from "./vectors.js";

export const EYE_HEIGHT = 68;
const PLAYER_HEIGHT = 74, PLAYER_RADIUS = 16;
/** What it costs a place that detail, or a sealing wall, hides the subject. Twice the best distance costs 0.7. */
const COST_OF_DETAIL = 2.5, COST_OF_WALL = 5, COST_OF_FLYING = 0.6;
const MOST_PLACES_TRIED = 300, MOST_SAMPLES = 24;

/** What is to be seen of an item: `samples` to look at, of which the share `enough` should show. */
function subjectOf(item) {
  const polygonsAs = (role) => (item.highlights ?? []).filter((each) => each.role === role).map((each) => each.polygon);
  const faults = polygonsAs("fault"), polygons = faults.length > 0 ? faults : polygonsAs("subject");
  const isOwn = (facets, id) => item.owner > 0 && facets.entity[id] === item.owner;
  if (polygons.length > 0 || item.type === "portal") {
    const all = polygons.length > 0 ? polygons : [item.points], isFlat = all.length === 1 || faults.length > 0;
    const samples = all.flatMap((polygon) => [meanOf(polygon), ...polygon.map((point) => between(meanOf(polygon), point, 0.7))]);
    return { points: all.flat(), samples, enough: isFlat ? 0.8 : 0.2, normal: isFlat ? normalOf(all[0]) : null, isOwn: () => false };
  }
  const around = { min: plus(item.position, [-8, -8, -8]), max: plus(item.position, [8, 8, 8]) };
  const points = cornersOf(item.bounds ?? around), middle = middleOf(points);
  return { points, samples: [middle, ...points.map((point) => between(middle, point, 0.8))], enough: 0.55, normal: null, isOwn };
}

class Surroundings {
  constructor({ facets, cells, report }, target, reach) {
    Object.assign(this, { facets, materials: report.materials });
    this.ids = cells.near(target, reach).filter((id) => facets.kind[id] !== Kind.tool && facets.kind[id] !== Kind.water);
    this.cells = new Cells(facets, this.ids, Math.max(128, reach / 6));
  }

  isFloor(id) { return this.facets.normals[3 * id + 2] > 0.7 && this.facets.kind[id] <= Kind.detail; }

  /** In a brush or in the void, some face is seen from behind. */
  isOpen(point) {
    const firsts = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]].map((way) => this.cells.hits(point, plus(point, way, 4096))[0]);
    return firsts.some((hit) => hit?.front) && !firsts.some((hit) => hit && !hit.front && this.facets.kind[hit.id] === Kind.structure);
  }

  /** With a ceiling seen from behind, the place would be inside a brush or under the ground. */
  hasRoomAt(feet) {
    const above = this.cells.hits(plus(feet, [0, 0, 1]), plus(feet, [0, 0, 4096])).find(({ id, share }) => this.facets.material[id] >= 0 || share * 4096 < PLAYER_HEIGHT);
    if (above && (above.point[2] - feet[2] < PLAYER_HEIGHT || !above.front)) return false;
    return [EYE_HEIGHT / 2, EYE_HEIGHT].every((height) => [[1, 0, 0], [0, 1, 0]].every((across) => {
      const middle = plus(feet, [0, 0, height]);
      return this.cells.hits(plus(middle, across, -PLAYER_RADIUS), plus(middle, across, PLAYER_RADIUS)).length === 0;
    }));
  }

  /** The shares of the samples that nothing hides, and that no sealing wall hides. */
  sight(eye, subject) {
    let clear = 0, unwalled = 0;
    const step = Math.ceil(subject.samples.length / MOST_SAMPLES), samples = subject.samples.filter((_, i) => i % step === 0);
    for (const sample of samples) {
      const hits = this.cells.hits(eye, plus(sample, unit(minus(eye, sample)), 1)).filter(({ id }) => !subject.isOwn(this.facets, id));
      if (hits.every(({ id }) => this.materials[this.facets.material[id]]?.translucent)) clear++;
      if (!hits.some(({ id }) => this.facets.kind[id] === Kind.structure || this.facets.kind[id] === Kind.sky)) unwalled++;
    }
    return { clear: clear / samples.length, unwalled: unwalled / samples.length };
  }

  /** Points on floors: on rings around the target, and in the middle of the nearest floors. */
  footholds(target, distance, reach) {
    const found = [];
    for (const scale of [0.4, 0.65, 1, 1.5, 2.3]) {
      for (let yaw = 0; yaw < 360; yaw += 22.5) {
        const column = plus(target, [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS), 0], scale * distance).map(Math.round);
        found.push(...this.cells.hits(plus(column, [0, 0, reach]), plus(column, [0, 0, -reach])).filter(({ id }) => this.isFloor(id)));
      }
    }
    const middles = this.ids.filter((id) => this.isFloor(id) && this.facets.size[id] > 256).map((id) => ({ id, point: meanOf(this.facets.polygon(id)) }));
    return [...found, ...middles.sort((a, b) => distanceBetween(a.point, target) - distanceBetween(b.point, target)).slice(0, 100)];
  }
}

const distanceFor = (subject) => clamp(2.2 * radiusOf(subject.points), 104, 800);
const costOfFacing = ({ normal }, way) => (normal ? 3 * Math.max(0, 0.6 - Math.abs(dot(normal, way))) : 0);

function bestPlace(state, subject, target, reach) {
  const around = new Surroundings(state, target, reach), { facets } = state, { min, max } = boundsOf(subject.points);
  const wanted = distanceFor(subject);
  const places = around.footholds(target, wanted, reach).map(({ id, point }) => {
    const eye = plus(point, [0, 0, EYE_HEIGHT]), pitch = Math.abs(anglesTowards(eye, target).pitch);
    const within = eye.every((value, axis) => value > min[axis] - PLAYER_RADIUS && value < max[axis] + PLAYER_RADIUS);
    const cost = Math.abs(Math.log(distanceBetween(eye, target) / wanted)) + (pitch / 60) ** 2 + costOfFacing(subject, unit(minus(eye, target))) +
      (within ? 3 : 0) + facets.overhead[id] + (facets.material[id] < 0 ? 1 : 0) + (subject.isOwn(facets, id) ? 1 : 0);
    return { feet: point, eye, cost };
  });
  let best = null;
  for (const { feet, eye, cost } of places.sort((a, b) => a.cost - b.cost).slice(0, MOST_PLACES_TRIED)) {
    if (cost >= best?.cost) break;
    if (!around.hasRoomAt(feet)) continue;
    const { clear, unwalled } = around.sight(eye, subject), lack = (share) => 1 - Math.min(1, share / subject.enough);
    const total = cost + COST_OF_DETAIL * lack(clear) + (unwalled === 0 ? COST_OF_WALL : lack(unwalled));
    if (!(total >= best?.cost)) best = { eye, cost: total, sees: lack(clear) < 0.5, walled: unwalled === 0 };
  }
  return best;
}

/** The same for an eye that may hang in the air. Null if nothing shows the subject. */
function bestPerch(state, subject, target) {
  const wanted = distanceFor(subject), around = new Surroundings(state, target, 1.5 * wanted);
  let best = null;
  for (const pitch of [25, 0, 50, -25, 75, -55]) {
    for (let yaw = 10; yaw < 360; yaw += 30) {
      const way = [Math.cos(yaw * RADIANS) * Math.cos(pitch * RADIANS), Math.sin(yaw * RADIANS) * Math.cos(pitch * RADIANS), Math.sin(pitch * RADIANS)];
      const hits = around.cells.hits(plus(target, way, 0.5), plus(target, way, wanted + 8)).filter(({ id }) => !subject.isOwn(state.facets, id));
      const distance = (hits.find((hit) => hit.front)?.share ?? 1) * (wanted + 8) - 8, eye = plus(target, way, distance);
      const cost = Math.log(wanted / distance) + Math.abs(pitch - 25) / 150 + costOfFacing(subject, way);
      if (distance < 16 || cost >= best?.cost || !around.isOpen(eye)) continue;
      const { clear } = around.sight(eye, subject), total = cost + COST_OF_DETAIL * (1 - Math.min(1, clear / subject.enough));
      if (clear > 0 && !(total >= best?.cost)) best = { eye, cost: total, sees: true };
    }
  }
  return best;
}

/** From where the 3D view shows an item: where a player stands, unless a place in the air is much better. Or null. */
export function lookoutOn(state, item) {
  if (item.viewpoint) return item.viewpoint;
  const subject = subjectOf(item), target = middleOf(subject.points), standing = vantageOn(state, item);
  const perch = standing?.sees && standing.cost < COST_OF_FLYING ? null : bestPerch(state, subject, target);
  const best = standing?.sees && !(perch?.cost + COST_OF_FLYING < standing.cost) ? standing : perch;
  return best && distanceBetween(best.eye, target) > 1.3 * radiusOf(subject.points) ? { eye: best.eye, target } : null;
}

/** Where a player stands to face an item with a position: `{ eye, target }`. Null if the level has no floor. */
export function vantageOn(state, item) {
  if (item.viewpoint) return item.viewpoint;
  if (item.vantage !== undefined) return item.vantage;
  const subject = subjectOf(item), target = middleOf(subject.points), radius = radiusOf(subject.points);
  let best = null;
  for (let reach = clamp(5 * radius, 448, 2048); best ? best.walled && reach < 2048 : reach < 1e6; reach *= 3) {
    const found = bestPlace(state, subject, target, reach);
    if (found && !(found.cost >= best?.cost)) best = found;
  }
  item.vantage = best && { ...best, target };
  return item.vantage;
}

/** A line for the game's console, or null. Only The Dark Mod takes a pitch. */
export function setviewposOf(state, item) {
  if (item.viewpos || !item.position) return item.viewpos ?? null;
  const eye = plus(item.position, [0, 0, EYE_HEIGHT]);
  const onFloor = item.type === "spot" && state.facets.normals[3 * item.id + 2] > 0.7;
  const vantage = onFloor ? { eye, target: eye } : vantageOn(state, item);
  if (!vantage) return null;
  const { pitch, yaw } = anglesTowards(vantage.eye, vantage.target);
  const numbers = [...vantage.eye, ...(state.report.takesPitch ? [pitch] : []), (yaw + 360) % 360];
  return `setviewpos ${numbers.map((number) => Math.round(10 * number) / 10 + 0).join(" ")}`;
}
