// One box that ticks every award on the page.
(() => {
  const all = document.querySelector("#tick-all");
  const boxes = [...document.querySelectorAll("#awards [name=seen]")];
  if (!all || !boxes.length) return;
  all.hidden = false;
  all.form.addEventListener("change", (event) => {
    if (event.target === all) for (const box of boxes) box.checked = all.checked;
    const ticked = boxes.filter((box) => box.checked).length;
    all.checked = ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
  });
})();
