// Lets the keyboard reach whatever scrolls sideways, and only while it does.
(() => {
  const scrollers = ".table-wrap, .chart-scroll, pre, #changelist-form .results, .tabular fieldset.module";
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  const watch = () => document.querySelectorAll(scrollers).forEach((element) => observer.observe(element));
  document.addEventListener("htmx:afterSettle", watch);
  watch();
})();

// The admin's tabular inlines leave their fields unlabelled. Name each after its column.
for (const field of document.querySelectorAll(".tabular td :is(input, select, textarea)")) {
  const heading = field.closest("table").tHead.rows[0].cells[field.closest("td").cellIndex];
  if (field.labels?.length === 0) field.setAttribute("aria-label", heading.textContent.trim());
}
