// One box that ticks every row of its table.
(() => {
  const all = document.querySelector("#tick-all");
  const boxes = [...(all?.closest("table").querySelectorAll("tbody [type=checkbox]") ?? [])];
  if (!boxes.length) return;
  all.hidden = false;
  all.form.addEventListener("change", (event) => {
    if (event.target === all) for (const box of boxes) box.checked = all.checked;
    const ticked = boxes.filter((box) => box.checked).length;
    all.checked = ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
  });
})();
