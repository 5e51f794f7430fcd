// Saves a review as it is written, and shows its weighted score.
(() => {
  const form = document.getElementById("review-form");
  if (!form) return;
  const state = form.querySelector(".save-state");
  const total = form.querySelector("output");
  const PAUSE = 1200;
  const RETRY = 10000;
  // A form that came back with errors holds text that was not saved.
  let unsaved = "bound" in form.dataset;
  let saving = null;
  let leaving = false;
  let timer;

  function say(text, failed = false) {
    state.textContent = text;
    state.classList.toggle("failed", failed);
  }

  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (saving) later(PAUSE);
      else if (unsaved && !leaving) saving = save().finally(() => (saving = null));
    }, delay);
  }

  async function save() {
    const body = new FormData(form);
    body.set("action", "autosave");
    unsaved = false;
    try {
      const response = await fetch(location.pathname, { method: "POST", body });
      const answer = await response.json();
      if (response.ok) {
        form.elements.version.value = answer.version;
        if (!unsaved) say(form.dataset.saved);
      } else {
        unsaved = true;
        say(answer.error, true);
      }
    } catch {
      unsaved = true;
      say(form.dataset.failed, true);
      later(RETRY);
    }
  }

  function showTotal() {
    let sum = 0;
    let weights = 0;
    for (const input of form.querySelectorAll("[data-weight]")) {
      if (form.elements[input.name.replace("mark_", "skip_")]?.checked) continue;
      const typed = input.value.trim().replace(",", ".");
      sum += (typed ? Number(typed) : NaN) * input.dataset.weight;
      weights += Number(input.dataset.weight);
    }
    const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
    const mean = sum / weights + 1e-9;
    total.value = Number.isFinite(mean) ? mean.toLocaleString(document.documentElement.lang, digits) : "—";
    total.parentElement.hidden = false;
  }

  form.addEventListener("input", () => {
    unsaved = true;
    say("");
    showTotal();
    later(PAUSE);
  });

  // A save in flight moves the version on, so the form waits for it.
  form.addEventListener("submit", (event) => {
    if (saving || leaving) event.preventDefault();
    if (saving) saving.then(() => form.requestSubmit(event.submitter));
    else leaving = true;
  });
  addEventListener("pageshow", () => (leaving = false));
  addEventListener("beforeunload", (event) => {
    if ((unsaved || saving) && !leaving) event.preventDefault();
  });
  showTotal();
})();
