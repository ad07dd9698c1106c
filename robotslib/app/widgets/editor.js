// The editor's side in the browser; editor.py has the protocol.

const LINE_HEIGHT = 20;
const PADDING = 8;
const TYPING_PAUSE = 1000;
const PATIENCE = 1500;
// Python can't be asked while the line is down, so the box of URLs takes a password out by itself.
const LOGIN = /^( *(?:https?:\/\/)?)(?:[^\s/?#]*:(?!\/\/|\d*(?:[/?\s]|$))(?:.*@|\S*)|[^\s/?#]*@(?:.*@)?)/gim;

// The text lives here and not in a view, since marimo may draw a widget twice, or anew.
class Text {
  lines = null;
  sent = [];
  textNumber = 0;
  editNumber = 0;
  seen = 0;
  replacesAll = false;
  typedAt = 0;
  cursor = 0;
  slot = "";
  marks = { lines: {}, groups: [], cut: null };
  problems = {};
  views = new Set();

  constructor(model) {
    this.model = model;
    model.on("msg:custom", (message) => this.receive(message));
    model.send({ kind: "ready" });
  }

  get isSettled() {
    return this.seen === this.editNumber && this.lines === this.sent;
  }

  type(value, replacesAll) {
    const lines = value.toWellFormed().split("\n");
    const [start, oldEnd, newEnd] = difference(this.lines, lines);
    this.problems = shifted(this.problems, start, oldEnd, newEnd);
    this.marks.lines = shifted(this.marks.lines, start, oldEnd, newEnd);
    this.lines = lines;
    this.replacesAll ||= replacesAll;
    this.typedAt = Date.now();
    this.keepInTab(value);
    // One edit is on its way at a time, so that a slow answer never builds up a queue.
    if (this.seen === this.editNumber) this.send();
    // While the line is down, this editor may be replaced at any moment, so each key is kept at once.
    if ("unsent" in document.documentElement.dataset) this.keepUnsent();
    this.rescue ||= setTimeout(() => {
      this.rescue = 0;
      if (!this.isSettled) this.keepUnsent();
    }, 500);
  }

  send(whole = false) {
    if (this.lines === this.sent && !whole) return;
    const [start, oldEnd, newEnd] = difference(this.sent, this.lines);
    const edit = {
      text_number: this.textNumber,
      number: ++this.editNumber,
      splice: whole ? null : [start, oldEnd],
      lines: whole ? this.lines : this.lines.slice(start, newEnd),
      replaces_all: this.replacesAll,
    };
    if (this.model.get("runs_cells")) {
      this.model.set("last_edit", edit);
      this.model.save_changes();
    } else this.model.send({ kind: "edit", ...edit });
    this.sent = this.lines;
    this.sentAll = this.replacesAll;
    this.replacesAll = false;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.sendAgain(), PATIENCE);
  }

  // A request can be lost. Until one is answered, the verdicts are dimmed and all is sent again.
  sendAgain() {
    if (this.seen === this.editNumber || ![...this.views].some((view) => view.area.isConnected)) return;
    document.documentElement.dataset.unsent = "";
    this.replacesAll ||= this.sentAll;
    this.send(true);
  }

  point(line) {
    this.cursor = line;
    this.model.send({ kind: "cursor", line });
  }

  keepInTab(value) {
    const slot = this.model.get("tab_slot");
    if (!slot) return;
    try {
      sessionStorage.setItem(`robotslib:${slot}`, value);
    } catch {
      sessionStorage.removeItem(`robotslib:${slot}`); // An older text would look like the latest.
    }
  }

  restoreFromTab() {
    const slot = this.model.get("tab_slot"), kept = slot ? sessionStorage.getItem(`robotslib:${slot}`) : null;
    if (kept !== null && kept !== this.lines.join("\n")) this.type(kept, true);
  }

  keepUnsent() {
    if (!this.slot) return;
    const text = this.lines.join("\n");
    const unsent = { at: this.typedAt / 1000, text: this.model.get("holds_urls") ? text.replace(LOGIN, "$1") : text };
    localStorage.setItem(`robotslib:${this.slot}`, JSON.stringify(unsent));
  }

  receive(message) {
    if (message.resend) return this.send(true);
    const isFirst = !this.lines;
    if ("text" in message) {
      const crossed = message.seen !== this.editNumber || this.lines !== this.sent;
      if (this.lines && crossed) return this.send(true);
      this.lines = this.sent = message.text.split("\n");
      this.editNumber = message.seen;
      this.textNumber = message.textNumber;
      this.problems = {};
      this.typedAt = 0;
      if (this.cursor) this.point(0);
    }
    if (!this.lines || message.textNumber !== this.textNumber) return;
    this.seen = message.seen;
    if (this.seen === this.editNumber) delete document.documentElement.dataset.unsent;
    this.slot = message.slot ?? this.slot;
    if (this.isSettled) {
      this.marks = message.marks ?? this.marks;
      this.problems = message.problems ?? this.problems;
    } else if (this.seen === this.editNumber) this.send();
    if (isFirst) this.restoreFromTab();
    for (const view of this.views) {
      if ("text" in message) view.fill();
      if (message.reveal && !view.isBeingTypedIn) view.reveal(message.reveal);
      if (message.focus) view.goTo(message.reveal);
      if ("text" in message || message.marks || message.problems) view.draw();
    }
  }
}

// Where two lists of lines differ: the start, and the end in each.
function difference(before, after) {
  let start = 0, oldEnd = before.length, newEnd = after.length;
  while (start < oldEnd && start < newEnd && before[start] === after[start]) start++;
  while (oldEnd > start && newEnd > start && before[oldEnd - 1] === after[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  return [start, oldEnd, newEnd];
}

// Marks by line number, moved along with their lines.
function shifted(marks, start, oldEnd, newEnd) {
  if (oldEnd === newEnd) return marks;
  const moved = {};
  for (const [line, mark] of Object.entries(marks)) {
    if (line <= start) moved[line] = mark;
    else if (line > oldEnd) moved[Number(line) + newEnd - oldEnd] = mark;
  }
  return moved;
}

function add(parent, tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  parent.append(element);
  return element;
}

// Where each line starts, in pixels, when long lines take several rows.
class Wrapping {
  constructor(area, ruler) {
    Object.assign(this, { area, ruler, width: 0 });
  }

  fit() {
    const { area, ruler } = this;
    if (area.clientWidth === this.width) return;
    ruler.style.width = "100ch";
    this.letter = ruler.getBoundingClientRect().width / 100;
    this.width = area.clientWidth;
    this.columns = Math.max(8, Math.floor((this.width - 2 * PADDING) / this.letter));
    // Half a letter to spare, so that rounding can't decide where a line wraps.
    const room = (this.columns + 0.5) * this.letter;
    ruler.style.width = `${room}px`;
    area.style.paddingRight = `${this.width - PADDING - room}px`;
    this.measured = new Map();
    this.lines = null;
  }

  // Only plain characters are all equally wide. The browser is asked about other lines, all at once.
  measure(lines) {
    const isNew = (line) => /[^ -~]/.test(line) && !this.measured.has(line);
    const samples = lines.filter(isNew).map((line) => add(this.ruler, "div", "", line));
    for (const { textContent, offsetHeight } of samples)
      this.measured.set(textContent, Math.round(offsetHeight / LINE_HEIGHT));
    this.ruler.replaceChildren();
  }

  // `tops[0]` is for line 1, and the last entry is the end of the text.
  topsOf(lines) {
    this.fit();
    if (lines !== this.lines) {
      this.measure((this.lines = lines));
      this.tops = [0];
      for (const line of lines) {
        const rows = this.measured.get(line) ?? Math.ceil(line.length / this.columns);
        this.tops.push(this.tops.at(-1) + Math.max(rows, 1) * LINE_HEIGHT);
      }
    }
    return this.tops;
  }

  // The pixels that are free at the end of a line's last row.
  spareAfter(line) {
    const used = line.length && (line.length % this.columns || this.columns);
    return this.measured.get(line) > 1 ? 0 : (this.columns - used) * this.letter;
  }
}

class View {
  cursor = 0;

  constructor(text, el) {
    this.text = text;
    if (text.model.get("shows_label")) add(el, "div", "", text.model.get("label"));
    this.frame = add(el, "div", text.model.get("shows_label") ? "editor labelled" : "editor");
    const area = (this.area = add(this.frame, "textarea", ""));
    this.rows = add(this.frame, "div", "rows");
    this.rows.ariaHidden = "true";
    this.wrapping = new Wrapping(area, add(this.frame, "div", "ruler"));
    area.ariaLabel = this.frame.dataset.editor = text.model.get("label");
    area.placeholder = text.model.get("placeholder");
    area.spellcheck = false;
    for (const name of ["autocapitalize", "autocorrect", "autocomplete"])
      area.setAttribute(name, "off");

    let replacesAll = false, undone = [];
    area.addEventListener("beforeinput", ({ inputType }) => {
      const kept = area.value.slice(0, area.selectionStart) + area.value.slice(area.selectionEnd);
      replacesAll = !kept.trim() && inputType !== "historyUndo";
      if (inputType === "historyUndo") undone.push(area.value);
      else if (inputType !== "historyRedo") undone = [];
    });
    area.addEventListener("input", ({ inputType }) => {
      // Chromium redoes a paste over everything as an empty or partial text.
      const redone = inputType === "historyRedo" ? undone.pop() : undefined;
      if (redone !== undefined && redone !== area.value) area.value = redone;
      text.type(area.value, replacesAll);
      this.draw();
    });
    area.addEventListener("blur", () => {
      text.send();
      this.cursor = 0;
      this.draw();
    });
    for (const type of ["keyup", "pointerup"]) area.addEventListener(type, () => this.moved());
    area.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(area);
    this.fill();
  }

  // A paste over everything is no typing: the winning line of the new text should be shown.
  get isBeingTypedIn() {
    const isRecent = Date.now() - this.text.typedAt < TYPING_PAUSE;
    return isRecent && !this.text.sentAll && this.area.matches(":focus");
  }

  fill() {
    this.area.readOnly = !this.text.lines;
    const value = this.text.lines?.join("\n") ?? "";
    if (value === this.area.value) return; // Setting it would end the text area's own undo.
    this.area.value = value;
    this.area.setSelectionRange(0, 0);
  }

  moved() {
    const line = this.area.value.slice(0, this.area.selectionStart).split("\n").length;
    if (line === this.cursor) return;
    this.cursor = line;
    this.draw();
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.text.point(line), 120);
  }

  reveal(line) {
    const { area } = this;
    if (!area.clientWidth) return;
    const [top, end] = this.wrapping.topsOf(this.text.lines).slice(line - 1, line + 1);
    if (top < area.scrollTop || end > area.scrollTop + area.clientHeight - LINE_HEIGHT)
      area.scrollTo(0, top - area.clientHeight / 2);
  }

  goTo(line) {
    if (!this.area.offsetParent) return;
    const start = this.text.lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.area.setSelectionRange(start, start);
    this.area.focus({ preventScroll: true });
    this.frame.scrollIntoView({ block: "nearest" });
    this.reveal(line);
    this.moved();
  }

  draw() {
    this.nextFrame ||= requestAnimationFrame(() => {
      this.nextFrame = 0;
      this.drawLinesInView();
    });
  }

  drawLinesInView() {
    const { area, text } = this, { lines, groups, cut } = text.marks;
    if (!text.lines || !area.clientWidth) return;
    const { scrollTop, clientHeight, clientWidth, offsetLeft } = area;
    const tops = this.wrapping.topsOf(text.lines);
    const lineAt = (y) => Math.min(tops.findLastIndex((top) => top <= y) + 1, text.lines.length);
    const first = lineAt(Math.max(scrollTop, 0)), last = lineAt(scrollTop + clientHeight);
    const inView = groups.filter(([start, end]) => start <= last && end >= first);
    this.rows.replaceChildren();
    this.rows.style.translate = `0 ${tops[first - 1] - scrollTop}px`;
    this.rows.style.width = `${clientWidth + offsetLeft}px`;
    for (let line = first; line <= last; line++) {
      const row = add(this.rows, "div", `row ${lines[line]?.[0] ?? ""}`);
      row.dataset.row = line;
      row.style.height = `${tops[line] - tops[line - 1]}px`;
      add(row, "span", "number", line);
      const [start, end, role] = inView.find(([from, to]) => from <= line && line <= to) ?? [];
      if (role) row.classList.add("in-group", role);
      row.classList.toggle("group-start", line === start);
      row.classList.toggle("group-end", line === end);
      row.classList.toggle("unread", cut !== null && line >= cut);
      row.classList.toggle("cut", line === cut);
      row.classList.toggle("cursor", line === this.cursor);
      // A label must never hide the line that it is about: it gets shorter, or goes. Past the cut, nobody reads that.
      const [look, label] = line === cut ? ["cut", "bots stop here, at 500 KiB"] : lines[line] ?? [];
      const spare = this.wrapping.spareAfter(line === cut ? "" : text.lines[line - 1]);
      const fitting = label && [label, label.split(",")[0]].find((words) => words.length * 6.6 + 12 < spare);
      if (fitting) add(row, "span", `label ${look}`, fitting);
      if (text.problems[line]) {
        const [severity, message] = text.problems[line];
        const problem = add(row, "span", `problem ${severity}`, "⚠");
        problem.title = `${severity}: ${message}`;
        problem.onclick = () => text.model.send({ kind: "problem" });
      }
    }
  }
}

export default () => {
  let text;
  return {
    initialize({ model }) {
      text = new Text(model);
      const life = new AbortController(), options = { signal: life.signal };
      addEventListener("pagehide", () => {
        if (![...text.views].some((view) => view.area.isConnected)) return;
        if (!text.isSettled || Date.now() - text.typedAt < 3 * TYPING_PAUSE) text.keepUnsent();
      }, options);
      addEventListener("click", ({ target }) => {
        const line = model.get("follows_links") && target.closest?.("[data-line]")?.dataset.line;
        if (line) for (const view of text.views) view.goTo(Number(line));
      }, options);
      return () => life.abort();
    },
    render({ el }) {
      const view = new View(text, el);
      text.views.add(view);
      return () => text.views.delete(view);
    },
  };
};
