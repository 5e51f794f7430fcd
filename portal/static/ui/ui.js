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
