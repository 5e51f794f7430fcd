// Autosave for the application form, which also works without it. Requests go one at a time.
import * as backup from "./backup.js";
import { countWords, showError, showFeedback } from "./feedback.js";

const PAUSE_MS = { text: 1200, figures: 250, longest: 5000, retry: 4000 };
const PATIENCE_MS = { text: 20_000, file: 600_000 };
const NOT_CONTENT = ["csrfmiddlewaretoken", "version", "ticket", "check", "restored"];

const form = document.getElementById("draft");
const field = (name) => form.elements.namedItem(name);
const status = document.getElementById("save-status");
const address = form.getAttribute("action");
const page = crypto.getRandomValues(new Uint32Array(3)).join("");
const key = backup.keyFor(form.dataset.owner, page);

let sequence = 0;
let confirmed = "unsaved" in form.dataset ? null : JSON.stringify(content());
let queue = Promise.resolve();
let isBackedUp = true;
let timer, dueBy;

function content() {
  return [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !NOT_CONTENT.includes(name));
}

function isDirty() {
  return JSON.stringify(content()) !== confirmed;
}

function remember() {
  if (isDirty()) isBackedUp = backup.keep(key, { content: content(), version: field("version").value, page, sequence });
  else backup.drop(key);
}

function entries(copy, action) {
  // Signing in again, in any tab, changes the CSRF token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? field("csrfmiddlewaretoken").value;
  const about = { version: copy.version, page: copy.page, sequence: copy.sequence, check: field("check").value };
  return [...copy.content, ...Object.entries({ ...about, action, csrfmiddlewaretoken: token })];
}

function show(state, words) {
  form.dataset.state = state;
  status.textContent = words;
  for (const notice of form.querySelectorAll("[data-when]")) notice.hidden = notice.dataset.when !== state;
}

async function post(pairs, upload) {
  const body = upload ? new FormData() : new URLSearchParams();
  for (const [name, value] of pairs) body.append(name, value);
  if (upload) body.append(upload.name, upload.files[0]);
  const signal = AbortSignal.timeout(upload ? PATIENCE_MS.file : PATIENCE_MS.text);
  try {
    const response = await fetch(address, { method: "POST", body, signal, headers: { Accept: "application/json" } });
    if ([400, 403, 404, 413].includes(response.status)) return { state: "refused", message: status.dataset.rejected };
    return await response.json();
  } catch {
    return { state: "offline" };
  }
}

/** Returns whether the server now has what was on the page. */
async function save(action, upload) {
  const sent = content();
  sequence += 1;
  remember();
  if (form.dataset.state === "saved") status.textContent = status.dataset[upload ? "uploading" : "saving"];
  const pairs = entries({ content: sent, version: field("version").value, page, sequence }, action);
  // Most saves are of prose, and need neither a new checklist nor new advice on the request.
  for (const part of document.querySelectorAll("[data-digest]")) pairs.push(["shown", part.dataset.digest]);
  const answer = await post(pairs, upload);
  if (answer.state !== "saved") {
    // The server may have stored it although no answer came, so it must be sent again whatever is typed next.
    confirmed = null;
    remember();
    if (answer.message) document.getElementById("refusal").textContent = answer.message;
    if (answer.latest) document.getElementById("overwrite").value = `overwrite:${answer.latest}`;
    show(answer.state, status.dataset.unsaved);
    if (["offline", "signed-out"].includes(answer.state)) saveIn(PAUSE_MS.retry);
    return false;
  }
  field("version").value = answer.version;
  const typedMeanwhile = JSON.stringify(content()) !== JSON.stringify(sent);
  showFeedback(answer);
  confirmed = typedMeanwhile ? null : JSON.stringify(content());
  remember();
  const time = new Date().toLocaleTimeString(`${document.documentElement.lang}-CA`, { timeStyle: "short" });
  show("saved", typedMeanwhile ? status.dataset.saving : status.dataset.saved.replace("{time}", time));
  if (typedMeanwhile) saveIn(PAUSE_MS.figures + PAUSE_MS.text * !document.activeElement?.closest(".line"));
  return true;
}

