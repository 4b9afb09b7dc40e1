// What has changed since the version of --against: a list, and the shapes of its lines.
import { byId, counted, element, heading, note, paged, swatch } from "./dom.js";
import { boxShapes, nodeShapes } from "./shapes.js";

const CHANGE_COLOURS = { added: "#00b34a", removed: "#ff1744", other: "#8a4dff" };
const colourOfChange = (change) => CHANGE_COLOURS[change.verb] ?? CHANGE_COLOURS.other;

/** Where it was is red, and where it is green if it is new, else violet. */
export function changeShapes(state, change, selected) {
  const strength = selected ? { fill: 0.45, width: 3, through: 0.45 } : { fill: 0.2, width: 1.5, through: 0.12 };
  const drawn = ({ polygons = [], triangles = [], bounds, origin }, style) => [
    ...polygons.map((polygon) => ({ ...style, polygon })),
    ...triangles.map((polygon) => ({ ...style, polygon, width: 0.5 })),
    ...(bounds ? boxShapes(bounds, style) : []),
    ...(origin ? [{ dot: origin, colour: style.colour, radius: 4.5, through: 0.6, item: change }] : []),
  ];
  return change.nodes.flatMap(({ before, after, entity }) => {
    const now = { ...strength, colour: colourOfChange(change) }, { bounds, model } = state.report.entities[entity] ?? {};
    const hasModel = after?.origin && bounds && model !== undefined;
    return [
      ...(before ? drawn(before, { ...strength, colour: CHANGE_COLOURS.removed, fill: after ? strength.fill / 3 : strength.fill }) : []),
      ...(before?.origin && after?.origin ? [{ ...now, fill: 0, line: [before.origin, after.origin] }] : []),
      ...(hasModel ? (selected ? nodeShapes(state, entity, null, bounds, now) : boxShapes(bounds, { ...now, fill: 0 })) : []),
      ...(after ? drawn(after, now) : []),
    ];
  });
}

export const changeLayerShapes = (state) => (state.report.changes?.lines ?? []).flatMap((change) => [
  ...changeShapes(state, change, false),
  ...(change.position && !change.nodes.some((node) => (node.after ?? node.before).origin)
    ? [{ dot: change.position, colour: colourOfChange(change), radius: 4.5, through: 0.6, item: change }]
    : []),
]);

export class ChangeList {
  #lines;
  #select;
  #rows = new Map();
  #list = element("div");

  constructor({ changes }, select) {
    this.#lines = changes?.lines ?? [];
    this.#select = select;
    byId("changes-tab").hidden = !changes;
    if (!changes) return;
    const key = (colour, text) => element("span", { className: "key" }, swatch(colour), text);
    byId("changes").append(element("div", {},
      note(`Since ${changes.against}: ${changes.totals || "nothing has changed"}.`),
      changes.lines.length > 0 && element("p", { className: "note" },
        key(CHANGE_COLOURS.added, "added"), key(CHANGE_COLOURS.removed, "removed, or as it was"), key(CHANGE_COLOURS.other, "changed")),
      this.#list,
      changes.omitted > 0 && note(`d3diff lists ${counted(changes.omitted, "more line")}.`)));
    this.#fill(0);
  }

  /** At least as far as the line with this number. */
  #fill(number) {
    this.#list.replaceChildren(...paged(this.#lines, number + 100, (change) => {
      const row = element("button", { type: "button", className: "row", onclick: () => this.#select(change, true) },
        swatch(colourOfChange(change)), `${change.verb} ${change.subject}`,
        [...change.details, ...(change.location ? [`in ${change.location}`] : [])].map((text) => element("small", {}, text)));
      this.#rows.set(change, row);
      return element("div", {}, Boolean(change.section) && change.section !== this.#lines[change.number - 1]?.section && heading(change.section), row);
    }));
  }

  /** Marks this change, or none. */
  mark(change) {
    this.#list.querySelector(".selected")?.classList.remove("selected");
    if (change && !this.#rows.has(change)) this.#fill(change.number);
    this.#rows.get(change)?.classList.add("selected");
    this.#rows.get(change)?.scrollIntoView({ block: "nearest" });
  }
}
