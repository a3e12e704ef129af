// Starts the page, or says why it cannot. It imports nothing at first, so that no failed download goes unreported.

import("./main.js").catch((/** @type {Error} */ error) => {
  const [start, progress, retry] = ["start", "progress", "retry"].map((id) => document.getElementById(id));
  if (!start || !progress || !retry) throw error;
  progress.textContent =
    typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError
      ? "The game cannot start. It needs a browser with WebAssembly and SIMD, and a whole download."
      : `The game could not be loaded. Check the connection. (${error.message})`;
  start.hidden = retry.hidden = false;
  retry.onclick = (event) => {
    event.preventDefault();
    location.reload();
  };
});
