// Showing what the server says about the draft. It judges everything, so the rules are not repeated here.

export function showError(name, message) {
  const slot = document.getElementById(`${name}-error`);
  if (slot && slot.textContent !== message) slot.textContent = message;
  const input = document.getElementById(name);
  if (!input?.matches("input, select, textarea")) return;
  if (message) input.setAttribute("aria-invalid", "true");
  else input.removeAttribute("aria-invalid");
}

export function showFeedback({ parts, errors }) {
  for (const [id, html] of Object.entries(parts)) {
    const part = document.getElementById(id);
    if (part) part.innerHTML = html;
  }
  for (const slot of document.querySelectorAll(".fault")) {
    const name = slot.id.replace(/-error$/, "");
    // Why a file was refused stays on show until the next is chosen.
    if (!name.startsWith("attachments.")) showError(name, errors[name] ?? "");
  }
}

export function countWords(textarea) {
  const count = textarea.value.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
  const counter = document.getElementById(`${textarea.id}-words`);
  counter.querySelector("span").textContent = count;
  counter.classList.toggle("over", count > Number(textarea.dataset.mostWords));
}