function inTurn(work) {
  queue = queue.then(work, work);
  return queue;
}

/** Save after a pause in the typing, but never later than the longest pause. */
function saveIn(pause) {
  clearTimeout(timer);
  dueBy ??= Date.now() + PAUSE_MS.longest;
  const run = () => {
    dueBy = undefined;
    inTurn(() => form.dataset.state !== "stale" && (isDirty() || status.textContent === status.dataset.saving) && save("save"));
  };
  timer = setTimeout(run, Math.min(pause, dueBy - Date.now()));
}

/** The part of the page that the server will redraw takes no typing until it has. */
async function redraw(part, action, upload) {
  part.inert = true;
  const saved = await inTurn(() => save(action, upload));
  part.inert = false;
  return saved;
}

async function attach(input) {
  const [slot, name] = [input.closest(".field"), input.name];
  const isTooLarge = input.files[0].size > input.dataset.mostMegabytes * 2 ** 20;
  if (isTooLarge || !(await redraw(slot, `upload:${name.split(".")[1]}`, input))) {
    input.value = "";
    showError(name, input.dataset[isTooLarge ? "tooLarge" : "notSent"]);
  }
  document.getElementById(name).focus();
}

async function press(button) {
  const [verb, index] = button.value.split(":");
  if (["add", "remove", "estimate"].includes(verb)) {
    await redraw(document.getElementById("request-lines"), button.value);
    const next = { add: [...form.querySelectorAll(".line")].pop(), estimate: field(`lines.${index}.gpu_years`) };
    (next[verb] ?? document.getElementById("lines")).focus();
  } else if (verb === "detach") {
    await redraw(button.closest(".field"), button.value);
    field(`attachments.${index}`).focus();
  } else if ((await inTurn(() => save(button.value))) && verb === "preview" && !isDirty()) {
    location.assign(form.dataset.preview);
  }
}

/** Post what an earlier page left unsaved. The server either saves it, or shows it with the reason why not. */
function restore() {
  backup.drop(new URLSearchParams(location.search).get("restored"));
  const copy = backup.leftBy(form.dataset.owner).find((left) => JSON.stringify(left.content) !== confirmed || backup.drop(left.key));
  if (!copy) return false;
  const carrier = Object.assign(document.createElement("form"), { method: "post", action: address, hidden: true });
  for (const [name, value] of [...entries({ ...copy, sequence: copy.sequence + 1 }, "restore"), ["restored", copy.key]]) {
    carrier.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.inert = true;
  document.body.appendChild(carrier).submit();
  return true;
}

function start() {
  form.classList.add("scripted");
  form.querySelectorAll("textarea").forEach(countWords);
  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return;
    if (target.dataset.mostWords) countWords(target);
    remember();
    if (form.dataset.state === "saved") status.textContent = status.dataset.saving;
    saveIn(target.closest(".line") ? PAUSE_MS.figures : PAUSE_MS.text);
  });
  form.addEventListener("change", ({ target }) => target.files?.length && attach(target));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter) press(event.submitter);
  });
  document.getElementById("give-up").addEventListener("click", () => {
    confirmed = JSON.stringify(content());
    remember();
  });
  addEventListener("online", () => saveIn(0));
  document.addEventListener("visibilitychange", () => saveIn(0));
  addEventListener("beforeunload", (event) => {
    const isUploading = status.textContent === status.dataset.uploading;
    if (isUploading || (isDirty() && (!isBackedUp || form.dataset.state !== "saved"))) event.preventDefault();
  });
}

if (confirmed === null) {
  // The page shows text that the server did not save. This page's own copy takes over from the one it came from.
  start();
  remember();
  if (isBackedUp) backup.drop(field("restored").value);
  if (form.dataset.state === "kept") saveIn(0);
} else if (!restore()) {
  start();
  // The server rendered the saved text as the defaults. Anything else was typed before this script ran.
  if ([...form.querySelectorAll("textarea, [type=text]")].some((input) => input.value !== input.defaultValue)) {
    confirmed = null;
    remember();
    saveIn(0);
  }
}
