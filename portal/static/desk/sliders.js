// A slider beside each number that has a range. The text box stays the field, and takes any value.
for (const box of document.querySelectorAll("#terms [data-step]")) {
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0, max: box.dataset.most, step: box.dataset.step });
  const follow = () => (slider.value = box.value.replace(",", "."));
  slider.setAttribute("aria-label", box.labels[0].textContent.trim());
  slider.addEventListener("input", () => {
    box.value = Number(slider.value).toLocaleString(document.documentElement.lang, { useGrouping: false });
  });
  box.addEventListener("input", follow);
  box.before(slider);
  follow();
}
