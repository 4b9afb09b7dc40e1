// The tabs, and those of them that list entities and statistics.
import { breakable, byId, counted, element, grouped, heading, linkButton, mostFirst, note, paged, swatch, table } from "./dom.js";
import { setUpListKeys } from "./input.js";
import { ENTITY_LAYERS } from "./layers.js";

export const shownTab = () => document.querySelector("[role=tabpanel]:not([hidden])").id;

/** The tab that the page starts with. */
export const firstTab = () => document.querySelector("[role=tab]:not([hidden])").getAttribute("aria-controls");

/** The first, if there is no such tab. */
export function showTab(wanted) {
  const id = byId(`${wanted}-tab`)?.hidden === false ? wanted : firstTab();
  for (const tab of document.querySelectorAll("[role=tab]")) {
    const panel = byId(tab.getAttribute("aria-controls"));
    panel.hidden = panel.id !== id;
    tab.ariaSelected = !panel.hidden;
  }
}

export function setUpTabs(state) {
  const tabs = [...document.querySelectorAll("[role=tab]:not([hidden])")];
  tabs.forEach((tab, i) => {
    tab.onclick = () => {
      showTab(tab.getAttribute("aria-controls"));
      state.changed();
    };
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      const next = tabs.at((i + step) % tabs.length);
      next.focus();
      next.click();
    };
  });
}

/** A search. What is found is marked on the stage. */
export class EntityList {
  #state;
  #actions;

  constructor(state, actions) {
    const field = byId("entity-filter");
    this.#state = state;
    this.#actions = actions;
    field.oninput = () => this.find(field.value);
    setUpListKeys(field, byId("entity-list"));
  }

  /** By words in the name or class, or for `class:NAME` by the whole name of the class. */
  find(text) {
    const words = text.toLowerCase().split(/\s+/), classname = text.match(/^class:(.*)/)?.[1];
    const found = this.#state.report.entities.filter((entity) => (classname === undefined
      ? words.every((word) => `${entity.name} ${entity.classname}`.toLowerCase().includes(word))
      : entity.classname === classname));
    const row = (entity) => element("button", { type: "button", className: "row", onclick: () => this.#actions.select(entity, true) },
      swatch(ENTITY_LAYERS[entity.kind].colour), entity.name || `entity ${entity.number}`, element("small", {}, entity.classname));
    byId("entity-filter").value = text;
    this.#state.foundEntities = text.trim() ? found.filter((entity) => entity.position) : null;
    byId("entity-list").replaceChildren(note(counted(found.length, "entity", "entities")), ...paged(found, 50, row));
    this.#actions.redraw();
    this.#state.changed();
  }

  findClass(classname) {
    showTab("entities");
    this.find(`class:${classname}`);
    byId("entity-filter").focus();
  }
}

function gauge(value, most) {
  if (most === null) return "";
  const meter = element("meter", { max: most, low: 0.8 * most, high: 0.999 * most, optimum: 0, value, ariaLabel: `of ${most}` });
  return element("span", { className: value > most ? "error" : "" }, grouped(most), meter);
}

export function fillStatistics(report, entities) {
  const { counts, materials, classes } = report.statistics, hasBudgets = counts.some((count) => count.budget !== null);
  const allArea = materials.reduce((sum, material) => sum + material.area, 0) || 1;
  byId("statistics").append(element("div", {},
    heading("Counts"),
    table(["In the map", "Count", ...(hasBudgets ? ["Budget"] : []), "Engine limit"], counts,
      ({ name, value, budget, limit }) => [name, value, ...(hasBudgets ? [gauge(value, budget)] : []), gauge(value, limit)]),
    report.lights.unknown > 0 && note(`The light of ${counted(report.lights.unknown, "lamp")} is unknown without the base game.`),
    report.omittedFacets > 0 && note(`The plan leaves out the ${counted(report.omittedFacets, "smallest polygon")}.`),
    report.simplifiedModels > 0 && note(`The 3D view shows ${counted(report.simplifiedModels, "model")} with fewer triangles than in the game.`),
    heading(counted(materials.length, "material")),
    table(["Name", "Faces", "Surface"], mostFirst(materials, (material) => material.uses),
      (material) => [breakable(material.name.replace(/^textures\//, "")), material.uses, `${(100 * material.area / allArea).toFixed(1)}%`]),
    heading(counted(classes.length, "class", "classes")),
    table(["Name", "Entities"], mostFirst(classes, (each) => each.uses),
      (each) => [linkButton(() => entities.findClass(each.name), each.name || "(none)"), each.uses])));
}
