// The list of findings.
import { SEVERITY_COLOURS } from "./colours.js";
import { byId, counted, element, grouped, note, paged, prose, swatch } from "./dom.js";
import { setUpListKeys } from "./input.js";

const SEVERITY_NAMES = { error: "error", warning: "warning", info: "note" };
const FIRST_ROWS = 30;
/** From this many on, findings that are alike share a row until it is opened. */
const LEAST_FOLDED = 3;

function whereIs(finding) {
  const line = finding.line > 0 && (finding.file ? `${finding.file}:${finding.line}` : `line ${finding.line}`);
  return [
    finding.name,
    finding.entity !== null && `entity ${finding.entity}`,
    finding.primitive !== null && `primitive ${finding.primitive}`,
    line || finding.file,
  ].filter(Boolean).join(" · ");
}

export class FindingList {
  #state;
  #actions;
  #rules;
  /** By rule, for those that pass the filter: `{ groups, details }`. A group is a list of findings that are alike. */
  #sections = new Map();
  #rows = new Map();
  /** By group, the element that holds all but its first. */
  #folds = new Map();
  #marked = null;

  /** `actions` has `select(item, reveal)`, `redraw()`, and `waysTo(item)`, which gives the elements that lead to it. */
  constructor(state, actions) {
    const { lint } = state.report;
    this.#state = state;
    this.#actions = actions;
    this.#rules = new Map(lint.rules.map((rule) => [rule.id, rule]));
    const refilter = () => {
      this.#filter();
      actions.redraw();
    };
    byId("finding-filter").oninput = refilter;
    setUpListKeys(byId("finding-filter"), byId("finding-list"));
    for (const [severity, colour] of Object.entries(SEVERITY_COLOURS)) {
      const box = element("input", { type: "checkbox", id: `severity-${severity}`, checked: true, autocomplete: "off", onchange: refilter });
      box.style.accentColor = colour;
      byId("severities").append(element("label", {}, box, counted(lint.totals[severity], SEVERITY_NAMES[severity])));
    }
    if (lint.skipped.length > 0) {
      const reasons = [...Map.groupBy(lint.skipped, (each) => each.reason)];
      byId("skipped").append(element("details", { className: "note" },
        element("summary", {}, `${counted(lint.skipped.length, "rule")} could not run`),
        reasons.map(([reason, rules]) => element("p", {}, element("code", {}, rules.map((each) => each.rule).join(", ")), `: ${reason}`))));
    }
  }

  /** The severities that are unticked. */
  get hidden() { return Object.keys(SEVERITY_COLOURS).filter((severity) => !byId(`severity-${severity}`).checked); }

  setFilter(text, hidden) {
    byId("finding-filter").value = text;
    for (const severity of Object.keys(SEVERITY_COLOURS)) byId(`severity-${severity}`).checked = !hidden.includes(severity);
    this.#filter();
  }

