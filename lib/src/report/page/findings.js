// The list of findings.
import { SEVERITY_COLOURS } from "./colours.js";
import { byId, command, counted, element, grouped, note, paged, prose, swatch } from "./dom.js";

const SEVERITY_NAMES = { error: "error", warning: "warning", info: "note" };
const FIRST_ROWS = 30;

function whereIs(finding) {
  return [
    finding.name,
    finding.entity !== null && `entity ${finding.entity}`,
    finding.primitive !== null && `primitive ${finding.primitive}`,
    finding.file,
    finding.line > 0 && `line ${finding.line}`,
  ].filter(Boolean).join(" · ");
}

export class FindingList {
  #state;
  #select;
  #rules;
  #severities = new Set(Object.keys(SEVERITY_COLOURS));
  /** By rule, for those that pass the filter: `{ findings, details }`. */
  #groups = new Map();
  #rows = new Map();
  #marked = null;

  constructor(state, select, onFilter) {
    const { lint } = state.report;
    this.#state = state;
    this.#select = select;
    this.#rules = new Map(lint.rules.map((rule) => [rule.id, rule]));
    const refilter = () => {
      this.#filter();
      onFilter();
    };
    byId("finding-filter").oninput = refilter;
    for (const [severity, colour] of Object.entries(SEVERITY_COLOURS)) {
      const box = element("input", { type: "checkbox", id: `severity-${severity}`, checked: true });
      box.style.accentColor = colour;
      box.onchange = () => {
        if (!this.#severities.delete(severity)) this.#severities.add(severity);
        refilter();
      };
      byId("severities").append(element("label", {}, box, counted(lint.totals[severity], SEVERITY_NAMES[severity])));
    }
    if (lint.skipped.length > 0) {
      const reasons = [...Map.groupBy(lint.skipped, (each) => each.reason)];
      byId("skipped").append(element("details", { className: "note" },
        element("summary", {}, `${counted(lint.skipped.length, "rule")} could not run`),
        reasons.map(([reason, rules]) => element("p", {}, element("code", {}, rules.map((each) => each.rule).join(", ")), `: ${reason}`))));
    }
    this.#filter();
  }

  #filter() {
    const words = byId("finding-filter").value.toLowerCase().split(/\s+/), all = this.#state.report.lint.findings;
    const shown = all.filter((finding) => {
      const text = `${finding.rule} ${finding.name} ${finding.message}`.toLowerCase();
      return this.#severities.has(finding.severity) && words.every((word) => text.includes(word));
    });
    this.#state.shownFindings = shown;
    this.#rows.clear();
    this.#groups.clear();
    for (const [id, findings] of Map.groupBy(shown, (finding) => finding.rule)) {
      const { summary, omitted } = this.#rules.get(id), { severity } = findings[0];
      const details = element("details", { className: "rule", open: shown.length <= FIRST_ROWS || findings.length <= 3 || severity === "error" },
        element("summary", { title: `${SEVERITY_NAMES[severity]}: ${summary}` }, swatch(SEVERITY_COLOURS[severity]), id, element("span", { className: "count" }, grouped(findings.length))),
        element("div"),
        omitted > 0 && note(`d3lint lists ${grouped(omitted)} more.`));
      this.#groups.set(id, { findings, details });
      this.#fill(id, FIRST_ROWS);
    }
    byId("finding-list").replaceChildren(...[...this.#groups.values()].map((group) => group.details));
    if (shown.length === 0) byId("finding-list").append(note(all.length > 0 ? "No finding matches." : "Nothing was found."));
  }

  #fill(rule, limit) {
    const { findings, details } = this.#groups.get(rule);
    details.children[1].replaceChildren(...paged(findings, limit, (finding) => {
      const onclick = () => this.#select(finding === this.#state.selection && this.#marked?.isConnected ? null : finding, true);
      const row = element("div", { className: "finding" },
        element("button", { type: "button", className: "row", ariaExpanded: false, onclick }, finding.message, element("small", {}, whereIs(finding))));
      this.#rows.set(finding, row);
      return row;
    }));
  }

  /** Opens the explanation of this finding, or of none. */
  mark(finding) {
    this.#marked?.classList.remove("selected");
    this.#marked?.lastChild.remove();
    if (this.#marked) this.#marked.firstChild.ariaExpanded = false;
    this.#marked = null;
    if (!finding) return;

    const { findings, details } = this.#groups.get(finding.rule), rule = this.#rules.get(finding.rule);
    if (!this.#rows.has(finding)) this.#fill(finding.rule, findings.indexOf(finding) + FIRST_ROWS);
    const row = (this.#marked = this.#rows.get(finding)), remedy = finding.remedy || rule.remedy;
    details.open = row.firstChild.ariaExpanded = true;
    row.classList.add("selected");
    row.append(element("div", { className: "explanation" },
      finding.viewpos ? command(finding.viewpos) : null,
      element("p", { className: "muted" }, prose(rule.why)),
      remedy ? element("p", {}, element("strong", {}, "What to do: "), prose(remedy)) : null));
    row.scrollIntoView({ block: "nearest" });
  }

  /** Selects the next finding in the list, or with -1 the one before. */
  step(direction) {
    const listed = [...this.#groups.values()].flatMap((group) => group.findings), at = listed.indexOf(this.#state.selection);
    if (listed.length > 0) this.#select(listed.at(at < 0 && direction < 0 ? -1 : (at + direction) % listed.length), true);
  }
}
