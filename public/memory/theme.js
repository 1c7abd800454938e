// The theme that was chosen in the chat. It is no module, so that it runs before the first paint.
(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = localStorage.getItem("vite-ui-theme");
    const dark = chosen === "system" ? system.matches : chosen === "dark";
    document.documentElement.className = dark ? "dark" : "light";
  };
  apply();
  system.addEventListener("change", apply);
  window.addEventListener("storage", apply);
})();