  #filter() {
    const filter = byId("finding-filter").value.trim().toLowerCase(), words = filter.split(/\s+/), { hidden } = this;
    const all = this.#state.report.lint.findings, shown = all.filter((finding) => {
      const text = `${finding.rule} ${finding.name} ${finding.message} ${finding.file ?? ""}`.toLowerCase();
      return !hidden.includes(finding.severity) && words.every((word) => text.includes(word));
    });
    this.#state.shownFindings = shown;
    for (const map of [this.#rows, this.#sections, this.#folds]) map.clear();
    for (const [id, findings] of Map.groupBy(shown, (finding) => finding.rule)) {
      const { summary, omitted } = this.#rules.get(id), { severity } = findings[0];
      const groups = [...Map.groupBy(findings, (finding) => finding.group).values()]
        .flatMap((alike) => (alike.length < LEAST_FOLDED ? alike.map((finding) => [finding]) : [alike]));
      const details = element("details", { className: "rule", open: shown.length <= FIRST_ROWS || groups.length <= 3 || severity === "error" },
        element("summary", { title: `${SEVERITY_NAMES[severity]}: ${summary}` }, swatch(SEVERITY_COLOURS[severity]), id, element("span", { className: "count" }, grouped(findings.length))),
        element("div"),
        omitted > 0 && !filter && note(`d3lint lists ${grouped(omitted)} more.`));
      this.#sections.set(id, { groups, details });
      this.#fill(id, FIRST_ROWS);
    }
    const unsearched = [...this.#rules.values()].filter((rule) => filter && rule.omitted > 0);
    byId("finding-list").replaceChildren(
      ...[...this.#sections.values()].map((section) => section.details),
      ...(shown.length === 0 ? [note(all.length > 0 ? "No finding on this page matches." : "Nothing was found.")] : []),
      ...unsearched.map((rule) => note(`${counted(rule.omitted, "more finding")} of ${rule.id} did not fit on this page, and may match: d3lint lists them.`)));
    if (shown.includes(this.#state.selection)) this.mark(this.#state.selection);
    this.#state.changed();
  }

  #row(finding) {
    const onclick = () => this.#actions.select(finding === this.#state.selection && this.#marked?.isConnected ? null : finding, true);
    const row = element("div", { className: "finding" },
      element("button", { type: "button", className: "row", ariaExpanded: false, onclick }, finding.message, element("small", {}, whereIs(finding))));
    this.#rows.set(finding, row);
    return row;
  }

  #fill(rule, limit) {
    const { groups, details } = this.#sections.get(rule);
    details.children[1].replaceChildren(...paged(groups, limit, (group) => {
      if (group.length === 1) return this.#row(group[0]);
      const fold = element("details", { className: "alike" }, element("summary", {}, `and ${grouped(group.length - 1)} more like it`), element("div"));
      fold.ontoggle = () => fold.lastChild.hasChildNodes() || this.#unfold(group, FIRST_ROWS);
      this.#folds.set(group, fold);
      return element("div", {}, this.#row(group[0]), fold);
    }));
  }

  #unfold(group, limit) {
    this.#folds.get(group).lastChild.replaceChildren(...paged(group.slice(1), limit, (finding) => this.#row(finding)));
  }

  /** Makes the finding's row if it is not there yet, and opens all around it. */
  #uncover(finding) {
    const { groups, details } = this.#sections.get(finding.rule), at = groups.findIndex((each) => each.includes(finding)), group = groups[at];
    if (!this.#rows.get(group[0])?.isConnected) this.#fill(finding.rule, at + FIRST_ROWS);
    if (!this.#rows.get(finding)?.isConnected) this.#unfold(group, group.indexOf(finding) + FIRST_ROWS);
    if (finding !== group[0]) this.#folds.get(group).open = true;
    details.open = true;
    return this.#rows.get(finding);
  }

  /** Opens the explanation of this finding, or of none. A filter that hides it is cleared. */
  mark(finding) {
    if (finding && !this.#state.shownFindings.includes(finding)) this.setFilter("", []);
    this.#marked?.classList.remove("selected");
    this.#marked?.lastChild.remove();
    if (this.#marked) this.#marked.firstChild.ariaExpanded = false;
    this.#marked = null;
    if (!finding) return;

    const rule = this.#rules.get(finding.rule), row = (this.#marked = this.#uncover(finding)), remedy = finding.remedy || rule.remedy;
    row.firstChild.ariaExpanded = true;
    row.classList.add("selected");
    row.append(element("div", { className: "explanation" },
      finding.aside ? element("p", { className: "warning" }, prose(finding.aside)) : null,
      this.#actions.waysTo(finding),
      element("p", { className: "muted" }, prose(rule.why)),
      remedy ? element("p", {}, element("strong", {}, "What to do: "), prose(remedy)) : null));
    row.scrollIntoView({ block: "nearest" });
  }

  /** In the order of the list. */
  get listed() { return [...this.#sections.values()].flatMap((section) => section.groups.flat()); }
}
