// Ticks every row of the scores table at once.
document.querySelectorAll("[data-tick-all]").forEach((all) => {
  all.hidden = false;
  all.addEventListener("change", () => {
    all.form.querySelectorAll("input[name=row]").forEach((box) => (box.checked = all.checked));
  });
});
