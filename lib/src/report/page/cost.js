// The Cost tab: the survey of d3cull, and what makes each of its worst views heavy.
import { areaHue, cssColour, fromHsl } from "./colours.js";
import { breakable, byId, counted, element, grouped, heading, linkButton, mostFirst, note, swatch, table } from "./dom.js";
import { areaName } from "./items.js";

const MEASURES = ["triangles", "batches", "lights"];
const SHOWN_ROWS = 5;

export class CostList {
  #report;
  #select;
  /** By measure, the table of its worst views. */
  #tables = {};
  #explanation = element("div", { id: "why" });
  /** The measure whose table was last clicked. */
  #measure = MEASURES[0];

  constructor(report, select) {
    this.#report = report;
    this.#select = select;
    if (report.areas.length === 0) {
      byId("cost").append(note("Only a sealed map has areas, and views to cost."));
      return;
    }
    byId("cost").append(element("div", {},
      note(report.surveyFault
        ? `No views are listed: ${report.surveyFault}.`
        : `Estimates from ${counted(report.survey.costs.triangles.length, "view")} with every door open, as d3cull --survey gives them. Select one to see why it is heavy.`),
      !report.wholeGame && note("Without the base game, its models and lamps are not counted: give --game or --catalog."),
      MEASURES.map((measure) => this.#verdict(measure)),
      report.views.length > 0 && MEASURES.flatMap((measure) => [heading(`Most ${measure}`), this.#ranking(measure)]),
      heading("Areas"),
      table(["Area", "Worst view", "Holds", "Entities", "Lights"], mostFirst(report.areas, (area) => area.worstView ?? -1),
        (area) => [this.#named(area, area.number), area.worstView === null ? "" : this.#judged(area.worstView, "triangles"), area.triangles, area.entities, area.lights], 40),
      note("The first two columns count triangles.")));
  }

  #named(item, area, prefix = "", onclick = () => this.#select(item, true)) {
    return linkButton(onclick, swatch(cssColour(fromHsl(areaHue(area), 0.55, 0.6))), prefix + areaName(this.#report, area));
  }

  #judged(value, measure) {
    const budget = this.#report.statistics.viewBudgets[measure];
    return budget !== null && value > budget ? element("strong", { className: "error", title: `Over the budget of ${grouped(budget)}` }, grouped(value)) : value;
  }

  #verdict(measure) {
    const budget = this.#report.statistics.viewBudgets[measure], costs = this.#report.survey.costs[measure];
    if (budget === null || costs.length === 0) return null;
    const over = costs.filter((cost) => cost > budget).length, most = grouped(Math.max(...costs));
    return element("p", { className: `budget ${over > 0 ? "error" : "sealed"}` }, `Budget of ${grouped(budget)} ${measure}: `,
      over > 0 ? `exceeded by ${counted(over, "view")}, with up to ${most}` : `kept, with at most ${most}`);
  }

  #ranking(measure) {
    const { views, survey } = this.#report, choose = (view) => () => {
      this.#measure = measure;
      this.#select(view, true);
    };
    this.#tables[measure] = Object.assign(table(["From", "Triangles", "Batches", "Lights"], survey.rankings[measure].map((index) => views[index]),
      (view) => [this.#named(view, view.area, `${view.rank}. `, choose(view)), ...MEASURES.map((each) => this.#judged(view[each], each))], SHOWN_ROWS), { id: `most-${measure}` });
    return this.#tables[measure];
  }

  #portalLink({ entity, primitive }) {
    const portal = this.#report.portals.find((each) => each.entity === entity && each.primitive === primitive);
    return linkButton(() => this.#select(portal ?? null, true), entity === 0 ? `${primitive}` : `${entity}.${primitive}`);
  }

  #entityLink(number, label = null) {
    const entity = this.#report.entities[number];
    return linkButton(() => this.#select(entity, true), label ?? (entity.name || entity.classname));
  }

  /** Opens the explanation of a view, under its ranking. */
  explain(view) {
    const { areas, survey } = this.#report, { explanation } = view;
    const shares = (title, rows, label) => rows.length > 0 &&
      table([title, "Triangles", "Batches"], rows, (row) => [label(row), row.triangles, row.batches], SHOWN_ROWS);
    const areaLabel = ({ area, chain }) => (area === null ? "in no area" : [
      this.#named(areas[area], area),
      element("small", {}, chain.length === 0 ? "the eye is here" : "through portal ", chain.flatMap((portal, i) => [i > 0 && " › ", this.#portalLink(portal)])),
    ]);
    const portalLabel = (portal) => [this.#portalLink(portal), ` to ${areaName(this.#report, portal.areas[1])}`, portal.door !== null && element("small", {}, `door ${portal.door}`)];
    this.#explanation.replaceChildren(...[
      heading(`Why view ${view.rank} is heavy`),
      shares("Entity", explanation.entities, (row) => this.#entityLink(row.entity)),
      shares("Model", explanation.models, (row) => [this.#entityLink(row.entities[0], breakable(row.model.replace(/^models\//, ""))), ` × ${row.entities.length}`]),
      shares("Material", explanation.materials, (row) => breakable(row.material.replace(/^textures\//, ""))),
      shares("Light, and what it falls on", explanation.lights, (row) => this.#entityLink(row.entity)),
      shares("Area", explanation.areas, areaLabel),
      explanation.portals.length > 0 && table(["Closing this portal saves", "Triangles", "Batches", "Lights"], explanation.portals,
        (row) => [portalLabel(row), ...MEASURES.map((measure) => row.saves[measure])], SHOWN_ROWS),
    ].filter(Boolean));
    const measure = [this.#measure, ...MEASURES].find((each) => survey.rankings[each].includes(view.rank - 1));
    this.#tables[measure].after(this.#explanation);
    this.#tables[measure].scrollIntoView({ block: "nearest" });
  }
}
