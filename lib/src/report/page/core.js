// Where the level proper is, as opposed to its skybox, its blue room and the scenery around it.
import { boundsOf } from "./vectors.js";

const CORE_CELL = 384;
/** With fewer entities, their places say too little. */
const LEAST_ENTITIES = 100;

/** Positions in neighbouring cells are in one cluster. */
function clustersOf(positions) {
  const cells = Map.groupBy(positions, ([x, y]) => Math.floor(x / CORE_CELL) * 1e6 + Math.floor(y / CORE_CELL));
  const clusters = [];
  for (const start of cells.keys()) {
    const reached = new Set([start]), members = [];
    for (const key of reached) {
      members.push(cells.get(key));
      cells.delete(key);
      for (const dx of [-1e6, 0, 1e6]) for (const dy of [-1, 0, 1]) if (cells.has(key + dx + dy)) reached.add(key + dx + dy);
    }
    clusters.push(members.flat());
  }
  return clusters;
}

/** Two corners within `extent`, around the large clusters of entities. */
export function coreOf(entities, extent) {
  if (entities.length < LEAST_ENTITIES) return extent;
  const clusters = clustersOf(entities.map((entity) => entity.position));
  const largest = clusters.reduce((most, cluster) => Math.max(most, cluster.length), 0);
  const { min, max } = boundsOf(clusters.filter((cluster) => cluster.length >= largest / 8).flat()), whole = boundsOf(extent);
  const within = (value, axis) => Math.min(Math.max(value, whole.min[axis]), whole.max[axis]);
  return [min.map((value, axis) => within(value - 128, axis)), max.map((value, axis) => within(value + 128, axis))];
}
